package judge

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/health"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:        check.FalseAlarm,
		Finds:       "a status that raises an alarm over nothing lasting",
		Fix:         "retry a conflict or a failed read without a word, and raise the alarm only for trouble that has lasted",
		Momentary:   true,
		Explores:    true,
		start:       func(j *Judge) fold { return &falseAlarms{course: j.course, raised: map[alarmKey]*alarm{}} },
		identity:    byAuthor | byKind,
		explainedBy: loopOnSameObject,
	})
}

// hasty is the time into a rollout within which an alarm cannot have waited to see whether it ends.
const hasty = 30 * time.Second

// falseAlarms finds an alarm whose only occasion is something routine, and that ends with no help from outside.
type falseAlarms struct {
	*course
	raised map[alarmKey]*alarm
	found  ledger
}

type alarmKey struct {
	object trace.Ref
	field  string
}

type alarm struct {
	*write
	// text is what the status says, and occasion why.
	text, occasion string
	failed         *trace.Record
	unless         Habit
}

// A degree says how much a field of a status asks of those who read it.
type degree int

const (
	unready degree = iota
	unavailable
	alarming
)

type trouble struct {
	degree
	text string
}

// troubles gives the fields of a status that say that something is wrong.
func (s status) troubles() map[string]trouble {
	all := map[string]trouble{}
	for name, value := range s.conditions() {
		switch field, text := conditionPath(name), name+"="+value; {
		case value == "True" && health.Alarm(name):
			all[field] = trouble{alarming, text}
		case text == "Available=False":
			all[field] = trouble{unavailable, text}
		case text == "Ready=False":
			all[field] = trouble{unready, text}
		}
	}
	for _, field := range []string{"status.phase", "status.state"} {
		// As a phase, Degraded commonly means only that some pods are not ready.
		if phase := s.text(field); health.Alarm(phase) && phase != "Degraded" {
			all[field] = trouble{alarming, "the phase " + phase}
		}
	}
	return all
}

func (c *falseAlarms) observe(e event) {
	w := e.write
	if w == nil || w.Role != trace.RoleController || !slices.ContainsFunc(w.fields, inStatus) {
		return
	}
	o := c.objects[w.object]
	before, now := o.statusBefore.troubles(), o.status.troubles()
	for _, field := range slices.Sorted(maps.Keys(before)) {
		key := alarmKey{o.ref, field}
		if _, stands := now[field]; !stands {
			if a := c.raised[key]; a != nil && a.id > c.input && a.id > c.meddled && a.id > c.rested && !o.deleting {
				c.report(a, field, w)
			}
			delete(c.raised, key)
		}
	}
	for field, t := range now {
		if _, stood := before[field]; stood || t.degree != alarming && o.statusBefore.text(field+".status") != "True" {
			continue
		}
		a := &alarm{write: w, text: t.text, unless: c.does(o.ref.Kind + " " + t.text)}
		if !o.deleting && !c.confused() && !c.refused && c.struck <= 1 && c.needless(a, o, t.degree) {
			c.raised[alarmKey{o.ref, field}] = a
		}
	}
}

// needless reports whether an alarm has no occasion that is worth it, and enters the one that it has.
func (c *falseAlarms) needless(a *alarm, o *object, d degree) bool {
	p, workloads := a.reconcile, o.liveWorkloads()
	if p == nil {
		return false
	}
	steady := all(workloads, func(w *object) bool { return w.fellShort < c.rested })
	switch failed := p.failed; {
	case failed != nil && !routine(failed):
		a.failed, a.occasion = failed, "one failed read"
		if failed.Request != nil && failed.Request.Conflict() {
			a.occasion = "a conflict"
			return d == alarming
		}
		return p.injected && d >= unavailable
	case p.called || c.struck > 0 || !steady:
	case c.restarted:
		a.occasion = "its own restart"
		return !p.paced()
	case slices.ContainsFunc(workloads, (*object).rolling):
		// Each run has the same rollout, so there is nothing to compare.
		a.occasion, a.unless = "a rollout in which no pod is missing", Habit{}
		return d == alarming && a.at-c.inputAt < hasty
	}
	return false
}

func (c *falseAlarms) report(a *alarm, field string, cleared *write) {
	if a.failed == nil && !all(c.objects[a.object].liveWorkloads(), func(w *object) bool { return w.fellShort < c.rested }) {
		return
	}
	c.found.add(candidate{unless: a.unless, Finding: check.Finding{
		Check: check.FalseAlarm, Subject: a.occasion, Process: a.Process, Controller: a.controller(), Object: a.object, Fields: []string{field}, AtSeconds: a.at.Seconds(),
	}}, func(f *candidate) {
		f.Message = fmt.Sprintf("%s reports %s on %s over %s, and takes it back %s later, with no help from outside", a.author(), a.text, a.object, a.occasion, span(cleared.at-a.at))
		var s explanation
		s.faults(c.history)
		s.reconcile(a.reconcile)
		s.asked(a.failed)
		s.write(a.write)
		s.chain(cleared, 1)
		f.Story = s.inOrder()
	})
}

func (c *falseAlarms) candidates() []*candidate { return c.found.candidates }
