// Package store holds API objects as immutable versions, in key order, with a bounded history.
package store

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/google/btree"
	"k8s.io/apimachinery/pkg/watch"
)

// minHistory is the fewest events that a collection remembers. One with more objects
// remembers one event for each, so that a paged list outlives a sweep over them all.
const minHistory = 500

// An Event is one change to a collection.
type Event struct {
	Type watch.EventType
	// Old is nil for an addition. For a deletion New is the last state, with the deletion's version.
	Old, New *Object
}

// A Collection holds the objects of one resource. It is not safe for concurrent use.
// The zero value is empty and ready.
type Collection struct {
	byName  map[objectName]*slot
	ordered *btree.BTreeG[*slot]
	history []Event
	// horizon is the oldest version from which the history is complete.
	horizon uint64
}

type objectName struct{ namespace, name string }

type slot struct {
	key    string
	object *Object
}

// Key returns the string by which objects are ordered, which is etcd's order.
func Key(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "/" + name
}

// Len returns the number of objects.
func (c *Collection) Len() int { return len(c.byName) }

// Get returns an object, or nil.
func (c *Collection) Get(namespace, name string) *Object {
	if s := c.byName[objectName{namespace, name}]; s != nil {
		return s.object
	}
	return nil
}

// Record applies an event, whose version must be higher than any before.
func (c *Collection) Record(e Event) {
	name := objectName{e.New.Namespace, e.New.Name}
	switch e.Type {
	case watch.Added:
		if c.byName == nil {
			c.byName = map[objectName]*slot{}
			c.ordered = btree.NewG(16, func(a, b *slot) bool { return a.key < b.key })
		}
		s := &slot{Key(name.namespace, name.name), e.New}
		c.byName[name] = s
		c.ordered.ReplaceOrInsert(s)
	case watch.Modified:
		c.byName[name].object = e.New
	case watch.Deleted:
		c.ordered.Delete(c.byName[name])
		delete(c.byName, name)
	}
	c.history = append(c.history, e)
	for len(c.history) > max(minHistory, c.Len()) {
		c.horizon = c.history[0].New.ResourceVersion
		c.history[0] = Event{}
		c.history = c.history[1:]
	}
}

// Compact forgets the history, which ends at or before version.
func (c *Collection) Compact(version uint64) { c.history, c.horizon = nil, version }

// Horizon returns the oldest version that [Collection.Since] and [Collection.At] accept.
func (c *Collection) Horizon() uint64 { return c.horizon }

// Since returns the events after version. The slice is valid until the next change.
func (c *Collection) Since(version uint64) []Event {
	first := sort.Search(len(c.history), func(i int) bool { return c.history[i].New.ResourceVersion > version })
	return c.history[first:]
}

// All yields a namespace's objects in order, from the key start on. The namespace "" is all of them.
func (c *Collection) All(namespace, start string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if c.ordered == nil {
			return
		}
		prefix := Key(namespace, "")
		c.ordered.AscendGreaterOrEqual(&slot{key: max(prefix, start)}, func(s *slot) bool {
			return strings.HasPrefix(s.key, prefix) && yield(s.object)
		})
	}
}

// At returns what [Collection.All] yielded at an earlier version.
func (c *Collection) At(version uint64, namespace, start string) []*Object {
	then := map[objectName]bool{}
	var objects []*Object
	for _, e := range c.Since(version) {
		name := objectName{e.New.Namespace, e.New.Name}
		wanted := (namespace == "" || namespace == name.namespace) && Key(name.namespace, name.name) >= start
		if wanted && !then[name] && e.Old != nil {
			objects = append(objects, e.Old)
		}
		then[name] = true
	}
	undone := len(objects) > 0
	for o := range c.All(namespace, start) {
		if !then[objectName{o.Namespace, o.Name}] {
			objects = append(objects, o)
		}
	}
	if undone {
		slices.SortFunc(objects, func(a, b *Object) int {
			if a.Namespace == b.Namespace {
				return strings.Compare(a.Name, b.Name)
			}
			return strings.Compare(a.Namespace+"/", b.Namespace+"/")
		})
	}
	return objects
}
