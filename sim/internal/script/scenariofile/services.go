package scenariofile

import (
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/stub"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

type serviceForm struct {
	Node    *yaml.Node        `yaml:",self"`
	Name    string            `yaml:"name,required"`
	Hosts   []string          `yaml:"hosts"`
	Stubs   []stub.Stub       `yaml:"stubs"`
	Down    bool              `yaml:"down"`
	Model   string            `yaml:"model"`
	Args    map[string]string `yaml:"args"`
	Latency time.Duration     `yaml:"latency"`
	Jitter  float64           `yaml:"jitter"`
}

func (r *resolver) service(form serviceForm) error {
	if (form.Model == "") == (form.Stubs == nil) && (!form.Down || form.Model != "") {
		return r.form.Errorf(form.Node, `a service needs either "stubs" or a "model", unless it is "down"`)
	}
	if form.Model == "" && form.Args != nil {
		return r.form.Errorf(yamlform.At(form.Node, "args"), `only a "model" takes args`)
	}
	rules, err := r.rules(form.Stubs, false)
	model := r.registry.Models[form.Model]
	r.script.Setting = append(r.script.Setting, func(w *world.World) (err error) {
		service := world.Service{Name: form.Name, Hosts: form.Hosts, Latency: form.Latency, Jitter: form.Jitter, Down: form.Down}
		if form.Model == "" {
			service.Handler = stub.NewService(form.Name, rules, w.ForStubs())
		} else {
			service.Handler, err = model(maps.Clone(form.Args))
		}
		if err == nil {
			err = w.Serve(service)
		}
		if err != nil {
			return r.form.Errorf(form.Node, "service %q: %w", form.Name, err)
		}
		return nil
	})
	return first(err, r.declare(form.Node, "service", form.Name, &r.services), r.jitter(form.Node, form.Jitter),
		r.known(form.Node, "model", "model", form.Model, slices.Collect(maps.Keys(r.registry.Models))))
}

// pods stubs the operands. Their stores show as those of a service named "pods".
func (r *resolver) pods(stubs []stub.Stub) error {
	if len(stubs) == 0 {
		return nil
	}
	rules, err := r.rules(stubs, true)
	r.script.Setting = append(r.script.Setting, func(w *world.World) error {
		server := stub.NewPods(rules, w.ForStubs())
		w.ServeOperands(server)
		return w.Serve(world.Service{Name: "pods", State: server.State})
	})
	return first(err, r.declare(stubs[0].Node, "service", "pods", &r.services))
}

func (r *resolver) rules(stubs []stub.Stub, forPods bool) (rules []*stub.Rule, err error) {
	if len(stubs) == 0 {
		return nil, nil
	}
	templates, err := stub.NewTemplates(r.variables)
	if err != nil {
		return nil, err
	}
	err = each(stubs, func(s stub.Stub) error {
		rule, err := stub.Compile(s, forPods, r.form.Place(s.Node), templates)
		rules = append(rules, rule)
		return first(r.placed(s.Node, err), r.checkTemplates(only(s.Node, stub.TemplateFields...), templates.Scope))
	})
	return rules, err
}

// deferReplies gives a scenario in which the templates that wait for a request are
// escaped, so that expanding the scenario's own leaves them as they were written.
func deferReplies(root *yaml.Node) *yaml.Node {
	stubs := mapItems(mapFields(escapeTemplates, stub.TemplateFields...))
	return mapFields(stubs, "pods")(mapFields(mapItems(mapFields(stubs, "stubs")), "services")(root))
}

// A rewrite gives a changed copy of a node.
type rewrite func(*yaml.Node) *yaml.Node

func mapFields(change rewrite, fields ...string) rewrite {
	return func(n *yaml.Node) *yaml.Node {
		if n = yamlform.Resolve(n); n.Kind != yaml.MappingNode {
			return n
		}
		copied := without(n)
		for i := 0; i < len(copied.Content); i += 2 {
			if slices.Contains(fields, copied.Content[i].Value) {
				copied.Content[i+1] = change(copied.Content[i+1])
			}
		}
		return copied
	}
}

func mapItems(change rewrite) rewrite {
	return func(n *yaml.Node) *yaml.Node {
		copied := *yamlform.Resolve(n)
		copied.Content = slices.Clone(copied.Content)
		for i, item := range copied.Content {
			copied.Content[i] = change(item)
		}
		return &copied
	}
}

func escapeTemplates(n *yaml.Node) *yaml.Node {
	escaped := mapItems(escapeTemplates)(n)
	escaped.Value = strings.ReplaceAll(escaped.Value, "${", "$${")
	return escaped
}
