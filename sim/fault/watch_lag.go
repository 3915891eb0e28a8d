package fault

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// WatchLag adds Delay to a watch delivery. Later ones wait behind it.
const WatchLag Type = "watch-lag"

var watchLag = faultdef.Definition{
	Help:       "The delivery, and those behind it, come delay (1s) late",
	Delay:      time.Second,
	Slows:      true,
	Blinds:     true,
	OnDelivery: func(w faultdef.Watch, s faultdef.Settings) { w.Hold(s.Delay) },
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s does not hear%s that %s", s.Process, s.Lasting, s.Event)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		if s.Place != faultdef.Delivery {
			return nil
		}
		// Lag bites on what has just been made.
		later := map[trace.ChangeType]int{trace.Modified: s.AfterEdit, trace.Deleted: 1}[trace.ChangeType(s.Verb)]
		return append([]faultdef.Try{{Family: faultdef.Watches, Later: later, Delay: s.DeliveryLag()}},
			faultdef.When(s.Rank == 0 && later == 0, faultdef.Try{Family: faultdef.Watches, Later: 1, Extra: true, Delay: faultdef.LongLag})...)
	},
}
