package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var expectStep = step("expect", "Checks a condition now", (*resolver).expect)

type expect struct{ condition script.Condition }

func (r *resolver) expect(form conditionForm, _ *yaml.Node) (script.Action, error) {
	condition, err := r.condition(form)
	return expect{condition}, err
}

func (expect) Role() script.Role { return script.Looking }

func (e expect) Do(w *world.World) error { w.Expect(e.condition.In(w)); return nil }
