package main

import (
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

func TestEverySiteBecomesAMutant(t *testing.T) {
	f, err := mutate("a.go", []byte(`package a
func setUp() { b.Owns(x).
	Owns(y).Complete(r) }
func reconcile() (Result, error) {
	if util.AddFinalizer(o) {
		return Result{}, c.Update(Object{OwnerReferences: owners})
	}
	return Result{RequeueAfter: second}, nil
}
`))
	if err != nil {
		t.Fatal(err)
	}
	var kinds []string
	for _, m := range f.mutants {
		kinds = append(kinds, m.Kind)
	}
	if want := []string{watch, watch, condition, finalizer, errorLost, write, owner, requeue}; !slices.Equal(kinds, want) {
		t.Errorf("got %q", kinds)
	}
	if _, err := parser.ParseFile(token.NewFileSet(), "", f.text(), 0); err != nil {
		t.Errorf("%v in\n%s", err, f.text())
	}
}
