package fault

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Relist silences a watch from a delivery on, ends it after Delay, and answers the
// client's attempt to resume with 410, so that it lists again.
const Relist Type = "relist"

var relist = faultdef.Definition{
	Help:       "The watch falls silent, ends after delay (1s), and the client must list again",
	Once:       true,
	Delay:      time.Second,
	Blinds:     true,
	OnDelivery: func(w faultdef.Watch, s faultdef.Settings) { w.Expire(s.Delay) },
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s never hears that %s; its watch is silent%s, and then it must list again", s.Process, s.Event, s.Lasting)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		if s.Place == faultdef.Passing {
			return []faultdef.Try{{Family: faultdef.Watches, Delay: s.Lasts + faultdef.OverASecond, Essential: s.Rank == 0}}
		}
		try := faultdef.Try{Family: faultdef.Watches, Later: 1, Delay: s.DeliveryLag()}
		// A missed deletion is the one thing that only a relist shows.
		if s.Verb == string(trace.Deleted) {
			try.Later, try.Urgent = 0, true
		}
		return faultdef.When(s.Place == faultdef.Delivery, try)
	},
}
