package world

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/trace"
)

// Older operators elect a leader by an annotation on an empty ConfigMap or Endpoints. The trace
// shows such a lock as the Lease "NAME.configmap" or "NAME.endpoints", so that its renewals
// disturb no rest, and the faults and checks for leaders apply to it.

// lockRecord gives the annotation, which has the fields of a Lease's spec, or nil if o is no such lock.
func lockRecord(o *store.Object) map[string]any {
	if o.Group != "" || o.Kind != "ConfigMap" && o.Kind != "Endpoints" || o.Content["data"] != nil || o.Content["subsets"] != nil {
		return nil
	}
	record, _ := content.ParseMap([]byte(o.Meta().Annotations[resourcelock.LeaderElectionRecordAnnotationKey]))
	return record
}

// noticeLock has the trace show o as a Lease from now on, if it is a lock.
func (c *cluster) noticeLock(o *store.Object) {
	if real := c.realRef(o); c.shown(real) == real && lockRecord(o) != nil {
		c.locks[real] = trace.Ref{Cluster: c.name, Group: "coordination.k8s.io", Kind: "Lease", Namespace: o.Namespace, Name: o.Name + "." + strings.ToLower(o.Kind)}
	}
}

// shown gives the name that an object has in the trace.
func (c *cluster) shown(real trace.Ref) trace.Ref {
	if lease, isLock := c.locks[real]; isLock {
		return lease
	}
	return real
}

// asShown gives a lock as a Lease, and any other object as it is.
func (c *cluster) asShown(o *store.Object) *store.Object {
	ref := c.ref(o)
	if ref.Kind == o.Kind {
		return o
	}
	return &store.Object{Group: ref.Group, Kind: ref.Kind, Content: map[string]any{"spec": lockRecord(o)}}
}

// lockPatch turns a patch of a Lease's spec into one of the lock that it stands for, if it does.
func (c *cluster) lockPatch(ref trace.Ref, merge []byte) (trace.Ref, []byte) {
	for real, lease := range c.locks {
		if lease != ref {
			continue
		}
		var patch struct{ Spec json.RawMessage }
		// A patch of another shape empties the record.
		_ = json.Unmarshal(merge, &patch)
		return real, fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, resourcelock.LeaderElectionRecordAnnotationKey, patch.Spec)
	}
	return ref, merge
}
