package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.Fight,
		Finds:    "two writers that undo each other",
		Fix:      "leave the fields that you do not own as you find them",
		start:    func(j *Judge) fold { return &fights{history: j.history} },
		identity: byAuthor | byKind,
		survives: Intruded,
	})
}

const (
	// fightRounds is how often a writer must put its value back.
	fightRounds = 3
	// fieldsPerObject bounds the fields that are followed.
	fieldsPerObject = 128
)

// fights finds two writers that undo each other on one field, to the end of the run.
type fights struct {
	*history
	contests map[trace.Ref]map[string]*contest
}

// A contest is the recent past of one field.
type contest struct {
	// turns are the last writes, by two writers in turn, with what each did to the field.
	turns []turn
	// undone times the turns that put back the value from before the other's turn.
	undone pulse
	// byTimer is set when a timer began one of the turns, so that the world can rest between them.
	byTimer bool
}

type turn struct {
	*write
	field trace.Field
}

func (c *fights) observe(e event) {
	w := e.write
	switch {
	case w == nil:
	case w.typ == trace.Deleted:
		delete(c.contests, w.object)
	case w.Role == trace.RoleScenario || w.Role == trace.RoleFault:
		// Undoing an edit from outside is a controller's job, however often it comes.
		for _, f := range w.fields {
			delete(c.contests[w.object], f.Path)
		}
	default:
		for _, f := range w.fields {
			if t := c.contest(w, f.Path); t != nil {
				t.take(turn{w, f})
			}
		}
	}
}

func (c *fights) contest(w *write, path string) *contest {
	fields := c.contests[w.object]
	if t := fields[path]; t != nil || w.Role == trace.RoleActor {
		return t
	}
	if c.contests == nil {
		c.contests = map[trace.Ref]map[string]*contest{}
	}
	if fields == nil {
		fields = map[string]*contest{}
		c.contests[w.object] = fields
	}
	if len(fields) >= fieldsPerObject {
		for path, t := range fields {
			if t.undone.count == 0 {
				delete(fields, path)
			}
		}
	}
	if len(fields) < fieldsPerObject {
		fields[path] = &contest{}
	}
	return fields[path]
}

func (t *contest) take(next turn) {
	n := len(t.turns)
	switch {
	case n > 0 && sameWriter(t.turns[n-1].writer(), next.writer()):
		// Several steps by one writer are one turn.
		next.field.Old = t.turns[n-1].field.Old
		t.turns[n-1] = next
		return
	case n > 1 && !sameWriter(t.turns[n-2].writer(), next.writer()):
		*t = contest{turns: t.turns[n-1:]}
	}
	if n = len(t.turns); n > 1 && next.field.New == t.turns[n-1].field.Old {
		t.undone.beat(next.at)
	}
	t.byTimer = t.byTimer || n > 1 && (next.reconcile == nil || next.reconcile.paced())
	t.turns = keepLast(t.turns, next, 2*fightRounds)
}

// fought reports whether the last turns are a fight, and gives a turn of the side under test.
func (t *contest) fought() (turn, bool) {
	if len(t.turns) < 2*fightRounds || t.undone.count < fightRounds {
		return turn{}, false
	}
	var undoes, works [2]int
	for i, next := range t.turns {
		if i > 0 && next.field.New == t.turns[i-1].field.Old {
			undoes[i%2]++
		}
		if next.reconcile != nil && next.field.New == "" && (next.reconcile.acted || slices.ContainsFunc(next.reconcile.writes, func(w *write) bool { return w.typ == trace.Added })) {
			works[i%2]++
		}
	}
	last := len(t.turns) - 1
	// One sets a marker and the other clears it once the work is done: that is a hand-over.
	handOver := max(works[0], works[1]) == fightRounds
	// One side stamps a new time to ask for something; it does not defend a value.
	asks := timestamp.MatchString(t.turns[last].field.New+t.turns[last-1].field.New) && min(undoes[0], undoes[1]) == 0 &&
		(t.turns[last].field.New == "" || t.turns[last-1].field.New == "")
	if max(undoes[0], undoes[1]) < fightRounds-1 || handOver || asks {
		return turn{}, false
	}
	ours := slices.DeleteFunc(slices.Clone(t.turns[last-1:]), func(u turn) bool { return u.Role != trace.RoleController })
	if len(ours) == 0 {
		return turn{}, false
	}
	return slices.MinFunc(ours, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.Process, b.Process), cmp.Compare(a.controller(), b.controller()))
	}), true
}

func (c *fights) candidates() []*candidate {
	if c.end == nil {
		return nil
	}
	type fight struct {
		*contest
		ours turn
	}
	var fought []fight
	for _, fields := range c.contests {
		for _, t := range fields {
			if ours, ok := t.fought(); ok && t.undone.lasts(c.now) && (t.byTimer || !c.end.AtRest) {
				fought = append(fought, fight{t, ours})
			}
		}
	}
	slices.SortFunc(fought, func(a, b fight) int {
		return cmp.Or(cmp.Compare(a.ours.object.String(), b.ours.object.String()), cmp.Compare(a.ours.id, b.ours.id), cmp.Compare(a.ours.field.Path, b.ours.field.Path))
	})
	var found ledger
	for _, b := range fought {
		theirs := b.turns[len(b.turns)-1]
		if theirs.write == b.ours.write {
			theirs = b.turns[len(b.turns)-2]
		}
		f := found.add(candidate{lasting: true, variant: theirs.Process, rivals: []string{theirs.Process}, Finding: check.Finding{
			Check: check.Fight, Process: b.ours.Process, Controller: b.ours.controller(), Object: b.ours.object, AtSeconds: b.undone.first.Seconds(),
		}}, func(f *candidate) { b.tell(f, b.ours, theirs) })
		if !slices.Contains(f.Fields, b.ours.field.Path) {
			f.Fields = append(f.Fields, b.ours.field.Path)
		}
		for _, u := range []turn{b.ours, theirs} {
			if u.reconcile != nil {
				f.involves = append(f.involves, u.reconcile.Key)
			}
		}
	}
	return found.candidates
}

func (t *contest) tell(f *candidate, ours, theirs turn) {
	us, them := who(ours.Process, ours.controller()), who(theirs.Process, theirs.controller())
	if us == them {
		us, them = us+" (for "+ours.reconcile.Key.String()+")", them+" (for "+theirs.reconcile.Key.String()+")"
	}
	f.Message = fmt.Sprintf("%s and %s undo each other on %s of %s: the first sets %s, the second %s, %d times in %s",
		us, them, ours.field.Path, ours.object, value(ours.field.New), value(theirs.field.New), t.undone.count, span(t.undone.last-t.undone.first))
	var s explanation
	for _, u := range t.turns[len(t.turns)-3:] {
		s.chain(u.write, 1)
	}
	f.Story = s
}
