package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// LostReply does a request or call, then breaks the connection.
const LostReply Type = "lost-reply"

var lostReply = faultdef.Definition{
	Help:       "The request is done, and the connection breaks",
	Services:   true,
	Unanswered: true,
	OnRequest: func(faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{LoseReply: true}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s's %s is carried out, but the reply is lost", s.Process, s.Request)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Write, faultdef.Try{Family: faultdef.LostReplies, Later: s.AfterEdit})
	},
}
