package shape

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A Change gives a field another value. Either value is nil where the field is absent.
type Change struct {
	Path       []string
	Old, Value any
	// Undo is the field that takes Old again to undo the change, along with the maps that it made.
	Undo []string
	// Next, if set, is a value to follow Value, where the sample has none to start from.
	Next any
	// Field numbers the changed field, from the one that is likeliest to matter. Later is 0 for its likeliest values.
	Field, Later int
	// Blank is set if Value is empty or zero, and takes the place of none.
	Blank bool

	weight float64
}

// deepestChange ends the walk of a shape that holds itself.
const deepestChange = 12

// Changes lists ways to set, change and unset each field under path, at any depth. value is what is there, or nil.
// A field counts for less the more fields there are on the way to it, and if the value lacks it.
func Changes(s *Shape, path []string, value any) []Change {
	changes := s.changes(path, value, 1)
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(b.weight, a.weight) })
	for i := 1; i < len(changes); i++ {
		if changes[i].Field = changes[i-1].Field; changes[i].weight != changes[i-1].weight || !slices.Equal(changes[i].Path, changes[i-1].Path) {
			changes[i].Field++
		}
	}
	return changes
}

func (s *Shape) changes(path []string, old any, weight float64) []Change {
	if len(path) > deepestChange {
		return nil
	}
	name := fieldName(path)
	var changes []Change
	offer := func(later int, values ...any) {
		for _, value := range values {
			known := slices.ContainsFunc(changes, func(c Change) bool { return content.Equal(c.Value, value) })
			if value != nil && !known && !content.Equal(value, old) {
				changes = append(changes, Change{Path: path, Undo: path, Old: old, Value: value, Later: later, weight: weight})
			}
		}
	}
	start := old
	if old == nil {
		start = Example(s, name)
		if offer(0, start); len(changes) > 0 {
			changes[0].Next = s.successor(start)
		}
	}
	switch v := start.(type) {
	case nil:
		return nil
	case map[string]any:
		if key := s.entryKeys()[0]; old != nil && s.Items != nil && v[key] == nil && len(v) < s.most {
			changes = append(changes, s.Items.changes(append(slices.Clip(path), key), nil, weight/2)...)
		} else if s.Items != nil && s.Items.Type == String {
			offer(2, content.With(v, Example(s.Items, ""), "example.com/team"))
		}
	case []any:
		if old != nil && len(v) > 0 {
			offer(0, v[:len(v)-1])
			offer(1, v[1:], []any{})
			reversed := slices.Clone(v)
			slices.Reverse(reversed)
			offer(2, reversed)
		}
		offer(0, s.longer(v, name))
	default:
		for i, other := range Neighbours(s, v) {
			if old != nil || len(s.enum) > 0 {
				offer(min(i/2, 1), other)
			}
		}
		offer(0, Spellings(s, name, v)...)
		offer(1, s.edges(name, v)...)
	}
	before := len(changes)
	// Where the schema allows nothing empty, Empty gives a plain value, which is no news.
	if empty := Empty(s, start); !content.Equal(empty, Minimal(s)) || s.Type != String {
		if offer(1, empty); old == nil && len(changes) > before {
			changes[before].Blank = true
		}
	}
	return append(changes, s.within(path, old, start, weight)...)
}

// within gives the changes to the parts of a map or a list. start stands in for old, if that is absent.
func (s *Shape) within(path []string, old, start any, weight float64) (changes []Change) {
	var keys []string
	switch v := start.(type) {
	case []any:
		if len(v) > 0 && (old != nil || s.Child("", nil).Type == Object) {
			keys = []string{"0"}
		}
	case map[string]any:
		keys = s.Names
		// The entries of an example are worth varying only if they have parts or spellings.
		if old != nil || s.Items != nil && s.Items.Type != String {
			keys = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(keys), maps.Keys(v)))))
		}
	}
	for _, key := range keys {
		at, there := append(slices.Clip(path), key), content.Step(start, key)
		child, share := s.Child(key, there), weight/float64(len(keys))
		switch {
		case old != nil && there != nil:
			share *= 4
		case child.Items != nil:
			// What is merged into a child's map or list is often never taken out.
			share *= 2
		}
		share = min(share, weight*0.99)
		inner := child.changes(at, there, share)
		if old != nil && there != nil && s.Type != Array && !s.Needs(key) {
			inner = slices.Insert(inner, 0, Change{Path: at, Undo: at, Old: there, weight: share})
		}
		if old != nil {
			changes = append(changes, inner...)
			continue
		}
		for _, c := range inner {
			if fields, isMap := start.(map[string]any); isMap && len(fields) == 0 {
				c.Undo = path
			} else {
				// The field cannot come without its parent's other parts.
				if c.Next != nil {
					c.Next = put(start, c.Path[len(path):], c.Next)
				}
				c.Path, c.Undo, c.Old, c.Value = path, path, nil, put(start, c.Path[len(path):], c.Value)
			}
			if c.Value != nil {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// put gives container with value at path. It makes the maps on the way, and changes nothing in place.
func put(container any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	inner := put(content.Step(container, path[0]), path[1:], value)
	if items, isList := container.([]any); isList {
		return append([]any{inner}, items[1:]...)
	}
	fields, _ := container.(map[string]any)
	return content.With(fields, inner, path[0])
}

// fieldName gives the last segment of a path that is no index.
func fieldName(path []string) string {
	for _, key := range slices.Backward(path) {
		if key != "0" {
			return key
		}
	}
	return ""
}

// successor gives a value to which a person might change an example: a map loses an entry.
func (s *Shape) successor(value any) any {
	if entries, isMap := value.(map[string]any); isMap && s.Items != nil && len(entries) > max(s.fewest, 1) {
		return content.With(entries, nil, s.entryKeys()[1])
	}
	if near := Neighbours(s, value); len(near) > 0 && s.Type != Boolean {
		return near[0]
	}
	return nil
}

// longer gives a list with one more item, which is unlike the last in each text and number that it must have, or nil.
func (s *Shape) longer(items []any, name string) any {
	if len(items) >= s.most {
		return nil
	} else if len(items) == 0 {
		return Example(s, name)
	}
	last := items[len(items)-1]
	item := s.Child("", last)
	next := Neighbours(item, last)
	if fields, isMap := last.(map[string]any); isMap {
		fields = maps.Clone(fields)
		for key, value := range fields {
			child := item.Child(key, value)
			if near := Neighbours(child, value); len(near) > 0 && len(child.enum) == 0 && (item.Needs(key) || key == "name") {
				fields[key] = near[0]
			}
		}
		next = []any{fields}
	}
	if len(next) == 0 {
		return nil
	}
	return append(slices.Clip(items), next[0])
}
