package scenariofile

import (
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script"
)

var runStep = step("run", "Lets time pass", (*resolver).run)

func (r *resolver) run(d *time.Duration, n *yaml.Node) (script.Action, error) {
	if d == nil {
		return nil, r.form.Errorf(n, "run needs a duration, such as 30s")
	}
	return script.Run(*d), nil
}
