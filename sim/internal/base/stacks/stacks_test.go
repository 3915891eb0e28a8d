package stacks

import "testing"

const repanicked = `some log line
panic: assignment to entry in nil map [recovered]
	panic: assignment to entry in nil map

goroutine 7 [running, synctest bubble 1]:
k8s.io/apimachinery/pkg/util/runtime.HandleCrash({0x0, 0x0, 0x0})
	/mod/runtime.go:55 +0x1
panic({0x1, 0x2})
	/go/src/runtime/panic.go:783 +0x1
k8s.io/client-go/tools/cache.Visit(...)
	/mod/cache.go:3
example.com/op.(*Reconciler).Reconcile(0x0)
	/op/reconciler.go:12 +0x1

goroutine 8 [select]:
main.main()
	/op/main.go:1 +0x1
`

func TestReadCrash(t *testing.T) {
	crash, found := ReadCrash(repanicked)
	if !found || crash.Value != "assignment to entry in nil map" || len(crash.Stack) != 2 {
		t.Fatalf("got %+v", crash)
	}
	if place := Place(crash.Stack); place != " at /op/reconciler.go:12" {
		t.Errorf("got the place %q", place)
	}
	if place := Place(crash.Stack[:1]); place != "" {
		t.Errorf("a library's frame is given as the place: %q", place)
	}
	if _, found := ReadCrash("do not panic: all is well\n"); found {
		t.Error("a log line is taken for a crash")
	}
}
