package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/health"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// A status is what a sample says of itself. It may say neither that it is ready nor that it is not.
type status struct {
	text           string
	ready, unready bool
}

// statuses has an entry for each sample that is there at the end.
func (r *Recorder) statuses(end End) map[trace.Ref]status {
	statuses := map[trace.Ref]status{}
	for cluster, objects := range end.Objects {
		for _, content := range objects {
			u := unstructured.Unstructured{Object: content}
			kind := u.GroupVersionKind()
			if ref := (trace.Ref{Cluster: cluster, Group: kind.Group, Kind: kind.Kind, Namespace: u.GetNamespace(), Name: u.GetName()}); r.samples[ref] != nil {
				fields, _ := content["status"].(map[string]any)
				statuses[ref] = readStatus(fields, end.Scrub)
			}
		}
	}
	return statuses
}

// readStatus goes by a Ready condition or a ready flag. Only without those do the other conditions and the phase count.
func readStatus(fields map[string]any, scrub func(string) string) status {
	var parts []string
	var outright, hinted status
	conditions, _ := fields["conditions"].([]any)
	for _, item := range conditions {
		c, _ := item.(map[string]any)
		text := func(key string) string { s, _ := c[key].(string); return s }
		part := text("type") + "=" + text("status")
		if why := strings.Trim(text("reason")+": "+text("message"), ": "); why != "" {
			part += " (" + phrase.Cut(scrub(why), 200) + ")"
		}
		parts = append(parts, part)
		switch bad := health.BadStatus(text("type")); {
		case text("type") == "Ready":
			outright.say(text("status") == "True")
		case bad == "False" || bad == text("status"):
			hinted.say(text("status") == "True" && bad == "False")
		}
	}
	if flag, ok := fields["ready"].(bool); ok {
		parts = append(parts, fmt.Sprint("ready=", flag))
		outright.say(flag)
	}
	for _, name := range phases(fields) {
		parts = append(parts, scrub(name))
		if health.BadPhase(name) || health.GoodPhase(name) {
			hinted.say(!health.BadPhase(name))
		}
	}
	if outright == (status{}) {
		// Of several conditions, one that is false may be about a feature that is switched off.
		outright = status{ready: hinted.ready && !hinted.unready, unready: hinted.unready && !hinted.ready}
	}
	return status{text: cmp.Or(strings.Join(parts, ", "), "no conditions"), ready: outright.ready && !outright.unready, unready: outright.unready}
}

// phases gives those of a status, and of its sections such as applicationState.
func phases(fields map[string]any) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if name, ok := fields[key].(string); ok && slices.Contains([]string{"phase", "stage", "state"}, key) {
			names = append(names, name)
		} else if section, ok := fields[key].(map[string]any); ok && strings.HasSuffix(strings.ToLower(key), "state") {
			names = append(names, phases(section)...)
		}
	}
	return names
}

func (s *status) say(ready bool) { s.ready, s.unready = s.ready || ready, s.unready || !ready }
