package input

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

const (
	// draws is how many values a record tries before it is left out.
	draws, drawsAtOneSite = 7, 3
	// holder is the finalizer that keeps a deleted object in sight.
	holder = "example.com/hold"
)

// A decoder builds the plan of one input.
type decoder struct {
	*Space
	plan    plan.Plan
	states  map[*Subject]*state
	refused bool
}

// A state is a subject as the edits so far leave it, with no controller at work.
type state struct {
	written, stored map[string]any
	absent, late    bool
}

// Plan gives the plan of an input. The server accepts all its edits: one that it refuses is
// drawn again, or left out. valid reports that none had to be left out.
func (s *Space) Plan(data []byte) (p plan.Plan, valid bool) {
	d := &decoder{Space: s, plan: s.Base.Clone(), states: map[*Subject]*state{}}
	list := records(data, cmp.Or(s.Records, mostRecords))
	// What is there at the start comes first, then what is created late, then the rest.
	for _, stage := range [][]verb{{omit}, {change, drop, empty, strike, schedule}, {createLater}, {changeLater, dropLater, emptyLater, remove}} {
		for _, r := range list {
			if slices.Contains(stage, r.verb) {
				d.follow(r)
			}
		}
	}
	return d.plan, !d.refused
}

func (d *decoder) follow(r record) {
	subject := d.weighted[r.object%len(d.weighted)]
	st := d.states[subject]
	if st == nil {
		st = &state{written: subject.Object.Object, stored: subject.Stored}
		d.states[subject] = st
	}
	draw := shape.NewDrawer(r.seed+uint64(r.site)<<40, d.words)
	switch {
	case r.verb == strike:
		d.strike(r, draw)
	case r.verb == schedule:
		d.schedule(r, draw)
	case r.verb == remove && len(d.Deletions) > 0 && r.site%2 == 1:
		if e := d.Deletions[r.site/2%len(d.Deletions)]; !slices.ContainsFunc(d.plan.Edits, func(other plan.Edit) bool { return other.Object() == e.Object() }) {
			d.plan.Edits = append(d.plan.Edits, e)
		}
	case st.absent:
	case r.verb == omit:
		st.absent, d.plan.SkipObjects = true, append(d.plan.SkipObjects, plan.Title(subject.Object))
	case r.verb == createLater && !st.late:
		st.late = true
		d.later(draw, subject.Target(plan.Create))
	case r.verb == remove:
		if st.absent = true; d.Direct && draw.Below(2) == 0 {
			hold := subject.Target(plan.Set)
			hold.Field, hold.Initial = "/metadata/finalizers", true
			hold.Value = content.Marshal(append(slices.Clip(content.List(st.written, "metadata", "finalizers")), holder))
			d.plan.Edits = append(d.plan.Edits, hold)
		}
		d.later(draw, subject.Target(plan.Delete))
	case r.verb != createLater:
		d.edit(r, subject, st, draw)
	}
}

// later adds an edit that comes once the world is at rest, or at times in the middle of the work.
func (d *decoder) later(draw *shape.Drawer, e plan.Edit) {
	e.After = shape.Pick(draw, 0, 0, 0, 0, time.Millisecond, 20*time.Millisecond, time.Second)
	d.plan.Edits = append(d.plan.Edits, e)
}

func (d *decoder) strike(r record, draw *shape.Drawer) {
	if len(d.Faults) == 0 {
		return
	}
	f := d.Faults[(r.object+r.site*marker)%len(d.Faults)]
	if f.Nth > 0 && r.seed != 0 {
		// A later match may be a retry, or a write that only an edit brings about.
		if f.Nth += shape.Pick(draw, 0, 0, 1, 2); f.Service == "" && draw.Below(2) == 0 {
			f.Name = ""
		}
	}
	if f.Type == fault.Error && f.Code == 0 && r.seed != 0 {
		f.Code = shape.Pick(draw, 429, 500, 503)
	}
	d.plan.Faults = append(d.plan.Faults, f)
}

func (d *decoder) schedule(r record, draw *shape.Drawer) {
	d.plan.Seed += uint64(1 + r.object + r.site*marker)
	if !d.Direct && draw.Below(2) == 0 {
		leg := shape.Pick(draw, time.Millisecond, 10*time.Millisecond, 50*time.Millisecond)
		d.plan.Latency = &plan.Latency{Request: leg, Reply: leg, Watch: leg * shape.Pick[time.Duration](draw, 1, 5, 20), Jitter: 0.9}
	}
}

func (d *decoder) edit(r record, subject *Subject, st *state, draw *shape.Drawer) {
	action, initial := r.verb, r.verb < changeLater
	if !initial {
		action -= changeLater
	}
	choices := [][]*site{change: subject.sites.all, drop: subject.sites.optional, empty: subject.sites.present}[action]
	if len(choices) == 0 {
		action, choices = change, subject.sites.all
	}
	at, object := choices[r.site%len(choices)], st.stored
	if initial {
		object = st.written
	}
	refused := false
	for try := range draws {
		if try >= drawsAtOneSite {
			// Rules may forbid the field outright, as the other members of a union.
			at = shape.Pick(draw, choices...)
		}
		old := content.Get(object, at.path...)
		var value any
		switch {
		case action == drop && try != 1:
		case subject.Secret:
			// An edit shows in reproducers, so it takes nothing from the old value.
			value = draw.Change(at.shape, nil)
		case action == drop, action == empty && try != 1:
			value = shape.Empty(at.shape, old)
		default:
			value = draw.Change(at.shape, old)
		}
		if content.Equal(value, old) {
			if action != change && !refused {
				return
			}
			continue
		}
		e := at.edit(subject, object, value)
		if e.Initial = initial; d.try(subject, st, e) {
			if initial {
				d.plan.Edits = append(d.plan.Edits, e)
			} else {
				d.later(draw, e)
			}
			return
		}
		refused = true
	}
	d.refused = d.refused || refused
}

// edit sets the value at the site. Where the object lacks a parent that needs more than the
// way to the site, it sets that parent.
func (at *site) edit(subject *Subject, object map[string]any, value any) plan.Edit {
	set := func(path []string, value any) plan.Edit {
		e := subject.Target(plan.Set)
		if e.Field = plan.Pointer(path...); value != nil {
			e.Value = content.Marshal(value)
		}
		return e
	}
	edit := set(at.path, value)
	for ; value != nil && len(at.parent.path) > 0 && content.Get(object, at.path...) == nil; at = at.parent {
		parent, key := at.parent, at.path[len(at.path)-1]
		there := content.Get(object, parent.path...)
		if parent.shape.Type == shape.Array {
			items, _ := there.([]any)
			value = append(slices.Clip(items), value)
		} else if there != nil {
			break
		} else {
			needed, _ := shape.Minimal(parent.shape).(map[string]any)
			if value = content.With(needed, value, key); len(needed) == 0 {
				continue
			}
		}
		edit = set(parent.path, value)
	}
	return edit
}

// try does e to st, if the server accepts it.
func (d *decoder) try(subject *Subject, st *state, e plan.Edit) bool {
	written, stored := st.written, st.stored
	var err error
	if !e.Initial {
		stored, err = d.Update(subject, stored, e)
	} else if written, err = Edited(written, e); err == nil {
		stored, err = d.Create(subject, written)
	}
	if err == nil {
		st.written, st.stored = written, stored
	}
	return err == nil
}
