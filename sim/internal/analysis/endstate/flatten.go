package endstate

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

// sizeMark ends the path under which a service's list or map keeps its length.
const sizeMark = "#"

// flat is a value as its leaves. A list has no order: its named items have paths of their
// own, and its other items share one.
type flat struct {
	// leaves hold JSON by path.
	leaves map[string][]string
	// parents gives the path of the map or list that holds each leaf, map and list.
	parents map[string]string
}

// unheeded are the paths that say how an object came to be, not what it is.
var unheeded = map[string]bool{
	"apiVersion": true, "kind": true, "metadata.name": true, "metadata.namespace": true, "metadata.uid": true,
	"metadata.managedFields":                                                 true,
	"metadata.annotations[deployment.kubernetes.io/revision]":                true,
	"metadata.annotations[deprecated.daemonset.template.generation]":         true,
	"metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]": true,
}

// allotted are the paths that a cluster fills in from a pool, by kind.
var allotted = map[string]func(path string) bool{
	"Pod":                   func(path string) bool { return path == "spec.nodeName" },
	"PersistentVolumeClaim": func(path string) bool { return path == "metadata.annotations[volume.kubernetes.io/selected-node]" },
	"Service":               func(path string) bool { return strings.HasSuffix(path, "odePort") },
}

type flattener struct {
	flat
	chance *chance
	skip   func(path string) bool
	// sized is set for a service, whose keys may be masked while their number still counts.
	sized bool
	// secret is set for a Secret, whose values are compared as they are, and never shown.
	secret bool
}

func flattenObject(ref trace.Ref, content map[string]any, c *chance) *flat {
	pooled := allotted[ref.Kind]
	f := &flattener{chance: c, secret: isSecret(ref), skip: func(path string) bool {
		return unheeded[path] || strings.Contains(path, "[reconsim.dev/") || pooled != nil && pooled(path)
	}}
	return f.run(content)
}

func isSecret(ref trace.Ref) bool { return ref.Kind == "Secret" && ref.Group == "" }

func flattenService(state any, c *chance) *flat {
	return (&flattener{chance: c, sized: true, skip: func(string) bool { return false }}).run(state)
}

func (f *flattener) run(value any) *flat {
	f.leaves, f.parents = map[string][]string{}, map[string]string{}
	f.add("", "", value)
	return &f.flat
}

func (f *flattener) add(parent, path string, value any) {
	if value == nil || f.skip(path) {
		return
	}
	switch v := value.(type) {
	case map[string]any:
		f.size(parent, path, len(v))
		for key, entry := range v {
			if !isCounter(key) {
				f.add(path, diff.Child(path, f.chance.text(key)), entry)
			}
		}
	case []any:
		f.size(parent, path, len(v))
		for _, item := range v {
			f.add(path, path+"["+f.label(item)+"]", item)
		}
	case string:
		if !f.secret || !under(path, "data") {
			v = f.chance.text(v)
		}
		if v != someTime || path == "metadata.deletionTimestamp" {
			f.leaf(parent, path, v)
		}
	default:
		f.leaf(parent, path, v)
	}
}

func (f *flattener) size(parent, path string, n int) {
	f.parents[path] = parent
	if f.sized && n > 0 {
		f.leaf(path, path+sizeMark, n)
	}
}

func (f *flattener) leaf(parent, path string, value any) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		fmt.Fprintln(&encoded, value)
	}
	f.parents[path] = parent
	f.leaves[path] = append(f.leaves[path], strings.TrimSuffix(encoded.String(), "\n"))
}

// label names a list's item as the trace does, or gives "".
func (f *flattener) label(item any) string {
	fields, _ := item.(map[string]any)
	for _, key := range [...]string{"name", "type", "key", "mountPath"} {
		if name, ok := fields[key].(string); ok {
			return key + "=" + f.chance.text(name)
		}
	}
	return ""
}

// isCounter reports whether a key is one of the API's own counts of an object's versions. Copies
// under other names are learnt, since those counts start elsewhere in one of the reference runs.
func isCounter(key string) bool {
	return key == "generation" || key == "observedGeneration" || key == "resourceVersion"
}

// under is [diff.Under] for a path that may be that of a list's size.
func under(path, parent string) bool {
	return path == parent || diff.Under(strings.TrimSuffix(path, sizeMark), parent)
}
