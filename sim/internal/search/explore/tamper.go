package explore

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

// A change gives a field another value. Either value is nil where the field is absent.
type change struct {
	path       []string
	old, value any
	rank       int
}

// A tampering is an edit that someone might make to an object which is not theirs.
type tampering struct {
	change
	// reckless is set unless the field is one that people do edit. See [plan.Edit].
	reckless bool
}

var reference = regexp.MustCompile(`(?i)(refs?|references?|name|namespace|selector)$|^(kind|apiGroup|apiVersion)$`)

// tamperings gives the likeliest few, and then one of an object's labels and annotations.
func tamperings(o survey.Object, content map[string]any) []tampering {
	const most = 4
	var found []tampering
	for _, leaf := range leaves(nil, content) {
		t := tampering{change: change{path: leaf.path, value: another(leaf.old)}}
		top, last := leaf.path[0], leaf.path[len(leaf.path)-1]
		switch {
		case slices.Contains([]string{"apiVersion", "kind", "metadata", "status", "type", "immutable", "roleRef"}, top), t.value == nil:
			continue
		case o.Ref.Kind == "Secret" && o.Ref.Group == "" || top == "binaryData":
			t.value = base64.StdEncoding.EncodeToString([]byte("someone-else's"))
		case top == "data", slices.Contains([]string{"replicas", "image", "value"}, last):
		case last == "port":
			// A port is its list's key, so server-side apply adds the old one beside it, and is refused.
			t.reckless = true
		case !survey.BuiltIn(o.Ref.Group):
			// A controller is right to keep failing on a reference that leads nowhere.
			t.rank, t.reckless = 1, slices.ContainsFunc(leaf.path, reference.MatchString)
		case slices.Contains([]string{"kind", "apiGroup", "apiVersion"}, last) || slices.Contains(leaf.path, "template"):
			continue
		default:
			// Much of a built-in kind is defaults, or cannot be changed.
			t.rank, t.reckless = 2, true
		}
		found = append(found, t)
	}
	slices.SortStableFunc(found, func(a, b tampering) int { return a.rank - b.rank })
	found = found[:min(len(found), most)]
	for i := range found {
		if found[i].rank = i / 2; found[i].reckless && !found[0].reckless {
			found[i].rank += 2
		}
	}
	for _, c := range metadataChanges(content) {
		// No filter on generations lets these through, whatever the kind.
		c.rank = min(len(found), 1)
		found = append(found, tampering{c, true})
	}
	return found
}

// metadataChanges gives another value to the first few of an object's labels and annotations.
func metadataChanges(content map[string]any) []change {
	const each = 2
	var changes []change
	metadata, _ := content["metadata"].(map[string]any)
	for _, section := range []string{"labels", "annotations"} {
		all := leaves([]string{"metadata", section}, metadata[section])
		all = slices.DeleteFunc(all, func(c change) bool { return c.old == nil || clusterKeys.MatchString(c.path[2]) })
		for _, c := range all[:min(len(all), each)] {
			c.value = another(c.old)
			changes = append(changes, c)
		}
	}
	return changes
}

// another gives the nearest other value for a scalar that has no schema, or nil.
func another(value any) any {
	if near := shape.Neighbours(shape.FromExample(value), value); len(near) > 0 {
		return near[0]
	}
	return nil
}

// leaves lists the scalars under value as changes that have only a path and an old value.
// Of a list it takes the first item.
func leaves(path []string, value any) []change {
	switch v := value.(type) {
	case map[string]any:
		var found []change
		for _, key := range slices.Sorted(maps.Keys(v)) {
			found = append(found, leaves(append(slices.Clip(path), key), v[key])...)
		}
		return found
	case []any:
		if len(v) == 0 {
			return nil
		}
		return leaves(append(slices.Clip(path), "0"), v[0])
	}
	return []change{{path: path, old: value}}
}

// clusterKeys matches the labels and annotations that Kubernetes itself keeps.
var clusterKeys = regexp.MustCompile(`^(deployment\.|kubectl\.|pv\.|volume\.|batch\.)?kubernetes\.io/|^deprecated\.|^controller-uid$|^job-name$`)
