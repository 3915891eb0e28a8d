package scenariofile

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var getStep = step("get", "Reads a probe or the metrics of a binary, and expects an answer", (*resolver).get)

type get struct {
	Process  string `yaml:"process,required"`
	Port     int    `yaml:"port,required"`
	Path     string `yaml:"path,required"`
	Status   int    `yaml:"status"`
	Contains string `yaml:"contains"`
}

func (r *resolver) get(form get, n *yaml.Node) (script.Action, error) {
	form.Status = cmp.Or(form.Status, http.StatusOK)
	return form, r.known(n, "process", "process", form.Process, r.processes)
}

func (get) Role() script.Role { return script.Looking }

func (g get) Do(w *world.World) error {
	code, body, err := w.Get(g.Process, g.Port, g.Path)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s answers :%d%s with %d", g.Process, g.Port, g.Path, g.Status)
	if g.Contains != "" {
		name += fmt.Sprintf(" and %q", g.Contains)
	}
	w.Expect(world.Condition{Name: name, Holds: func() (bool, string) {
		return code == g.Status && strings.Contains(body, g.Contains), fmt.Sprintf("it answered %d: %s", code, body)
	}})
	return nil
}
