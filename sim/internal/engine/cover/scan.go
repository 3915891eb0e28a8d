package cover

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"hash/crc32"
	"regexp"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// A place is a point, and where its report goes in the source.
type place struct {
	Point
	offset int
	// operator is the && or || at the offset, if it is not a statement that starts there.
	operator token.Token
}

type scanner struct {
	text     string
	file     *token.File
	function string
	version  uint32
	places   []place
}

// scan gives the points of a file. Generated code has none, and nor has a file with a
// mistake, which is for the compiler to tell.
func scan(text string) []place {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil || ast.IsGenerated(tree) {
		return nil
	}
	s := &scanner{text: text, file: files.File(tree.Pos())}
	for _, declaration := range tree.Decls {
		s.version = crc32.ChecksumIEEE([]byte(text[s.file.Offset(declaration.Pos()):s.file.Offset(declaration.End())]))
		function, ok := declaration.(*ast.FuncDecl)
		if !ok {
			s.function = "func literal"
			s.literalsIn(declaration)
			continue
		}
		if s.function = function.Name.Name; function.Recv != nil && len(function.Recv.List) > 0 {
			s.function = strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*") + "." + s.function
		}
		if s.function == "init" || s.function == "main" && tree.Name.Name == "main" {
			// These only set the process up, in the same way under any plan.
			s.literalsIn(function)
		} else {
			s.walk(function)
		}
	}
	return s.places
}

func (s *scanner) literalsIn(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		_, literal := n.(*ast.FuncLit)
		if literal {
			s.walk(n)
		}
		return !literal
	})
}

func (s *scanner) walk(root ast.Node) {
	ast.PreorderStack(root, nil, func(n ast.Node, above []ast.Node) bool {
		switch n := n.(type) {
		case *ast.GenDecl:
			return n.Tok == token.VAR
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				s.places = append(s.places, place{offset: s.file.Offset(n.OpPos), operator: n.Op})
			}
		case *ast.CaseClause:
			for _, condition := range n.List {
				s.walk(condition)
			}
			s.list(n.Body, s.source(n.Pos(), n.Colon))
			return false
		case *ast.CommClause:
			s.list(n.Body, s.source(n.Pos(), n.Colon))
			return false
		case *ast.BlockStmt:
			if len(above) == 0 {
				s.list(n.List, "")
				return false
			}
			parent := above[len(above)-1]
			switch parent.(type) {
			case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
				return true
			}
			if branch, ok := parent.(*ast.IfStmt); ok && branch.Else == n {
				s.list(n.List, "else, after "+s.source(branch.Pos(), branch.Body.Lbrace))
			} else {
				s.list(n.List, s.source(parent.Pos(), n.Lbrace))
			}
			return false
		}
		return true
	})
}

// list gives a point to the first of some statements, and to each that the ones before may not lead to.
func (s *scanner) list(statements []ast.Stmt, opening string) {
	var own []int
	parted := true
	for _, statement := range statements {
		from := statement.Pos()
		if labelled, ok := statement.(*ast.LabeledStmt); ok {
			// A goto must pass the report, but the label of a loop has to stay next to it.
			if parted = true; body(labelled.Stmt) == nil {
				from = labelled.Stmt.Pos()
			}
			statement = labelled.Stmt
		}
		if parted {
			if opening == "" {
				opening, _, _ = strings.Cut(s.source(from, statement.End()), "\n")
			}
			start := phrase.Cut(strings.Join(strings.Fields(strings.TrimRight(opening, "{\r ")), " "), 120)
			own, opening = append(own, len(s.places)), ""
			s.places = append(s.places, place{Point: Point{From: s.position(from), Function: s.function, Start: start, Version: s.version}, offset: s.file.Offset(from)})
		}
		p, inner := &s.places[own[len(own)-1]], body(statement)
		p.Statements++
		if p.To, parted = s.position(statement.End()), inner != nil; parted {
			p.To = s.position(inner.Lbrace + 1)
		}
		before := len(s.places)
		s.walk(statement)
		for _, nested := range s.places[before:] {
			if nested.Statements > 0 && !parted {
				// A function literal has points of its own, and no two may overlap in a profile.
				s.places[own[len(own)-1]].To, parted = nested.From, true
			}
		}
	}
	for _, i := range own {
		s.places[i].Leads = len(s.places) - 1 - i
	}
}

// body gives the first block of a statement that has any.
func body(statement ast.Stmt) *ast.BlockStmt {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		return s
	case *ast.IfStmt:
		return s.Body
	case *ast.ForStmt:
		return s.Body
	case *ast.RangeStmt:
		return s.Body
	case *ast.SwitchStmt:
		return s.Body
	case *ast.TypeSwitchStmt:
		return s.Body
	case *ast.SelectStmt:
		return s.Body
	}
	return nil
}

func (s *scanner) position(pos token.Pos) Position {
	p := s.file.PositionFor(pos, false)
	return Position{p.Line, p.Column}
}

// freeText matches strings, characters and comments, whole or cut off.
var freeText = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*\\?"?|'(?:[^'\\]|\\.)*'?|//[^\n]*|/\*.*?(?:\*/|$)|` + "`[^`]*`?")

// source gives the start of some code, without its comments and the text of its strings.
func (s *scanner) source(from, to token.Pos) string {
	const most = 1000
	return freeText.ReplaceAllStringFunc(s.text[s.file.Offset(from):s.file.Offset(min(to, from+most))], func(text string) string {
		switch {
		case text[0] == '/':
			return ""
		case text[0] == '\'' || text == `""`:
			return text
		}
		return `"…"`
	})
}
