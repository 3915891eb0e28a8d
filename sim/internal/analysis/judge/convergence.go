package judge

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.NoConvergence,
		Finds:    "a world that never rests, or rests short of its goal",
		Fix:      "start at the story's last lines, which lead to the first failure or the last write",
		start:    func(j *Judge) fold { return &convergence{refusals: j.refusals, terms: &j.terms} },
		voidedBy: CutShort | BadInput,
		explainedBy: func(effect, cause *candidate) bool {
			// A waiver accepts a flaw and the noise that it makes, but not a world that ends up wrong.
			return cause.lasting && (cause.Waived == "" || !effect.shortfall)
		},
	})
}

// hungReconcile is how long a reconcile must have run, at the end, to count as one that never returns.
const hungReconcile = 5 * time.Minute

// convergence finds a world that does not come to rest, or rests short of its goal.
type convergence struct {
	*refusals
	terms *Terms
	unmet []*trace.Record
	// lastPaced is the last reconcile or fault that a timer began, and lastUnpaced the last write that none did.
	lastPaced, lastUnpaced trace.ID
	hung                   []*reconcile
	// crashes are the last panic or failed exit of each process, whatever its role.
	crashes []*trace.Record
}

func (c *convergence) observe(e event) {
	switch {
	case e.Pass != nil && e.reconcile.paced(), e.write != nil && e.write.Role == trace.RoleFault:
		c.lastPaced = e.ID
	case e.write != nil && !e.reconcile.paced():
		c.lastUnpaced = e.ID
	case e.PassEnd != nil && e.reconcile != nil && e.PassEnd.Outcome == trace.Interrupted && e.PassEnd.Took >= hungReconcile:
		c.hung = keepLast(c.hung, e.reconcile, 4)
	case e.Process != nil && ended(e.Process.Event) && e.Process.Event != trace.Killed && e.Process.Detail != "":
		c.crashes = slices.DeleteFunc(c.crashes, func(r *trace.Record) bool { return r.Process.Process == e.Process.Process })
		c.crashes = append(c.crashes, e.Record)
	case e.Condition != nil && e.Condition.Kind == "goal" && !e.Condition.Met:
		c.unmet = append(c.unmet, e.Record)
	}
}

func (c *convergence) candidates() []*candidate {
	if c.end == nil || c.end.Stopped {
		return nil
	}
	hung := slices.DeleteFunc(slices.Clone(c.hung), func(p *reconcile) bool { return c.now-(p.at+p.end.Took) > time.Minute })
	failing, cycles := c.failingWorkers(), c.liveCycles()
	retrying := slices.ContainsFunc(failing, func(w *worker) bool { return !w.last.end.Terminal && (w.failures > 2 || !w.firstFailure.paced()) })
	ticking := (c.end.Periodic || c.lastPaced > c.lastUnpaced) && !retrying && len(cycles) == 0
	unmet := slices.DeleteFunc(slices.Clone(c.unmet), func(r *trace.Record) bool { return slices.Contains(c.terms.Unreachable, r.Condition.Name) })
	if len(unmet)+len(hung) == 0 && (c.end.AtRest || ticking) {
		return nil
	}

	f := &candidate{shortfall: len(unmet) > 0, Finding: check.Finding{Check: check.NoConvergence, AtSeconds: c.now.Seconds()}}
	var s explanation
	var goals []string
	for _, r := range unmet {
		goals = append(goals, strconv.Quote(r.Condition.Name))
		s.add(r.ID, r.At, "the goal %q is not met%s", r.Condition.Name, detail(r.Condition.Detail))
	}
	f.Subject = cmp.Or(strings.Join(goals, " "), "rest")
	switch {
	case len(goals) == 0 && len(hung) > 0:
		f.Message = fmt.Sprintf("the world does not come to rest: %s has been reconciling %s for %s",
			who(hung[0].Process, hung[0].Controller), hung[0].Key, span(hung[0].end.Took))
	case len(goals) == 0:
		f.Message = "the world does not come to rest: " + cmp.Or(c.end.Restless, "it is still changing")
	case len(goals) == 1:
		f.Message = fmt.Sprintf("the goal %s is not met: %s", goals[0], c.state())
	default:
		f.Message = fmt.Sprintf("the goals %s are not met: %s", series(goals), c.state())
	}
	c.tellUnready(&s)
	for _, p := range hung {
		s.reconcile(p)
		s.asked(p.lastAsked)
		s.add(p.id, c.now, "that reconcile has not returned after %s", span(p.end.Took))
		f.Process, f.Controller, f.Object = p.Process, p.Controller, p.Key
	}
	if len(cycles) > 0 {
		tip := cycles[0].tip()
		s.add(tip.id, tip.at, "a chain of %d writes, each waking the next, is still going", tip.depth)
		s = append(s, cycles[0].explanation()...)
	}
	for _, r := range c.crashes {
		s.add(r.ID, r.At, "%s last ended with: %s", r.Process.Process, brief(r.Process.Detail))
	}
	if !c.tellFailures(f, &s, failing) && len(cycles) == 0 {
		c.tellSilence(&s)
	}
	s.faults(c.history)
	f.Story = s
	return []*candidate{f}
}

