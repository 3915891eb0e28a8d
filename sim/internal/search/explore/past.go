package explore

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// planPast gives a resource a forerunner of the same name.
func (a *agenda) planPast(o survey.Object) {
	remake := a.target(plan.Remake, o)
	hasty, orphaning := remake, remake
	hasty.Hasty, orphaning.Orphan = true, true
	a.add(past, trial{plan: a.likeFresh(a.target(plan.Restore, o)), seeks: seeking("restore", o)})
	a.add(past, trial{plan: a.likeFresh(remake), seeks: seeking("remake", o)})
	a.add(past, trial{plan: a.likeFresh(hasty)})
	a.add(past, trial{plan: a.likeFresh(orphaning)})
	a.onceProven(past, o, func(change plan.Edit) plan.Plan { return a.likeFresh(change, hasty) })
	if len(a.survey.Writes) > 0 {
		// The process comes back to find another resource under the same name.
		unseen := hasty
		unseen.After = atOnce
		p := a.likeFresh(unseen)
		p.Kill = a.survey.Writes[0].Aim.Process
		a.add(past, trial{plan: p, rank: 1})
	}
}

// members are the kinds that controllers find by their labels, and cannot change in place.
var members = []string{"Pod", "Job", "PersistentVolumeClaim"}

// planForerunners has a child be there already: a person's, with no label or owner, or an older
// release's, which lacks what the controllers have learnt to write since.
func (a *agenda) planForerunners(o survey.Object, fields map[string]any) {
	if o.Rank > 0 || slices.Contains(members, o.Ref.Kind) {
		return
	}
	var lacks []plan.Edit
	for _, path := range [][]string{{"metadata", "labels"}, {"metadata", "annotations"}, {"spec", "template", "metadata", "annotations"}, {"data"}} {
		if content.Get(fields, path...) != nil {
			e := a.setting(o, path, nil)
			e.After, e.Reckless = atOnce, true
			lacks = append(lacks, e)
		}
	}
	if p := a.with(lacks...); len(lacks) > 0 && len(a.survey.Writes) > 0 {
		p.Kill = a.survey.Writes[0].Aim.Process
		a.add(past, trial{plan: p, rank: 1})
	}

	if !survey.BuiltIn(o.Ref.Group) || content.String(fields, "metadata", "generateName") != "" {
		return
	}
	bare := content.With(fields, map[string]any{"name": o.Ref.Name, "namespace": o.Ref.Namespace}, "metadata")
	for _, path := range [][]string{{"status"}, {"data"}, {"binaryData"}, {"spec", "clusterIPs"}} {
		bare = content.With(bare, nil, path...)
	}
	if content.String(bare, "spec", "clusterIP") != "None" {
		bare = content.With(bare, nil, "spec", "clusterIP")
	}
	e := a.beforeResources(a.target(plan.Add, o))
	e.Value, e.Reckless = content.Marshal(bare), true
	a.add(past, trial{plan: a.with(e)})
}

// planUpgrades has the script's upgrade come at rest, in mid-rollout, and during trouble.
func (a *agenda) planUpgrades(roots []survey.Object) {
	at := slices.IndexFunc(a.script.Steps, func(s script.Step) bool { _, is := s.Action.(script.Upgrade); return is })
	if at < 0 {
		return
	}
	after := func(pause time.Duration, edits ...plan.Edit) plan.Plan {
		p := a.likeFresh(edits...)
		p.UpgradeAfter = pause
		return p
	}
	a.add(upgrades, trial{plan: a.likeFresh()})
	for i, pause := range busyMoments(a.survey.BeforeUpgrade) {
		t := trial{plan: after(pause), rank: (i + 1) / 3}
		if i == 0 {
			t.seeks = "mid-rollout"
		}
		a.add(upgrades, t)
	}
	for i, refusal := range a.refusals(plan.Quota) {
		a.add(upgrades, trial{plan: after(longAfter, refusal), rank: min(i, 1), seeks: "trouble"})
	}
	for _, o := range a.objects {
		if _, steps := a.appliedAt(o); o.Role == survey.Dependency && steps == 1 {
			late := a.target(plan.Create, o)
			late.After = time.Minute
			a.add(upgrades, trial{plan: after(time.Minute, late), rank: o.Rank})
		}
	}
	for _, root := range roots {
		a.onceProven(upgrades, root, func(change plan.Edit) plan.Plan {
			change.BeforeStep = a.script.Steps[at].Number
			return after(time.Second, change)
		})
	}
}

// busyMoments gives a few moments between writes, from the middle of the longest wait for the next one down.
func busyMoments(writes []time.Duration) []time.Duration {
	const most = 8
	type gap struct{ middle, length time.Duration }
	var gaps []gap
	for i := 1; i < len(writes); i++ {
		if length := writes[i] - writes[i-1]; length > 0 {
			gaps = append(gaps, gap{writes[i-1] + min(length/2, time.Second), length})
		}
	}
	if len(writes) > 0 {
		// Pods may still be starting.
		gaps = append(gaps, gap{middle: writes[len(writes)-1] + time.Second})
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(b.length, a.length) })
	var moments []time.Duration
	for _, g := range gaps[:min(len(gaps), most)] {
		moments = append(moments, g.middle)
	}
	return moments
}
