package judge

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/fault"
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
	switch fault.Type(f.Type) {
	case fault.Conflict:
		return fmt.Sprintf("someone else writes first, just ahead of %s's %s", f.Process, request)
	case fault.Error:
		return fmt.Sprintf("%s's %s fails", f.Process, request)
	case fault.Timeout:
		return fmt.Sprintf("%s's %s hangs%s, and fails", f.Process, request, lasting)
	case fault.LostReply:
		return fmt.Sprintf("%s's %s is carried out, but the reply is lost", f.Process, request)
	case fault.Latency:
		return fmt.Sprintf("%s's %s is held up%s", f.Process, request, lasting)
	case fault.KillBefore:
		return fmt.Sprintf("%s is killed just before its %s", f.Process, request)
	case fault.KillAfter:
		return fmt.Sprintf("%s is killed just after its %s", f.Process, request)
	case fault.WatchLag:
		return fmt.Sprintf("%s does not hear%s that %s", f.Process, lasting, event)
	case fault.CutWatch:
		return fmt.Sprintf("%s's watch is cut before it hears that %s", f.Process, event)
	case fault.Relist:
		return fmt.Sprintf("%s never hears that %s; its watch is silent%s, and then it must list again", f.Process, event, lasting)
	case fault.Outage:
		return fmt.Sprintf("%s is down%s", f.Detail, lasting)
	case fault.Partition:
		return fmt.Sprintf("%s is cut off from the API server%s", cmp.Or(f.Detail, f.Process), lasting)
	case fault.Kill:
		return cmp.Or(f.Detail, f.Process) + " is killed"
	case fault.LoseLease:
		return fmt.Sprintf("someone else takes %s from %s", f.Object, f.Process)
	case fault.Edit, fault.Delete:
		return fmt.Sprintf("someone else %ss %s", f.Type, f.Object)
	case fault.ShuffleLists:
		return "each list from a cache comes in another order"
	case fault.SlowPasses:
		return "each reconcile takes longer"
	}
	return strings.Join(strings.Fields(fmt.Sprintf("it strikes %s %s %s", f.Process, f.Object, f.Detail)), " ")
}
