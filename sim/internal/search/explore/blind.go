package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// planBlindness has the controllers miss each state that passes in a run of the plan from. And it
// takes them back to each moment at which they deleted something, once that is wanted again.
func (a *agenda) planBlindness(from plan.Plan, s *survey.Survey, rank int) {
	for _, site := range s.Passing {
		a.strikeOnce(from, site, faultdef.Passing, rank+site.Rank)
	}
	undone, ok := a.undoing(from)
	for _, site := range s.Writes {
		if ok && site.Rank == 0 && (site.Aim.Verb == "delete" || site.Aim.Verb == "deletecollection") {
			site.Class = "undone by " + string(undone.Edits[len(undone.Edits)-1].Action) + " " + site.Class
			a.strikeOnce(undone, site, faultdef.Undone, rank)
		}
	}
}

// strikeOnce adds the faults for a site to a plan, unless its class has had them.
func (a *agenda) strikeOnce(p plan.Plan, site survey.Site, place faultdef.Place, rank int) {
	if a.classes[site.Class] {
		return
	}
	a.classes[site.Class], site.Aim.Cluster = true, a.cluster(site.Aim.Cluster)
	isSet := site.Aim.Kind == "StatefulSet.apps"
	at := faultdef.Site{Place: place, Verb: site.Aim.Verb, Rank: site.Rank, Lasts: site.Lasts, HoldsData: isSet || site.Aim.Kind == "PersistentVolumeClaim"}
	for _, try := range triesAt(at, site.Aim) {
		t := trial{plan: p, rank: rank + try.Later, urgent: true}
		if t.plan.Faults = []fault.Fault{try.fault}; try.Essential {
			// The clean-up after a deletion is other code than that after an edit.
			t.seeks = fmt.Sprint(try.fault.Type, " ", site.Sort, " ", p.Has(plan.Delete, plan.Remake))
			// So is that for each part which an edit switches off.
			if place == faultdef.Undone && p.Has(plan.Set) && isSet {
				t.seeks += site.Aim.Name
			}
		}
		a.add(try.Family, t)
	}
}

// undoing gives a plan whose last edit of a resource is then taken back. That edit is its only one, or takes back the first.
func (a *agenda) undoing(p plan.Plan) (plan.Plan, bool) {
	if len(p.Edits) == 0 || len(p.Edits) > 2 || slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.After > 0 || e.Initial }) {
		return p, false
	}
	e := p.Edits[0]
	i := slices.IndexFunc(a.survey.Objects, func(o survey.Object) bool {
		return o.Role == survey.Root && a.target(e.Action, o).Object() == e.Object()
	})
	if i < 0 {
		return p, false
	}
	switch o, last := a.survey.Objects[i], p.Edits[len(p.Edits)-1]; {
	case len(p.Edits) == 2 && e.Action == plan.Set && last.Action == plan.Set && last.Object() == e.Object() && strings.HasPrefix(e.Field+"/", last.Field+"/"):
		p.Edits = []plan.Edit{e, last, e}
	case len(p.Edits) == 2:
		return p, false
	case e.Action == plan.Set:
		fields, _ := content.ParseMap(o.Content)
		var old any = fields
		for _, key := range e.Path() {
			old = content.Step(old, key)
		}
		p.Edits = []plan.Edit{e, a.setting(o, e.Path(), old)}
	case e.Action == plan.Delete:
		p.Edits = []plan.Edit{a.target(plan.Remake, o)}
	default:
		return p, false
	}
	return p, true
}
