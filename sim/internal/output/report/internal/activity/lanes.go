package activity

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// What came of a reconcile.
const (
	Idle  = "changed nothing"
	Wrote = "changed something"
	Erred = "failed"
)

const (
	shownLanes   = 20
	trackedLanes = 2000
)

// A Lane is the reconciles of one object, or of several that share the last lane.
type Lane struct {
	Object trace.Ref `json:"object,omitzero"`
	// Shared is set on the last lane when it holds every object that has none of its own.
	Shared bool `json:"shared,omitempty"`
	// Passes counts the reconciles by their effect. Its name is that of the stored form.
	Passes Group `json:"passes"`
	count  int
	order  int
}

type lanes struct {
	byKey  map[trace.Ref]*Lane
	shared Lane
	added  int
}

func (l *lanes) add(key trace.Ref, at time.Duration, effect string) {
	lane := l.byKey[key]
	if lane == nil {
		if len(l.byKey) == trackedLanes {
			l.keep(trackedLanes / 2)
		}
		lane = &Lane{Object: key, order: l.added}
		l.byKey[key] = lane
		l.added++
	}
	lane.count++
	lane.Passes.add(effect, at, 1)
}

// keep returns the n busiest lanes, and moves the others into the shared one.
func (l *lanes) keep(n int) []*Lane {
	all := make([]*Lane, 0, len(l.byKey))
	for _, lane := range l.byKey {
		all = append(all, lane)
	}
	slices.SortFunc(all, func(a, b *Lane) int { return cmp.Or(b.count-a.count, a.order-b.order) })
	n = min(n, len(all))
	for _, lane := range all[n:] {
		delete(l.byKey, lane.Object)
		l.shared.Shared = true
		for _, series := range lane.Passes {
			series.Each(func(from, _ time.Duration, n int) { l.shared.Passes.add(series.Name, from, n) })
		}
	}
	return all[:n]
}

func (l *lanes) finish() []*Lane {
	shown := l.keep(shownLanes)
	slices.SortFunc(shown, func(a, b *Lane) int {
		return cmp.Or(cmp.Compare(a.Object.Cluster, b.Object.Cluster), cmp.Compare(a.Object.String(), b.Object.String()), a.order-b.order)
	})
	if l.shared.Shared {
		shown = append(shown, &l.shared)
	}
	return shown
}
