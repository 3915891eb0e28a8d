// Package explore looks for bugs that nobody scripted. See docs/explore.md.
//
// [Run] first plays a script without faults, and gets a survey of what the controllers did.
// From that the agenda (agenda.go) makes plans, in families: faults at each write and watch event
// (faults.go), edits to each object (edits.go) and each field of a spec (spec.go), other names and
// copies (resources.go), earlier resources and upgrades (past.go), other software and nodes (others.go),
// changes of leader (leaders.go), and random mixes (mix.go). A plan that waits for its run is a trial. The essential trials, the
// first to look for each likely bug, run before the others, until the budget (budget.go) ends.
// Plans that reach new code in the operator are built on (guide.go), and recalled next time (history.go).
// Each finding is then cut down to the least that still shows it (shrink.go), replayed
// (confirm.go), and written out with a reproducer (save.go).
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Options set an exploration's budget. With neither Runs nor Time, it stops after 500 runs
// or 15 seconds, and stretches to 10 minutes. With a budget in Runs alone, one seed always tries the same plans.
type Options struct {
	// Seed defaults to 1.
	Seed uint64
	// Runs and Time are limits. Zero is no limit, if the other is set.
	Runs int
	Time time.Duration
	// FewestRuns are made even if that takes up to twice the Time, as it may on a busy machine.
	FewestRuns int
	// Stretch is how long the search may take in all, beyond Runs and Time, to reach the essential
	// plans: the first for each likely bug. If time ends before those do, nothing can be judged.
	Stretch time.Duration
	// Families, if set, are the only [Families] of plan that are tried.
	Families []string
	// ShrinkTime is shared by all the findings. Default: 10 seconds. With a budget in Runs
	// alone, only the work is limited.
	ShrinkTime time.Duration
	// Shard, from 1, takes its share of the plans when there are Shards explorations with one seed.
	Shard, Shards int
	// Afresh runs every plan, whole and from nothing, to measure and to prove what is otherwise saved.
	Afresh bool
	// History, if set, is a file that carries what was learnt over to the next exploration of the script.
	History string
	// Incomplete, if set, is given the evidence of the run without faults, which tells what the samples lack. An error from it is [Run]'s.
	Incomplete func(*evidence.Evidence) error
	// Progress, if set, is told what is going on.
	Progress func(runs, findings int, doing string)
	// Announce, if set, is given each unexpected finding as soon as it is known, before it is shrunk.
	Announce func(check.Finding)
}

const (
	defaultRuns       = 500
	defaultTime       = 15 * time.Second
	defaultStretch    = 10 * time.Minute
	slowRun           = 5 * time.Second
	defaultShrinkTime = 10 * time.Second

	mostExcuses = 1000
	// A job may take this many times as long as the run without faults, since it may also play each of the runs that it is compared with.
	patienceFactor = 20
	// mostAbandoned is how many runs must take too long for the search to stop.
	mostAbandoned = 3

	// Two rounds tell a write that every reconcile makes from one that was overdue.
	probes = 2
	// A probing run may write this many times more than the script does, and this many
	// more, before it is taken to be in a loop.
	writeFactor, writeMargin = 4, 1500
)

// An Exploration is what came of [Run].
type Exploration struct {
	// Result is the plain run's, with the findings of all the runs.
	Result check.Result
	// Found has one entry for each of those findings.
	Found []Found
	// Survey is of the fault-free run. It is nil if that run failed.
	Survey *survey.Survey
	// Profile goes with the result's Code, for "go tool cover".
	Profile []byte

	// slow is set if the plain run takes too long to repeat for a lesser reason.
	slow    bool
	script  *script.Script
	subject runner.Subject
}

// Found is a finding and the run that shows it.
type Found struct {
	Finding check.Finding
	Plan    plan.Plan
	// Result is that run's.
	Result check.Result
}

type explorer struct {
	runner  runner.Runner
	options *budget
	*Exploration
	agenda *agenda
	guide  *guide
	past   *chronicler
	// reached is what all the runs have reached of the code in the plain run's executables.
	reached     cover.Set
	executables []string
	tally       tally
	// patience is how long one job may take, going by the plain run.
	patience time.Duration
	// firstFinding and searched are for the result.
	firstFinding int
	searched     time.Duration
	// replayed counts the findings that have been shrunk and replayed.
	replayed int
	// stopped says why the exploration ended before its budget did.
	stopped string
}

