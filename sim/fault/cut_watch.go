package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// CutWatch ends a watch in place of a delivery. The client resumes where it was.
const CutWatch Type = "cut-watch"

var cutWatch = faultdef.Definition{
	Help:       "The watch ends in place of the delivery",
	Once:       true,
	Blinds:     true,
	OnDelivery: func(w faultdef.Watch, _ faultdef.Settings) { w.Cut() },
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s's watch is cut before it hears that %s", s.Process, s.Event)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Delivery && s.Rank == 0, faultdef.Try{Family: faultdef.Watches, Later: 2})
	},
}
