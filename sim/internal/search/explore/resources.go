package explore

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const (
	// ordinaryLength is that of the longest name that every built-in kind takes, StatefulSets and CronJobs too.
	ordinaryLength = 52
	otherNamespace = "second"
	// mostCompanions bounds the objects that go along with a resource to another namespace.
	mostCompanions = 20
	// atOnce is the pause ahead of an edit that does not wait for rest.
	atOnce = time.Millisecond
)

// stretched gives name, filled up to length with words.
func stretched(name string, length int) string {
	return (name + strings.Repeat("-production-europe-west", 11))[:length-1] + "1"
}

func (a *agenda) renaming(o survey.Object, field, name string) plan.Edit {
	e := a.setting(o, []string{"metadata", field}, name)
	e.Initial = true
	return e
}

// copying applies o again, with a merge patch.
func (a *agenda) copying(o survey.Object, patch map[string]any) plan.Edit {
	e := a.target(plan.Copy, o)
	e.Value = content.Marshal(patch)
	return e
}

// named gives the objects that no controller reads and that a child names, as a pod does what it mounts.
func (a *agenda) named() (objects []survey.Object) {
	children := a.children()
	for _, ref := range a.survey.Unread {
		if slices.ContainsFunc(children, func(child survey.Object) bool { return bytes.Contains(child.Content, content.Marshal(ref.Name)) }) {
			objects = append(objects, survey.Object{Ref: ref, Role: survey.Dependency})
		}
	}
	return objects
}

// companions copies what else the script put in o's namespace for the controllers and their pods to another one, just ahead of a step.
func (a *agenda) companions(o survey.Object, namespace string, step int) (edits []plan.Edit) {
	for _, other := range slices.Concat(a.objects, a.named()) {
		home := other.Ref.Cluster == o.Ref.Cluster && other.Ref.Namespace == o.Ref.Namespace
		needed := other.Role == survey.Dependency || other.Shared
		if _, steps := a.appliedAt(other); home && needed && steps > 0 && other.Ref != o.Ref && !other.Owned && len(edits) < mostCompanions {
			e := a.copying(other, content.With(nil, namespace, "metadata", "namespace"))
			e.BeforeStep, e.After = step, atOnce
			edits = append(edits, e)
		}
	}
	return edits
}

// planNames applies a resource under names that its author did not think of.
func (a *agenda) planNames(o survey.Object) {
	name := o.Ref.Name
	try := func(rank int, seeks string, then func(runner.Answer, bool), edits ...plan.Edit) {
		a.add(names, trial{plan: a.with(edits...), rank: rank, seeks: seeks, then: then})
	}
	awkward := func(name string) plan.Edit {
		e := a.renaming(o, "name", name)
		e.Reckless = true
		return e
	}
	long := a.renaming(o, "name", stretched(name, ordinaryLength))
	if wait := a.firstWait(o); o.Ref.Namespace != "" && wait != 0 {
		namespace := stretched("team", validation.DNS1123LabelMaxLength)
		try(0, seeking("long", o), nil, append([]plan.Edit{long, a.renaming(o, "namespace", namespace)}, a.companions(o, namespace, wait)...)...)
	}
	try(0, seeking("long", o), nil, long)
	try(0, "", nil, awkward(name+".example.com"))
	try(1, "", nil, awkward("1"+name))

	// Where the CRD or a webhook limits names, the longest that it lets through has to work.
	var bisect func(taken, refused int)
	bisect = func(taken, refused int) {
		if middle := (taken + refused) / 2; middle > taken {
			try(0, "", func(answer runner.Answer, _ bool) {
				if answer.Inapplicable != "" {
					bisect(taken, middle)
				} else {
					bisect(middle, refused)
				}
			}, a.renaming(o, "name", stretched(name, middle)))
		}
	}
	try(0, "", func(answer runner.Answer, _ bool) {
		if answer.Inapplicable != "" {
			bisect(len(name), validation.DNS1123SubdomainMaxLength)
			return
		}
		// A name that is cut to fit may end in a hyphen, or lose what set it apart.
		full := stretched(name, validation.DNS1123LabelMaxLength)
		try(1, "", nil, awkward(full))
		for _, start := range []string{full[:30] + "a", full[:30] + "ab"} {
			try(1, "", nil, awkward(start+strings.Repeat("-a", 20)))
		}
		if a.manyMayRun(o) {
			try(1, "", nil, awkward(full), a.copying(o, a.ownOutputs(o, content.With(nil, full[:len(full)-1]+"2", "metadata", "name"))))
		}
	}, awkward(stretched(name, validation.DNS1123SubdomainMaxLength)))
}