// Run explores s, the script of subject. When ctx ends, it returns what it has found, as a
// result that cannot be judged.
func Run(ctx context.Context, r runner.Runner, s *script.Script, subject runner.Subject, o Options) (*Exploration, error) {
	began := time.Now()
	if o.Runs < 0 || o.Time < 0 || o.ShrinkTime < 0 || o.Shard < 0 || o.Shard > o.Shards || o.Shard == 0 && o.Shards > 0 {
		return nil, errors.New("a budget cannot be negative, and a shard lies from 1 to the number of shards")
	}
	if err := CheckFamilies(o.Families); err != nil {
		return nil, err
	}
	o.Seed = cmp.Or(o.Seed, 1)
	if o.Runs == 0 && o.Time == 0 {
		o.Runs, o.Time, o.Stretch = defaultRuns, defaultTime, defaultStretch
	}
	if o.Time > 0 {
		o.ShrinkTime = cmp.Or(o.ShrinkTime, defaultShrinkTime)
	}
	e := &explorer{runner: r, reached: cover.Set{}, options: &budget{Options: o, began: began, workers: r.Size()}, Exploration: &Exploration{script: s, subject: subject}}
	err := e.search(ctx)
	e.searched = time.Since(began)
	if err != nil && e.options.runs == 0 {
		return nil, err
	}
	if err == nil && e.past != nil {
		if err := e.past.save(e.Found); err != nil {
			e.Result.Notes = append(e.Result.Notes, "the next check will not start from what this one learnt: "+err.Error())
		}
	}
	if err == nil {
		err = e.finish(ctx)
	}
	if ctx.Err() != nil {
		e.stopped = "it was interrupted"
		e.cannotJudge("the exploration was interrupted")
	} else if err != nil {
		return nil, err
	}
	if len(o.Families) > 0 && e.agenda != nil && e.options.runs == 1 && o.Runs != 1 && e.agenda.essential == 0 && o.Shards <= 1 {
		e.cannotJudge("the script has no plan in the families that were picked: " + strings.Join(o.Families, ", "))
	}
	e.reportCode()
	e.conclude(ctx.Err() == nil)
	e.Result.WallSeconds = time.Since(began).Seconds()
	return e.Exploration, nil
}

func (e *explorer) job(p plan.Plan) runner.Job {
	return runner.Job{Subject: e.subject, Plan: p, Share: !e.options.Afresh}
}

// survey plays a run that later ones may be planned from.
func (e *explorer) survey(ctx context.Context, p plan.Plan) (runner.Answer, error) {
	job := e.job(p)
	job.Survey = true
	return e.options.limit(e.runner, e.patience).Do(ctx, job)
}

// search learns from the script as it is written, and then works through the agenda.
func (e *explorer) search(ctx context.Context) error {
	job := e.job(plan.Plan{Seed: e.options.Seed})
	job.Survey = true
	e.progress("running without faults")
	// A run that takes much of the stretch leaves no room for the others.
	plain, err := e.options.limit(e.runner, e.options.Stretch/4).Do(ctx, job)
	if slow := tooSlow(0); errors.As(err, &slow) {
		e.Result = check.Result{Format: check.ResultFormat, Scenario: e.script.World.Scenario, Variant: e.script.World.Variant,
			Seed: job.Seed, Parameters: e.script.Parameters}
		e.giveUp(job.Plan, slow)
		return nil
	} else if err != nil {
		return err
	}
	if plain.Evidence != nil && e.options.Incomplete != nil {
		if err := e.options.Incomplete(plain.Evidence); err != nil {
			return err
		}
	}
	e.Result, e.Survey, e.slow = plain.Result, plain.Survey, plain.Result.WallSeconds > slowRun.Seconds()
	e.Result.Findings, e.Result.Waived, e.Result.CannotJudge = nil, nil, nil
	e.blameInput(&plain)
	e.take(job.Plan, plain)
	e.executables = plain.Executables
	e.reached.Add(plain.Reached)
	e.patience = patienceFactor * e.options.cost
	base, judged := job.Plan, plain.Survey != nil && len(plain.Result.CannotJudge) == 0
	if judged && restless(plain) && e.options.allowsRun(e.options.runs, false) {
		if plain, err = e.damp(ctx, plain, &base); err != nil {
			return err
		}
	}
	if !judged || restless(plain) {
		// Every other run would fail in the same way, and hide what else it met.
		e.stopped = "the script already fails without faults"
		return nil
	}
	base.Probes, base.WriteLimit = probes, writeFactor*plain.Result.Totals.Writes+writeMargin
	if plain, err = e.spare(ctx, plain, &base); err != nil {
		return err
	}
	e.agenda = newAgenda(e.script, base, plain, e.options.Options)
	e.past = newChronicler(e.options.History, e.executables)
	e.past.recall(e.agenda)
	e.guide = newGuide(e.agenda, e.reached)
	if remembers, err := e.remembers(ctx, plain); remembers || err != nil {
		return err
	}
	if err := e.work(ctx); err != nil || e.stopped != "" || e.slow {
		return err
	}
	// A fault may have left something behind that a plain run does not.
	_, err = e.remembers(ctx, plain)
	return err
}

