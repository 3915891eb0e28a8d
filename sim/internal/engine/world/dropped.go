package world

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/trace"
)

// noteDropped records what a controller's write asked for, and the server accepted but left out.
func (x *exchange) noteDropped(answer *reply, outcome apiserver.Outcome) {
	record, stored := x.record, outcome.Object
	if x.replica.Source.Role != trace.RoleController || stored == nil || answer.code >= 400 || record.DryRun || record.Object.Chatter() || isSecret(stored) ||
		!record.Mutating() || strings.HasPrefix(record.Verb, "delete") || record.Subresource != "" && record.Subresource != "status" {
		return
	}
	var dropped []diff.Difference
	for _, path := range unknownFields(answer.header) {
		if sent, found := sentAt(x.object(), path); !found || !isZero(sent) {
			dropped, record.Unknown = append(dropped, diff.Difference{Path: path, New: sent}), append(record.Unknown, path)
		}
	}
	// A copy of a built-in object often comes with its status, which nobody means to write.
	meant := outcome.Noop || !scheme.Scheme.IsGroupRegistered(stored.Group)
	// A body of another version cannot be compared with what is stored.
	if version, _ := stored.Content["apiVersion"].(string); meant && strings.Contains(x.request.URL.Path, "/"+version+"/") {
		ignored := ignoredPart(record.Subresource)
		lost := func(sent map[string]any) []diff.Difference {
			return slices.DeleteFunc(diff.Objects(ignored(stored.Content), ignored(sent)), func(d diff.Difference) bool {
				return isZero(d.New) || d.Reordered || slices.ContainsFunc(record.Unknown, func(path string) bool { return strings.HasPrefix(d.Path, path) })
			})
		}
		// What the server has decoded spares most writes a second decoding.
		if outcome.Sections == nil || len(lost(outcome.Sections)) > 0 {
			dropped = append(dropped, lost(x.object())...)
		}
	}
	record.Dropped = x.replica.world.trace.fields(dropped)
}

// ignoredPart picks from an object what a write to that subresource may leave as it is.
func ignoredPart(subresource string) func(map[string]any) map[string]any {
	return func(object map[string]any) map[string]any {
		if subresource == "" {
			return map[string]any{"status": object["status"]}
		}
		metadata, _ := object["metadata"].(map[string]any)
		return map[string]any{"spec": object["spec"], "metadata": map[string]any{"labels": metadata["labels"], "annotations": metadata["annotations"],
			"finalizers": metadata["finalizers"], "ownerReferences": metadata["ownerReferences"]}}
	}
}

// unknownFields reads the warnings in which an API server names the fields that it pruned.
func unknownFields(header http.Header) (paths []string) {
	warnings, _ := utilnet.ParseWarningHeaders(header["Warning"])
	for _, warning := range warnings {
		if quoted, ok := strings.CutPrefix(warning.Text, "unknown field "); ok {
			paths = append(paths, strings.Trim(quoted, `"`))
		}
	}
	return paths
}

var pathStep = regexp.MustCompile(`[^.\[\]]+`)

// sentAt follows a path such as spec.ports[0].name. It finds nothing in a JSON patch.
func sentAt(value any, path string) (sent any, found bool) {
	for _, step := range pathStep.FindAllString(path, -1) {
		switch v := value.(type) {
		case map[string]any:
			value, found = v[step]
		case []any:
			i, err := strconv.Atoi(step)
			if found = err == nil && i >= 0 && i < len(v); found {
				value = v[i]
			}
		default:
			found = false
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}

// isZero reports whether a value may be no more than a Go field that was never set.
func isZero(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, entry := range v {
			if !isZero(entry) {
				return false
			}
		}
		return true
	case []any:
		return len(v) == 0
	}
	return slices.Contains([]any{nil, "", false, int64(0), 0.0, "0", "0s"}, value)
}
