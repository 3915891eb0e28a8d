package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.ErrorLoop,
		Finds:    "one error, retried without end",
		Fix:      "report a lasting error in the status and return reconcile.TerminalError; wait with a watch or RequeueAfter",
		start:    func(j *Judge) fold { return &errorLoops{refusals: j.refusals} },
		identity: byProcess,
		survives: Intruded,
		voidedBy: BadInput,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.HotLoop, check.ConflictStorm, check.StuckDeletion) && cause.accompanies(effect) ||
				cause.Waived == "" && Same(cause.Finding, effect.Finding)
		},
	})
}

const (
	// An error must come this often, over this long, to be a loop. A wait for something
	// that is on its way is shorter.
	loopErrors = 5
	loopTime   = 30 * time.Second
	// longestBackOff is that of client-go's default rate limiter.
	longestBackOff = 1000 * time.Second
)

// errorLoops finds an error that is retried to the end of the run: by a reconcile that returns
// it, a request that is sent regardless, or a process that exits and is restarted.
type errorLoops struct {
	*refusals
	exits []*exits
	// stopping holds the instances that were asked to stop.
	stopping map[trace.Source]bool
}

// exits are the times in a row that a process has ended with one error.
type exits struct {
	pulse
	latest *trace.Record
}

func (c *errorLoops) observe(e event) {
	p := e.Process
	if p == nil || p.Role != trace.RoleController {
		return
	}
	if p.Event == trace.Stopping {
		if c.stopping == nil {
			c.stopping = map[trace.Source]bool{}
		}
		c.stopping[p.Source] = true
	}
	if !ended(p.Event) {
		return
	}
	asked := c.stopping[p.Source]
	delete(c.stopping, p.Source)
	if asked || p.Event != trace.Exited || p.Detail == "" {
		return
	}
	i := slices.IndexFunc(c.exits, func(x *exits) bool { return x.latest.Process.Process == p.Process })
	if i < 0 {
		i, c.exits = len(c.exits), append(c.exits, &exits{latest: e.Record})
	}
	x := c.exits[i]
	faulted := c.faults.total > 0 && c.faults.items[len(c.faults.items)-1].ID > x.latest.ID
	if faulted || shape(x.latest.Process.Detail) != shape(p.Detail) {
		x.pulse = pulse{}
	}
	x.beat(e.At)
	x.latest = e.Record
}

func endless(p pulse) bool { return p.count >= loopErrors && p.last-p.first >= loopTime }

func (c *errorLoops) candidates() []*candidate {
	if c.end == nil {
		return nil
	}
	var found ledger
	told := map[*worker]bool{}
	for _, w := range c.failingWorkers() {
		p := w.last
		if p.Role != trace.RoleController || p.injected || p.end.Terminal || p.end.Outcome == trace.Panicked || !endless(w.sameError) ||
			p.failed != nil && p.failed.Request != nil && p.failed.Request.Conflict() && p.failed == p.lastAsked {
			continue
		}
		told[w] = true
		found.add(w.errorLoop(), w.tellErrors)
	}
	refusedProcesses := map[string]bool{}
	for _, s := range c.going() {
		if s.lastAsked.Request.Conflict() || !endless(s.pulse) || s.lastReconcile != nil && told[s.lastReconcile.worker] {
			continue
		}
		// A controller may probe for what it is allowed to read, and carry on without it.
		if s.lastReconcile != nil && !s.lastAsked.Request.Mutating() {
			continue
		}
		refusedProcesses[s.process] = refusedProcesses[s.process] || s.lastReconcile == nil
		f := s.candidate(check.ErrorLoop)
		f.Fields = invalidFields(s.lastAsked.Request)
		f.Subject = errorSubject(f.Fields, s.lastAsked.Request.Message, s.object.Name)
		found.add(f, s.tellRefusals)
	}
	for _, x := range c.exits {
		if p := x.latest.Process; endless(x.pulse) && x.lasts(c.now) && !refusedProcesses[p.Process] {
			found.add(candidate{lasting: true, Finding: check.Finding{
				Check: check.ErrorLoop, Subject: errorSubject(nil, p.Detail, ""), Process: p.Process, AtSeconds: x.first.Seconds(),
				Message: fmt.Sprintf("%s exits and is restarted without end, %d times in %s: %s", p.Process, x.count, span(x.last-x.first), brief(p.Detail)),
				Story:   []check.Beat{{Record: x.latest.ID, AtSeconds: x.last.Seconds(), Text: p.Process + " exits: " + brief(p.Detail)}},
			}}, nil)
		}
	}
	return found.candidates
}

