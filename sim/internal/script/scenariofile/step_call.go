package scenariofile

import (
	"cmp"
	"encoding/json"
	"net/http"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var callStep = step("call", "Calls a service, which changes the outside world with no Kubernetes event", (*resolver).call)

type call struct {
	Service string          `yaml:"service,required"`
	Method  string          `yaml:"method"`
	Path    string          `yaml:"path,required"`
	Body    json.RawMessage `yaml:"body"`
}

func (r *resolver) call(form call, n *yaml.Node) (script.Action, error) {
	return form, r.known(n, "service", "service", form.Service, r.services)
}

// Do sends text as it is, and any other body as JSON.
func (c call) Do(w *world.World) error {
	return w.Call(c.Service, cmp.Or(c.Method, http.MethodPost), c.Path, []byte(textOrJSON(c.Body)))
}
