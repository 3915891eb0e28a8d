package activity

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// lull is how long nothing must change before the next step or fault begins a new round of changes.
const lull = time.Second

// unsettled counts the objects that have yet to reach the state in which they will rest.
// An object is unsettled from the disturbance before its first change in a round until its
// last change in that round, and for as long as its reconciles fail.
type unsettled struct {
	deltas  Group
	objects map[trace.Ref]*motion
	// disturbed is when the round began, or its latest step.
	disturbed time.Duration
	lastTouch time.Duration
	rested    bool
}

// motion is what one object did in the present round.
type motion struct {
	since       time.Duration
	first, last time.Duration
	touches     int
	failing     bool
}

func (u *unsettled) observe(r *trace.Record) {
	outside := r.Fault != nil || r.Step != nil && r.Step.Disturbs() ||
		r.Change != nil && (r.Change.Role == trace.RoleScenario || r.Change.Role == trace.RoleFault)
	if outside && (u.rested || r.At-u.lastTouch >= lull) {
		u.endRound(r.At, false)
	}
	if r.Step != nil && r.Step.Disturbs() {
		u.disturbed = r.At
	}
	u.rested = u.rested && !outside || r.Step != nil && r.Step.Rested
	if r.Change != nil && !r.Change.Object.Chatter() {
		m := u.touch(r.At, r.Change.Object)
		m.failing = m.failing && r.Change.Type != trace.Deleted
	}
}

func (u *unsettled) touch(at time.Duration, object trace.Ref) *motion {
	m := u.objects[object]
	if m == nil {
		m = &motion{since: u.disturbed, first: at}
		u.objects[object] = m
	}
	m.last, u.lastTouch = at, at
	m.touches++
	return m
}

func (u *unsettled) passed(at time.Duration, key trace.Ref, failed bool) {
	if m := u.objects[key]; failed || m != nil && m.failing {
		u.touch(at, key).failing = failed
	}
}

// endRound counts the round's objects. With restless, those that were still changing at
// their own pace stay unsettled.
func (u *unsettled) endRound(now time.Duration, restless bool) {
	type span struct {
		kind     string
		from, to time.Duration
		open     bool
	}
	var spans []span
	for object, m := range u.objects {
		pace := (m.last - m.first) / time.Duration(max(m.touches-1, 1))
		s := span{kind: cmp.Or(object.Kind, Other), from: m.since, to: m.last}
		if m.failing || restless && m.touches >= 10 && now-m.last <= 4*pace {
			s.to, s.open = now, true
		}
		if s.to > s.from {
			spans = append(spans, s)
		}
		m.since = now
		if !m.failing {
			delete(u.objects, object)
		}
	}
	slices.SortFunc(spans, func(a, b span) int {
		return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.from, b.from), cmp.Compare(a.kind, b.kind))
	})
	for _, s := range spans {
		u.deltas.add(s.kind, s.from, 1)
		if !s.open || !restless {
			u.deltas.add(s.kind, s.to, -1)
		}
	}
	u.disturbed, u.lastTouch = now, now
}

func (u *unsettled) finish(end time.Duration, atRest bool) Group {
	failing := false
	for _, m := range u.objects {
		failing = failing || m.failing
	}
	u.endRound(end, !atRest || failing)
	return u.deltas
}
