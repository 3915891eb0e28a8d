// Package diff names the fields in which two versions of an object differ, and holds the one
// spelling of a field's path that findings, waivers and reports share.
package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A Difference is one field that differs. Old or New is nil where the field is absent.
type Difference struct {
	// Path reads like spec.containers[name=web].image or metadata.annotations[a.io/b].
	Path     string
	Old, New any
	// Reordered is set when a list or a text holds the same items in another order. For a
	// list of named items, Old and New are then the names.
	Reordered bool
}

// Objects compares two objects in JSON shape, and returns the differences sorted by
// path. It leaves out resourceVersion, generation and managedFields.
func Objects(before, after map[string]any) []Difference {
	var w walker
	w.maps("", before, after)
	slices.SortFunc(w.found, func(a, b Difference) int { return cmp.Compare(a.Path, b.Path) })
	return w.found
}

type walker struct{ found []Difference }

func (w *walker) maps(path string, before, after map[string]any) {
	for key, old := range before {
		if now := after[key]; !bookkeeping(path, key) && !content.Equal(old, now) {
			w.values(Child(path, key), old, now)
		}
	}
	for key, now := range after {
		if _, had := before[key]; !had && now != nil && !bookkeeping(path, key) {
			w.values(Child(path, key), nil, now)
		}
	}
}

func bookkeeping(path, key string) bool {
	return path == "metadata" && (key == "resourceVersion" || key == "generation" || key == "managedFields")
}

// values descends into a section that came or went too, so that a field has one path
// whether or not its neighbours exist.
func (w *walker) values(path string, before, after any) {
	count := len(w.found)
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	oldList, wasList := before.([]any)
	newList, isList := after.([]any)
	switch {
	case wasMap && isMap:
		w.maps(path, oldMap, newMap)
		return
	case wasMap && after == nil, isMap && before == nil:
		w.maps(path, oldMap, newMap)
	case (wasList || before == nil) && (isList || after == nil):
		w.lists(path, oldList, newList)
	}
	if len(w.found) == count {
		w.found = append(w.found, Difference{Path: path, Old: before, New: after, Reordered: sameWords(before, after)})
	}
}

// sameWords reports whether two texts, such as a rendered file, hold the same items in another order.
func sameWords(before, after any) bool {
	a, _ := before.(string)
	b, _ := after.(string)
	if a == "" || len(a) != len(b) || !strings.ContainsAny(a, separators) || weight(a) != weight(b) {
		return false
	}
	words := func(text string) []string {
		return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }))
	}
	return slices.Equal(words(a), words(b))
}

const separators = "\n ,;&[]{}"

// weight is the same for texts that hold the same items, and is quick to tell most others apart.
func weight(text string) (sum int) {
	for _, c := range []byte(text) {
		sum += int(c)
	}
	for _, c := range separators {
		sum -= int(c) * strings.Count(text, string(c))
	}
	return sum
}

func (w *walker) lists(path string, before, after []any) {
	if key := itemKey(before, after); key != "" {
		w.namedLists(path, key, before, after)
		return
	}
	if len(before) != len(after) || len(before) == 0 {
		return
	}
	if samePile(before, after) {
		w.found = append(w.found, Difference{Path: path, Old: before, New: after, Reordered: true})
		return
	}
	if _, ofMaps := before[0].(map[string]any); ofMaps {
		for i := range before {
			if !content.Equal(before[i], after[i]) {
				w.values(path+"["+strconv.Itoa(i)+"]", before[i], after[i])
			}
		}
	}
}

func (w *walker) namedLists(path, key string, before, after []any) {
	name := func(item any) string { return item.(map[string]any)[key].(string) }
	at := func(item any) string { return path + "[" + key + "=" + name(item) + "]" }
	remaining := make(map[string]any, len(after))
	for _, item := range after {
		remaining[name(item)] = item
	}
	var oldOrder, newOrder []any
	for _, old := range before {
		now, kept := remaining[name(old)]
		if !kept {
			w.found = append(w.found, Difference{Path: at(old), Old: old})
			continue
		}
		delete(remaining, name(old))
		oldOrder = append(oldOrder, name(old))
		if !content.Equal(old, now) {
			w.values(at(old), old, now)
		}
	}
	for _, now := range after {
		if _, added := remaining[name(now)]; added {
			w.found = append(w.found, Difference{Path: at(now), New: now})
		} else {
			newOrder = append(newOrder, name(now))
		}
	}
	if !slices.Equal(oldOrder, newOrder) {
		w.found = append(w.found, Difference{Path: path, Old: oldOrder, New: newOrder, Reordered: true})
	}
}

// itemKey returns the field that tells the items of both lists apart, if there is one.
func itemKey(before, after []any) string {
	if len(before)+len(after) > 0 {
		for _, key := range [...]string{"name", "type", "key", "mountPath"} {
			if distinct(before, key) && distinct(after, key) {
				return key
			}
		}
	}
	return ""
}

func distinct(items []any, key string) bool {
	seen := make(map[string]bool, min(len(items), 8))
	for _, item := range items {
		fields, _ := item.(map[string]any)
		name, _ := fields[key].(string)
		if name == "" || seen[name] {
			return false
		}
		seen[name] = true
	}
	return true
}

// samePile reports whether two lists of one length hold the same items.
func samePile(before, after []any) bool {
	rest := slices.Clone(after)
	for _, item := range before {
		i := slices.IndexFunc(rest, func(other any) bool { return content.Equal(item, other) })
		if i < 0 {
			return false
		}
		rest[i] = rest[0]
		rest = rest[1:]
	}
	return true
}
