package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// The kinds of mutant.
const (
	watch     = "a watch dropped"
	write     = "a write dropped"
	owner     = "an owner reference dropped"
	requeue   = "a requeue dropped"
	errorLost = "an error not returned"
	finalizer = "a finalizer's handling dropped"
	condition = "a condition turned round"
)

// skippedCalls and zeroedFields give the kind of mutant for each name of a function, and of a field in a literal.
var (
	skippedCalls = map[string]string{
		"Create": write, "Update": write, "UpdateStatus": write, "Patch": write, "Apply": write, "Delete": write,
		"CreateOrUpdate": write, "CreateOrPatch": write,
		"SetControllerReference": owner, "SetOwnerReference": owner,
		"AddRateLimited": requeue, "AddAfter": requeue,
		"AddFinalizer": finalizer, "RemoveFinalizer": finalizer,
	}
	zeroedFields = map[string]string{
		"AddFunc": watch, "UpdateFunc": watch, "DeleteFunc": watch,
		"OwnerReferences": owner, "Requeue": requeue, "RequeueAfter": requeue,
	}
)

type mutant struct {
	// Name is file:line:column.
	Name string
	Kind string
	// Line is the source there.
	Line string
}

// A file is source, and what to insert at its offsets.
type file struct {
	pkg           string
	source        []byte
	positions     *token.File
	opens, closes map[int]string
	mutants       []mutant
}

func mutate(name string, source []byte) (*file, error) {
	set := token.NewFileSet()
	tree, err := parser.ParseFile(set, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	f := &file{pkg: tree.Name.Name, source: source, positions: set.File(tree.Pos()), opens: map[int]string{}, closes: map[int]string{}}
	ast.PreorderStack(tree, nil, func(node ast.Node, stack []ast.Node) bool {
		f.visit(node, stack)
		return true
	})
	return f, nil
}

func (f *file) visit(node ast.Node, stack []ast.Node) {
	switch n := node.(type) {
	case *ast.IfStmt:
		f.wrap(n.Cond, "mutantIs("+f.add(condition, n.Pos())+") != (", ")")
	case *ast.KeyValueExpr:
		if key, ok := n.Key.(*ast.Ident); ok && zeroedFields[key.Name] != "" {
			f.wrap(n.Value, "mutantZero("+f.add(zeroedFields[key.Name], n.Pos())+", ", ")")
		}
	case *ast.ReturnStmt:
		if err := returnedError(n, stack); err != nil {
			f.wrap(err, "mutantZero[error]("+f.add(errorLost, n.Pos())+", ", ")")
		}
	case *ast.CallExpr:
		switch called, ok := n.Fun.(*ast.SelectorExpr); {
		case !ok:
		case called.Sel.Name == "Owns" || called.Sel.Name == "Watches":
			f.wrap(n, "mutantLink("+f.add(watch, called.Sel.Pos())+", ", " })")
			f.wrap(called.X, "", ", func(b mutantBuilder) mutantBuilder { return b")
		case skippedCalls[called.Sel.Name] != "":
			f.wrap(called, "mutantSkip("+f.add(skippedCalls[called.Sel.Name], called.Sel.Pos())+", ", ")")
		}
	}
}

// returnedError gives the last result, if its type is error and it is not a plain nil.
func returnedError(statement *ast.ReturnStmt, stack []ast.Node) ast.Expr {
	var results *ast.FieldList
	for _, node := range stack {
		switch n := node.(type) {
		case *ast.FuncDecl:
			results = n.Type.Results
		case *ast.FuncLit:
			results = n.Type.Results
		}
	}
	if len(statement.Results) == 0 || len(statement.Results) != results.NumFields() {
		return nil
	}
	is := func(e ast.Expr, name string) bool { ident, ok := e.(*ast.Ident); return ok && ident.Name == name }
	if last := statement.Results[len(statement.Results)-1]; is(results.List[len(results.List)-1].Type, "error") && !is(last, "nil") {
		return last
	}
	return nil
}

// add lists a mutant, and gives its name as a Go string.
func (f *file) add(kind string, pos token.Pos) string {
	at := f.positions.Position(pos)
	line, _, _ := strings.Cut(string(f.source[at.Offset-at.Column+1:]), "\n")
	m := mutant{Name: at.String(), Kind: kind, Line: strings.TrimSpace(line)}
	f.mutants = append(f.mutants, m)
	return fmt.Sprintf("%q", m.Name)
}

// wrap must be called for an outer node before an inner one.
func (f *file) wrap(node ast.Node, before, after string) {
	start, end := f.positions.Offset(node.Pos()), f.positions.Offset(node.End())
	f.opens[start], f.closes[end] = f.opens[start]+before, after+f.closes[end]
}

// text gives the rewritten source, whose lines keep their numbers.
func (f *file) text() []byte {
	var text []byte
	for i, b := range f.source {
		text = append(append(text, f.closes[i]+f.opens[i]...), b)
	}
	return text
}
