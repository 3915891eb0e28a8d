package fault

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// Latency adds Delay to a request or call, on the way to the server.
const Latency Type = "latency"

var latency = faultdef.Definition{
	Help:     "The request takes delay (1s) longer",
	Services: true,
	Delay:    time.Second,
	Slows:    true,
	OnRequest: func(s faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{Delay: s.Delay}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s's %s is held up%s", s.Process, s.Request, s.Lasting)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		if s.Place == faultdef.Always {
			// This slows even a controller whose reconciles the simulator cannot reach into.
			return []faultdef.Try{{Later: 1, Verb: Write, Delay: faultdef.OverASecond}}
		}
		return faultdef.When(s.Place == faultdef.Write, faultdef.Try{Family: faultdef.Failures, Later: 1, Delay: faultdef.OverASecond})
	},
}
