package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.HotLoop,
		Finds:    "writes that wake the reconcile that makes the next, without end",
		Fix:      "write only what differs, and make what you write the same in every reconcile",
		start:    func(j *Judge) fold { return &hotLoops{history: j.history} },
		identity: byAuthor | byKind,
		// Failing for ever may be right. Failing with no pause is not.
		survives: Blocked | Vandalised | Moved | Intruded,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Fight, check.ConflictStorm) && cause.accompanies(effect)
		},
	})
}

const (
	// loopLaps is how often a chain must come round to be a loop.
	loopLaps = 8
	// A chain that only counts, or only makes new things, may be a rollout that the end of the
	// run cut short. It is a loop only after this many writes, or this long.
	progressWrites = 600
	progressTime   = time.Minute
	// suspectsNamed covers the defaults at the top of a spec.
	suspectsNamed = 8
)

// hotLoops finds chains of write, event, reconcile, write that last to the end of the run.
type hotLoops struct{ *history }

func (*hotLoops) observe(event) {}

func (c *hotLoops) candidates() []*candidate {
	var found ledger
	for _, cycle := range c.liveCycles() {
		tip := cycle.tip()
		if tip.Role != trace.RoleController || cycle.progresses() && tip.depth < progressWrites && tip.at-tip.lapsBegan < progressTime {
			continue
		}
		subject, fields := cycle.motor()
		if subject == nil {
			continue
		}
		f := found.add(candidate{lasting: true, Finding: check.Finding{
			Check: check.HotLoop, Process: subject.Process, Controller: subject.controller(),
			Object: subject.object, Fields: paths(fields), AtSeconds: tip.lapsBegan.Seconds(),
		}}, func(f *candidate) { cycle.tell(f, subject, fields) })
		for _, w := range cycle.lap(0) {
			f.involves = append(f.involves, w.object, w.reconcile.Key)
		}
	}
	// Two controllers in one cycle are one loop.
	var loops []*candidate
	for _, f := range found.candidates {
		if !slices.ContainsFunc(loops, func(l *candidate) bool { return l.concerns(f.Object) && f.concerns(l.Object) }) {
			loops = append(loops, f)
		}
	}
	return loops
}

// A cycle is the last few laps of a chain: the write that ends each, newest first.
type cycle []*write

func (c cycle) tip() *write { return c[0] }

// liveCycles gives the chains that were still coming round at the end.
func (h *history) liveCycles() []cycle {
	if h.end == nil || h.end.AtRest {
		return nil
	}
	var live []cycle
	for _, w := range h.sortedWorkers() {
		if w.tip == nil || w.tip.laps < loopLaps || w.tip.Role == trace.RoleActor {
			continue
		}
		c := cycle{w.tip}
		longest := (w.tip.at - w.tip.lapsBegan) / time.Duration(w.tip.laps)
		for earlier := w.tip.previousLap(); earlier != nil && len(c) <= loopLaps; earlier = earlier.previousLap() {
			longest = max(longest, c[len(c)-1].at-earlier.at)
			c = append(c, earlier)
		}
		if h.now-w.tip.at <= 3*longest {
			live = append(live, c)
		}
	}
	slices.SortStableFunc(live, func(a, b cycle) int { return cmp.Compare(a.tip().lapsBegan, b.tip().lapsBegan) })
	return live
}

// lap gives the writes of all the reconciles in the ith lap from the end, oldest first.
func (c cycle) lap(i int) []*write {
	var writes []*write
	for w := c[i]; w != nil && w.reconcile != nil && (i+1 < len(c) && w != c[i+1] || w == c[i]); w = w.cause() {
		writes = slices.Concat(w.reconcile.writes, writes)
	}
	return writes
}

// A motion is one thing that a lap does. A creation or a deletion has no path, and may be
// of another name each time.
type motion struct {
	process string
	kind    string
	typ     trace.ChangeType
	path    string
}

// recurring gives the motions of controllers that come in the most laps, with the fields
// that each changed, newest first.
func (c cycle) recurring() map[motion][]trace.Field {
	seen := map[motion][]trace.Field{}
	most := 0
	for i := range c {
		inLap := map[motion]bool{}
		for _, w := range slices.Backward(c.lap(i)) {
			fields := w.fields
			if w.typ != trace.Modified || len(fields) == 0 {
				fields = []trace.Field{{}}
			}
			for _, f := range fields {
				if m := (motion{w.Process, w.object.Kind, w.typ, f.Path}); w.Role == trace.RoleController && !inLap[m] {
					inLap[m], seen[m] = true, append(seen[m], f)
					most = max(most, len(seen[m]))
				}
			}
		}
	}
	for m, fields := range seen {
		// Work that takes turns, such as deleting and creating, may come once less.
		if len(fields) < max(most-1, min(most, 2)) {
			delete(seen, m)
		}
	}
	return seen
}

