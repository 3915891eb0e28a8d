package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// KillAfter kills the process once a request or call is done, before it sees the reply.
const KillAfter Type = "kill-after"

var killAfter = faultdef.Definition{
	Help:     "The process is killed once the request is done, before it sees the reply",
	Services: true,
	Once:     true,
	Stops:    true,
	OnRequest: func(faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{KillAfter: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s is killed just after its %s", s.Process, s.Request)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Write, faultdef.Try{Family: faultdef.Kills, Essential: true})
	},
}
