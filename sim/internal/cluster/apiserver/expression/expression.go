// Package expression compiles the CEL of admission with Kubernetes' own code: ValidatingAdmissionPolicies, and the
// match conditions of webhooks. Each is compiled once for all the servers of a process.
package expression

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/version"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"

	"github.com/reconsim/reconsim/sim/internal/base/versions"
)

// A Program is a compiled policy.
type Program struct {
	validating.Validator
	// Matcher has the match conditions alone.
	Matcher matchconditions.Matcher
	// Errors says why an expression does not compile, by its use and its text.
	Errors map[Source]string
}

// A Source is an expression, and the field of a policy's spec that holds it.
type Source struct{ Field, Text string }

// The real server takes new expressions only if the release before it could run them.
var baseEnvironment = sync.OnceValue(func() *environment.EnvSet {
	return versions.Call(environment.MustBaseEnvSet, version.MajorMinor(1, 33), true)[0].Interface().(*environment.EnvSet)
})

func newCompiler() *admissioncel.CompositedCompiler {
	compiler, err := admissioncel.NewCompositedCompiler(baseEnvironment())
	if err != nil {
		panic(err) // It depends on no input.
	}
	return compiler
}

// A compiler is slow to make, and keeps only variables, so the policies that have none share one.
var sharedCompiler = sync.OnceValue(newCompiler)

var programs = lru.New(256)

// Conditions compiles the match conditions of a webhook.
func Conditions(conditions []registrationv1.MatchCondition, onFailure *registrationv1.FailurePolicyType) *Program {
	return Policy(&registrationv1.ValidatingAdmissionPolicySpec{MatchConditions: conditions, FailurePolicy: onFailure})
}

// Policy compiles a policy, which need not be valid.
func Policy(spec *registrationv1.ValidatingAdmissionPolicySpec) *Program {
	key, _ := json.Marshal(spec) // API objects always encode.
	if known, ok := programs.Get(string(key)); ok {
		return known.(*Program)
	}
	p := compile(spec.DeepCopy())
	programs.Add(string(key), p)
	return p
}

func compile(spec *registrationv1.ValidatingAdmissionPolicySpec) *Program {
	const mode = environment.NewExpressions
	p, compiler := &Program{Errors: map[Source]string{}}, sharedCompiler
	if len(spec.Variables) > 0 {
		compiler = sync.OnceValue(newCompiler)
	}
	declared := admissioncel.OptionalVariableDeclarations{HasParams: spec.ParamKind != nil, HasAuthorizer: true}
	if strict := reflect.ValueOf(&declared).Elem().FieldByName("StrictCost"); strict.IsValid() { // Later versions are always strict.
		strict.SetBool(true)
	}
	note := func(field string, result admissioncel.CompilationResult) {
		if result.Error != nil {
			p.Errors[Source{field, strings.TrimSpace(result.ExpressionAccessor.GetExpression())}] = result.Error.Detail
		}
	}
	for _, v := range spec.Variables {
		note("variables", compiler().CompileAndStoreVariable(&validating.Variable{Name: v.Name, Expression: v.Expression}, declared, mode))
	}
	together := func(field string, list []admissioncel.ExpressionAccessor, declared admissioncel.OptionalVariableDeclarations) admissioncel.ConditionEvaluator {
		evaluator := compiler().CompileCondition(list, declared, mode)
		for _, e := range list {
			if e != nil && len(evaluator.CompilationErrors()) > 0 {
				note(field, compiler().CompileCELExpression(e, declared, mode))
			}
		}
		return evaluator
	}
	var conditions, validations, annotations []admissioncel.ExpressionAccessor
	messages := make([]admissioncel.ExpressionAccessor, len(spec.Validations))
	for i := range spec.MatchConditions {
		conditions = append(conditions, (*matchconditions.MatchCondition)(&spec.MatchConditions[i]))
	}
	for i, v := range spec.Validations {
		validations = append(validations, &validating.ValidationCondition{Expression: v.Expression, Message: v.Message, Reason: v.Reason})
		if v.MessageExpression != "" {
			messages[i] = &validating.MessageExpressionCondition{MessageExpression: v.MessageExpression}
		}
	}
	for _, a := range spec.AuditAnnotations {
		annotations = append(annotations, &validating.AuditAnnotationCondition{Key: a.Key, ValueExpression: a.ValueExpression})
	}
	unauthorized := declared
	unauthorized.HasAuthorizer = false
	p.Matcher = matchconditions.NewMatcher(together("matchConditions", conditions, declared), spec.FailurePolicy, "policy", "validate", "")
	p.Validator = versions.Call(validating.NewValidator, together("validations", validations, declared), p.Matcher,
		together("auditAnnotations", annotations, declared), together("messages", messages, unauthorized), spec.FailurePolicy)[0].Interface().(validating.Validator)
	return p
}