// progresses reports whether the cycle could be work with an end: a number moves one way,
// or things are made and none are removed.
func (c cycle) progresses() bool {
	made, removed, counts := false, false, false
	for m, fields := range c.recurring() {
		made, removed = made || m.typ == trace.Added, removed || m.typ == trace.Deleted
		direction := step(fields[0])
		counts = counts || direction != 0 && all(fields, func(f trace.Field) bool { return step(f) == direction })
	}
	return counts || made != removed
}

// motor gives the write, and the fields of it, that keep the cycle turning. A change to
// anything but a status is likelier to be the cause than the status that reports on it.
func (c cycle) motor() (subject *write, fields []trace.Field) {
	recurring := c.recurring()
	recurs := func(w *write) (fields []trace.Field, rank int) {
		if w.typ != trace.Modified || len(w.fields) == 0 {
			if recurring[motion{w.Process, w.object.Kind, w.typ, ""}] == nil {
				return nil, 0
			}
			return nil, map[trace.ChangeType]int{trace.Added: 4, trace.Deleted: 3, trace.Modified: 1}[w.typ]
		}
		for _, f := range w.fields {
			if recurring[motion{w.Process, w.object.Kind, w.typ, f.Path}] != nil {
				fields, rank = append(fields, f), max(rank, 1)
				if !inStatus(f) {
					rank = 2
				}
			}
		}
		return fields, rank
	}
	var writes []*write
	for i := range min(len(c), 3) {
		writes = append(writes, c.lap(i)...)
	}
	best := 0
	for _, w := range writes {
		if own, rank := recurs(w); rank > best {
			subject, fields, best = w, own, rank
		}
	}
	if subject == nil {
		return nil, nil
	}
	if subject.typ == trace.Added {
		return subject, c.suspectDefaults(subject)
	}
	for _, w := range writes {
		if own, _ := recurs(w); w.object == subject.object {
			fields = append(fields, slices.DeleteFunc(own, func(f trace.Field) bool { return slices.Contains(paths(fields), f.Path) })...)
		}
	}
	return subject, fields
}

// suspectDefaults ranks the fields that the server filled in on a re-creation. The trace cannot
// show which one the controller compares, unless its log names it. Shallow fields come first,
// because they are the immutable ones that controllers recreate an object for.
func (c cycle) suspectDefaults(creation *write) []trace.Field {
	if creation.request == nil {
		return nil
	}
	var log strings.Builder
	for i := range min(len(c), 3) {
		for _, w := range c.lap(i) {
			log.WriteString(strings.ToLower(strings.Join(w.reconcile.logs, " ")))
		}
	}
	suspects := slices.Clone(creation.request.Defaulted)
	named := slices.DeleteFunc(slices.Clone(suspects), func(f trace.Field) bool {
		// A short name, such as "type", turns up in a log by chance.
		name := strings.ToLower(f.Path[strings.LastIndexByte(f.Path, '.')+1:])
		return len(name) < 8 || !strings.Contains(log.String(), name)
	})
	if len(named) > 0 {
		return named
	}
	slices.SortStableFunc(suspects, func(a, b trace.Field) int { return strings.Count(a.Path, ".") - strings.Count(b.Path, ".") })
	return suspects
}

func (c cycle) tell(f *candidate, subject *write, fields []trace.Field) {
	recreates := subject.typ == trace.Added && c.recurring()[motion{subject.Process, subject.object.Kind, trace.Deleted, ""}] != nil
	var does string
	switch {
	case recreates:
		does = "deletes and recreates " + subject.object.String()
	case subject.typ == trace.Added:
		does = "creates " + subject.object.String()
	case subject.typ == trace.Deleted:
		does = "deletes " + subject.object.String()
	case len(fields) == 0:
		does = "writes " + subject.object.String()
	default:
		does = fmt.Sprintf("changes %s of %s", describeFields(fields), subject.object)
	}
	tip := c.tip()
	f.Message = fmt.Sprintf("%s %s, and the event wakes it to do so again: %d laps, one every %s, with no end",
		who(f.Process, f.Controller), does, tip.laps, span((tip.at-tip.lapsBegan)/time.Duration(tip.laps)))
	if subject.typ == trace.Added && len(fields) > 0 {
		f.Message += "; what it reads back differs from what it created, since the server fills in " + seriesOf(paths(fields), suspectsNamed)
	}
	f.Story = c.explanation()
}

// story tells one lap, from the write that ended the lap before.
func (c cycle) explanation() explanation {
	var s explanation
	writes, before := c.lap(0), 1
	if len(c) > 2 && c[0].typ != c[1].typ {
		// Deleting and creating take a reconcile each.
		writes, before = slices.Concat(c.lap(1), writes), 2
	}
	if len(c) > before {
		s.write(c[before])
	}
	var told *reconcile
	for _, w := range writes {
		if w.reconcile != told {
			s.reconcile(w.reconcile)
			told = w.reconcile
		}
		s.write(w)
	}
	const beats = 16
	return s[:min(len(s), beats)]
}
