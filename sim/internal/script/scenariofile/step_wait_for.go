package scenariofile

import (
	"cmp"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var waitForStep = step("waitFor", "Lets time pass until a condition holds", (*resolver).waitFor)

type waitForm struct {
	Condition conditionForm `yaml:",inline"`
	Timeout   time.Duration `yaml:"timeout"`
}

type waitFor struct {
	condition script.Condition
	timeout   time.Duration
}

func (r *resolver) waitFor(form waitForm, _ *yaml.Node) (script.Action, error) {
	condition, err := r.condition(form.Condition)
	return waitFor{condition, cmp.Or(form.Timeout, time.Hour)}, err
}

func (waitFor) Role() script.Role { return script.Waiting }

func (f waitFor) Do(w *world.World) error { w.WaitFor(f.condition.In(w), f.timeout); return nil }
