package sim

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
)

// startFolder is the folder of the package under test, in which go test starts it.
var startFolder, _ = os.Getwd()

// inUnorderedLoop reports whether the test came to this call through a loop that may be over a map.
// Two closures cannot be told apart at run time, so it reads the source of each caller. If some
// source is not at hand, unread names the way to the call.
func inUnorderedLoop() (unordered bool, unread string) {
	callers := make([]uintptr, 64)
	callers = callers[:runtime.Callers(2, callers)]
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); stacks.Library(frame.Function) || strings.HasPrefix(frame.Function, "github.com/reconsim/reconsim/sim.") {
			continue
		}
		if !filepath.IsAbs(frame.File) { // built with -trimpath
			frame.File = filepath.Join(startFolder, path.Base(frame.File))
		}
		if found, err := loopsUnordered(frame.File, frame.Line); err != nil {
			unread = fmt.Sprint(callers)
		} else if found {
			return true, ""
		}
	}
	return false, unread
}

// loopsUnordered reports whether a line lies in such a loop of its own function.
func loopsUnordered(source string, line int) (unordered bool, err error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, source, nil, 0)
	if err != nil {
		return false, err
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
	return unordered, nil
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
