// Package judge gives the verdict on one run, from its trace.
//
// A [Judge] keeps a history of the run (history.go, object.go, reconcile.go, refusals.go), which all
// the checks share. Each check is one file, with a [Definition] and a fold that gives candidates.
// The checks that judge the way to the end also share course.go and status.go.
// verdict.go waives those, and joins each effect to its cause. identity.go says when two findings
// are the same, and explanation.go words them.
package judge

import (
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// Options configure a [Judge]. The zero value runs every built-in check with no limits.
type Options struct {
	Waivers []check.Waiver
	// Edits are those that the run will make, for [Waivers].
	Edits  []string
	Budget check.Budget
	// Extra are further checks. Each serves one run.
	Extra []check.Check
	// Exploring adds the checks that run only in an exploration.
	Exploring bool
	// Looping, if set, reports whether fields of a kind belong to a hot loop that is known, and is being slowed down.
	Looping func(kind string, fields ...string) bool
}

// A Judge is a [trace.Sink] that runs every check over one run.
type Judge struct {
	options  Options
	history  *history
	refusals *refusals
	course   *course
	checks   []fold
	waivers  Waivers
	terms    Terms
	result   check.Result
	unmet    []string
	// extra are the findings of Options.Extra, which can be asked only once.
	extra []check.Finding
	asked bool
}

// Terms are what is known of a run besides its trace. The zero value holds it to every check.
type Terms struct {
	// Differences are where it ends otherwise than the run that it was compared with.
	Differences []trace.Condition
	Upsets      Upset
	// MayRefuse, if set, reports whether work on an object meets [BadInput].
	MayRefuse func(trace.Ref) bool
	// Unreachable names the goals that an edit has ruled out.
	Unreachable []string
	// Control has the [Judge.Habits] of the runs that it was compared with, or is nil if there are none.
	Control Habits
	// Fresh is set if those are fresh installs, which go another way to the same end.
	Fresh bool
	// Hurried is set if an edit met work in progress, or was taken back, so that Kubernetes itself may have left a rollout stuck.
	Hurried bool
}

// New returns a Judge for one run.
func New(o Options) *Judge {
	h := newHistory()
	j := &Judge{options: o, waivers: Waivers{All: o.Waivers, Edits: o.Edits}, history: h, refusals: newRefusals(h), result: check.Result{Format: check.ResultFormat}}
	j.course = &course{history: h, habits: Habits{}}
	if o.Exploring {
		j.checks = append(j.checks, j.course)
	}
	for _, name := range check.Names() {
		if d := definitions[name]; d.start != nil && (o.Exploring || !d.Explores) {
			j.checks = append(j.checks, d.start(j))
		}
	}
	return j
}

// Observe takes the next record.
func (j *Judge) Observe(r *trace.Record) {
	e := j.history.observe(r)
	j.refusals.observe(e)
	for _, c := range j.checks {
		c.observe(e)
	}
	for _, c := range j.options.Extra {
		c.Observe(r)
	}
	count(&j.result.Totals, r)
	switch {
	case r.Start != nil:
		j.result.Scenario, j.result.Variant = r.Start.Scenario, r.Start.Variant
		j.result.Seed, j.result.Exact = r.Start.Seed, r.Start.Exact
	case r.Fault != nil && !slices.Contains(j.waivers.Faults, r.Fault.Type):
		j.waivers.Faults = append(j.waivers.Faults, r.Fault.Type)
	case r.Condition != nil && r.Condition.Kind == "goal" && !r.Condition.Met:
		j.unmet = append(j.unmet, r.Condition.Name)
	case r.Note != nil && r.Note.CannotJudge:
		j.result.CannotJudge = appendNote(j.result.CannotJudge, r.Note.Text)
	case r.Note != nil:
		j.result.Notes = appendNote(j.result.Notes, r.Note.Text)
	}
}

func appendNote(notes []string, text string) []string {
	const limit = 100
	if len(notes) == limit || slices.Contains(notes, text) {
		return notes
	}
	return append(notes, text)
}

// Waivers are those that are in force, going by the records so far.
func (j *Judge) Waivers() []check.Waiver { return j.waivers.InForce() }

// Unmet names the goals that did not hold at the end.
func (j *Judge) Unmet() []string { return j.unmet }

// Result is the verdict on the trace alone.
func (j *Judge) Result() check.Result { return j.Verdict(Terms{}) }

// Verdict is given after the last record. AsExpected is set when the run could be
// judged and has no finding. TraceHash, WallSeconds and Parameters are left to the caller.
func (j *Judge) Verdict(terms Terms) check.Result {
	j.terms = terms
	res, end := j.result, j.history.end
	res.VirtualSeconds = j.history.now.Seconds()
	if end == nil && len(res.CannotJudge) == 0 {
		res.CannotJudge = []string{"the trace stops before the end of the run"}
	}

	var candidates []*candidate
	for _, b := range j.checks {
		for _, c := range b.candidates() {
			if own := *c; terms.unusual(c.unless) && terms.Upsets&Lookup(c.Check).neverUnder == 0 && !j.ofKnownLoop(c) {
				candidates = append(candidates, &own)
			}
		}
	}
	findings, waived := decide(candidates, j.waivers, terms)
	res.Findings, res.Waived = append([]check.Finding{}, findings...), waived
	j.waivers.File(&res, slices.DeleteFunc(slices.Clone(j.extraFindings()), func(f check.Finding) bool { return !terms.counts(f) })...)
	// A fight on a timer looks like rest between its rounds.
	fights := slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Check == check.Fight })
	if end != nil && end.AtRest && len(j.unmet) == 0 && !fights {
		after := end.RestSince.Seconds()
		res.Converged, res.ConvergedAfterSeconds = true, &after
	}
	res.AsExpected = len(res.Findings) == 0 && len(res.CannotJudge) == 0
	return res
}

// ofKnownLoop reports whether a candidate only tells of the writes of a loop that is being slowed down.
func (j *Judge) ofKnownLoop(c *candidate) bool {
	return j.options.Looping != nil && !c.is(check.HotLoop) && (len(c.Fields) > 0 || c.is(check.WastedWrites, check.NotIdempotent)) &&
		j.options.Looping(c.Object.Kind, c.Fields...)
}

func (j *Judge) extraFindings() []check.Finding {
	if !j.asked {
		j.asked = true
		for _, c := range j.options.Extra {
			j.extra = append(j.extra, c.Findings()...)
		}
	}
	return j.extra
}
