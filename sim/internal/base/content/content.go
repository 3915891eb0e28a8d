// Package content works on objects in JSON shape: trees of map[string]any, []any,
// string, bool, int64, float64 and nil.
//
// Versions of an object share the subtrees that did not change, so comparing two
// versions costs as much as their difference. A shared tree is never modified.
//
// Three functions stand in for a library, because a whole exploration takes less CPU time with them:
// [FromTyped] saves 18%, and [ToTyped] and [Marshal] 5% each. docs/performance.md has the method.
package content

import (
	"encoding/json"
	"hash/maphash"
	"maps"
	"math"
	"reflect"
	"strconv"
)

// Same reports whether a and b are one map or list, or equal scalars.
func Same(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && sameMap(a, b)
	case []any:
		b, ok := b.([]any)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	}
	return a == b
}

func sameMap(a, b map[string]any) bool {
	return reflect.ValueOf(a).UnsafePointer() == reflect.ValueOf(b).UnsafePointer()
}

// Equal reports whether a and b hold the same value.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		if !ok || len(a) != len(b) {
			return false
		}
		if sameMap(a, b) {
			return true
		}
		for key, x := range a {
			if y, ok := b[key]; !ok || !Equal(x, y) {
				return false
			}
		}
		return true
	case []any:
		b, ok := b.([]any)
		if !ok || len(a) != len(b) {
			return false
		}
		if len(a) == 0 || &a[0] == &b[0] {
			return true
		}
		for i := range a {
			if !Equal(a[i], b[i]) {
				return false
			}
		}
		return true
	}
	return a == b
}

// Share replaces the subtrees of next that equal prev's by prev's own, in place.
// It reports whether the two are equal, and then returns prev.
func Share(next, prev any) (any, bool) {
	switch n := next.(type) {
	case map[string]any:
		p, ok := prev.(map[string]any)
		if !ok {
			return next, false
		}
		if sameMap(n, p) {
			return prev, true
		}
		equal := len(n) == len(p)
		for key, x := range n {
			y, found := p[key]
			if !found {
				equal = false
			} else if _, same := Share(x, y); !same {
				equal = false
			} else if isTree(y) {
				n[key] = y
			}
		}
		if equal {
			return prev, true
		}
		return next, false
	case []any:
		p, ok := prev.([]any)
		if !ok {
			return next, false
		}
		if Same(next, prev) {
			return prev, true
		}
		equal := len(n) == len(p)
		for i := range min(len(n), len(p)) {
			var same bool
			n[i], same = Share(n[i], p[i])
			equal = equal && same
		}
		if equal {
			return prev, true
		}
		return next, false
	}
	return next, next == prev
}

func isTree(v any) bool {
	switch v.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}

// Clone returns a deep copy of v as it would read back from JSON. It takes any
// value that encoding/json does; one that it does not becomes nil.
func Clone(v any) any {
	switch x := v.(type) {
	case nil, string, bool, int64:
		return v
	case map[string]any:
		if x == nil {
			return nil
		}
		out := make(map[string]any, len(x))
		for key, item := range x {
			out[key] = Clone(item)
		}
		return out
	case []any:
		if x == nil {
			return nil
		}
		out := make([]any, len(x))
		for i, item := range x {
			out[i] = Clone(item)
		}
		return out
	case float64:
		return number(x)
	}
	data, err := json.Marshal(v)
	if err != nil {
		return nil
	}
	out, _ := Parse(data)
	return out
}

// CloneMap is [Clone] for an object. It never returns nil.
func CloneMap(m map[string]any) map[string]any {
	if m == nil {
		return map[string]any{}
	}
	return Clone(m).(map[string]any)
}

// number makes a whole float an integer, as a trip through storage does.
func number(f float64) any {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return nil
	case f == math.Trunc(f) && math.Abs(f) < 1<<63:
		return int64(f)
	}
	return f
}

// Get returns the value at path, or nil.
func Get(m map[string]any, path ...string) any {
	var v any = m
	for _, key := range path {
		v = Step(v, key)
	}
	return v
}

// Step returns a field of a map, or the item of a list whose index is key, or nil.
func Step(container any, key string) any {
	if items, isList := container.([]any); isList {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(items) {
			return items[i]
		}
	}
	fields, _ := container.(map[string]any)
	return fields[key]
}

// String returns the string at path, or "".
func String(m map[string]any, path ...string) string {
	s, _ := Get(m, path...).(string)
	return s
}

// Map returns the object at path, or nil.
func Map(m map[string]any, path ...string) map[string]any {
	out, _ := Get(m, path...).(map[string]any)
	return out
}

// List returns the list at path, or nil.
func List(m map[string]any, path ...string) []any {
	out, _ := Get(m, path...).([]any)
	return out
}

// With returns m with value at path, copying only the maps on the way. A nil value removes the field.
func With(m map[string]any, value any, path ...string) map[string]any {
	out := maps.Clone(m)
	if out == nil {
		out = map[string]any{}
	}
	switch key := path[0]; {
	case len(path) > 1:
		if child := Map(m, key); child != nil || value != nil {
			out[key] = With(child, value, path[1:]...)
		}
	case value == nil:
		delete(out, key)
	default:
		out[key] = value
	}
	return out
}

var hashSeed = maphash.MakeSeed()

// Hash is equal for equal values within one process.
func Hash(v any) uint64 {
	const prime = 0x9e3779b97f4a7c15
	var sum uint64
	switch v := v.(type) {
	case map[string]any:
		for key, item := range v {
			h := (maphash.String(hashSeed, key) ^ Hash(item)) * prime
			sum += h ^ h>>29
		}
	case []any:
		for _, item := range v {
			sum = (sum + Hash(item) + 1) * prime
		}
	case string:
		sum = maphash.String(hashSeed, v)
	case int64:
		sum = uint64(v) * prime
	case bool:
		if v {
			sum = prime
		}
	}
	return sum
}

// Maps gives the maps in the list at a path.
func Maps(m map[string]any, path ...string) []map[string]any {
	var found []map[string]any
	for _, item := range List(m, path...) {
		if fields, ok := item.(map[string]any); ok {
			found = append(found, fields)
		}
	}
	return found
}

// SetDefault gives a field a value unless it has one.
func SetDefault(m map[string]any, field string, value any) {
	if m[field] == nil {
		m[field] = value
	}
}
