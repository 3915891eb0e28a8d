package judge

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:  check.LostUpdate,
		Finds: "a write that erases a change which it never saw",
		Fix:   "send the version that you read (client.MergeFromWithOptimisticLock), or use server-side apply",
		start: func(j *Judge) fold { return &lostUpdates{history: j.history} },
		// Of two controllers that race for one list, either may lose.
		identity:  byProcess | byKind,
		Momentary: true,
		survives:  Raced,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Fight) && cause.accompanies(effect)
		},
	})
}

// lostUpdates finds a write that erases another writer's change which its author never saw.
type lostUpdates struct {
	*history
	found ledger
}

func (c *lostUpdates) observe(e event) {
	w := e.write
	// What is applied is what its author means to own, whoever wrote it last.
	if w == nil || w.typ != trace.Modified || w.Role != trace.RoleController || w.request == nil || w.request.Verb == "apply" {
		return
	}
	o := c.objects[w.object]
	base := c.base(o, w)
	if base == 0 {
		return
	}
	for _, f := range w.fields {
		// A controller may overwrite what it made, except for the parts that are there to be shared.
		if o.created.Process == w.Process && !inStatus(f) && f.Path != "metadata.finalizers" && !diff.Under(f.Path, "metadata.ownerReferences") {
			continue
		}
		if erased, what := erasedBy(w, f, o.recent[:len(o.recent)-1], base); erased != nil {
			list, _, _ := strings.Cut(f.Path, "[")
			c.found.add(candidate{variant: w.controller() + " " + f.Path, Finding: check.Finding{
				Check: check.LostUpdate, Subject: list, Process: w.Process, Controller: w.controller(), Object: w.object, Fields: []string{f.Path}, AtSeconds: w.at.Seconds(),
			}}, func(found *candidate) { c.tell(found, w, erased, what, base) })
			return
		}
	}
}

// base gives the newest version of o that w's author can have seen, or 0 if it wrote blind.
func (c *lostUpdates) base(o *object, w *write) uint64 {
	var base uint64
	if w.reconcile != nil {
		for _, r := range w.reconcile.reads {
			if holds(r.object, o.ref) {
				base = max(base, r.version)
			}
		}
	}
	if w.reconcile == nil || w.reconcile.Inferred {
		base = max(base, o.seenBy(w.Source))
	}
	// An update that follows the reconcile's own write may carry the version of its reply, and then
	// it is refused if anything came between. A patch is often still made from the first copy.
	if base != 0 && w.request.Verb == "update" {
		for _, earlier := range o.recent[:len(o.recent)-1] {
			if earlier.reconcile == w.reconcile {
				base = max(base, earlier.version)
			}
		}
	}
	return base
}

// erasedBy finds the write since base whose change to a field w takes back.
func erasedBy(w *write, f trace.Field, earlier []*write, base uint64) (*write, string) {
	first := true
	for _, other := range earlier {
		if other.version <= base {
			continue
		}
		for _, g := range other.fields {
			if g.Path != f.Path || f.Reordered {
				continue
			}
			wasFirst := first
			if first = false; sameWriter(other.writer(), w.writer()) {
				continue
			}
			if item := lostItem(g, f); item != "" {
				return other, item
			}
			// A value that the author chose is an overwrite. One that it only copied from its read is a loss.
			if wasFirst && f.New == g.Old && (f.New == "" || w.request.Verb == "update") && !w.reconcile.knewOf(other) {
				if f.New == "" {
					return other, "removes " + f.Path
				}
				return other, fmt.Sprintf("puts the old value %s back in %s", phrase.Cut(f.New, 60), f.Path)
			}
		}
	}
	return nil, ""
}

// knewOf reports whether the reconcile has had the reply to a write of its own that came after other.
func (p *reconcile) knewOf(other *write) bool {
	return p != nil && slices.ContainsFunc(p.writes[:len(p.writes)-1], func(own *write) bool { return own.object == other.object && own.id > other.id })
}

// lostItem says which of their additions to a list, or removals from it, our write reverses.
func lostItem(theirs, ours trace.Field) string {
	before, ok1 := items(theirs.Old)
	after, ok2 := items(theirs.New)
	was, ok3 := items(ours.Old)
	now, ok4 := items(ours.New)
	if !ok1 || !ok2 || !ok3 || !ok4 {
		return ""
	}
	for _, item := range after {
		if !slices.Contains(before, item) && slices.Contains(was, item) && !slices.Contains(now, item) {
			return fmt.Sprintf("drops %s from %s", item, ours.Path)
		}
	}
	for _, item := range before {
		if !slices.Contains(after, item) && !slices.Contains(was, item) && slices.Contains(now, item) {
			return fmt.Sprintf("puts %s back in %s", item, ours.Path)
		}
	}
	return ""
}

// items reads a field's value as a list. An absent one is empty; one that was cut short is not a list.
func items(text string) ([]string, bool) {
	if text == "" {
		return nil, true
	}
	var raw []json.RawMessage
	if text[0] != '[' || json.Unmarshal([]byte(text), &raw) != nil {
		return nil, false
	}
	list := make([]string, len(raw))
	for i, item := range raw {
		list[i] = string(item)
	}
	return list, true
}

func (c *lostUpdates) tell(f *candidate, w, erased *write, what string, base uint64) {
	author, other := who(w.Process, w.controller()), erased.author()
	if author == other {
		other += " (for " + erased.reconcile.Key.String() + ")"
	}
	f.Message = fmt.Sprintf("%s %s of %s, erasing a change by %s that it never saw: its %s is made from version %d and does not require that version",
		author, what, w.object, other, w.request.Verb, base)
	var s explanation
	s.faults(c.history)
	s.reconcile(w.reconcile)
	if w.reconcile != nil {
		for _, r := range w.reconcile.reads {
			if holds(r.object, w.object) && r.version == base {
				s.add(r.id, r.at, "%s reads version %d of %s", author, base, w.object)
			}
		}
	}
	s.write(erased)
	s.write(w)
	f.Story = s.inOrder()
}

func (c *lostUpdates) candidates() []*candidate { return c.found.candidates }
