package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/trace"
)

// Title names one of a script's objects, as it is written there: "Kind namespace/name".
func Title(o manifest.Object) string {
	return trace.Ref{Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: cmp.Or(o.GetName(), o.GetGenerateName())}.String()
}

// Script gives s as the plan has it: without what is skipped, with the plan's faults,
// neighbour and edits, and without the conditions and limits that no longer apply.
// The ending that Probes asks for is left to the caller.
func (p Plan) Script(s *script.Script) *script.Script {
	changed := *s
	changed.World.Seed, changed.World.Latency = p.Seed, p.Latency.orElse(s.World.Latency)
	changed.Faults = slices.Concat(s.Faults, p.Faults, p.Lasting)
	changed.Steps = p.steps(s)
	if p.Skips() {
		changed.Setting = append(slices.Clip(s.Setting), hideSecretsOf(s))
	}
	if p.Probes == 0 && len(p.Edits)+len(p.Objects) == 0 && !p.Skips() {
		// A sweep holds a script to its word under faults too.
		return &changed
	}
	if !p.keepsConditions(s) {
		changed.Goal, changed.Always = nil, nil
	}
	if p.Recasts() {
		// What is waived for a resource or its child is waived under their other names too.
		changed.Waivers = slices.Clone(s.Waivers)
		for i := range changed.Waivers {
			changed.Waivers[i].Name = ""
		}
	}
	if p.Disturbs() {
		// The plan may take away what the script's own faults were aimed at.
		for i := range s.Faults {
			changed.Faults[i].Optional = true
		}
		for i, step := range changed.Steps {
			if inject, ok := step.Action.(script.Inject); ok {
				inject.Optional = true
				changed.Steps[i].Action = inject
			}
		}
	}
	// A budget is for the script as it is written. Only the time to converge still means
	// something after an edit, and not even that when faults set the pace.
	changed.Budget.Reconciles, changed.Budget.Requests, changed.Budget.Writes = 0, 0, 0
	if p.HasFaults() || p.Latency != nil || len(p.Neighbour) > 0 || p.Restart != "" || p.Stages() {
		changed.Budget.ConvergeWithin = 0
	}
	return &changed
}

func (p Plan) steps(s *script.Script) []script.Step {
	var steps []script.Step
	add := func(a script.Action) { steps = append(steps, script.Step{Action: a}) }
	initial := slices.DeleteFunc(slices.Clone(p.Edits), func(e Edit) bool { return !e.Initial })
	late := make([]script.Apply, len(p.Edits))
	edit := func(before int) {
		for i, e := range p.Edits {
			if e.BeforeStep == before && !e.Initial {
				add(editing{e, late[i], Clusters(s)})
			}
		}
	}
	for _, step := range s.Steps {
		edit(step.Number)
		if slices.Contains(p.SkipSteps, step.Number) {
			continue
		}
		switch a := step.Action.(type) {
		case script.Apply:
			step.Action = edited(s, p.apply(s, a, late), initial)
		case script.Start:
			a.Replicas = p.replicas(a.Replicas)
			step.Action = a
		case script.Upgrade:
			a.Replicas = p.replicas(a.Replicas)
			step.Action = a
		case script.Patch:
			a.Namespace = p.rehome(a.Namespace)
			step.Action = a
		case script.Delete:
			a.Namespace = p.rehome(a.Namespace)
			step.Action = a
		}
		steps = append(steps, step)
	}
	if len(p.Neighbour) > 0 {
		add(script.Settle{})
		add(neighbour{kinds: p.Neighbour, clusters: Clusters(s)})
	}
	if p.Kill != "" {
		add(killAtRest(p.Kill))
	}
	edit(0)
	for _, e := range p.Edits {
		if e.Action == Refuse {
			add(relenting(e))
		}
	}
	if p.UpgradeAfter > 0 {
		steps = hastened(steps, p.UpgradeAfter)
	}
	if p.Restart != "" {
		add(script.Settle{})
		add(rollingRestart(p.Restart))
	}
	return steps
}

// apply leaves out the skipped objects, and notes in late those that an edit applies. One that it creates is held back.
func (p Plan) apply(s *script.Script, a script.Apply, late []script.Apply) script.Apply {
	if p.Namespace != "" {
		a.Namespace = p.rehome(cmp.Or(a.Namespace, "default"))
	}
	kept := a
	kept.Objects = nil
	for _, o := range a.Objects {
		if p.skips(o) {
			continue
		}
		o = p.Objects.replacing(o)
		if namespace := p.rehome(o.GetNamespace()); namespace != o.GetNamespace() {
			o.Unstructured = o.DeepCopy()
			o.SetNamespace(namespace)
		}
		held := false
		for i, e := range p.Edits {
			if e.applies() && Applies(s, a, o, e.Object()) {
				late[i], held = script.Apply{Cluster: a.Cluster, Namespace: a.Namespace, Objects: []manifest.Object{o}}, held || e.Action == Create
			}
		}
		if !held {
			kept.Objects = append(kept.Objects, o)
		}
	}
	return kept
}

func (p Plan) replicas(written int) int {
	if p.Alone {
		return min(written, 1)
	}
	return written
}

