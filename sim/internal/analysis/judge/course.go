package judge

import (
	"maps"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

// A course divides a run into stretches, each from a change of its input to the next, and follows
// what else the controllers have had to put up with.
type course struct {
	*history
	// stretch counts the stretches. It is the same at the same point of the run without faults.
	stretch int
	// waited is set once a wait for rest has ended in this stretch, and rested is the last that succeeded.
	waited bool
	rested trace.ID
	// input is the last change of input, and inputAt its time.
	input   trace.ID
	inputAt time.Duration
	// upgraded is set if the stretch began with an upgrade of a world at rest, and has no edit.
	upgraded bool
	// restarted is set if a process was killed at rest in this stretch. It then had nothing to do.
	restarted bool
	// rewound is set once an API server has fallen behind.
	rewound bool
	// meddled is the last write by an outsider to anything but the input.
	meddled trace.ID

	// The rest is since the world was last at rest.
	edits, struck int
	// blinded is set if a fault has kept events from a controller, and refused if a write or a call has failed.
	blinded, refused bool

	habits Habits
}

// A Habit is something that a controller does, which is wrong only if it does not also do it in the runs that it is compared with.
type Habit struct {
	what    string
	stretch int
}

// These are the stretches of habits that are about how a run ends, and so can be compared with a fresh
// install. Only the second can be after edits that met work in progress, or were taken back.
const atTheEnd, whateverTheWay = -1, -2

// Habits is a set of them.
type Habits map[Habit]bool

// Habits gives those of the finished run.
func (j *Judge) Habits() Habits { return maps.Clone(j.course.habits) }

// Join adds those of a further run. An end that is unready by mere chance is still wrong, so only the first run can excuse one.
func (all Habits) Join(further Habits) {
	for h := range further {
		all[h] = all[h] || h.stretch != whateverTheWay
	}
}

// Doubts reports whether the run has a finding that more runs to compare it with might still set aside.
func (j *Judge) Doubts(terms Terms) bool {
	j.terms = terms
	return slices.ContainsFunc(j.checks, func(b fold) bool {
		_, compares := b.(interface{ does(string) Habit })
		return compares && slices.ContainsFunc(b.candidates(), func(c *candidate) bool {
			return c.unless != Habit{} && c.unless.stretch != whateverTheWay && terms.unusual(c.unless)
		})
	})
}

func (t Terms) unusual(h Habit) bool {
	return h == Habit{} || t.Control != nil && !t.Control[h] && (h.stretch == whateverTheWay || !t.Hurried && (!t.Fresh || h.stretch == atTheEnd))
}

// does notes a habit, and gives it. After a restart at rest there is no need to compare, and it gives none.
func (c *course) does(what string) Habit {
	if c.restarted {
		return Habit{}
	}
	h := Habit{what, c.stretch}
	c.habits[h] = true
	return h
}

// confused reports whether a controller's view, or the world itself, may be in disarray through no fault of its own.
func (c *course) confused() bool {
	return c.blinded || c.rewound || c.edits > 1 || c.meddled > c.rested
}

func (c *course) observe(e event) {
	switch {
	case e.Step != nil:
		c.step(e)
	case e.Fault != nil:
		d := fault.Type(e.Fault.Type).Definition()
		c.struck, c.blinded, c.rewound = c.struck+1, c.blinded || d.Blinds, c.rewound || d.Rewinds
	case e.Request != nil && e.Request.Role == trace.RoleController:
		q := e.Request
		c.refused = c.refused || q.Mutating() && !q.Object.Chatter() && !succeeded(q) && !q.Conflict() && q.Code != 404
	case e.Call != nil && e.Call.Mutating && e.Call.Role == trace.RoleScenario:
		c.begin(e)
	case e.Call != nil && e.Call.Mutating:
		c.refused = c.refused || e.Call.Error != "" || e.Call.Code >= 400
	case e.write != nil:
		c.follow(e)
		c.wrote(e)
	}
}

func (c *course) step(e event) {
	atRest := c.rested > c.input && (c.lastWrite == nil || c.rested > c.lastWrite.id)
	switch e.Step.Action {
	case "settle":
		if c.waited = true; e.Step.Rested {
			c.rested, c.edits, c.struck, c.blinded, c.refused = e.ID, 0, 0, false, false
		}
	case "kill":
		c.restarted = atRest
	case "upgrade":
		c.begin(e)
		c.upgraded = atRest
	case "call":
		c.begin(e)
	}
}

func (c *course) begin(e event) {
	if c.waited {
		c.stretch, c.upgraded = c.stretch+1, false
	}
	c.input, c.inputAt, c.waited, c.restarted = e.ID, e.At, false, false
}

func (c *course) wrote(e event) {
	w := e.write
	touch := len(w.fields) == 1 && w.fields[0].Path == diff.Child("metadata.annotations", fault.Annotation)
	if w.Role == trace.RoleController || w.Role == trace.RoleActor || touch {
		return
	}
	if w.Role != trace.RoleScenario || c.objects[w.object].created.Role != trace.RoleScenario || w.object.Kind == "Node" || beginsDeletion(e) {
		c.meddled = w.id
	}
	if w.Role != trace.RoleScenario {
		return
	}
	// The manifests of an upgrade come in the same instant as it does.
	if c.upgraded && w.at == c.inputAt {
		return
	}
	if w.typ == trace.Modified && w.object.Kind != "CustomResourceDefinition" {
		c.edits++
	}
	c.begin(e)
	c.upgraded = false
}

// beginsDeletion reports whether a write is the one that asks for an object to go.
func beginsDeletion(e event) bool {
	return e.write.typ == trace.Deleted && !e.Change.Deleting ||
		slices.ContainsFunc(e.write.fields, func(f trace.Field) bool { return f.Path == "metadata.deletionTimestamp" && f.Old == "" })
}

func (*course) candidates() []*candidate { return nil }
