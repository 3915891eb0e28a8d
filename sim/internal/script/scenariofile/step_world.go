package scenariofile

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script/story"
)

func (r *resolver) inject(form faultForm, _ *yaml.Node) (story.Action, error) {
	return story.Inject(form.fault()), r.fault(form)
}

func (r *resolver) heal(struct{}, *yaml.Node) (story.Action, error) { return story.Heal{}, nil }

type callForm struct {
	Service string          `yaml:"service,required"`
	Method  string          `yaml:"method"`
	Path    string          `yaml:"path,required"`
	Body    json.RawMessage `yaml:"body"`
}

// call sends text as it is, and any other body as JSON.
func (r *resolver) call(form callForm, n *yaml.Node) (story.Action, error) {
	return story.Call{Service: form.Service, Method: cmp.Or(form.Method, http.MethodPost), Path: form.Path, Body: []byte(textOrJSON(form.Body))},
		r.known(n, "service", "service", form.Service, r.services)
}

func (r *resolver) run(d *time.Duration, n *yaml.Node) (story.Action, error) {
	if d == nil {
		return nil, r.form.Errorf(n, "run needs a duration, such as 30s")
	}
	return story.Run(*d), nil
}

type settleForm struct {
	Timeout time.Duration `yaml:"timeout"`
}

func (r *resolver) settle(form settleForm, _ *yaml.Node) (story.Action, error) {
	return story.Settle(form), nil
}

type waitForm struct {
	Condition conditionForm `yaml:",inline"`
	Timeout   time.Duration `yaml:"timeout"`
}

func (r *resolver) waitFor(form waitForm, _ *yaml.Node) (story.Action, error) {
	condition, err := r.condition(form.Condition)
	return story.WaitFor{Condition: condition, Timeout: cmp.Or(form.Timeout, time.Hour)}, err
}

func (r *resolver) expect(form conditionForm, _ *yaml.Node) (story.Action, error) {
	condition, err := r.condition(form)
	return story.Expect{Condition: condition}, err
}
