package expression

import (
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
)

// Places gives the clusters and services that the code names as plain text, so that a
// misspelt one is bad input and not an unmet condition.
func (q query) Places() (clusters, services []string) {
	tree := parseAsWritten(q.code)
	if tree == nil {
		return nil, nil
	}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		function, args := e.AsCall().FunctionName(), e.AsCall().Args()
		if len(args) == 0 || args[0].Kind() != ast.LiteralKind {
			return
		}
		switch name, _ := args[0].AsLiteral().Value().(string); {
		case function == "service":
			services = append(services, name)
		case function == "objects" && len(args) == 2, function == "object" && len(args) == 3:
			clusters = append(clusters, name)
		}
	}))
	return clusters, services
}

// parseAsWritten expands no macros. It gives nil for code that does not parse.
func parseAsWritten(code string) *ast.AST {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		return nil
	}
	tree, issues := p.Parse(common.NewTextSource(code))
	if len(issues.GetErrors()) > 0 {
		return nil
	}
	return tree
}
