package fault

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Outage makes a cluster's API server, or a service, refuse every connection from From to Until.
const Outage Type = "outage"

var outage = faultdef.Definition{
	Help:     "The API server of cluster, or a service, refuses connections",
	Services: true,
	Begin: func(w faultdef.World, s faultdef.Settings) func() {
		var ends []func()
		for _, server := range w.Servers() {
			w.Fire(trace.Fault{Object: trace.Ref{Cluster: server.Cluster}, Detail: server.Name, For: s.Lasts})
			ends = append(ends, server.Refuse())
		}
		return func() {
			for _, end := range ends {
				end()
			}
		}
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("%s is down%s", s.Detail, s.Lasting)
	},
}
