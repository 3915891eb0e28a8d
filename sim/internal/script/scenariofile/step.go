package scenariofile

import (
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

// A stepKind knows the form of one kind of step, and makes its action.
type stepKind struct {
	// check reads the step before its expressions have values.
	check   func(f yamlform.Form, n *yaml.Node, name string) error
	resolve func(r *resolver, n *yaml.Node, name string) (story.Action, error)
}

var stepKinds = map[string]stepKind{
	"apply":       {check: step[applyForm](nil).check, resolve: (*resolver).apply},
	"restore":     step((*resolver).restore),
	"patch":       step((*resolver).patch),
	"delete":      step((*resolver).delete),
	"start":       step((*resolver).start),
	"stop":        step((*resolver).stop),
	"kill":        step((*resolver).kill),
	"upgrade":     step((*resolver).upgrade),
	"inject":      step((*resolver).inject),
	"heal":        step((*resolver).heal),
	"call":        step((*resolver).call),
	"run":         step((*resolver).run),
	"settle":      step((*resolver).settle),
	"waitFor":     step((*resolver).waitFor),
	"forcePasses": step((*resolver).forcePasses),
	"get":         step((*resolver).get),
	"expect":      step((*resolver).expect),
}

// step makes a stepKind whose form is F.
func step[F any](action func(*resolver, F, *yaml.Node) (story.Action, error)) stepKind {
	return stepKind{
		check: func(f yamlform.Form, n *yaml.Node, name string) error { return f.Decode(n, name, new(F)) },
		resolve: func(r *resolver, n *yaml.Node, name string) (story.Action, error) {
			var form F
			if err := r.read(n, name, &form); err != nil {
				return nil, err
			}
			return action(r, form, n)
		},
	}
}

// splitStep gives the name and the body of the one action in a step.
func (s *Scenario) splitStep(n *yaml.Node) (name string, body *yaml.Node, err error) {
	if n = yamlform.Resolve(n); n.Kind != yaml.MappingNode {
		return "", nil, s.form.Errorf(n, `a step is a map with one action, such as "settle: {}"`)
	}
	for key, value := range yamlform.Pairs(without(n, "when")) {
		if name != "" {
			return "", nil, s.form.Errorf(key, "a step has one action, and this has %q and %q; indent a field further, or start a new step with \"-\"", name, key.Value)
		}
		if _, known := stepKinds[key.Value]; !known {
			valid := slices.AppendSeq([]string{"when"}, maps.Keys(stepKinds))
			return "", nil, s.form.Errorf(key, "%w", spelling.Unknown("step", key.Value, valid))
		}
		name, body = key.Value, value
	}
	if name == "" {
		return "", nil, s.form.Errorf(n, "this step has no action")
	}
	return name, body, nil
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
		name, body, err := s.splitStep(n)
		if err != nil {
			return err
		}
		scope := s.scope
		if name == "apply" && yamlform.Field(body, "repeat") != nil {
			scope = s.indexed
		}
		return first(stepKinds[name].check(s.unexpanded(), body, name), s.checkTemplates(body, scope))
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
		name, body, err := r.splitStep(n)
		if err != nil {
			return err
		}
		action, err := stepKinds[name].resolve(r, body, name)
		if err != nil {
			return err
		}
		r.story.Steps = append(r.story.Steps, story.Step{Number: i + 1, Place: r.form.Place(n), Action: action})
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
