package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

var expectStep = step("expect", "Checks a condition now", (*resolver).expect)

type expect struct{ condition story.Condition }

func (r *resolver) expect(form conditionForm, _ *yaml.Node) (story.Action, error) {
	condition, err := r.condition(form)
	return expect{condition}, err
}

func (expect) Role() story.Role { return story.Looking }

func (e expect) Do(w *world.World) error { w.Expect(e.condition.In(w)); return nil }
