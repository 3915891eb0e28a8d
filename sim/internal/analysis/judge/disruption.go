package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.Disruption,
		Finds:     "pods that are restarted, or data that is deleted, for no change of the spec",
		Fix:       "make a pod template and a Secret from the spec and what is stored alone, take a failed read for no answer, and delete by UID",
		Momentary: true,
		Explores:  true,
		start:     func(j *Judge) fold { return &disruptions{course: j.course} },
		identity:  byAuthor | byKind,
		survives:  Torn,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Fight, check.HotLoop, check.NotIdempotent, check.ErasedField) && cause.concerns(effect.Object)
		},
	})
}

// disruptions finds harm that the end of a run need not show. It counts if the run without faults
// does nothing of the sort, or if all that has happened is a restart or an upgrade.
type disruptions struct {
	*course
	// blows are those of this stretch, and past those that have done their harm.
	blows, past []*blow
	// configured is the last stretch in which a controller changed a ConfigMap or a Secret.
	configured int
	// replayed is what was under way when an API server fell behind. A clean-up is other code than
	// what follows an edit, and needs a fix of its own.
	replayed string
	// torn is set if only custom resources fell behind.
	torn bool
}

const replayedEdit, replayedCleanUp = "an edit", "a clean-up"

// A blow is a controller's write that may cost running pods or data.
type blow struct {
	*write
	fields  []trace.Field
	stretch int
	unless  Habit
	// occasion is set if the blow needs no comparing.
	occasion string
	// loss is the write by which a running pod, or the data, goes.
	loss *write
	// surplus is set while a deletion may only be of one too many, since nothing has taken its place.
	surplus bool
}

func isData(ref trace.Ref) bool {
	return ref.Group == "" && (ref.Kind == "PersistentVolumeClaim" || ref.Kind == "Secret")
}

func (c *disruptions) observe(e event) {
	if e.Fault != nil && fault.Type(e.Fault.Type).Definition().Rewinds {
		c.replayed, c.torn = replayedEdit, fault.Type(e.Fault.Type).Definition().Tears
		if len(c.objectsWhere(func(o *object) bool { return o.deleting && !o.gone && o.created.Role == trace.RoleScenario })) > 0 {
			c.replayed = replayedCleanUp
		}
	}
	w := e.write
	if w == nil {
		return
	}
	if w.Role == trace.RoleController {
		if isConfiguration(w.object) && c.upgraded {
			c.configured = c.stretch
		}
		c.strike(e)
	}
	c.blows = slices.DeleteFunc(c.blows, func(b *blow) bool {
		switch {
		case b.id < c.input:
			return true
		case w.object.Namespace != b.object.Namespace:
		case w.typ == trace.Added && (w.object.Kind == b.object.Kind || isPod(w.object) && !isData(b.object)):
			b.surplus = false
		case b.loss == nil && isPod(w.object) && c.objects[w.object].ran && beginsDeletion(e) && (w == b.write || w.Role == trace.RoleActor && isWorkload(b.object)):
			b.loss = w
		}
		if b.loss != nil && !b.surplus {
			c.past = append(c.past, b)
			return true
		}
		return false
	})
}

