package apiserver

import (
	"errors"
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/library"
)

// The CEL of admission: webhooks' match conditions, and ValidatingAdmissionPolicies. It has no authorizer.
var admissionEnvironment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		ext.Strings(), ext.Sets(), ext.Lists(), ext.TwoVarComprehensions(),
		library.URLs(), library.Regex(), library.Lists(), library.Quantity(), library.IP(), library.CIDR(), library.Format(),
	}
	for _, name := range []string{"object", "oldObject", "request", "params", "namespaceObject", "variables"} {
		options = append(options, cel.Variable(name, cel.DynType))
	}
	return cel.NewEnv(options...)
})

// programs holds each compiled expression by its text, for all the servers of a process.
var programs sync.Map

// evaluate runs an expression. fault is the expression's own error, and err says that it cannot be simulated.
func (s *Server) evaluate(expression string, variables map[string]any) (value ref.Val, fault, err error) {
	program, ok := programs.Load(expression)
	if !ok {
		if program, err = compileExpression(expression); err != nil {
			return nil, nil, s.unsupported("the admission expression %q (%v)", expression, err)
		}
		programs.Store(expression, program)
	}
	if value, _, err = program.(cel.Program).Eval(variables); err != nil {
		return nil, fmt.Errorf("expression '%s' resulted in error: %w", expression, err), nil
	}
	return value, nil, nil
}

func compileExpression(expression string) (cel.Program, error) {
	environment, err := admissionEnvironment()
	if err != nil {
		return nil, err
	}
	ast, issues := environment.Compile(expression)
	if issues.Err() != nil {
		return nil, errors.New(issues.Errors()[0].Message)
	}
	return environment.Program(ast, cel.CostLimit(celconfig.PerCallLimit))
}
