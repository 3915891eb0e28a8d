package scenariofile

import (
	"cmp"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

var waitForStep = step("waitFor", "Lets time pass until a condition holds", (*resolver).waitFor)

type waitForm struct {
	Condition conditionForm `yaml:",inline"`
	Timeout   time.Duration `yaml:"timeout"`
}

type waitFor struct {
	condition story.Condition
	timeout   time.Duration
}

func (r *resolver) waitFor(form waitForm, _ *yaml.Node) (story.Action, error) {
	condition, err := r.condition(form.Condition)
	return waitFor{condition, cmp.Or(form.Timeout, time.Hour)}, err
}

func (waitFor) Role() story.Role { return story.Waiting }

func (f waitFor) Do(w *world.World) error { w.WaitFor(f.condition.In(w), f.timeout); return nil }
