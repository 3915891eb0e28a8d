// Package expression evaluates the CEL in a scenario: "${…}" in its values, and its conditions.
package expression

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

// valueCost bounds the work of one "${…}", which runs where no watchdog does.
const valueCost = 1_000_000

// library is built once, because it costs milliseconds.
var library = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Math(), ext.Encoders(), ext.Bindings(), ext.TwoVarComprehensions())
})

// Variables are values in JSON shape, by name.
type Variables map[string]any

// A Scope compiles expressions over a set of variables, each one once. It is safe for
// concurrent use.
type Scope struct {
	names              []string
	values, conditions *cel.Env
	compiled           sync.Map // source → cel.Program
}

type source struct {
	env  *cel.Env
	text string
}

// NewScope declares variables of the types of the given values.
func NewScope(examples Variables) (*Scope, error) {
	base, err := library()
	if err != nil {
		return nil, err
	}
	s := &Scope{names: slices.Sorted(maps.Keys(examples))}
	var declarations []cel.EnvOption
	for _, name := range s.names {
		declarations = append(declarations, cel.Variable(name, typeOf(examples[name])))
	}
	if s.values, err = base.Extend(declarations...); err != nil {
		return nil, err
	}
	s.conditions, err = s.values.Extend(worldFunctions()...)
	return s, err
}

func typeOf(value any) *cel.Type {
	switch value.(type) {
	case bool:
		return cel.BoolType
	case int64:
		return cel.IntType
	case float64:
		return cel.DoubleType
	case string:
		return cel.StringType
	}
	return cel.DynType
}

type program struct {
	cel.Program
	output *cel.Type
}

func (s *Scope) compile(env *cel.Env, text string) (program, error) {
	if p, ok := s.compiled.Load(source{env, text}); ok {
		return p.(program), nil
	}
	checked, issues := env.Compile(text)
	if issues.Err() != nil {
		return program{}, s.explainIssue(env, text, issues.Errors()[0])
	}
	var options []cel.ProgramOption
	if env == s.values {
		options = append(options, cel.CostLimit(valueCost))
	}
	p, err := env.Program(checked, options...)
	if err != nil {
		return program{}, fmt.Errorf("in `%s`: %w", brief(text), err)
	}
	compiled := program{p, checked.OutputType()}
	s.compiled.Store(source{env, text}, compiled)
	return compiled, nil
}

var undeclared = regexp.MustCompile(`^undeclared reference to '([^']+)'`)

func (s *Scope) explainIssue(env *cel.Env, text string, issue *cel.Error) error {
	// The grammar's list of what may come next is of no help.
	message, _, _ := strings.Cut(issue.Message, " expecting {")
	cause := errors.New(message)
	if match := undeclared.FindStringSubmatch(issue.Message); match != nil {
		name := match[1]
		switch isCall := strings.Contains(text, name+"("); {
		case isCall && slices.Contains(worldNames, name) && env == s.values:
			cause = fmt.Errorf("only a condition can call %s()", name)
		case isCall && slices.Contains(worldNames, name):
			cause = fmt.Errorf("%s() is given the wrong number of arguments", name)
		case isCall:
			valid := slices.Concat(worldNames, []string{"all", "exists", "exists_one", "filter", "has", "map"})
			cause = spelling.Unknown("function", name, slices.AppendSeq(valid, maps.Keys(env.Functions())))
		case name == "index":
			cause = errors.New(`index exists only in the objects of an apply with "repeat"`)
		default:
			cause = spelling.Unknown("name", name, s.names)
		}
	}
	return fmt.Errorf("in `%s`: %w", brief(text), cause)
}

// brief gives an expression on one short line.
func brief(text string) string {
	const longest = 160
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}
