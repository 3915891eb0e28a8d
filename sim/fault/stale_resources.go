package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// StaleResources is [StaleServer] for custom resources alone. A server has a cache for each kind, and those lag by themselves.
const StaleResources Type = "stale-resources"

var staleResources = faultdef.Definition{
	Help:      "As stale-server, but only its caches of custom resources are behind",
	Once:      true,
	Delay:     faultdef.LongLag,
	Rewinds:   true,
	Tears:     true,
	OnRequest: staleServer.OnRequest,
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("an API server's caches of custom resources fall behind just before %s's %s; after its next restart, that is what %[1]s sees of those%[3]s", s.Process, s.Request, s.Lasting)
	},
	// With all caches behind, a conflict at an earlier write may keep a reconcile from its deletion.
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Undone && s.HoldsData, faultdef.Try{Family: faultdef.Watches, Essential: true})
	},
}
