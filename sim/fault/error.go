package fault

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
)

// Error answers a request or call with Code, and does nothing else.
const Error Type = "error"

var errorFault = faultdef.Definition{
	Help:      "The server answers with code: 429, 500 (the default) or 503. A service takes any from 400",
	Services:  true,
	TakesCode: true,
	OnRequest: func(s faultdef.Settings) faultdef.Fate {
		return faultdef.Fate{Code: cmp.Or(s.Code, http.StatusInternalServerError), RetryAfter: s.Delay}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s's %s fails", s.Process, s.Request)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		switch s.Place {
		case faultdef.Write:
			return []faultdef.Try{{Family: faultdef.Failures, Later: s.AfterEdit, Essential: true}}
		case faultdef.Service:
			return []faultdef.Try{{}, {Later: 1, Verb: Write}}
		}
		return faultdef.When(s.Place == faultdef.Read && s.Rank < 2, faultdef.Try{Family: faultdef.Failures, Later: 1, Essential: true})
	},
}
