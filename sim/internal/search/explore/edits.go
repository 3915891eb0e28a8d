package explore

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const (
	// longAfter lets a default back-off reach its cap.
	longAfter = 25 * time.Minute
	// doomedNamespace takes the place of "default", which cannot be deleted.
	doomedNamespace = "doomed"
)

func (a *agenda) planEdits() {
	a.objects = slices.DeleteFunc(slices.Clone(a.survey.Objects), func(o survey.Object) bool {
		return a.install.has(o.Ref.Kind, o.Ref.Namespace, o.Ref.Name)
	})
	var roots []survey.Object
	for _, o := range a.objects {
		if o.Role == survey.Root {
			roots = append(roots, o)
		}
	}
	a.planNamespaces(roots)
	a.planUpgrades(roots)
	a.planOthers()
	a.planFailingJobs()
	a.planNodes()
	for _, o := range a.objects {
		var content map[string]any
		if kjson.Unmarshal(o.Content, &content) != nil {
			continue
		}
		switch o.Role {
		case survey.Root:
			a.planRoot(o, content)
		case survey.Child:
			a.edit(childEdits, o.Rank, seeking("delete", o), a.deletion(o))
			a.tamper(childEdits, o, tamperings(o, content))
			a.planEviction(o, content)
			a.planForerunners(o, content)
		case survey.Dependency:
			a.tamper(dependencies, o, tamperings(o, content))
		}
		if o.Role == survey.Dependency || o.Shared {
			a.planAbsence(o, roots)
		}
	}
}

func (a *agenda) children() []survey.Object {
	return slices.DeleteFunc(slices.Clone(a.objects), func(o survey.Object) bool { return o.Role != survey.Child })
}

// with gives the plan that has only these edits.
func (a *agenda) with(edits ...plan.Edit) plan.Plan {
	p := a.base
	p.Edits = edits
	return p
}

// likeFresh also has its end compared with a fresh install.
func (a *agenda) likeFresh(edits ...plan.Edit) plan.Plan {
	p := a.with(edits...)
	p.LikeFresh = true
	return p
}

func (a *agenda) tamper(family string, o survey.Object, tamperings []tampering) {
	for _, t := range tamperings {
		p, e := a.base, a.setting(o, t.path, t.value)
		e.Reckless = t.reckless
		p.Edits = []plan.Edit{e}
		planned := trial{plan: p, rank: o.Rank + t.rank, survey: o.Rank+t.rank == 0 && !t.reckless}
		if o.Role != survey.Root {
			planned.seeks = seeking("edit", o)
		}
		a.add(family, planned)
	}
}

// seeking names the bugs that one thing, done to any object of o's kind, would show.
func seeking(doing string, o survey.Object) string {
	return doing + " " + o.Ref.Cluster + "/" + survey.KindOf(o.Ref)
}

// edit plans a run of edits. The first few of each sort are surveyed, so that faults can strike what they set off.
func (a *agenda) edit(family string, rank int, seeks string, edits ...plan.Edit) {
	a.add(family, trial{plan: a.with(edits...), rank: rank, seeks: seeks, survey: rank == 0})
}

func (a *agenda) target(action plan.Action, o survey.Object) plan.Edit {
	return plan.Edit{Action: action, Cluster: a.cluster(o.Ref.Cluster), Kind: survey.KindOf(o.Ref), Namespace: o.Ref.Namespace, Name: o.Ref.Name}
}

func (a *agenda) deletion(o survey.Object) plan.Edit { return a.target(plan.Delete, o) }

// setting unsets the field if value is nil.
func (a *agenda) setting(o survey.Object, path []string, value any) plan.Edit {
	e := a.target(plan.Set, o)
	if e.Field = plan.Pointer(path...); value != nil {
		// It is in JSON shape.
		e.Value, _ = json.Marshal(value)
	}
	return e
}

func (a *agenda) planNamespaces(roots []survey.Object) {
	var planned []plan.Edit
	for _, root := range roots {
		e := plan.Edit{Action: plan.Delete, Cluster: a.cluster(root.Ref.Cluster), Kind: "Namespace", Name: root.Ref.Namespace}
		if e.Name == "" || slices.ContainsFunc(planned, func(p plan.Edit) bool { return p.Cluster == e.Cluster && p.Name == e.Name }) {
			continue
		}
		planned = append(planned, e)
		if e.Name != "default" && a.housesOperator(e.Name) || a.hasAccountIn(e.Name) {
			continue
		}
		p := a.base
		if e.Name == "default" {
			p.Namespace, e.Name = doomedNamespace, doomedNamespace
		}
		p.Edits = []plan.Edit{e}
		a.add(deletions, trial{plan: p, rank: len(planned) - 1})
	}
}

