package managed

import (
	"slices"

	smd "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

type effect uint8

const (
	untouched effect = iota // only something below changed
	written
	removed
)

// A change is a node of the difference between two objects. Its key is that of a
// fieldsV1 set: f:NAME, k:KEYS or v:VALUE.
type change struct {
	key    string
	effect effect
	below  []change
}

// A side is a value that may be absent, which differs from null.
type side struct {
	value   any
	present bool
}

// A differ compares objects as structured-merge-diff does, but skips shared subtrees.
type differ struct {
	schema *smd.Schema
	// unsure is set on meeting a value that does not fit its type, or that changes its shape.
	unsure bool
}

type shape uint8

const (
	null shape = iota
	scalar
	list
	object
)

func shapeOf(v any) shape {
	switch v.(type) {
	case nil:
		return null
	case map[string]any:
		return object
	case []any:
		return list
	}
	return scalar
}

// add appends the change from before to after, if there is one, under prefix+name.
func (d *differ) add(changes []change, prefix, name string, ref smd.TypeRef, before, after side) []change {
	if before.present == after.present && content.Same(before.value, after.value) {
		return changes
	}
	below, isLeaf := d.compare(ref, before, after)
	result := untouched
	switch {
	case !after.present:
		result = removed
	case !before.present || isLeaf && !content.Equal(before.value, after.value):
		result = written
	case len(below) == 0:
		return changes
	}
	return append(changes, change{prefix + name, result, below})
}

func (d *differ) compare(ref smd.TypeRef, before, after side) (below []change, isLeaf bool) {
	atom, ok := d.schema.Resolve(ref)
	a, b := shapeOf(before.value), shapeOf(after.value)
	both := max(a, b)
	if before.present && after.present && a != b {
		manyShapes := atom.Scalar != nil && (atom.Map != nil || atom.List != nil) || atom.Map != nil && atom.List != nil
		ok = ok && min(a, b) == null && !manyShapes
	}
	switch {
	case !ok:
	case both == null, both == scalar && atom.Scalar != nil:
		return nil, true
	case both == object && atom.Map != nil:
		x, _ := before.value.(map[string]any)
		y, _ := after.value.(map[string]any)
		if atom.Map.ElementRelationship == smd.Atomic || len(x)+len(y) == 0 {
			return nil, true
		}
		return d.compareMaps(atom.Map, x, y), false
	case both == list && atom.List != nil:
		x, _ := before.value.([]any)
		y, _ := after.value.([]any)
		if atom.List.ElementRelationship == smd.Atomic || len(x)+len(y) == 0 {
			return nil, true
		}
		return d.compareLists(atom.List, x, y), false
	}
	d.unsure = true
	return nil, true
}

func (d *differ) compareMaps(t *smd.Map, before, after map[string]any) (changes []change) {
	typeOf := func(name string) smd.TypeRef {
		if field, ok := t.FindField(name); ok {
			return field.Type
		}
		return t.ElementType
	}
	kept := 0
	for name, y := range after {
		x, found := before[name]
		if found {
			kept++
		}
		if !found || !content.Same(x, y) {
			changes = d.add(changes, "f:", name, typeOf(name), side{x, found}, side{y, true})
		}
	}
	if kept < len(before) {
		for name, x := range before {
			if _, found := after[name]; !found {
				changes = d.add(changes, "f:", name, typeOf(name), side{x, true}, side{})
			}
		}
	}
	return changes
}

func (d *differ) compareLists(t *smd.List, before, after []any) (changes []change) {
	// Items with one key are several only in an object that no applier could have made.
	type items struct{ before, after []any }
	byKey := make(map[string]items, len(after))
	for _, x := range before {
		key := d.keyOf(t, x)
		byKey[key] = items{before: append(byKey[key].before, x)}
	}
	for _, y := range after {
		key := d.keyOf(t, y)
		group := byKey[key]
		byKey[key] = items{group.before, append(group.after, y)}
	}
	only := func(values []any) side {
		if len(values) == 0 {
			return side{}
		}
		return side{values[0], true}
	}
	for key, group := range byKey {
		x, y := len(group.before), len(group.after)
		switch {
		case x <= 1 && y <= 1:
			changes = d.add(changes, "", key, t.ElementType, only(group.before), only(group.after))
		case x <= 1 || y <= 1:
			d.unsure = true
		case !content.Equal(group.before, group.after):
			changes = append(changes, change{key: key, effect: written})
		}
	}
	return changes
}

func (d *differ) keyOf(t *smd.List, item any) string {
	key := make([]byte, 0, 64)
	if len(t.Keys) == 0 {
		d.unsure = d.unsure || shapeOf(item) != scalar
		return string(content.Append(append(key, "v:"...), item))
	}
	fields, _ := item.(map[string]any)
	names := t.Keys
	if !slices.IsSorted(names) {
		names = slices.Sorted(slices.Values(names))
	}
	key = append(key, "k:"...)
	separator := byte('{')
	for _, name := range names {
		value := fields[name]
		if shapeOf(value) != scalar { // a missing key has a default, which the library knows
			d.unsure = true
		}
		key = append(content.AppendString(append(key, separator), name), ':')
		key = content.Append(key, value)
		separator = ','
	}
	return string(append(key, '}'))
}

// without returns changes less the field at path and all that is below it.
func without(changes []change, path []string) []change {
	for i := range changes {
		c := &changes[i]
		switch {
		case c.key[0] != 'f' || c.key[2:] != path[0]:
			continue
		case len(path) == 1:
			return slices.Delete(changes, i, i+1)
		}
		c.below = without(c.below, path[1:])
	}
	return changes
}