// giveUp ends the search at a run that took too long.
func (e *explorer) giveUp(p plan.Plan, slow tooSlow) {
	e.stopped = "a run took too long"
	e.cannotJudgePlan(p, slow.Error())
}

// work keeps the runner busy, and takes the answers in the order of their plans. Each plan
// is chosen knowing the answers up to a set distance behind it, so timing changes nothing.
// The distance starts short, since the first answers add the most to the agenda.
func (e *explorer) work(ctx context.Context) error {
	const distance = 64
	window := newWindow(ctx, e.options.limit(e.runner, e.patience), distance)
	defer window.close()
	var pending []trial
	// A later trial may bring further essential ones. Those come first too, but no pass waits for them.
	abandoned, covered := 0, false
	for begun := e.options.runs; !e.outOfTime(); {
		for len(pending) < min(distance, 8+e.options.runs/4) && e.options.allowsRun(begun, e.agenda.hasEssential()) {
			t, ok := e.guide.next(len(pending) == 0)
			if !ok {
				break
			}
			job := e.job(t.plan)
			job.Survey = t.survey
			window.add(job)
			pending, begun = append(pending, t), begun+1
		}
		if len(pending) == 0 {
			return nil
		}
		answer, err := window.next()
		t := pending[0]
		pending = pending[1:]
		if slow := tooSlow(0); errors.As(err, &slow) {
			if abandoned++; abandoned == mostAbandoned {
				e.giveUp(t.plan, slow)
				return nil
			}
			answer = runner.Answer{Result: check.Result{CannotJudge: []string{slow.Error()}}}
		} else if err != nil {
			return err
		}
		clean := e.take(t.plan, answer)
		e.agenda.learn(t, answer, clean)
		if clean {
			e.past.learn(t.plan, answer.Reached, e.reached)
		}
		e.guide.learn(t, answer, clean)
		covered = covered || e.agenda.done == e.agenda.essential
		if answer.Aborted && len(answer.Result.CannotJudge) > 0 {
			e.stopped = "a run could not go on"
			return nil
		}
	}
	if a := e.agenda; !covered && a.done < a.essential && !e.failed() {
		e.cannotJudge(fmt.Sprintf("the time ran out after %d of the %d essential plans, so likely bugs were not looked for. Give it more time", a.done, a.essential))
	}
	return nil
}

// outOfTime reports whether to stop. Once the verdict is known, the budget does not stretch.
func (e *explorer) outOfTime() bool {
	if e.failed() {
		return e.options.outOfTime(0)
	}
	return e.options.outOfTime(e.agenda.essential - e.agenda.done)
}

func (e *explorer) failed() bool {
	return slices.ContainsFunc(e.Found, func(found Found) bool { return !e.declared(found.Finding) })
}

// isNews reports whether an answer has a finding that no earlier one had.
func (e *explorer) isNews(answer runner.Answer) bool {
	return slices.ContainsFunc(answer.Result.Findings, func(f check.Finding) bool {
		return !slices.ContainsFunc(e.Found, func(known Found) bool { return judge.Same(known.Finding, f) })
	})
}

func (e *explorer) declared(f check.Finding) bool {
	return slices.ContainsFunc(slices.Concat(e.script.Expect, e.script.Explore), func(x script.Expectation) bool { return x.Matches(f) })
}