// hasAccountIn reports whether a process runs as a service account of a namespace. Its rights
// go with that namespace, and do not follow objects that are moved out of it.
func (a *agenda) hasAccountIn(namespace string) bool {
	return slices.ContainsFunc(a.script.Steps, func(step script.Step) bool {
		start, ok := step.Action.(script.Start)
		return ok && strings.HasPrefix(start.ServiceAccount, namespace+"/")
	})
}

// housesOperator reports whether a process has its install or its Lease in a namespace, and would go down with it.
func (a *agenda) housesOperator(namespace string) bool {
	return a.install.has("Namespace", "", namespace) ||
		slices.ContainsFunc(a.survey.Leaders, func(leader survey.Site) bool { return leader.Aim.Namespace == namespace })
}

// planAmnesia kills each process that writes, at rest, and then makes an edit: once the
// process is back, and while it is still down. What only its memory held is gone by then.
func (a *agenda) planAmnesia(rank int, seeks string, e plan.Edit) {
	var processes []string
	for _, site := range a.survey.Writes {
		if slices.Contains(processes, site.Aim.Process) {
			continue
		}
		processes = append(processes, site.Aim.Process)
		for _, e.After = range []time.Duration{0, time.Millisecond} {
			p := a.base
			p.Kill, p.Edits = site.Aim.Process, []plan.Edit{e}
			a.add(kills, trial{plan: p, rank: rank, seeks: fmt.Sprint(seeks, " ", p.Kill, " ", e.After)})
		}
	}
}

func (a *agenda) planAbsence(o survey.Object, roots []survey.Object) {
	// An object that a later step changes cannot be held back.
	if _, steps := a.appliedAt(o); steps == 1 {
		late := a.target(plan.Create, o)
		late.BeforeStep, late.After = a.firstWait(o), longAfter
		a.edit(dependencies, o.Rank, seeking("late", o), late)
	}
	if o.Role != survey.Dependency {
		return
	}
	a.edit(dependencies, o.Rank+1, "", a.deletion(o))
	for i, root := range roots[:min(len(roots), 3)] {
		// A wait for rest would last an hour if the controller, rightly, keeps retrying.
		then := a.deletion(root)
		then.After = time.Minute
		a.edit(dependencies, o.Rank+i, "", a.deletion(o), then)
	}
}

// appliedAt gives the index of the step that first applies o, and how many steps touch it.
// Both are 0 if the first of those is no "apply".
func (a *agenda) appliedAt(o survey.Object) (index, steps int) {
	for i, step := range a.script.Steps {
		if !plan.Touches(a.script, step.Action, o.Ref) {
			continue
		}
		if _, applies := step.Action.(script.Apply); steps == 0 && !applies {
			return 0, 0
		}
		if steps++; steps == 1 {
			index = i
		}
	}
	return index, steps
}

// firstWait gives the number of the first step that lets controllers work on o, or 0 if
// there is none or the script itself touches o later.
func (a *agenda) firstWait(o survey.Object) int {
	applied, steps := a.appliedAt(o)
	started := false
	for i, step := range a.script.Steps {
		if _, starts := step.Action.(script.Start); starts {
			started = true
		}
		if steps == 1 && started && i > applied && script.Waits(step.Action) {
			return step.Number
		}
	}
	return 0
}

func (a *agenda) planRoot(o survey.Object, content map[string]any) {
	deleted := a.base
	// With no finalizer, an operator's clean-up may never get its turn.
	deleted.Edits, deleted.LikeHeld = []plan.Edit{a.deletion(o)}, len((&unstructured.Unstructured{Object: content}).GetFinalizers()) == 0
	a.add(deletions, trial{plan: deleted, rank: o.Rank, seeks: seeking("delete", o), survey: o.Rank == 0})
	if held := a.deletion(o); !deleted.LikeHeld {
		held.Held = true
		a.add(deletions, trial{plan: a.with(held), rank: o.Rank + 1})
	}
	a.planAmnesia(o.Rank, seeking("delete", o), a.deletion(o))
	if early := a.deletion(o); a.firstWait(o) != 0 {
		for _, early.After = range a.firstMoments() {
			early.BeforeStep = a.firstWait(o)
			a.edit(deletions, o.Rank+1, "", early)
		}
	}
	if o.Rank > 0 {
		return
	}

	for _, c := range metadataChanges(content) {
		c.rank = 1
		a.tamper(specEdits, o, []tampering{{c, true}})
	}
	a.planSpec(o, content)
	// An object that a later step changes cannot be applied again, or under another name.
	if _, steps := a.appliedAt(o); steps == 1 && !o.Owned {
		a.planNames(o)
		a.planCopies(o)
		a.planPast(o)
	}
}

// firstMoments are times into the script's first wait at which its work is half done.
func (a *agenda) firstMoments() []time.Duration {
	moments := []time.Duration{time.Second}
	if writes := a.survey.Writes; len(writes) > 0 && writes[0].At < time.Minute {
		moments = slices.Insert(moments, 0, cmp.Or(writes[0].At.Truncate(time.Millisecond), time.Millisecond)+5*time.Millisecond)
	}
	return moments
}
