package scenariofile

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

type quantityForm struct {
	Node *yaml.Node `yaml:",self"`
	Name string     `yaml:"name,required"`
	CEL  string     `yaml:"cel,required"`
	Goal *float64   `yaml:"goal"`
}

func (r *resolver) quantity(form quantityForm) error {
	compiled, err := r.scope.Quantity(form.CEL, r.variables)
	if err != nil {
		return r.form.Errorf(yamlform.At(form.Node, "cel"), "%w", err)
	}
	if slices.ContainsFunc(r.script.Quantities, func(q script.Quantity) bool { return q.Name == form.Name }) {
		return r.form.Errorf(yamlform.At(form.Node, "name"), "there is already a quantity named %q", form.Name)
	}
	r.script.Quantities = append(r.script.Quantities, script.Quantity{Name: form.Name, Goal: form.Goal, Quantity: compiled})
	return r.places(form.Node, compiled.Places)
}

// rank gives a variant's [script.Script.Rank].
func (s *Scenario) rank(name string) int {
	sound, flawed := 0, 0
	for _, v := range s.Variants {
		count, step := &sound, 1
		if len(v.Expect)+len(v.Explore) > 0 {
			count, step = &flawed, -1
		}
		if *count += step; v.Name == name {
			return *count
		}
	}
	return 0
}
