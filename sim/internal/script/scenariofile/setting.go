package scenariofile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/stub"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// settingForm is the world in which the steps take place.
type settingForm struct {
	Date     time.Time       `yaml:"date"`
	Latency  *latencyForm    `yaml:"latency"`
	Clusters []clusterForm   `yaml:"clusters"`
	Images   []imageForm     `yaml:"images"`
	Services []serviceForm   `yaml:"services"`
	Pods     []stub.Stub     `yaml:"pods"`
	Faults   []faultForm     `yaml:"faults"`
	Goal     []conditionForm `yaml:"goal"`
	Always   []conditionForm `yaml:"always"`
	Plot     []quantityForm  `yaml:"plot"`
	Budget   check.Budget    `yaml:"budget"`
	Waive    []waiverForm    `yaml:"waive"`
}

func (r *resolver) setting() error {
	var form settingForm
	if err := r.read(without(r.root, append([]string{"format"}, literalFields...)...), "scenario", &form); err != nil {
		return err
	}
	r.script.World.Date, r.script.Budget = form.Date, form.Budget
	for _, name := range slices.Sorted(maps.Keys(r.registry.Checks)) {
		r.script.Checks = append(r.script.Checks, r.registry.Checks[name])
	}
	if len(form.Clusters) == 0 {
		r.clusters = []string{"main"}
	}
	return first(r.date(form.Date), r.latency(form.Latency),
		each(form.Clusters, r.cluster), each(form.Images, r.image), each(form.Services, r.service), r.pods(form.Pods),
		each(form.Faults, func(f faultForm) error {
			r.script.Faults = append(r.script.Faults, f.fault())
			return r.fault(f)
		}),
		r.conditions(form.Goal, &r.script.Goal), r.conditions(form.Always, &r.script.Always), each(form.Plot, r.quantity), each(form.Waive, r.waiver))
}

func (r *resolver) date(date time.Time) error {
	// The virtual clock starts in 2000, and counts nanoseconds in 64 bits.
	if year := date.UTC().Year(); !date.IsZero() && (year < 2000 || year > 2200) {
		return r.form.Errorf(yamlform.At(r.root, "date"), "date must lie in the years 2000 to 2200")
	}
	return nil
}

func (r *resolver) conditions(forms []conditionForm, into *[]script.Condition) error {
	return each(forms, func(form conditionForm) error {
		c, err := r.condition(form)
		*into = append(*into, c)
		return err
	})
}

type latencyForm struct {
	Node    *yaml.Node     `yaml:",self"`
	Request *time.Duration `yaml:"request"`
	Reply   *time.Duration `yaml:"reply"`
	Watch   *time.Duration `yaml:"watch"`
	Jitter  *float64       `yaml:"jitter"`
}

func (r *resolver) latency(form *latencyForm) error {
	if form == nil {
		return nil
	}
	latency := world.DefaultLatency
	override(&latency.Request, form.Request)
	override(&latency.Reply, form.Reply)
	override(&latency.Watch, form.Watch)
	override(&latency.Jitter, form.Jitter)
	r.script.World.Latency = &latency
	return r.jitter(form.Node, latency.Jitter)
}

func override[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}

func (r *resolver) jitter(n *yaml.Node, jitter float64) error {
	if jitter > 1 {
		return r.form.Errorf(yamlform.At(n, "jitter"), "jitter is a fraction from 0 to 1")
	}
	return nil
}

type clusterForm struct {
	Node   *yaml.Node `yaml:",self"`
	Name   string     `yaml:"name,required"`
	Nodes  []nodeForm `yaml:"nodes"`
	APIsOf string     `yaml:"apisOf"`
	Actors struct {
		Node        *yaml.Node               `yaml:",self"`
		Off         []string                 `yaml:"off"`
		Delay       map[string]time.Duration `yaml:"delay"`
		JobDuration time.Duration            `yaml:"jobDuration"`
	} `yaml:"actors"`
}

