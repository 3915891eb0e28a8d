package judge

import (
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// TellFault words a fault's strike as a line of a story.
func TellFault(f *trace.Fault) string {
	return fmt.Sprintf("fault (%s): %s", f.Type, strike(f))
}

func strike(f *trace.Fault) string {
	request := "call to " + f.Detail
	if verb, subresource, _ := strings.Cut(f.Detail, " "); f.Object.Kind != "" {
		request = "request to " + action(&trace.Request{Verb: verb, Subresource: subresource, Object: f.Object})
	}
	event := fmt.Sprintf("%s was %s", f.Object, strings.ToLower(f.Detail))
	lasting := ""
	if f.For > 0 {
		lasting = " for " + span(f.For)
	}
	if tell := fault.Type(f.Type).Definition().Tell; tell != nil {
		return tell(faultdef.Strike{Fault: f, Request: request, Event: event, Lasting: lasting})
	}
	// The trace may come from a later release.
	return strings.Join(strings.Fields(fmt.Sprintf("it strikes %s %s %s", f.Process, f.Object, f.Detail)), " ")
}
