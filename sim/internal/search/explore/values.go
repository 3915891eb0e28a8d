package explore

import (
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

// mostChanges bounds the edits to one spec, which may embed a whole pod template.
const mostChanges = 150

// A change gives a field another value. Either value is nil where the field is absent.
type change struct {
	path       []string
	old, value any
	// absent is how many of the path's last segments lead to nothing that exists.
	absent int
	rank   int
}

// revertPath is the field whose old value undoes the change, along with the maps that it made.
func (c change) revertPath() []string { return c.path[:len(c.path)-max(c.absent-1, 0)] }

// dropsSection reports whether the change unsets or empties a map or a list.
func (c change) dropsSection() bool {
	list, _ := c.value.([]any)
	switch c.old.(type) {
	case map[string]any, []any:
		return c.value == nil || list != nil && len(list) == 0
	}
	return false
}

// specChanges lists ways to set, change and unset each field of a spec.
func specChanges(content map[string]any, schema json.RawMessage) []change {
	var properties apiextensionsv1.JSONSchemaProps
	// Without a schema, only the fields that are there are changed.
	_ = json.Unmarshal(schema, &properties)
	spec := shape.FromSchema(&properties)
	var changes []change
	if value, has := content["spec"]; has || spec.Type != shape.Any {
		changes = changesUnder([]string{"spec"}, value, spec, 0)
		if has {
			changes = append(changes, change{path: []string{"spec"}, old: value, rank: 2})
		}
	} else {
		changes = changesUnder([]string{"data"}, content["data"], shape.FromExample(nil), 0)
	}
	if content["kind"] == "Secret" {
		// A revert would need its values.
		return nil
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.rank - b.rank })
	return changes[:min(len(changes), mostChanges)]
}

func changesUnder(path []string, value any, s *shape.Shape, absent int) []change {
	var changes []change
	at := func(key string) []string { return append(slices.Clip(path), key) }
	depth := max(len(path)-3, 0)
	switch v := value.(type) {
	case []any:
		if len(v) > 0 {
			changes = append(changesUnder(at("0"), v[0], s.Child("", nil), 0), change{path: path, old: v, value: v[:len(v)-1], rank: depth})
		}
		if len(v) > 1 {
			changes = append(changes, change{path: path, old: v, value: []any{}, rank: depth + 1})
		}
	case map[string]any, nil:
		fields, _ := v.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if !s.Needs(key) {
				changes = append(changes, change{path: at(key), old: fields[key], rank: depth})
			}
			changes = append(changes, changesUnder(at(key), fields[key], s.Child(key, nil), 0)...)
		}
		if v == nil {
			absent++
		}
		for _, key := range s.Names {
			if _, has := fields[key]; has || absent > 1 || absent == 1 && len(s.Required) > 0 {
				continue
			}
			if value := shape.Example(s.Fields[key], key); value != nil {
				changes = append(changes, change{path: at(key), value: value, absent: absent + 1, rank: depth + 2*absent})
			}
			changes = append(changes, changesUnder(at(key), nil, s.Fields[key], absent)...)
		}
		if s.Type == shape.Object && s.Items != nil && s.Items.Type == shape.String && v != nil {
			changes = append(changes, change{path: at("example"), value: shape.Example(s.Items, ""), absent: 1, rank: depth + 1})
		}
	default:
		for i, other := range shape.Neighbours(s, v) {
			changes = append(changes, change{path: path, old: v, value: other, rank: depth + min(i/2, 1)})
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