func detail(text string) string {
	if text == "" {
		return ""
	}
	return ": " + brief(text)
}

func (c *convergence) state() string {
	if c.end.AtRest {
		return "the world has been at rest since " + span(c.end.RestSince)
	}
	return "after " + span(c.now) + " the world is still not at rest"
}

// A cohort is the keys of one controller that fail for one reason.
type cohort struct {
	*worker
	keys    int
	missing *read
}

// tellFailures leads from the controllers that wait for something to the one that fails of itself.
func (c *convergence) tellFailures(f *candidate, s *explanation, failing []*worker) bool {
	var cohorts []*cohort
	byCause := map[[3]string]*cohort{}
	for _, w := range failing {
		cause := [3]string{w.process, w.controller, w.errorShape()}
		if byCause[cause] == nil {
			byCause[cause] = &cohort{worker: w, missing: w.last.missing()}
			cohorts = append(cohorts, byCause[cause])
		}
		byCause[cause].keys++
	}
	if len(cohorts) == 0 {
		return false
	}
	// Read from the top, each line is explained by a later one: so the latest to fail come first.
	slices.Reverse(cohorts)
	rank := func(k *cohort) int {
		switch {
		case k.missing != nil:
			return 0
		case c.awaited(k, cohorts) == nil:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(cohorts, func(a, b *cohort) int { return rank(a) - rank(b) })
	const told = 12
	cohorts = cohorts[max(0, len(cohorts)-told):]
	for _, k := range cohorts {
		what := k.key.String()
		if k.keys > 1 {
			what += fmt.Sprintf(" and %d more", k.keys-1)
		}
		if awaited := c.awaited(k, cohorts); awaited != nil {
			s.add(awaited.id, awaited.at, "%s does not exist, and %s names it", awaited.object, k.key)
		}
		s.add(k.last.id, k.last.at, "%s has failed on %s since %s (%s): %s",
			who(k.process, k.controller), what, span(k.firstFailure.at), phrase.Count(k.failures, "attempt"), brief(k.last.failure()))
	}
	root := cohorts[len(cohorts)-1]
	first := root.firstFailure
	if shape(first.failure()) != shape(root.last.failure()) {
		first = root.last
	}
	s.add(first.id, first.at, "the first failure:")
	s.failedReconcile(first)
	f.Process, f.Controller, f.Object = root.process, root.controller, root.key
	f.Message += fmt.Sprintf("; it leads back to %s, on which %s has failed since %s: %s",
		root.key, who(root.process, root.controller), span(root.firstFailure.at), brief(root.last.failure()))
	return true
}

// awaited gives an object that another cohort is missing and that k's object names, as a
// request for credentials names its Secret.
func (c *convergence) awaited(k *cohort, cohorts []*cohort) *read {
	o := c.objects[k.key]
	if o == nil || k.missing != nil {
		return nil
	}
	for _, other := range cohorts {
		if other.missing != nil && bytes.Contains(o.content, []byte(strconv.Quote(other.missing.object.Name))) {
			return other.missing
		}
	}
	return nil
}

// tellSilence looks for the reason when no reconcile is failing: a refusal or a failed call that
// was swallowed, something that a poll waits for, or else the last thing that happened.
func (c *convergence) tellSilence(s *explanation) {
	const each = 3
	before := len(*s)
	streaks := c.sortedStreaks()
	for _, k := range streaks[:min(len(streaks), each)] {
		s.reconcile(k.lastReconcile)
		s.asked(k.lastAsked)
	}
	told := 0
	for _, w := range c.sortedWorkers() {
		p := w.last
		if p.Role == trace.RoleActor || told == each {
			continue
		}
		if p.failed != nil && (p.failed.Call != nil || p.injected) && !routine(p.failed) {
			told++
			s.reconcile(p)
			s.asked(p.failed)
		} else if n := len(p.reads); n > 1 && p.reads[n-1].version == 0 && p.reads[n-1].object.Name != "" && len(p.writes) == 0 {
			told++
			s.add(p.id, p.at, "%s last reconciled %s, and stopped at %s, which it did not find", who(w.process, w.controller), w.key, p.reads[n-1].object)
		}
	}
	if len(*s) == before && c.lastWrite != nil {
		s.add(c.lastWrite.id, c.lastWrite.at, "no controller is failing; the last thing to happen:")
		s.chain(c.lastWrite, 2)
	}
}