// strike notes a write if it is a blow.
func (c *disruptions) strike(e event) {
	w, o := e.write, c.objects[e.write.object]
	deletes := beginsDeletion(e) && !slices.Contains(o.finalizers, "orphan")
	b := &blow{write: w, stretch: c.stretch, surplus: deletes && !c.restarted}
	for _, f := range w.fields {
		if isWorkload(o.ref) && (inTemplate(f) || f.Path == "spec.replicas" && step(f) < 0) || o.ref.Kind == "Secret" && diff.Under(f.Path, "data") && f.Old != "" {
			b.fields = append(b.fields, f)
		}
	}
	switch {
	case !deletes && len(b.fields) == 0, !isData(o.ref) && !isPod(o.ref) && !isWorkload(o.ref):
		return
	case slices.ContainsFunc(b.fields, func(f trace.Field) bool { return strings.Contains(f.Path+f.New, fault.Annotation) }):
		// It hands on what a competing write has put on the resource, and that is a change of its input.
		return
	case o.ref.Kind == "Secret" && len(o.owners) == 0:
		// An operator may make itself a new certificate whenever it starts.
		return
	case isData(o.ref):
		b.loss = w
	}
	switch b.unless = c.does("disrupts " + o.ref.Kind); {
	case c.rewound && (!c.restarted || !deletes || o.ref.Kind != "PersistentVolumeClaim" && o.ref.Kind != "StatefulSet"):
		// Any controller acts on what it is told. Only what holds data must be safe from that.
		return
	case c.torn && w.request != nil && w.request.Guarded:
		// It has done what is asked of it where all its caches are behind.
		return
	case c.rewound:
		b.occasion = "a restart on an API server that has fallen behind"
	case c.restarted:
		b.occasion = "its own restart"
	case c.upgraded && isWorkload(o.ref) && len(b.fields) > 0 && all(b.fields, cosmetic):
		b.occasion, b.unless = "an upgrade that changes nothing that the pods run with", Habit{}
	}
	const most = 100
	alike := func(other *blow) bool {
		return other.object.Kind == o.ref.Kind && other.unless == b.unless && other.occasion == b.occasion && (other.loss != nil && !other.surplus || other.object == o.ref)
	}
	if len(c.blows) < most && !slices.ContainsFunc(c.blows, alike) && !slices.ContainsFunc(c.past, alike) {
		c.blows = append(c.blows, b)
	}
}

// cosmetic reports whether a change to a pod template is only one of order, or of an annotation's value.
func cosmetic(f trace.Field) bool {
	return f.Reordered || diff.Under(f.Path, "spec.template.metadata.annotations") && f.Old != "" && f.New != ""
}

func (c *disruptions) candidates() []*candidate {
	var found ledger
	for _, b := range c.past {
		// A schedule's work may fall due at any time, and a checksum rightly follows what it is of.
		if c.end != nil && c.end.Periodic || c.configured > 0 && c.configured == b.stretch && b.occasion != "" && b.unless == (Habit{}) && !isData(b.object) {
			continue
		}
		found.add(candidate{unless: b.unless, Finding: check.Finding{
			Check: check.Disruption, Subject: c.subject(b), Process: b.Process, Controller: b.controller(), Object: b.object, Fields: paths(b.fields), AtSeconds: b.at.Seconds(),
		}}, func(f *candidate) { c.tell(f, b) })
	}
	return found.candidates
}

// subject tells apart what is deleted on a stale server. Each part that an edit switches off has code of its own.
func (c *disruptions) subject(b *blow) string {
	if c.replayed == replayedEdit && isWorkload(b.object) && b.reconcile != nil {
		return c.replayed + " of " + strings.Replace(b.object.Name, b.reconcile.Key.Name, "*", 1)
	}
	return c.replayed
}

func (c *disruptions) tell(f *candidate, b *blow) {
	does, cost, why := "deletes", "stops running pods", "a run with no faults and no lag does not"
	if len(b.fields) > 0 {
		does = "changes " + describeFields(b.fields) + " of"
	}
	if isData(b.object) {
		cost = "loses what it held"
	}
	if b.occasion != "" {
		why = "all that has happened is " + b.occasion
	}
	f.Message = fmt.Sprintf("%s %s %s, which %s, for no change of the spec: %s", b.author(), does, b.object, cost, why)
	var s explanation
	s.faults(c.history)
	s.reconcile(b.reconcile)
	if b.reconcile != nil && b.reconcile.injected {
		s.asked(b.reconcile.failed)
	}
	s.write(b.write)
	if b.loss != b.write {
		s.add(b.loss.id, b.loss.at, "%s, which was running, is stopped", b.loss.object)
	}
	f.Story = s.inOrder()
}
