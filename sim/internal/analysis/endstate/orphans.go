package endstate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// workloads are the kinds that keep containers running. Data may be kept on purpose, but not these.
var workloads = []trace.Ref{{Kind: "Pod"}, {Group: "apps", Kind: "Deployment"}, {Group: "apps", Kind: "StatefulSet"},
	{Group: "apps", Kind: "DaemonSet"}, {Group: "batch", Kind: "CronJob"}}

// Orphans gives a "diverged" condition if a run ends with the deletion of an object, and
// leaves a workload that controllers made, that has no owner, and that is named or labelled after it.
func (s *State) Orphans() []trace.Condition {
	gone := s.edited
	if gone.Name == "" || slices.ContainsFunc(s.things[classOf(gone)], func(t thing) bool { return t.ref == gone }) {
		return nil
	}
	for _, kind := range workloads {
		kind.Cluster = gone.Cluster
		for _, t := range s.things[class{kind: kind}] {
			if !slices.Contains(s.givenObjects, t.ref) && t.abandonedBy(gone) {
				return []trace.Condition{{Kind: check.Diverged, Object: t.ref,
					Detail: fmt.Sprintf("%s goes on running after %s is deleted; it has no owner reference, and nothing removes it", t.ref, gone)}}
			}
		}
	}
	return nil
}

func (t thing) abandonedBy(gone trace.Ref) bool {
	belongs := strings.HasPrefix(t.ref.Name+"-", gone.Name+"-")
	for path, values := range t.leaves {
		if under(path, "metadata.ownerReferences") {
			return false
		}
		belongs = belongs || under(path, "metadata.labels") && slices.Contains(values, strconv.Quote(gone.Name))
	}
	return belongs && (gone.Namespace == "" || gone.Namespace == t.ref.Namespace)
}
