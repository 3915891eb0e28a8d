package explore

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// withNeighbour adds to a plan a neighbour that keeps its own fields on each owned child.
func (a *agenda) withNeighbour(p plan.Plan) plan.Plan {
	for _, o := range a.survey.Objects {
		if kind := (plan.Kind{Cluster: a.cluster(o.Ref.Cluster), Kind: survey.KindOf(o.Ref)}); o.Role == survey.Child && o.Owned && !slices.Contains(p.Neighbour, kind) {
			p.Neighbour = append(p.Neighbour, kind)
		}
	}
	return p
}

// planNeighbour plans a run with a neighbour, and one in which the operator then starts again.
func (a *agenda) planNeighbour() {
	p := a.withNeighbour(a.base)
	if len(p.Neighbour) == 0 || len(a.survey.Writes) == 0 {
		return
	}
	a.add(lasting, trial{plan: p})
	p.Kill = a.survey.Writes[0].Aim.Process
	a.add(lasting, trial{plan: p})
}

// planErasures makes an edit again with a neighbour, for each sort of write to a child that it sets off.
func (a *agenda) planErasures(from plan.Plan, s *survey.Survey, rank int) {
	if len(from.Edits) == 0 || from.Edits[0].Action != plan.Set || !from.Edits[0].OnInput(a.script) {
		return
	}
	p, fresh := a.withNeighbour(from), false
	for _, site := range s.Writes {
		aim, class := site.Aim, "beside a neighbour "+site.Class
		onChild := slices.Contains(p.Neighbour, plan.Kind{Cluster: a.cluster(aim.Cluster), Kind: aim.Kind})
		if onChild && aim.Subresource == "" && (aim.Verb == "update" || aim.Verb == "patch") && !a.classes[class] {
			a.classes[class], fresh = true, true
		}
	}
	if fresh {
		a.add(lasting, trial{plan: p, rank: rank})
	}
}

// planBesideKeeper has the operator start again, and its resources change, while a component keeps a field of the child o.
func (a *agenda) planBesideKeeper(keep plan.Edit, o survey.Object) {
	if o.Rank > 0 || len(a.survey.Writes) == 0 {
		return
	}
	for _, root := range a.objects {
		if root.Role == survey.Root && root.Rank == 0 {
			a.onceProven(others, root, func(change plan.Edit) plan.Plan { return a.with(keep, change) })
		}
	}
	early := keep
	early.BeforeStep = a.script.Steps[len(a.script.Steps)-1].Number
	p := a.with(early)
	p.Kill = a.survey.Writes[0].Aim.Process
	a.add(others, trial{plan: p})
}