type nodeForm struct {
	Node   *yaml.Node        `yaml:",self"`
	Name   string            `yaml:"name,required"`
	Arch   string            `yaml:"arch"`
	Zone   string            `yaml:"zone"`
	Labels map[string]string `yaml:"labels"`
	Taints []struct {
		Key    string             `yaml:"key,required"`
		Value  string             `yaml:"value"`
		Effect corev1.TaintEffect `yaml:"effect,required"`
	} `yaml:"taints"`
}

func (r *resolver) cluster(form clusterForm) error {
	if !folderName.MatchString(form.Name) {
		return r.form.Errorf(yamlform.At(form.Node, "name"), "%q cannot name a cluster: %s", form.Name, folderNameRule)
	}
	var release int
	if _, err := fmt.Sscanf(form.APIsOf+"\n", "1.%d\n", &release); form.APIsOf != "" && (err != nil || release < 10) {
		return r.form.Errorf(yamlform.At(form.Node, "apisOf"), `apisOf is a release of Kubernetes from "1.10" on, in quotes`)
	}
	actors := form.Actors
	options := kube.Options{Off: actors.Off, Delay: actors.Delay, JobDuration: actors.JobDuration}
	if form.Nodes != nil {
		options.Nodes = []kube.Node{}
	}
	err := first(r.declare(form.Node, "cluster", form.Name, &r.clusters),
		each(actors.Off, func(name string) error { return r.known(actors.Node, "off", "actor", name, kube.Actors()) }),
		each(slices.Sorted(maps.Keys(actors.Delay)), func(name string) error {
			return r.known(actors.Node, "delay", "actor", name, kube.Actors())
		}),
		each(form.Nodes, func(n nodeForm) error {
			node := kube.Node{Name: n.Name, Arch: n.Arch, Zone: n.Zone, Labels: n.Labels}
			for _, t := range n.Taints {
				node.Taints = append(node.Taints, corev1.Taint{Key: t.Key, Value: t.Value, Effect: t.Effect})
			}
			options.Nodes = append(options.Nodes, node)
			return r.placed(n.Node, options.Validate())
		}))
	r.script.World.Clusters = append(r.script.World.Clusters, world.Cluster{Name: form.Name, APIsOf: release, Options: options})
	return err
}

// placed puts the place of n before err.
func (r *resolver) placed(n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return r.form.Errorf(n, "%w", err)
}

type imageForm struct {
	Node      *yaml.Node `yaml:",self"`
	Name      string     `yaml:"name,required"`
	Platforms []string   `yaml:"platforms"`
	Behaviour string     `yaml:"behaviour"`
}

func (r *resolver) image(form imageForm) error {
	images := &r.script.World.Images
	*images = append(*images, kube.Image{Name: form.Name, Platforms: form.Platforms, Behaviour: form.Behaviour})
	return r.placed(form.Node, kube.Options{Images: *images}.Validate())
}

type faultForm struct {
	Node        *yaml.Node `yaml:",self"`
	fault.Fault `yaml:",inline"`
	// Merge takes the place of the fault's patch, so that a map serves as well as JSON text.
	Merge json.RawMessage `yaml:"patch"`
}

func (form faultForm) fault() fault.Fault {
	form.Patch = textOrJSON(form.Merge)
	return form.Fault
}

func textOrJSON(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func (r *resolver) fault(form faultForm) error {
	r.faults = append(r.faults, form)
	return first(r.placed(form.Node, form.fault().Validate()),
		r.known(form.Node, "cluster", "cluster", form.Cluster, r.clusters),
		r.known(form.Node, "service", "service", form.Service, append([]string{"*"}, r.services...)))
}

func (r *resolver) faultProcesses() error {
	return each(r.faults, func(f faultForm) error { return r.known(f.Node, "process", "process", f.Process, r.processes) })
}

type waiverForm struct {
	Node         *yaml.Node `yaml:",self"`
	check.Waiver `yaml:",inline"`
}

func (r *resolver) waiver(form waiverForm) error {
	r.script.Waivers = append(r.script.Waivers, form.Waiver)
	return first(r.knownCheck(form.Node, form.Check), r.placed(form.Node, form.Validate()))
}
