package expression

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/parser"
)

// A query is compiled code that reads a world.
type query struct {
	scope     *Scope
	code      string
	variables Variables
}

// evaluator evaluates the query's code, or a part of it, in a world.
func (q query) evaluator(w World) func(code string) (ref.Val, error) {
	variables := map[string]any{worldVariable: worldValue{w}}
	maps.Copy(variables, q.variables)
	return func(code string) (ref.Val, error) {
		p, err := q.scope.compile(q.scope.conditions, code)
		if err != nil {
			return nil, err
		}
		value, _, err := p.Eval(variables)
		return value, err
	}
}

// A Condition is a compiled expression that is true or false of a world.
type Condition struct {
	query
	clauses func() []clause
}

// A clause is one operand of a condition's outermost "&&"s, with the further
// expressions that say why it is false.
type clause struct {
	code string
	// operands are the sides of a comparison, less the literal ones.
	operands []string
	// offenders lists the items that fail an all().
	offenders string
}

// Condition compiles code.
func (s *Scope) Condition(code string, variables Variables) (*Condition, error) {
	p, err := s.compile(s.conditions, code)
	if err != nil {
		return nil, err
	}
	if !p.output.IsAssignableType(cel.BoolType) {
		return nil, fmt.Errorf("in `%s`: a condition must be true or false, and this is of type %s", brief(code), p.output)
	}
	return &Condition{query{s, code, variables}, sync.OnceValue(func() []clause { return clausesOf(code) })}, nil
}

// Holds evaluates the condition. When it is not met, the text says why.
func (c *Condition) Holds(w World) (bool, string) {
	evaluate := c.evaluator(w)
	switch value, err := evaluate(c.code); {
	case err != nil:
		return false, fmt.Sprintf("`%s` cannot be evaluated: %v", brief(c.code), err)
	case value == types.True:
		return true, ""
	case value != types.False:
		return false, fmt.Sprintf("`%s` is of type %s, not true or false", brief(c.code), value.Type().TypeName())
	}
	clauses := c.clauses()
	for _, clause := range clauses {
		if len(clauses) > 1 {
			if value, _ := evaluate(clause.code); value != types.False {
				continue
			}
		}
		return false, clause.explain(evaluate, !c.readsSecrets())
	}
	return false, fmt.Sprintf("`%s` is false", brief(c.code))
}

func (c clause) explain(evaluate func(string) (ref.Val, error), showText bool) string {
	why := fmt.Sprintf("`%s` is false", brief(c.code))
	var values []string
	for _, operand := range c.operands {
		value, _ := evaluate(operand)
		switch value.(type) {
		case types.Int, types.Uint, types.Double, types.Bool, types.Null:
		case types.String, traits.Lister:
			if !showText {
				continue
			}
		default:
			continue
		}
		if shown, err := native(value); err == nil && len(Text(shown)) <= 200 {
			if text, ok := shown.(string); ok {
				shown = fmt.Sprintf("%q", text)
			}
			values = append(values, fmt.Sprintf("`%s` is %s", brief(operand), Text(shown)))
		}
	}
	if len(values) > 0 {
		return why + ": " + strings.Join(values, ", and ")
	}
	if c.offenders != "" {
		if value, err := evaluate(c.offenders); err == nil {
			return why + nameObjects(value)
		}
	}
	return why
}

// nameObjects gives " for a, b, c and 2 more", or "" if list holds no objects.
func nameObjects(list ref.Val) string {
	const most = 3
	items, ok := list.(traits.Lister)
	if !ok {
		return ""
	}
	var names []string
	for it := items.Iterator(); it.HasNext() == types.True; {
		object, _ := it.Next().Value().(map[string]any)
		metadata, _ := object["metadata"].(map[string]any)
		if name, ok := metadata["name"].(string); ok {
			names = append(names, name)
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) > most:
		return fmt.Sprintf(" for %s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return " for " + strings.Join(names, ", ")
}

// clausesOf parses code with no macros, so that its parts can be written out again.
func clausesOf(code string) []clause {
	tree := parseAsWritten(code)
	if tree == nil {
		return nil
	}
	text := func(e ast.Expr) string {
		// Text that cannot be written out fails to compile, and so explains nothing.
		written, _ := parser.Unparse(e, tree.SourceInfo())
		return written
	}
	var clauses []clause
	var walk func(ast.Expr)
	walk = func(e ast.Expr) {
		c, call := clause{code: text(e)}, e.AsCall()
		switch args := call.Args(); call.FunctionName() {
		case operators.LogicalAnd:
			walk(args[0])
			walk(args[1])
			return
		case operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
			for _, side := range args {
				if side.Kind() != ast.LiteralKind && side.Kind() != ast.ListKind {
					c.operands = append(c.operands, text(side))
				}
			}
		case operators.All:
			if call.IsMemberFunction() && len(args) == 2 {
				c.offenders = fmt.Sprintf("(%s).filter(%s, !(%s))", text(call.Target()), text(args[0]), text(args[1]))
			}
		}
		clauses = append(clauses, c)
	}
	walk(tree.Expr())
	return clauses
}
