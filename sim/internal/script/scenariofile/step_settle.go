package scenariofile

import (
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script"
)

var settleStep = step("settle", "Lets time pass until the world is at rest", (*resolver).settle)

type settleForm struct {
	Timeout time.Duration `yaml:"timeout"`
}

func (r *resolver) settle(form settleForm, _ *yaml.Node) (script.Action, error) {
	return script.Settle(form), nil
}