// manyMayRun reports whether the controllers mean to serve several resources like o. One that
// names no child after its resource serves one.
func (a *agenda) manyMayRun(o survey.Object) bool {
	children := a.children()
	return len(children) == 0 || slices.ContainsFunc(children, func(child survey.Object) bool {
		return strings.Contains(child.Ref.Name, o.Ref.Name) || strings.HasSuffix(child.Ref.Name, "*")
	})
}

// ownOutputs adds to a copy's patch another value for each field that names a child, since no two resources can ask for the same one.
func (a *agenda) ownOutputs(o survey.Object, patch map[string]any) map[string]any {
	fields, _ := content.ParseMap(o.Content)
	moves := content.String(patch, "metadata", "namespace") != ""
	for _, leaf := range leaves([]string{"spec"}, fields["spec"]) {
		text, _ := leaf.old.(string)
		if !slices.Contains(leaf.path, "0") && text != "" && slices.ContainsFunc(a.children(), func(child survey.Object) bool {
			apart := moves && child.Ref.Namespace == o.Ref.Namespace || !moves && text == o.Ref.Name
			return !apart && (child.Ref.Name == text || strings.HasPrefix(child.Ref.Name, text+"-"))
		}) {
			patch = content.With(patch, text+"-b", leaf.path...)
		}
	}
	return patch
}

// planCopies puts a second resource beside o. Neither may harm the other, also when one is edited or deleted.
func (a *agenda) planCopies(o survey.Object) {
	if !a.manyMayRun(o) {
		return
	}
	twin := a.copying(o, a.ownOutputs(o, content.With(nil, o.Ref.Name+"-b", "metadata", "name")))
	setUps := map[string][]plan.Edit{"copy": {twin}}
	if o.Ref.Namespace != "" {
		namesake := a.copying(o, a.ownOutputs(o, content.With(nil, otherNamespace, "metadata", "namespace")))
		setUps["namesake"] = append(a.companions(o, otherNamespace, 0), namesake)
	}
	for _, sort := range []string{"namesake", "copy"} {
		setUp := setUps[sort]
		if setUp == nil {
			continue
		}
		var tearDown []plan.Edit
		for i, e := range slices.Backward(setUp) {
			// The resource goes first, and has time for its clean-up.
			if e = e.Copied(); i < len(setUp)-2 {
				e.After = atOnce
			}
			e.Action = plan.Delete
			tearDown = append(tearDown, e)
		}
		a.add(copies, trial{plan: a.likeFresh(setUp...), seeks: seeking(sort, o), then: func(_ runner.Answer, clean bool) {
			if !clean {
				return
			}
			a.add(copies, trial{plan: a.likeFresh(slices.Concat(setUp, tearDown)...)})
			if wait := a.firstWait(o); wait != 0 {
				// The one that goes came first, and so made whatever the two share.
				edits := slices.Concat(setUp, []plan.Edit{a.target(plan.Create, o)})
				for i := range edits {
					edits[i].BeforeStep, edits[i].After = wait, atOnce
				}
				edits[len(setUp)].After = 0
				a.add(copies, trial{plan: a.likeFresh(append(edits, tearDown...)...)})
			}
			if a.writesDependency() {
				// Two resources that ask different things of one object are their writer's mistake.
				return
			}
			a.onceProven(copies, o, func(change plan.Edit) plan.Plan {
				change.Namespace, change.Name = tearDown[0].Namespace, tearDown[0].Name
				return a.likeFresh(slices.Concat(setUp, []plan.Edit{change}, tearDown)...)
			})
		}})
	}

	// Both are there from the start, and are worked on side by side.
	early := twin
	early.BeforeStep, early.After = a.firstWait(o), time.Nanosecond
	a.add(copies, trial{plan: a.likeFresh(early), rank: 1})

	// The one that goes has a name with which the other's begins.
	short := a.copying(o, a.ownOutputs(o, content.With(nil, o.Ref.Name, "metadata", "name")))
	if !o.Shared {
		a.add(copies, trial{plan: a.likeFresh(a.renaming(o, "name", o.Ref.Name+"-b"), short, a.deletion(o)), rank: 1})
	}

	for _, shared := range a.objects {
		fields, _ := content.ParseMap(shared.Content)
		if changes := tamperings(shared, fields); shared.Role == survey.Dependency && shared.Rank == 0 && len(changes) > 0 && !changes[0].reckless {
			a.add(copies, trial{plan: a.with(twin, a.setting(shared, changes[0].path, changes[0].value))})
		}
	}
}

func (a *agenda) writesDependency() bool {
	return slices.ContainsFunc(a.objects, func(o survey.Object) bool {
		return o.Role == survey.Dependency && slices.ContainsFunc(a.survey.Writes, func(w survey.Site) bool {
			return w.Aim.Kind == survey.KindOf(o.Ref) && w.Aim.Name == o.Ref.Name
		})
	})
}
