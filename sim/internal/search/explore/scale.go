package explore

import (
	"slices"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

const scaleUp, scaleDown = "scale up", "scale down"

// shuffledSeeds is how many orders a scale-down is tried with. One in two is the usual order, if there are two members.
const shuffledSeeds = 4

// sizes gives the replicas of the children that have any.
func (a *agenda) sizes() (sizes []int64) {
	for _, o := range a.children() {
		fields, _ := content.ParseMap(o.Content)
		if size, _ := content.Get(fields, "spec", "replicas").(int64); size > 0 {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// scales says which way a change goes, if it is by one from one of the sizes.
func scales(c shape.Change, sizes []int64) string {
	switch old, _ := c.Old.(int64); {
	case !slices.Contains(sizes, old):
	case c.Value == old+1:
		return scaleUp
	case c.Value == old-1:
		return scaleDown
	}
	return ""
}

// planScaleDown takes a scale-down back while the member is being taken out. And it makes it while
// lists come in any order, since that member is often picked by its place in one.
func (a *agenda) planScaleDown(o survey.Object, c shape.Change) {
	change, revert := a.setting(o, c.Path, c.Value), a.setting(o, c.Undo, c.Old)
	if _, steps := a.appliedAt(o); steps > 0 {
		revert.After = midRollout[0]
		a.add(specEdits, trial{plan: a.likeFresh(change, revert), rank: 1, seeks: seeking("scale back", o)})
	}
	for _, try := range triesAt(faultdef.Site{Place: faultdef.Always}, fault.Fault{}) {
		for n := uint64(0); try.Repeated && n < shuffledSeeds; n++ {
			p := a.with(change)
			p.Seed, p.Lasting = p.Seed+n, []fault.Fault{try.fault}
			a.add(lasting, trial{plan: p})
		}
	}
}
