package explore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// manyProbes finds what only some reconciles do, as when they range over a small map.
const manyProbes = 64

// idleWrites is how many of each class of write that changes nothing are struck. An operator that polls makes hundreds.
const idleWrites = 2

// essentialHalfDone is how many further kills between two writes of one reconcile are essential, beyond the first at each sort of write.
const essentialHalfDone = 12

// A faultTry is a fault that its own definition asks to have tried.
type faultTry struct {
	faultdef.Try
	fault fault.Fault
}

// triesAt asks each type of fault how it strikes a site. aim says where, and when, that is.
func triesAt(site faultdef.Site, aim fault.Fault) []faultTry {
	var tries, extras []faultTry
	for _, t := range fault.Types() {
		if t.Definition().Explore == nil {
			continue
		}
		for _, try := range t.Definition().Explore(site) {
			f := aim
			f.Type, f.Verb, f.Delay, f.Patch, f.Optional = t, cmp.Or(try.Verb, f.Verb), try.Delay, try.Patch, true
			if try.Lasts > 0 {
				f.Until = f.From + try.Lasts
			}
			if try.Extra {
				extras = append(extras, faultTry{try, f})
			} else {
				tries = append(tries, faultTry{try, f})
			}
		}
	}
	return append(tries, extras...)
}

// planFaults strikes each site that a run of the plan from has, unless an earlier run had its like.
func (a *agenda) planFaults(from plan.Plan, s *survey.Survey, rank int) {
	unknown := func(sites []survey.Site) []survey.Site {
		var kept []survey.Site
		for i, site := range sites {
			if site.Follows = site.Follows && !a.classes[sites[i-1].Class]; !a.classes[site.Class] {
				kept = append(kept, site)
			}
		}
		return kept
	}
	var toMix []fault.Fault
	for place, sites := range [...][]survey.Site{faultdef.Write: unknown(s.Writes), faultdef.Read: unknown(s.Reads), faultdef.Delivery: unknown(s.Deliveries)} {
		for i, site := range sites {
			aim := site.Aim
			aim.Cluster = a.cluster(aim.Cluster)
			at := faultdef.Site{Place: faultdef.Place(place), Verb: aim.Verb, IsCall: aim.Service != "", Rank: site.Rank, AfterEdit: min(len(from.Edits), 1), Finalizers: site.Finalizers, Follows: site.Follows}
			// A kill is likeliest to do harm between two writes of one reconcile.
			halfDone := i+1 < len(sites) && sites[i+1].Follows
			for _, try := range triesAt(at, aim) {
				a.classes[site.Class] = true
				if try.Patch == "" && site.Rank < sitesToMix && (!site.Idle || site.Rank < idleWrites) {
					toMix = append(toMix, try.fault)
				}
				t := trial{plan: from, rank: rank + site.Rank + try.Later, urgent: try.Urgent || halfDone && try.Family == kills && try.Essential, redundant: func() bool { return try.Redundant || site.Idle && site.Rank >= idleWrites }}
				if t.plan.Faults = []fault.Fault{try.fault}; try.Essential {
					// The clean-up after a deletion is other code, though it may write the same kinds.
					t.seeks = fmt.Sprint(site.Sort, slices.ContainsFunc(from.Edits, func(e plan.Edit) bool { return e.Action == plan.Delete }))
				}
				// Of two writes that are made together, a controller may look only for the first.
				if t.seeks != "" && halfDone && try.Family == kills && a.sought[kills+" "+t.seeks] && !site.Idle && !sites[i+1].Idle {
					if twins := aim.Verb == "create" && sites[i+1].Sort == site.Sort; twins {
						t.seeks = site.Class
					} else if aim.Verb != "create" && a.halfDone < essentialHalfDone && !a.sought[kills+" "+site.Class] {
						t.seeks, a.halfDone = site.Class, a.halfDone+1
					}
				}
				// After any write but the last, another event may hide that a failure is not retried.
				if t.seeks != "" && at.Place == faultdef.Write && i == len(sites)-1 && a.sought[try.Family+" "+t.seeks] {
					t.seeks += " last"
				}
				a.add(try.Family, t)
			}
		}
	}
	a.mixer.offer(from.Edits, toMix)
	a.planBlindness(from, s, rank)
	a.planErasures(from, s, rank)
}

// planConditions plans the runs in which nothing strikes once: something is so all along.
func (a *agenda) planConditions() {
	a.add(forcedReconciles, trial{plan: a.base})
	// A large world has many reconciles in each round.
	many := a.base
	many.Probes = max(4, manyProbes/max(1, len(a.survey.Writes)/50))
	a.add(forcedReconciles, trial{plan: many})

	last := func(place faultdef.Place, aim fault.Fault) {
		for _, try := range triesAt(faultdef.Site{Place: place}, aim) {
			p := a.base
			if p.Lasting, p.Probes = append(p.Lasting, try.fault), probes; try.Repeated {
				p.Probes = min(many.Probes, 16)
			}
			a.add(lasting, trial{plan: p, rank: try.Later})
		}
	}
	last(faultdef.Always, fault.Fault{})
	var services []string
	for _, site := range slices.Concat(a.survey.Writes, a.survey.Reads) {
		if name := site.Aim.Service; name != "" && !slices.Contains(services, name) {
			services = append(services, name)
			last(faultdef.Service, fault.Fault{Service: name})
		}
	}

	a.planNeighbour()
}

// cluster leaves out a name that goes without saying.
func (a *agenda) cluster(name string) string {
	if len(a.script.World.Clusters) < 2 {
		return ""
	}
	return name
}