// take adds an answer's new findings, and reports whether it has none but those of the plain run.
func (e *explorer) take(p plan.Plan, answer runner.Answer) (clean bool) {
	e.options.runs++
	e.count(p, answer)
	e.options.cost += phrase.FromSeconds(answer.Result.WallSeconds)
	clean = len(answer.Result.CannotJudge) == 0 && answer.Inapplicable == "" && !answer.CutShort
	for _, f := range answer.Result.Findings {
		i := slices.IndexFunc(e.Found, func(known Found) bool { return judge.Same(known.Finding, f) })
		switch found := (Found{f, p, answer.Result}); {
		case i < 0:
			e.firstFinding = cmp.Or(e.firstFinding, e.options.runs)
			if e.Found = append(e.Found, found); e.options.Announce != nil && !e.declared(f) {
				e.options.Announce(f)
			}
		case f.Expected && !e.Found[i].Finding.Expected:
			e.Found[i] = found
		}
		clean = clean && i >= 0 && e.Found[i].Plan.Probes == 0
	}
	for _, f := range answer.Result.Waived {
		if !slices.ContainsFunc(e.Result.Waived, func(known check.Finding) bool { return judge.Same(known, f) }) {
			e.Result.Waived = append(e.Result.Waived, f)
		}
	}
	for _, excuse := range answer.Result.Excused {
		if !slices.Contains(e.Result.Excused, excuse) && len(e.Result.Excused) < mostExcuses {
			e.Result.Excused = append(e.Result.Excused, excuse)
		}
	}
	for _, reason := range answer.Result.CannotJudge {
		e.cannotJudgePlan(p, reason)
	}
	if a := e.agenda; a != nil && a.done < a.essential {
		e.progress(fmt.Sprintf("%d essential plans to go", a.essential-a.done))
	} else {
		e.progress("exploring")
	}
	return clean
}

func (e *explorer) cannotJudgePlan(p plan.Plan, reason string) {
	if parts := p.Describe(); len(parts) > 0 && !e.cannotJudgeFor(reason) {
		reason = fmt.Sprintf("%s\n(with --seed %d and: %s)", reason, p.Seed, strings.Join(parts, "; "))
	}
	e.cannotJudge(reason)
}

func (e *explorer) cannotJudgeFor(reason string) bool {
	return slices.ContainsFunc(e.Result.CannotJudge, func(known string) bool { return strings.HasPrefix(known, reason) })
}

func (e *explorer) cannotJudge(reason string) {
	const most = 20
	if !e.cannotJudgeFor(reason) && len(e.Result.CannotJudge) < most {
		e.Result.CannotJudge = append(e.Result.CannotJudge, reason)
	}
}

func (e *explorer) progress(doing string) {
	if e.options.Progress != nil {
		e.options.Progress(e.options.runs, len(e.Found), doing)
	}
}

// finish shrinks and replays each finding. Replays may outlast the time for shrinking, but only by
// what one job is allowed.
func (e *explorer) finish(ctx context.Context) error {
	began := time.Now()
	e.Found = withoutEchoes(e.Found)
	limited := ctx
	if e.options.ShrinkTime > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, e.options.ShrinkTime+max(e.patience, leastPatience))
		defer cancel()
	}
	for i, found := range e.Found {
		var budget time.Duration
		if e.options.ShrinkTime > 0 {
			budget = max((e.options.ShrinkTime-time.Since(began))/time.Duration(len(e.Found)-i), 1)
		}
		e.progress("shrinking " + found.Finding.Check)
		shrunk, err := Shrink(limited, e.runner, e.script, e.subject, found, budget)
		if limited.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		e.Found[i], e.replayed = shrunk, i+1
	}
	return nil
}

// conclude fills in the result. Only a whole exploration can be expected to find all that is declared.
func (e *explorer) conclude(whole bool) {
	e.Result.Findings = []check.Finding{}
	for i := range e.Found {
		if i >= e.replayed && whole {
			e.Found[i].Finding.Unrepeatable = "it was neither shrunk nor replayed, because the time for that ran out"
		} else if i >= e.replayed {
			e.Found[i].Finding.Unrepeatable = "it was neither shrunk nor replayed, because the exploration was interrupted"
		}
		e.Result.Findings = append(e.Result.Findings, e.Found[i].Finding)
	}
	e.demandEvidence()
	required := e.script.Expect
	if whole && e.options.Shards <= 1 && len(e.options.Families) == 0 {
		required = slices.Concat(required, e.script.Explore)
	}
	script.Grade(&e.Result, required, e.script.Explore)
	e.Result.Explored = e.coverage()
	e.Result.Notes = append(e.Result.Notes, describe(e.Result.Explored)...)
	e.Result.Notes = append(e.Result.Notes, describeExcuses(e.Result.Excused)...)
}
