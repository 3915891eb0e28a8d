package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// KillBefore kills the process just before a request or call would leave it.
const KillBefore Type = "kill-before"

var killBefore = faultdef.Definition{
	Help:     "The process is killed just before the request leaves",
	Services: true,
	Once:     true,
	Stops:    true,
	OnRequest: func(faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{KillBefore: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s is killed just before its %s", s.Process, s.Request)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		// A kill just after the write before this one leaves the same world behind.
		return faultdef.When(s.Place == faultdef.Write, faultdef.Try{Family: faultdef.Kills, Later: 1, Redundant: s.Follows})
	},
}
