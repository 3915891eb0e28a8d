package fault

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// Timeout holds a request or call for Delay, then fails it without doing it.
const Timeout Type = "timeout"

var timeout = faultdef.Definition{
	Help:     "The request hangs for delay (1m), and is not done",
	Services: true,
	Delay:    time.Minute,
	OnRequest: func(s faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{Delay: s.Delay, TimeOut: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s's %s hangs%s, and fails", s.Process, s.Request, s.Lasting)
	},
}