func (p Plan) skips(o manifest.Object) bool {
	if len(p.SkipObjects) == 0 {
		return false
	}
	title := Title(o)
	return (slices.Contains(p.SkipObjects, title) || slices.Contains(p.SkipObjects, o.GetKind())) && !slices.Contains(p.KeepObjects, title)
}

func (p Plan) rehome(namespace string) string {
	if namespace == "default" && p.Namespace != "" {
		return p.Namespace
	}
	return namespace
}

// Clusters names the script's clusters.
func Clusters(s *script.Script) []string {
	var names []string
	for _, c := range s.World.Clusters {
		names = append(names, c.Name)
	}
	if names == nil {
		return []string{"main"}
	}
	return names
}

// Applies reports whether o, one of a's objects, is the object that ref names.
func Applies(s *script.Script, a script.Apply, o manifest.Object, ref trace.Ref) bool {
	return o.GetName() == ref.Name && o.GetKind() == ref.Kind && (ref.Group == "" || o.GroupVersionKind().Group == ref.Group) &&
		(ref.Namespace == "" || cmp.Or(o.GetNamespace(), a.Namespace, "default") == ref.Namespace) &&
		sameCluster(s, a.Cluster, ref.Cluster)
}

// Targets reports whether t is the object that ref names.
func Targets(s *script.Script, t world.Target, ref trace.Ref) bool {
	kind, _, _ := strings.Cut(t.Kind, ".")
	return t.Name == ref.Name && kind == ref.Kind && (ref.Namespace == "" || cmp.Or(t.Namespace, "default") == ref.Namespace) &&
		sameCluster(s, t.Cluster, ref.Cluster)
}

// Touches reports whether an action applies, patches or deletes the object that ref names.
func Touches(s *script.Script, action script.Action, ref trace.Ref) bool {
	switch a := action.(type) {
	case script.Apply:
		return slices.ContainsFunc(a.Objects, func(o manifest.Object) bool { return Applies(s, a, o, ref) })
	case script.Upgrade:
		return Touches(s, script.Apply{Cluster: a.Cluster, Objects: a.Objects}, ref)
	case script.Restore:
		return Touches(s, script.Apply{Cluster: a.Cluster, Objects: a.Set.Objects}, ref)
	case script.Patch:
		return Targets(s, a.Target, ref)
	case script.Delete:
		return Targets(s, a.Target, ref)
	}
	return false
}

func sameCluster(s *script.Script, a, b string) bool {
	first := Clusters(s)[0]
	return cmp.Or(a, first) == cmp.Or(b, first)
}

func object(apiVersion, kind, namespace, name string) manifest.Object {
	o := &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind}}
	o.SetNamespace(namespace)
	o.SetName(name)
	return manifest.Object{Unstructured: o}
}

// editing is an edit as a step.
type editing struct {
	Edit
	// source has the script's object, for an edit that applies it.
	source   script.Apply
	clusters []string
}

func (e Edit) applies() bool { return e.Action == Create || e.Action == Remake || e.Action == Copy }

func (e editing) Do(w *world.World) error {
	if e.After > 0 {
		w.Run(e.After)
	} else {
		w.Settle(0)
	}
	if err := e.carryOut(w); err != nil {
		return fmt.Errorf("cannot %s: %w", e.Edit, err)
	}
	return nil
}

func (e editing) carryOut(w *world.World) error {
	if e.applies() && len(e.source.Objects) == 0 {
		return fmt.Errorf("the script applies no %s", e.Object())
	}
	if e.Held {
		if err := heldDeletion(e.Edit).hold(w); err != nil {
			return err
		}
	}
	switch e.Action {
	case Create:
		return e.source.Do(w)
	case Remake:
		return e.remake(w, e.source)
	case Copy:
		return e.copy(w, e.source)
	case Restore:
		return e.restore(w)
	case Add:
		fields, _ := content.ParseMap(e.Value)
		return applyTo(w, e.Cluster, fields)
	case Keep:
		return neighbour{kinds: []Kind{{e.Cluster, e.Kind}}, clusters: e.clusters, keeps: &e.Edit}.Do(w)
	case Inject:
		return e.inject(w)
	case Refuse:
		return e.refuse(w)
	case Drain:
		return e.drain(w)
	}
	return e.change(w)
}

// killAtRest waits for rest, and kills a process, which then restarts.
type killAtRest string

func (k killAtRest) Do(w *world.World) error {
	w.Settle(0)
	return w.Kill(string(k))
}

func (k killAtRest) String() string { return "kill " + string(k) + " at rest" }

// rollingRestart starts new instances of a process, and then asks the old ones to stop.
type rollingRestart string

func (r rollingRestart) Do(w *world.World) error {
	return w.Upgrade(world.Upgrade{Name: string(r), Overlap: 5 * time.Second})
}

func (r rollingRestart) String() string { return "restart " + string(r) + " with a rolling update" }

// hideSecretsOf keeps hidden the values of a Secret that is skipped. A service or another object may hold them too.
func hideSecretsOf(s *script.Script) func(*world.World) error {
	return func(w *world.World) error {
		for _, step := range s.Steps {
			apply, _ := step.Action.(script.Apply)
			for _, o := range apply.Objects {
				if o.GetKind() == "Secret" {
					w.HideValuesOf(o.Object)
				}
			}
		}
		return nil
	}
}
