package scenariofile

import (
	"fmt"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// stepKinds lists every kind of step. Each is defined in its own file, step_NAME.go.
var stepKinds = []stepKind{
	applyStep,
	restoreStep,
	patchStep,
	deleteStep,
	startStep,
	stopStep,
	killStep,
	upgradeStep,
	injectStep,
	healStep,
	callStep,
	getStep,
	runStep,
	settleStep,
	waitForStep,
	forcePassesStep,
	expectStep,
}

// Steps gives the name and the help text of each kind of step.
func Steps() iter.Seq2[string, string] {
	return func(yield func(name, help string) bool) {
		for _, kind := range stepKinds {
			if !yield(kind.name, kind.help) {
				return
			}
		}
	}
}

// A stepKind knows the form of one kind of step, and makes its action.
type stepKind struct {
	name, help string
	// check reads the step before its expressions have values.
	check   func(f yamlform.Form, n *yaml.Node, name string) error
	resolve func(r *resolver, n *yaml.Node, name string) (script.Action, error)
}

func checkForm[F any](f yamlform.Form, n *yaml.Node, name string) error {
	return f.Decode(n, name, new(F))
}

// step makes a stepKind whose YAML form is F.
func step[F any](name, help string, action func(*resolver, F, *yaml.Node) (script.Action, error)) stepKind {
	return stepKind{
		name: name, help: help, check: checkForm[F],
		resolve: func(r *resolver, n *yaml.Node, name string) (script.Action, error) {
			var form F
			if err := r.read(n, name, &form); err != nil {
				return nil, err
			}
			return action(r, form, n)
		},
	}
}

// splitStep gives the kind and the body of the one action in a step.
func (s *Scenario) splitStep(n *yaml.Node) (kind stepKind, body *yaml.Node, err error) {
	if n = yamlform.Resolve(n); n.Kind != yaml.MappingNode {
		return kind, nil, s.form.Errorf(n, `a step is a map with one action, such as "settle: {}"`)
	}
	for key, value := range yamlform.Pairs(without(n, "when")) {
		if body != nil {
			return kind, nil, s.form.Errorf(key, "a step has one action, and this has %q and %q; indent a field further, or start a new step with \"-\"", kind.name, key.Value)
		}
		i := slices.IndexFunc(stepKinds, func(k stepKind) bool { return k.name == key.Value })
		if i < 0 {
			valid := []string{"when"}
			for name := range Steps() {
				valid = append(valid, name)
			}
			return kind, nil, s.form.Errorf(key, "%w", spelling.Unknown("step", key.Value, valid))
		}
		kind, body = stepKinds[i], value
	}
	if body == nil {
		return kind, nil, s.form.Errorf(n, "this step has no action")
	}
	return kind, body, nil
}

func (s *Scenario) checkSteps(steps *yaml.Node) error {
	var nodes []*yaml.Node
	if err := s.form.Decode(steps, "steps", &nodes); err != nil {
		return err
	}
	if len(nodes) == 0 {
		return s.form.Errorf(steps, "a scenario needs at least one step")
	}
	return each(nodes, func(n *yaml.Node) error {
		kind, body, err := s.splitStep(n)
		if err != nil {
			return err
		}
		scope := s.scope
		if yamlform.Field(body, "repeat") != nil {
			scope = s.indexed
		}
		return first(kind.check(s.unexpanded(), body, kind.name), s.checkTemplates(body, scope))
	})
}

func (r *resolver) steps() error {
	for i, n := range yamlform.Field(r.root, "steps").Content {
		wanted, err := r.when(yamlform.Field(n, "when"))
		if err != nil {
			return err
		}
		if !wanted {
			continue
		}
		kind, body, err := r.splitStep(n)
		if err != nil {
			return err
		}
		action, err := kind.resolve(r, body, kind.name)
		if err != nil {
			return err
		}
		r.script.Steps = append(r.script.Steps, script.Step{Number: i + 1, Place: r.form.Place(n), Action: action})
	}
	return nil
}

// when takes an expression with or without "${…}" round it.
func (r *resolver) when(n *yaml.Node) (bool, error) {
	if n == nil {
		return true, nil
	}
	if n.Kind != yaml.ScalarNode || n.Value == "" {
		return false, r.form.Errorf(n, "when must be an expression that is true or false")
	}
	evaluate := r.scope.Evaluate
	if expression.IsTemplate(n.Value) {
		evaluate = r.scope.Expand
	}
	value, err := evaluate(n.Value, r.variables)
	wanted, isBool := value.(bool)
	if err == nil && !isBool {
		err = fmt.Errorf("when must be true or false, not %q", expression.Text(value))
	}
	return wanted, r.placed(n, err)
}
