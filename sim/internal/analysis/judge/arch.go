package judge

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/taints"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.ArchMismatch,
		Finds:    "a pod that can land where its image cannot run",
		Fix:      "build the image for every architecture, or require kubernetes.io/arch",
		start:    func(j *Judge) fold { return &archMismatches{history: j.history} },
		identity: byAuthor | byKind | byFields,
		// An edit may itself pick the image, or drop the selector.
		voidedBy: Edited,
	})
}

// podSpecPaths says where each kind of workload keeps its pod's spec.
var podSpecPaths = map[[2]string]string{
	{"", "Pod"}:             "spec",
	{"apps", "Deployment"}:  "spec.template.spec",
	{"apps", "StatefulSet"}: "spec.template.spec",
	{"apps", "DaemonSet"}:   "spec.template.spec",
	{"apps", "ReplicaSet"}:  "spec.template.spec",
	{"batch", "Job"}:        "spec.template.spec",
	{"batch", "CronJob"}:    "spec.jobTemplate.spec.template.spec",
}

// archMismatches finds a workload that may be put on a node with no image for it, wherever
// its pods happened to land. A workload is judged as it was last: at its deletion, or at the end.
type archMismatches struct {
	*history
	images    map[string][]string
	workloads map[trace.Ref]*workload
	deleted   ledger
}

// A workload is a pod spec that uses an image not built for every architecture.
type workload struct {
	// write is a controller's last one to its spec, or failing that the script's.
	*write
	spec corev1.PodSpec
}

func (c *archMismatches) observe(e event) {
	if e.Start != nil {
		c.images, c.workloads = e.Start.Images, map[trace.Ref]*workload{}
	}
	w := e.write
	if w == nil || len(c.images) == 0 {
		return
	}
	path := podSpecPaths[[2]string{w.object.Group, w.object.Kind}]
	known := c.workloads[w.object]
	switch {
	case path == "":
	case w.typ == trace.Deleted:
		// One that its controller replaces, it has put right.
		if known != nil && (w.Process != known.Process || w.object.Kind == "Job" || w.object.Kind == "Pod") {
			c.judge(&c.deleted, known, c.nodes())
		}
		delete(c.workloads, w.object)
	case e.Change.Content == nil:
	case known != nil || w.Role == trace.RoleController || w.Role == trace.RoleScenario && len(e.Change.Owners) == 0:
		next := &workload{write: w, spec: podSpec(e.Change.Content, path)}
		if known != nil && w.Role != trace.RoleController && (w.Role != trace.RoleScenario || known.Role == trace.RoleController) {
			next.write = known.write
		}
		delete(c.workloads, w.object)
		if slices.ContainsFunc(slices.Concat(next.spec.InitContainers, next.spec.Containers), func(k corev1.Container) bool { return c.platforms(k.Image) != nil }) {
			c.workloads[w.object] = next
		}
	}
}

// podSpec is empty for a workload that does not decode, which the server would have refused.
func podSpec(content json.RawMessage, path string) (spec corev1.PodSpec) {
	for key := range strings.SplitSeq(path, ".") {
		var fields map[string]json.RawMessage
		if json.Unmarshal(content, &fields) != nil {
			return spec
		}
		content = fields[key]
	}
	if json.Unmarshal(content, &spec) != nil {
		return corev1.PodSpec{}
	}
	return spec
}

// platforms gives an image's architectures, or nil for all. A name with no tag stands for every tag.
func (c *archMismatches) platforms(image string) []string {
	if platforms, ok := c.images[image]; ok {
		return platforms
	}
	image, _, _ = strings.Cut(image, "@")
	if platforms, ok := c.images[image]; ok {
		return platforms
	}
	if colon := strings.LastIndexByte(image, ':'); colon > strings.LastIndexByte(image, '/') {
		return c.images[image[:colon]]
	}
	return nil
}

type node struct {
	corev1.Node
	cluster string
}

func (h *history) nodes() []node {
	var nodes []node
	for _, o := range h.objectsWhere(func(o *object) bool { return o.ref.Kind == "Node" && o.ref.Group == "" && !o.gone }) {
		if n := (node{cluster: o.ref.Cluster}); json.Unmarshal(o.content, &n.Node) == nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// admits reports whether the scheduler may put the pod on the node.
func (n *node) admits(spec *corev1.PodSpec) bool {
	if spec.NodeName != "" {
		return spec.NodeName == n.Name
	}
	return n.selectedBy(spec) && len(spec.SchedulingGates) == 0 && n.repels(spec) == nil
}

func (n *node) selectedBy(spec *corev1.PodSpec) bool {
	selected, err := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: *spec}).Match(&n.Node)
	return err == nil && selected
}

// repels gives a taint that keeps the pod off for good, or nil. Those that come and go with a node's health do not.
func (n *node) repels(spec *corev1.PodSpec) *corev1.Taint {
	for _, taint := range n.Spec.Taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !strings.HasPrefix(taint.Key, "node.kubernetes.io/") && taints.Toleration(spec, taint) == nil {
			return &taint
		}
	}
	return nil
}

func (c *archMismatches) judge(found *ledger, w *workload, nodes []node) {
	for i, container := range slices.Concat(w.spec.InitContainers, w.spec.Containers) {
		platforms := c.platforms(container.Image)
		at := slices.IndexFunc(nodes, func(n node) bool {
			arch := n.Labels[corev1.LabelArchStable]
			built := slices.ContainsFunc(platforms, func(p string) bool { return slices.Contains(strings.Split(p, "/"), arch) })
			return len(platforms) > 0 && n.cluster == w.object.Cluster && arch != "" && !built && n.admits(&w.spec)
		})
		if at < 0 {
			continue
		}
		list := "containers"
		if i < len(w.spec.InitContainers) {
			list = "initContainers"
		}
		field := fmt.Sprintf("%s.%s[name=%s].image", podSpecPaths[[2]string{w.object.Group, w.object.Kind}], list, container.Name)
		found.add(candidate{lasting: true, variant: container.Image, Finding: check.Finding{
			Check: check.ArchMismatch, Process: w.Process, Controller: w.controller(), Object: w.object, Fields: []string{field}, AtSeconds: w.at.Seconds(),
		}}, func(f *candidate) {
			name, arch := nodes[at].Name, nodes[at].Labels[corev1.LabelArchStable]
			f.Message = fmt.Sprintf("%s, written by %s, can land on the %s node %s, but %s is %s, which is built only for %s",
				w.object, who(f.Process, f.Controller), arch, name, field, container.Image, series(platforms))
			var s explanation
			s.chain(w.write, 1)
			s.add(w.id, w.at, "no node selector, required affinity or taint keeps its pods off %s (%s=%s)", name, corev1.LabelArchStable, arch)
			f.Story = s
		})
	}
}

func (c *archMismatches) candidates() []*candidate {
	var found ledger
	if len(c.workloads) > 0 {
		nodes := c.nodes()
		for _, o := range c.objectsWhere(func(o *object) bool { return c.workloads[o.ref] != nil }) {
			c.judge(&found, c.workloads[o.ref], nodes)
		}
	}
	for _, f := range c.deleted.candidates {
		past := *f
		past.lasting = false
		found.add(past, nil)
	}
	return found.candidates
}
