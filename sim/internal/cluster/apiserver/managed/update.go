package managed

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// maxUpdaters is the number of Update entries above which the library merges the oldest.
const maxUpdaters = 10

// unowned are the fields that belong to no manager.
var unowned = [][]string{
	{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}, {"metadata", "creationTimestamp"},
	{"metadata", "selfLink"}, {"metadata", "uid"}, {"metadata", "generation"}, {"metadata", "resourceVersion"},
}

// updateDirectly gives what the library would, or reports that it cannot be sure to.
func (t Tracker) updateDirectly(live, next map[string]any, manager string) ([]any, bool) {
	entries, sent := Entries(live), Entries(next)
	if sent != nil && t.Subresource == "" && !content.Equal(sent, entries) {
		return nil, false
	}
	if len(entries) == 0 && content.String(live, "metadata", "uid") != "" {
		return nil, true // tracking starts at creation or with the first apply
	}
	apiVersion := t.Kind.GroupVersion().String()
	if !t.inOwnVersion(entries) {
		return nil, false
	}
	changes, ok := t.difference(live, next)
	if !ok {
		return nil, false
	}
	manager = cmp.Or(manager, "unknown")
	gained := grant(nil, changes)
	var out []any
	var own map[string]any
	for _, entry := range entries {
		before, _ := entry.(map[string]any)["fieldsV1"].(map[string]any)
		if gained != nil && text(entry, "manager") == manager && text(entry, "operation") == "Update" &&
			text(entry, "subresource") == t.Subresource {
			own = before
			continue
		}
		switch after := revoke(before, changes, written); {
		case len(after) == 0:
		case content.Same(before, after):
			out = append(out, entry)
		default:
			out = append(out, content.With(entry.(map[string]any), after, "fieldsV1"))
		}
	}
	if gained != nil {
		if own != nil {
			gained = grant(revoke(own, changes, removed), changes)
		}
		entry := map[string]any{
			"manager": manager, "operation": "Update", "apiVersion": apiVersion,
			"time": timestamp(), "fieldsType": "FieldsV1", "fieldsV1": gained,
		}
		if t.Subresource != "" {
			entry["subresource"] = t.Subresource
		}
		out = append(out, entry)
	}
	slices.SortFunc(out, compareEntries)
	return out, len(out) <= maxUpdaters
}

func (t Tracker) inOwnVersion(entries []any) bool {
	apiVersion := t.Kind.GroupVersion().String()
	return !slices.ContainsFunc(entries, func(entry any) bool { return text(entry, "apiVersion") != apiVersion })
}

func (t Tracker) difference(live, next map[string]any) ([]change, bool) {
	root, ok := t.Versions.Type(t.Kind.GroupVersion())
	if !ok {
		return nil, false
	}
	if entries := Entries(live); !content.Same(entries, Entries(next)) {
		next = content.With(next, content.Get(live, "metadata", "managedFields"), "metadata", "managedFields")
	}
	d := differ{schema: root.Schema}
	changes, _ := d.compare(root.TypeRef, side{live, true}, side{next, true})
	for _, paths := range [][][]string{unowned, t.Ignored} {
		for _, path := range paths {
			changes = without(changes, path)
		}
	}
	for i := range changes {
		if changes[i].key == "f:metadata" {
			changes[i].effect = untouched
		}
	}
	return changes, !d.unsure
}

func text(entry any, field string) string {
	s, _ := entry.(map[string]any)[field].(string)
	return s
}

func compareEntries(a, b any) int {
	for _, field := range [...]string{"operation", "time", "manager", "apiVersion", "subresource"} {
		if order := cmp.Compare(text(a, field), text(b, field)); order != 0 {
			return order
		}
	}
	return 0
}

// In a fieldsV1 set a member with nothing below it is an empty map, and one with
// something below it has the key self. Any other node is only on the way to members.
const self = "."

var leaf = map[string]any{}

func isMember(node map[string]any) bool {
	_, marked := node[self]
	return marked || node != nil && len(node) == 0
}

// nodeOf returns the node with these children, or nil if it would mean nothing.
func nodeOf(children map[string]any, member bool) map[string]any {
	_, marked := children[self]
	switch {
	case len(children) == 0 || marked && len(children) == 1:
		if member {
			return leaf
		}
		return nil
	case marked == member:
		return children
	case member:
		return content.With(children, leaf, self)
	}
	return content.With(children, nil, self)
}

// edit applies below and then member to the node of each change, copying only what differs.
func edit(set map[string]any, changes []change, below func(map[string]any, []change) map[string]any, member func(was bool, e effect) bool) map[string]any {
	copied := false
	for _, c := range changes {
		before, _ := set[c.key].(map[string]any)
		after := nodeOf(below(before, c.below), member(isMember(before), c.effect))
		if (before == nil) == (after == nil) && (len(before)+len(after) == 0 || content.Same(before, after)) {
			continue
		}
		if !copied {
			fresh := make(map[string]any, len(set)+1)
			maps.Copy(fresh, set)
			set, copied = fresh, true
		}
		if after == nil {
			delete(set, c.key)
		} else {
			set[c.key] = after
		}
	}
	return set
}

// grant returns set with the fields that were written.
func grant(set map[string]any, changes []change) map[string]any {
	return edit(set, changes, grant, func(was bool, e effect) bool { return was || e == written })
}

// revoke returns set without the fields that were removed, and also those written if least is written.
func revoke(set map[string]any, changes []change, least effect) map[string]any {
	if len(set) == 0 {
		return set
	}
	below := func(node map[string]any, changes []change) map[string]any { return revoke(node, changes, least) }
	return edit(set, changes, below, func(was bool, e effect) bool { return was && e < least })
}

// OnlyTimesDiffer reports whether two lists of entries are equal apart from their times.
func OnlyTimesDiffer(a, b []any) bool {
	return slices.EqualFunc(a, b, func(x, y any) bool {
		p, _ := x.(map[string]any)
		q, _ := y.(map[string]any)
		for _, field := range [...]string{"manager", "operation", "apiVersion", "subresource", "fieldsV1"} {
			if !content.Equal(p[field], q[field]) {
				return false
			}
		}
		return true
	})
}
