package explore

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

const (
	// manyProbes finds what only some passes do, as when they range over a small map.
	manyProbes = 64
	// overASecond makes sure that a time which is stored in whole seconds changes.
	overASecond = 1100 * time.Millisecond
	// lag outlasts a controller's first retries, and a round of its passes.
	lag      = 5 * time.Second
	briefLag = 100 * time.Millisecond
	// longLag outlasts the time that a controller waits for its cache to show its own write.
	longLag = 40 * time.Second

	competingFinalizer = "reconsim.dev/competing"
)

// planFaults strikes each site that a run of the plan from has, unless an earlier run had its like.
func (a *agenda) planFaults(from plan.Plan, s *survey.Survey, rank int) {
	known := func(site survey.Site) bool { return a.classes[site.Class] }
	writes, reads, deliveries := slices.DeleteFunc(slices.Clone(s.Writes), known), slices.DeleteFunc(slices.Clone(s.Reads), known),
		slices.DeleteFunc(slices.Clone(s.Deliveries), known)
	var sites []fault.Fault
	strike := func(family string, later int, site survey.Site, with fault.Fault) {
		a.classes[site.Class] = true
		f := site.Aim
		f.Type, f.Delay, f.Code, f.Patch, f.Optional = with.Type, with.Delay, with.Code, with.Patch, true
		if len(a.story.World.Clusters) < 2 {
			f.Cluster = ""
		}
		if f.Patch == "" && site.Rank < sitesToMix {
			sites = append(sites, f)
		}
		p := from
		p.Faults = []fault.Fault{f}
		// A missed deletion is the one thing that only a relist shows.
		t := trial{plan: p, rank: rank + site.Rank + later, urgent: f.Type == fault.Relist && f.Verb == string(trace.Deleted)}
		if f.Type == fault.KillAfter || f.Type == fault.Error && slices.ContainsFunc(writes, func(w survey.Site) bool { return w.Class == site.Class }) {
			t.seeks = site.Sort
		}
		a.add(family, t)
	}
	afterEdit := min(len(from.Edits), 1)
	for _, site := range writes {
		strike(kills, 0, site, fault.Fault{Type: fault.KillAfter})
		strike(kills, 1, site, fault.Fault{Type: fault.KillBefore})
		strike(lostReplies, afterEdit, site, fault.Fault{Type: fault.LostReply})
		strike(failures, afterEdit, site, fault.Fault{Type: fault.Error})
		strike(failures, 1, site, fault.Fault{Type: fault.Latency, Delay: overASecond})
		if site.Aim.Service != "" || site.Aim.Verb == "create" || site.Aim.Verb == "deletecollection" {
			continue
		}
		strike(competing, afterEdit, site, fault.Fault{Type: fault.Conflict})
		if site.Finalizers != nil {
			// Only a change to the same list shows a write that replaces it blindly.
			patch, _ := json.Marshal(map[string]map[string][]string{"metadata": {"finalizers": append(site.Finalizers, competingFinalizer)}})
			strike(competing, 0, site, fault.Fault{Type: fault.Conflict, Patch: string(patch)})
		}
	}
	for _, site := range reads {
		if site.Rank < 2 {
			strike(failures, 1, site, fault.Fault{Type: fault.Error})
		}
	}
	for _, site := range deliveries {
		// Lag bites on what has just been made, and a relist on what has gone.
		lagLater, relistLater, delay := 1, 1, lag
		switch trace.ChangeType(site.Aim.Verb) {
		case trace.Added:
			lagLater = 0
		case trace.Deleted:
			// For as long as it lasts, the children of what has gone are made and collected again.
			relistLater, delay = 0, briefLag
		default:
			lagLater = afterEdit
		}
		strike(watches, lagLater, site, fault.Fault{Type: fault.WatchLag, Delay: delay})
		strike(watches, relistLater, site, fault.Fault{Type: fault.Relist, Delay: delay})
		if site.Rank == 0 {
			strike(watches, 2, site, fault.Fault{Type: fault.CutWatch})
			if lagLater == 0 {
				strike(watches, 1, site, fault.Fault{Type: fault.WatchLag, Delay: longLag})
			}
		}
	}
	a.mixer.offer(from.Edits, sites)
}

// planConditions plans the runs in which nothing strikes once: something is so all along.
func (a *agenda) planConditions() {
	a.add(forcedPasses, trial{plan: a.base})
	// A large world has many passes in each round.
	many := a.base
	many.Probes = max(4, manyProbes/max(1, len(a.survey.Writes)/50))
	a.add(forcedPasses, trial{plan: many})

	last := func(rank, rounds int, faults ...fault.Fault) {
		p := a.base
		for _, f := range faults {
			f.Optional = true
			p.Lasting = append(p.Lasting, f)
		}
		p.Probes = rounds
		a.add(lasting, trial{plan: p, rank: rank})
	}
	last(0, probes, fault.Fault{Type: fault.SlowPasses, Delay: overASecond})
	last(0, min(many.Probes, 16), fault.Fault{Type: fault.ShuffleLists})
	// This slows plain client-go too, whose passes the simulator cannot reach into.
	last(1, probes, fault.Fault{Type: fault.Latency, Verb: fault.Write, Delay: overASecond})
	var services []string
	for _, site := range slices.Concat(a.survey.Writes, a.survey.Reads) {
		if name := site.Aim.Service; name != "" && !slices.Contains(services, name) {
			services = append(services, name)
			last(0, probes, fault.Fault{Type: fault.Error, Service: name})
			last(1, probes, fault.Fault{Type: fault.Error, Service: name, Verb: fault.Write})
		}
	}

	neighbour := a.base
	for _, o := range a.survey.Objects {
		if kind := (plan.Kind{Cluster: a.cluster(o.Ref.Cluster), Kind: survey.KindOf(o.Ref)}); o.Role == survey.Child && o.Owned && !slices.Contains(neighbour.Neighbour, kind) {
			neighbour.Neighbour = append(neighbour.Neighbour, kind)
		}
	}
	if len(neighbour.Neighbour) > 0 {
		a.add(lasting, trial{plan: neighbour})
	}
	if slices.ContainsFunc(a.story.Steps, func(s story.Step) bool { _, is := s.Action.(story.Upgrade); return is }) {
		upgraded := a.base
		upgraded.LikeFresh = true
		a.add(upgrades, trial{plan: upgraded})
	}
}

// cluster leaves out a name that goes without saying.
func (a *agenda) cluster(name string) string {
	if len(a.story.World.Clusters) < 2 {
		return ""
	}
	return name
}
