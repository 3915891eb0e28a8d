package explore

import (
	"slices"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

const scaleUp, scaleDown = "scale up", "scale down"

// scales says which way a change goes, if it is by one from a number that a workload has as its replicas.
func (a *agenda) scales(c shape.Change) string {
	old, _ := c.Old.(int64)
	isSize := func(o survey.Object) bool {
		fields, _ := content.ParseMap(o.Content)
		return content.Get(fields, "spec", "replicas") == old
	}
	switch {
	case old == 0 || c.Value != old-1 && c.Value != old+1 || !slices.ContainsFunc(a.children(), isSize):
		return ""
	case c.Value == old+1:
		return scaleUp
	}
	return scaleDown
}

// planShuffled scales down while lists come in any order, since the member to take out is often picked by its place in one.
func (a *agenda) planShuffled(change plan.Edit) {
	for _, try := range triesAt(faultdef.Site{Place: faultdef.Always}, fault.Fault{}) {
		if p := a.with(change); try.Repeated {
			p.Lasting = []fault.Fault{try.fault}
			a.add(lasting, trial{plan: p})
		}
	}
}
