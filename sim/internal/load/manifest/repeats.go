package manifest

import (
	"fmt"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

type identity struct {
	schema.GroupKind
	namespace, name string
}

func (o Object) identity() identity {
	kind := o.groupKind()
	if kind.Group == "events.k8s.io" && o.GetUID() != "" {
		kind.Group = "" // a cluster serves each Event in both groups
	}
	return identity{kind, o.GetNamespace(), o.GetName()}
}

// dropRepeats keeps one copy of each object, in the place of its first.
func (l *loader) dropRepeats() {
	const mostWarnings = 20
	places := make(map[identity]int, len(l.set.Objects))
	kept, differing := l.set.Objects[:0], 0
	for _, o := range l.set.Objects {
		id := o.identity()
		at, seen := places[id]
		if !seen || id.name == "" {
			places[id] = len(kept)
			kept = append(kept, o)
			continue
		}
		l.set.Repeated++
		earlier := kept[at]
		if sameObject(earlier, o) {
			continue
		}
		winner, why := preferred(earlier, o)
		kept[at] = winner
		if differing++; differing <= mostWarnings {
			l.warn(fmt.Sprintf("%s: %s has two different copies, here and at %s; the one at %s is used, as %s",
				o.Place(), o.Title(), earlier.Place(), winner.Place(), why))
		}
	}
	if differing > mostWarnings {
		l.warn(fmt.Sprintf("%d more objects have two different copies", differing-mostWarnings))
	}
	l.set.Objects = kept
}

func sameObject(a, b Object) bool {
	if a.GetAPIVersion() != b.GetAPIVersion() {
		// One stored object, served in two versions.
		return a.GetUID() != "" && a.GetUID() == b.GetUID() && a.GetResourceVersion() == b.GetResourceVersion()
	}
	return reflect.DeepEqual(a.Object, b.Object)
}

func preferred(earlier, later Object) (winner Object, why string) {
	const newer, whole = "its resourceVersion is higher", "the other is only a patch"
	a, errA := strconv.ParseUint(earlier.GetResourceVersion(), 10, 64)
	b, errB := strconv.ParseUint(later.GetResourceVersion(), 10, 64)
	switch {
	case errA == nil && errB == nil && a > b:
		return earlier, newer
	case errA == nil && errB == nil && a < b:
		return later, newer
	case isCRDPatch(later) && !isCRDPatch(earlier):
		return earlier, whole
	case isCRDPatch(earlier) && !isCRDPatch(later):
		return later, whole
	}
	return later, "it comes later"
}

func isCRDPatch(o Object) bool {
	return o.groupKind() == crdKind && content.Get(o.Object, "spec", "names") == nil
}
