package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// Reactor hands a request to React.
const Reactor Type = "reactor"

var reactor = faultdef.Definition{
	Help:       "React, a client-go reaction, decides. Go only",
	NeedsReact: true,
	OnRequest: func(faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{React: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("the test's reaction answers %s's %s", s.Process, s.Request)
	},
}
