package explore

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// planLeadership cuts a leader off in the middle of its work, and lets it back at various
// times after a rival may have taken over.
func (a *agenda) planLeadership(end time.Duration) {
	for _, leader := range a.survey.Leaders {
		a.planHandOvers(leader.Aim.Process, end)
		moments := []time.Duration{leader.At + time.Second}
		for _, site := range a.survey.Writes {
			if site.Aim.Process == leader.Aim.Process && site.Rank == 0 && site.At > leader.At && len(moments) < 8 {
				moments = append(moments, site.At)
			}
		}
		var faults []fault.Fault
		for rank, from := range moments {
			from = from.Truncate(time.Millisecond) + time.Millisecond
			for _, try := range triesAt(faultdef.Site{Place: faultdef.Leading}, fault.Fault{Process: leader.Aim.Process, From: from}) {
				p := a.base
				p.Faults, faults = []fault.Fault{try.fault}, append(faults, try.fault)
				a.add(leadership, trial{plan: p, rank: (rank+1)/2 + try.Later})
			}
		}
		a.mixer.offer(nil, faults)
	}
}

// planHandOvers replaces a leader once the script has ended. One that works only when there
// is something to do is given something, just after its term has run out.
func (a *agenda) planHandOvers(process string, end time.Duration) {
	from := end.Truncate(time.Second) + time.Second
	var work []fault.Fault
	for _, role := range []survey.Role{survey.Root, survey.Child} {
		if i := slices.IndexFunc(a.survey.Objects, func(o survey.Object) bool { return o.Role == role }); i >= 0 {
			e := a.deletion(a.survey.Objects[i])
			work = []fault.Fault{{Type: fault.Delete, Cluster: e.Cluster, Kind: e.Kind, Namespace: e.Namespace, Name: e.Name, From: from + 21*time.Second, Optional: true}}
		}
	}
	p := a.base
	for _, try := range triesAt(faultdef.Site{Place: faultdef.HandOver}, fault.Fault{Process: process, From: from}) {
		p.Faults = append([]fault.Fault{try.fault}, work...)
		a.add(leadership, trial{plan: p, rank: try.Later})
	}
	p = a.base
	p.Restart = process
	a.add(leadership, trial{plan: p})
}