// failingWorkers gives the keys whose last reconcile failed, in the order in which they began to fail.
func (h *history) failingWorkers() []*worker {
	failing := slices.DeleteFunc(h.sortedWorkers(), func(w *worker) bool {
		// An inferred reconcile that sends no request is not seen, so its success is not either.
		return w.failures == 0 || w.last.end != nil && w.last.end.Down != "" || w.last.Inferred && !w.sameError.lasts(h.now)
	})
	slices.SortStableFunc(failing, func(a, b *worker) int { return int(a.firstFailure.id) - int(b.firstFailure.id) })
	return failing
}

// errorShape is equal for the keys that fail for one reason.
func (w *worker) errorShape() string { return errorSubject(nil, w.last.failure(), w.key.Name) }

func (w *worker) errorLoop() candidate {
	f := candidate{lasting: true, involves: []trace.Ref{w.key}, Finding: check.Finding{
		Check: check.ErrorLoop, Process: w.process, Controller: w.controller, Object: w.key, AtSeconds: w.sameError.first.Seconds(),
	}}
	if failed := w.last.failed; failed != nil && failed.Request != nil && failed.Request.Mutating() && !routine(failed) {
		f.Object, f.Fields = failed.Request.Object, invalidFields(failed.Request)
	}
	f.Subject, f.variant = errorSubject(f.Fields, w.last.failure(), w.key.Name), w.controller+" "+f.Object.Kind
	return f
}

func (w *worker) tellErrors(f *candidate) {
	f.Message = fmt.Sprintf("%s fails on %s without end, %d times in %s: %s",
		who(w.process, w.controller), w.key, w.sameError.count, span(w.sameError.last-w.sameError.first), brief(w.last.failure()))
	first := w.firstFailure
	if shape(first.failure()) != shape(w.last.failure()) {
		first = w.last
	}
	var s explanation
	s.chain(first.cause, 1)
	s.failedReconcile(first)
	if first != w.last {
		s.add(w.last.id, w.last.at, "attempt %d fails in the same way", w.sameError.count)
	}
	f.Story = s
}

// errorSubject is equal for errors with one cause: the fields that the server refuses, or
// else the words that do not vary with the object or the attempt.
func errorSubject(invalid []string, text, name string) string {
	if len(invalid) > 0 {
		return "invalid " + strings.Join(invalid, " ")
	}
	if name != "" {
		text = regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).ReplaceAllString(text, "#")
	}
	return phrase.Cut(shape(text), longestText)
}

func (s *streak) tellRefusals(f *candidate) {
	f.Message = fmt.Sprintf("%s tries to %s without end, %d times in %s: %s",
		who(f.Process, f.Controller), action(s.lastAsked.Request), s.count, span(s.last-s.first), answer(s.lastAsked))
	var told explanation
	told.reconcile(s.firstReconcile)
	told.asked(s.firstAsked)
	told.add(s.lastAsked.ID, s.last, "attempt %d fails in the same way", s.count)
	f.Story = told
}

var invalidField = regexp.MustCompile(`(?:is invalid: \[?|, )([a-z][^\s:,"]*): (?:Invalid value|Required value|Forbidden|Unsupported value|Duplicate value|Not found|Too long|Too many)`)

// invalidFields gives the paths that the server's validation names.
func invalidFields(q *trace.Request) []string {
	var fields []string
	for _, match := range invalidField.FindAllStringSubmatch(q.Message, -1) {
		if !slices.Contains(fields, match[1]) {
			fields = append(fields, match[1])
		}
	}
	return fields
}
