package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script/story"
)

var injectStep = step("inject", "Adds a fault", (*resolver).inject)

func (r *resolver) inject(form faultForm, _ *yaml.Node) (story.Action, error) {
	return story.Inject(form.fault()), r.fault(form)
}
