package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// StaleServer has one of a cluster's API servers fall behind just before a request. The next
// replica of the process to start fills its caches from that server, which catches up after Delay.
const StaleServer Type = "stale-server"

var staleServer = faultdef.Definition{
	Help:    "An API server falls behind here. After its next restart, the process lists from that one, and is behind for delay (40s)",
	Once:    true,
	Delay:   faultdef.LongLag,
	Rewinds: true,
	OnRequest: func(faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{FallBehind: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("an API server falls behind just before %s's %s; after its next restart, that is what %[1]s sees%[3]s", s.Process, s.Request, s.Lasting)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Undone, faultdef.Try{Family: faultdef.Watches, Essential: true})
	},
}
