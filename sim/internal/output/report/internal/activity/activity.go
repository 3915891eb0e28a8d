// Package activity folds a trace into what the plots show: load over time, what is
// unsettled, each object's reconciles, storms, who wakes whom, and the moments worth marking.
package activity

import (
	"cmp"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/trace"
)

// The stored form of an [Activity].
const (
	File   = "activity.json"
	Format = 1
)

// An Activity is a run in outline. Its size does not depend on the length of the trace.
// Times are in nanoseconds of virtual time.
type Activity struct {
	Format int           `json:"format"`
	Length time.Duration `json:"length"`
	AtRest bool          `json:"atRest"`
	// RestSince is when the world was last disturbed.
	RestSince time.Duration `json:"restSince"`
	// Unmet names the goals that were not met.
	Unmet []string `json:"unmet,omitempty"`
	// Quantities are those that the scenario names.
	Quantities []course.Curve `json:"quantities,omitempty"`
	Storms     []Storm        `json:"storms"`
	Marks      []Mark         `json:"marks"`
	// Wakes is nil if the run was stored without them.
	Wakes []Wake `json:"wakes"`
	// Reconciles are by controller, Writes by kind, and Requests by outcome.
	Reconciles Group `json:"reconciles"`
	Writes     Group `json:"writes"`
	Requests   Group `json:"requests"`
	// Panics are by process.
	Panics Group `json:"panics,omitempty"`
	// Unsettled holds, by kind, the rises and falls in the number of unsettled objects.
	Unsettled Group `json:"unsettled"`
	// Objects holds, by kind, the rises and falls in the number of objects, other than Events and Leases.
	Objects Group `json:"objects"`
	// Lanes are those of the most reconciled objects, and last, one for all the others.
	Lanes []*Lane `json:"lanes"`
}

// The outcomes of a request. Each request has exactly one.
const (
	Read     = "read"
	Changed  = "write"
	Noop     = "no-op write"
	Conflict = "conflict"
	Refused  = "other 4xx"
	Failed   = "5xx, 429 or no reply"
	Chatter  = "Event or Lease"
)

func outcome(r *trace.Request) string {
	write := r.Mutating() && !r.Object.Chatter()
	switch {
	case write && r.Conflict():
		return Conflict
	case write && r.Noop:
		return Noop
	case r.Code == 0 || r.Code == 429 || r.Code >= 500:
		return Failed
	case r.Object.Chatter():
		return Chatter
	case r.Code >= 400:
		return Refused
	case write:
		return Changed
	}
	return Read
}

// A reconcile is one by a controller under test that has not ended yet.
type reconcile struct {
	*trace.Pass
	began time.Duration
	wrote bool
	// episode is nil for a reconcile that a timer started.
	episode *episode
}

// A Fold is a [trace.Sink] that builds an [Activity].
type Fold struct {
	activity   Activity
	reconciles map[trace.ID]*reconcile
	marks      marks
	unsettled  unsettled
	lanes      lanes
	storms     storms
	wakes      wakes
}

// NewFold returns a Fold for one run.
func NewFold() *Fold {
	return &Fold{
		reconciles: map[trace.ID]*reconcile{},
		unsettled:  unsettled{objects: map[trace.Ref]*motion{}},
		lanes:      lanes{byKey: map[trace.Ref]*Lane{}},
		storms:     storms{open: map[controllerID]*episode{}},
		wakes:      wakes{index: map[[2]Party]*Wake{}},
	}
}

// Observe takes the next record.
func (f *Fold) Observe(r *trace.Record) {
	a := &f.activity
	a.Length = max(a.Length, r.At)
	f.marks.observe(r)
	f.unsettled.observe(r)
	f.wakes.observe(r)
	switch {
	case r.Pass != nil && r.Pass.Role == trace.RoleController:
		a.Reconciles.add(cmp.Or(r.Pass.Controller, r.Pass.Process), r.At, 1)
		f.reconciles[r.ID] = &reconcile{Pass: r.Pass, began: r.At, episode: f.storms.begin(r.At, r.Pass)}
	case r.PassEnd != nil && f.reconciles[r.PassEnd.Pass] != nil:
		f.endReconcile(r.At, r.PassEnd)
	case r.Request != nil && r.Request.Role == trace.RoleController:
		a.Requests.add(outcome(r.Request), r.At, 1)
		if r.Request.Mutating() && !r.Request.Object.Chatter() {
			a.Writes.add(cmp.Or(r.Request.Object.Kind, Other), r.At, 1)
			if p := f.reconciles[r.Request.Pass]; p != nil && p.episode != nil {
				p.episode.write(r.Request)
			}
		}
	case r.Change != nil && !r.Change.Object.Chatter():
		f.change(r.At, r.Change)
	case r.Panic != nil && r.Panic.Role == trace.RoleController:
		a.Panics.add(r.Panic.Process, r.At, 1)
	case r.Condition != nil && r.Condition.Kind == "goal" && !r.Condition.Met:
		a.Unmet = append(a.Unmet, r.Condition.Name)
	case r.End != nil:
		a.AtRest, a.RestSince = r.End.AtRest, r.End.RestSince
	}
}

func (f *Fold) change(at time.Duration, c *trace.Change) {
	switch c.Type {
	case trace.Added:
		f.activity.Objects.add(c.Object.Kind, at, 1)
	case trace.Deleted:
		f.activity.Objects.add(c.Object.Kind, at, -1)
	}
	if p := f.reconciles[c.Pass]; p != nil {
		p.wrote = true
		if p.episode != nil {
			p.episode.change(c)
		}
	}
}

func (f *Fold) endReconcile(at time.Duration, end *trace.PassEnd) {
	p := f.reconciles[end.Pass]
	delete(f.reconciles, end.Pass)
	effect := Idle
	switch {
	case end.Outcome == trace.Error || end.Outcome == trace.Panicked:
		effect = Erred
	case p.wrote:
		effect = Wrote
	}
	if end.Outcome != trace.Interrupted {
		f.unsettled.passed(at, p.Key, effect == Erred && !end.Terminal)
	}
	f.lanes.add(p.Key, p.began, effect)
	if p.episode != nil {
		p.episode.end(Span{Object: p.Key, From: p.began, To: at, Effect: effect}, end.Outcome != trace.Interrupted)
	}
}

// Activity gives the result. Call it once, after the last record.
func (f *Fold) Activity() Activity {
	a := f.activity
	a.Format = Format
	a.Marks = f.marks.finish(a.Length)
	a.Unsettled = f.unsettled.finish(a.Length, a.AtRest)
	a.Lanes = f.lanes.finish()
	a.Storms = f.storms.finish(a.Length, a.AtRest)
	a.Wakes = f.wakes.finish(a.Length, a.AtRest)
	return a
}
