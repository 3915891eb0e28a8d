package sim

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/script/story"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// readiness matches the conditions and phases by which operators say that all is well.
var readiness = regexp.MustCompile(`(?i)^(.*ready|available|running|active|succeeded|success|complete|completed|reconciled|synced|healthy|provisioned|bound|established)$`)

// sampleStatus is the part of a status that most operators share.
type sampleStatus struct {
	Conditions []struct{ Type, Status, Reason, Message string }
	// These differ in type from one operator to the next.
	Phase, State, Ready any
}

// describeSamples logs how each sample ended without faults, and warns if the exploration
// can have seen little of the operator.
func describeSamples(t testing.TB, st *story.Story, x *explore.Exploration) {
	t.Helper()
	if x.Survey == nil {
		return
	}
	var lines []string
	anyReady := false
	for _, o := range x.Survey.Objects {
		if o.Role == survey.Root {
			text, ready := describeStatus(o.Content)
			lines, anyReady = append(lines, phrase.Line(fmt.Sprintf("%s: %s", o.Ref, text))), anyReady || ready
		}
	}
	if len(lines) > 0 {
		t.Logf("without faults, the samples end as:\n%s", strings.Join(lines, "\n"))
	}
	warning := ""
	switch {
	case x.Result.Totals.Writes == 0:
		warning = "no controller ever wrote, so little was checked. Do the files hold a sample, in a namespace that the operator watches?"
	case !anyReady && len(st.Goal) == 0:
		warning = "no sample became ready, so the operator's later steps may not have been checked. " +
			"Does it wait for a Secret, a service or a pod's answer? If readiness shows in another way, say how with sim.Goal."
	default:
		return
	}
	x.Result.Notes = append(x.Result.Notes, warning)
	if t.Log("warning: " + warning); !testing.Verbose() && !t.Failed() {
		// The log of a passing test is not shown.
		fmt.Fprintf(os.Stderr, "%s: warning: %s\n", t.Name(), warning)
	}
}

func describeStatus(content []byte) (text string, ready bool) {
	var object struct{ Status sampleStatus }
	// What does not have the usual shape is left out.
	_ = json.Unmarshal(content, &object)
	status := object.Status
	var parts []string
	for _, c := range status.Conditions {
		part := c.Type + "=" + c.Status
		if why := strings.Trim(c.Reason+": "+c.Message, ": "); why != "" {
			part += " (" + phrase.Cut(why, 200) + ")"
		}
		parts, ready = append(parts, part), ready || c.Status == "True" && isReadiness(c.Type)
	}
	for _, stage := range []any{status.Phase, status.State} {
		if name, ok := stage.(string); ok {
			parts, ready = append(parts, name), ready || isReadiness(name)
		}
	}
	if flag, ok := status.Ready.(bool); ok {
		parts, ready = append(parts, fmt.Sprint("ready=", flag)), ready || flag
	}
	if len(parts) == 0 {
		return "no conditions", false
	}
	return strings.Join(parts, ", "), ready
}

func isReadiness(name string) bool {
	lower := strings.ToLower(name)
	return readiness.MatchString(name) && !strings.HasPrefix(lower, "not") && !strings.HasPrefix(lower, "un")
}
