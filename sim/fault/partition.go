package fault

import (
	"cmp"
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Partition cuts one instance of a process off from the API servers from From to Until: the
// holder of a Lease if there is one, otherwise the oldest.
const Partition Type = "partition"

var partition = faultdef.Definition{
	Help:  "The leader's requests time out after 30s, and its watches fall silent",
	Stops: true,
	Begin: func(w faultdef.World, s faultdef.Settings) func() {
		leader := w.Leader()
		if leader == nil {
			return nil
		}
		w.Fire(trace.Fault{Process: leader.Process, Detail: leader.Identity, For: s.Lasts})
		return leader.CutOff()
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s is cut off from the API server%s", cmp.Or(s.Detail, s.Process), s.Lasting)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		// With the usual settings a leader gives up after 10s, and a rival steps in after 15s.
		if s.Place == faultdef.Leading {
			return []faultdef.Try{{Lasts: 20 * time.Second}, {Lasts: 30 * time.Second}, {Lasts: 45 * time.Second}, {Lasts: 90 * time.Second}}
		}
		return faultdef.When(s.Place == faultdef.HandOver, faultdef.Try{Lasts: 20 * time.Second})
	},
}
