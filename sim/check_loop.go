package sim

import (
	"go/ast"
	"go/parser"
	"go/token"
	"runtime"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
)

// inUnorderedLoop reports whether the test came to this call through a loop that may be over a map.
// Two closures cannot be told apart at run time, so it reads the source of each caller.
func inUnorderedLoop() bool {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !stacks.Library(frame.Function) && !strings.HasPrefix(frame.Function, "github.com/reconsim/reconsim/sim.") && loopsUnordered(frame.File, frame.Line) {
			return true
		}
	}
	return false
}

// loopsUnordered reports whether a line lies in such a loop of its own function.
func loopsUnordered(path string, line int) (unordered bool) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, 0)
	if err != nil {
		return false
	}
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil || line < positions.Position(n.Pos()).Line || line > positions.Position(n.End()).Line {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncLit:
			// It may be a subtest. If the loop calls it, the loop is in a frame of its own.
			unordered = false
		case *ast.RangeStmt:
			unordered = unordered || !ordered(n.X)
		}
		return true
	})
	return unordered
}

// ordered reports whether an expression is plainly a list or a count.
func ordered(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.BasicLit, *ast.ArrayType, *ast.SliceExpr:
		return true
	case *ast.CompositeLit:
		return ordered(x.Type)
	case *ast.SelectorExpr:
		// As in slices.Sorted.
		return x.Sel.Name == "Sorted"
	case *ast.CallExpr:
		return ordered(x.Fun)
	case *ast.Ident:
		if x.Obj == nil {
			return x.Name == "len"
		}
		switch d := x.Obj.Decl.(type) {
		case *ast.AssignStmt:
			return len(d.Rhs) == 1 && len(d.Lhs) == 1 && isLiteral(d.Rhs[0]) && ordered(d.Rhs[0])
		case *ast.ValueSpec:
			return len(d.Values) == 1 && isLiteral(d.Values[0]) && ordered(d.Values[0])
		}
	}
	return false
}

// isLiteral leaves out a list that is filled later, perhaps from a map.
func isLiteral(x ast.Expr) bool {
	list, ok := x.(*ast.CompositeLit)
	_, count := x.(*ast.BasicLit)
	return count || ok && len(list.Elts) > 0
}
