package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script"
)

var injectStep = step("inject", "Adds a fault", (*resolver).inject)

func (r *resolver) inject(form faultForm, _ *yaml.Node) (script.Action, error) {
	return script.Inject(form.fault()), r.fault(form)
}
