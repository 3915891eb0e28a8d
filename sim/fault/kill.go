package fault

import (
	"cmp"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Kill kills one instance of a process at From: the holder of a Lease if there is one, otherwise the oldest.
const Kill Type = "kill"

var kill = faultdef.Definition{
	Help:  "The leader, or else the oldest instance, is killed",
	Stops: true,
	Begin: func(w faultdef.World, _ faultdef.Settings) func() {
		if leader := w.Leader(); leader != nil {
			w.Fire(trace.Fault{Process: leader.Process, Detail: leader.Identity})
			leader.Kill()
		}
		return nil
	},
	Tell: func(s faultdef.Strike) string {
		return cmp.Or(s.Detail, s.Process) + " is killed"
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Leading, faultdef.Try{})
	},
}
