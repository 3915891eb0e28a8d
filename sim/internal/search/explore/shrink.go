package explore

import (
	"context"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Shrink looks for the fewest faults, edits, steps and objects that still give a finding,
// for up to budget. With 0 it is limited by the work done, so that one seed gives one result. It then replays the plan, tells the
// finding's story, and labels it if it does not repeat.
func Shrink(ctx context.Context, r runner.Runner, s *script.Script, subject runner.Subject, found Found, budget time.Duration) (Found, error) {
	return Tailoring{}.Shrink(ctx, r, s, subject, found, budget)
}

// A Tailoring fits shrinking to a search that knows more of its plans than exploring does.
type Tailoring struct {
	// Accepts, if set, says whether a finding of the same identity will do.
	Accepts func(check.Finding) bool
	// Refine, if set, takes the place of cutting the script's objects and steps. best is the least
	// so far, and try makes a changed copy of its plan the best, if that gives the finding.
	Refine func(best *Found, try func(change func(*plan.Plan)) bool)
}

// Shrink is the function [Shrink], tailored.
func (t Tailoring) Shrink(ctx context.Context, r runner.Runner, s *script.Script, subject runner.Subject, found Found, budget time.Duration) (Found, error) {
	k := &shrinker{ctx: ctx, runner: r, script: s, subject: subject, best: found, accepts: t.Accepts}
	// Even the replays are cheaper for that, so it is done whatever the budget.
	if k.shorten(); budget > 0 {
		k.deadline = time.Now().Add(budget)
	}
	rounds := k.steady()
	k.pin()
	for size := -1; size != k.size(); {
		size = k.size()
		k.disturbances()
		k.reaim()
	}
	if t.Refine != nil {
		t.Refine(&k.best, func(change func(*plan.Plan)) bool { return k.first(k.with(change)) >= 0 })
	} else {
		k.cutScript()
	}
	if k.err != nil {
		return found, k.err
	}
	return k.confirm(found, rounds)
}

// cutScript comes last, since the script's own conditions no longer count once it is cut.
func (k *shrinker) cutScript() {
	whole, disturbed := k.best, k.size() > 0
	k.objects()
	k.steps()
	k.disturbances()
	if disturbed && k.size() == 0 {
		// The cuts alone give the finding, so they have made a new bug and not shrunk this one.
		k.best = whole
	}
}

type shrinker struct {
	ctx      context.Context
	runner   runner.Runner
	script   *script.Script
	subject  runner.Subject
	deadline time.Time
	accepts  func(check.Finding) bool
	// records counts the work done.
	records int

	best Found
	// struck and unused are of the best run, once it is one of the shrinker's own.
	struck, unused []fault.Fault
	// sound is set if the best run was at rest for its edits. A cut that ends this has broken the script.
	sound bool
	err   error
}

func (k *shrinker) size() int {
	p := k.best.Plan
	return len(p.Faults) + len(p.Lasting) + len(p.Edits) + len(p.Neighbour) + min(len(p.Restart), 1) + min(len(p.Kill), 1) + int(min(p.UpgradeAfter, 1))
}

func (k *shrinker) spent() bool {
	if k.deadline.IsZero() {
		return k.err != nil || k.records > mostRecords
	}
	return k.err != nil || time.Now().After(k.deadline)
}

// late reports whether a budget in time has run out.
func (k *shrinker) late() bool { return !k.deadline.IsZero() && k.spent() }

// mostRecords comes to some ten seconds of computing.
const mostRecords = 300_000

// shown finds want among the findings of another run.
func shown(want check.Finding, result check.Result) (check.Finding, bool) {
	for _, f := range result.Findings {
		if judge.Same(want, f) && (f.Expected || !want.Expected) {
			return f, true
		}
	}
	return check.Finding{}, false
}

// first runs the candidates, and adopts the first of them that shows the finding.
func (k *shrinker) first(candidates ...plan.Plan) int {
	if k.spent() || len(candidates) == 0 {
		return -1
	}
	window := newWindow(k.ctx, k.runner, k.runner.Size())
	defer window.close()
	for i, added := 0, 0; i < len(candidates) && !k.spent(); i++ {
		for ; added < min(i+k.runner.Size(), len(candidates)); added++ {
			window.add(runner.Job{Subject: k.subject, Plan: candidates[added], Share: true})
		}
		answer, err := window.next()
		if err != nil {
			// A cut script may be bad input, which only rules the cut out.
			k.err = k.ctx.Err()
			continue
		}
		k.records += answer.Records
		if f, ok := shown(k.best.Finding, answer.Result); ok && (k.accepts == nil || k.accepts(f)) && answer.Inapplicable == "" && (!k.sound || !answer.EditedRestless) {
			k.best, k.struck, k.unused = Found{f, candidates[i], answer.Result}, answer.Struck, answer.Unused
			k.sound = !answer.EditedRestless
			return i
		}
	}
	return -1
}

func (k *shrinker) with(change func(*plan.Plan)) plan.Plan {
	p := k.best.Plan.Clone()
	change(&p)
	return p
}

// shorten ends a loop's run as soon as the loop is plain, which makes all that follows cheap.
func (k *shrinker) shorten() {
	if !slices.Contains([]string{check.HotLoop, check.Fight, check.ConflictStorm}, k.best.Finding.Check) {
		return
	}
	for limit := 60; 2*limit < k.best.Result.Totals.Writes; limit *= 4 {
		// Cut to the very limit, a loop that hangs on chance would not always show.
		if k.first(k.with(func(p *plan.Plan) { p.WriteLimit = limit })) >= 0 {
			k.first(k.with(func(p *plan.Plan) { p.WriteLimit = limit * 3 / 2 }))
			return
		}
	}
}

// steady forces many more reconciles if the finding may hang on Go's map order, so that
// chance does not decide what is kept. It gives the number of rounds before.
func (k *shrinker) steady() int {
	before := k.best
	k.first(before.Plan)
	byChance := before.Finding.Check == check.NotIdempotent || before.Result.TraceHash != k.best.Result.TraceHash
	if byChance && before.Plan.Probes > 0 {
		k.first(k.with(func(p *plan.Plan) { p.Probes = max(p.Probes, manyProbes) }))
	}
	if before.Finding.Check == check.WastedWrites && before.Plan.Probes == probes {
		// With one more round, the habit shows without an edit or a fault to bring a reconcile.
		k.first(k.with(func(p *plan.Plan) { p.Probes++ }))
	}
	return before.Plan.Probes
}

// pin drops the faults that never fired, and puts the strikes of random ones in their place.
func (k *shrinker) pin() {
	among := func(list []fault.Fault) func(fault.Fault) bool {
		return func(f fault.Fault) bool {
			return slices.ContainsFunc(list, func(g fault.Fault) bool { return g.String() == f.String() })
		}
	}
	if len(k.unused) > 0 {
		k.first(k.with(func(p *plan.Plan) { p.Faults = slices.DeleteFunc(p.Faults, among(k.unused)) }))
	}
	if slices.ContainsFunc(k.best.Plan.Faults, func(f fault.Fault) bool { return f.Probability > 0 }) {
		k.first(k.with(func(p *plan.Plan) {
			p.Faults = slices.DeleteFunc(slices.Clone(k.struck), among(slices.Concat(k.script.Faults, p.Lasting)))
		}))
	}
}

// fewest drops ever smaller runs of items while the finding stays. build gives the best
// plan with only the kept items.
func fewest[T any](k *shrinker, items []T, build func(p *plan.Plan, kept []T)) {
	for chunk := len(items); len(items) > 0 && !k.spent(); {
		var rests [][]T
		var candidates []plan.Plan
		for start := 0; start < len(items); start += chunk {
			rest := slices.Concat(items[:start], items[min(start+chunk, len(items)):])
			rests, candidates = append(rests, rest), append(candidates, k.with(func(p *plan.Plan) { build(p, rest) }))
		}
		switch i := k.first(candidates...); {
		case i >= 0:
			items = rests[i]
			chunk = max(min(chunk, (len(items)+1)/2), 1)
			if len(rests) == 2 && len(items) == 1 {
				// Dropping them all was the first thing tried.
				return
			}
		case chunk == 1:
			return
		default:
			chunk = (chunk + 1) / 2
		}
	}
}

func (k *shrinker) disturbances() {
	p := k.best.Plan
	fewest(k, p.Faults, func(p *plan.Plan, kept []fault.Fault) { p.Faults = kept })
	fewest(k, p.Lasting, func(p *plan.Plan, kept []fault.Fault) { p.Lasting = kept })
	fewest(k, p.Edits, func(p *plan.Plan, kept []plan.Edit) { p.Edits = kept })
	fewest(k, p.Neighbour, func(p *plan.Plan, kept []plan.Kind) { p.Neighbour = kept })
	if p.Restart != "" {
		k.first(k.with(func(p *plan.Plan) { p.Restart = "" }))
	}
	if p.Kill != "" {
		k.first(k.with(func(p *plan.Plan) { p.Kill = "" }))
	}
	if p.UpgradeAfter > 0 {
		k.first(k.with(func(p *plan.Plan) { p.UpgradeAfter = 0 }))
	}
	if p.Latency != nil {
		k.first(k.with(func(p *plan.Plan) { p.Latency = nil }))
	}
}

// reaim aims a fault at an earlier match, so as to drop the faults whose retries only raised its count.
func (k *shrinker) reaim() {
	faults := k.best.Plan.Faults
	if len(faults) < 2 {
		return
	}
	var alone, oneFewer []plan.Plan
	for i, f := range faults {
		for nth := f.Nth - 1; nth >= max(1, f.Nth-4); nth-- {
			earlier := slices.Clone(faults)
			earlier[i].Nth = nth
			alone = append(alone, k.with(func(p *plan.Plan) { p.Faults = earlier[i : i+1] }))
			for drop := 0; drop < len(faults) && nth >= f.Nth-2 && len(faults) > 2; drop++ {
				if drop != i {
					oneFewer = append(oneFewer, k.with(func(p *plan.Plan) { p.Faults = slices.Delete(slices.Clone(earlier), drop, drop+1) }))
				}
			}
		}
	}
	k.first(slices.Concat(alone, oneFewer)...)
}

// cuttable reports whether the finding can still show once steps or objects are left out. The script's own conditions are then not checked.
func (k *shrinker) cuttable() bool {
	return !slices.Contains([]string{check.Always, check.Expect, check.NoConvergence}, k.best.Finding.Check)
}

func (k *shrinker) objects() {
	type object struct{ kind, title string }
	var all []object
	keptKinds := map[string]bool{}
	seen, install := map[string]bool{}, installOf(k.script)
	for _, step := range k.script.Steps {
		apply, _ := step.Action.(script.Apply)
		for _, o := range apply.Objects {
			needed := o.GetKind() == "CustomResourceDefinition" || install.has(o.GetKind(), o.GetNamespace(), o.GetName())
			if needed {
				keptKinds[o.GetKind()] = true
			} else if title := plan.Title(o); !seen[title] {
				seen[title], all = true, append(all, object{o.GetKind(), title})
			}
		}
	}
	if !k.cuttable() || len(all) < 2 {
		return
	}
	fewest(k, all, func(p *plan.Plan, kept []object) {
		keeps, balance := map[object]bool{}, map[string]int{}
		for _, o := range kept {
			keeps[o] = true
			balance[o.kind] += 2
		}
		for _, o := range all {
			balance[o.kind]--
		}
		// Each kind is written whichever way is the shorter.
		p.SkipObjects, p.KeepObjects = nil, nil
		for _, o := range all {
			switch byKind := balance[o.kind] < -1 && !keptKinds[o.kind]; {
			case byKind && keeps[o]:
				p.KeepObjects = append(p.KeepObjects, o.title)
			case byKind && !slices.Contains(p.SkipObjects, o.kind):
				p.SkipObjects = append(p.SkipObjects, o.kind)
			case !byKind && !keeps[o]:
				p.SkipObjects = append(p.SkipObjects, o.title)
			}
		}
	})
}

func (k *shrinker) steps() {
	var all []int
	for _, step := range k.script.Steps {
		// Objects are shrunk by themselves.
		if _, applies := step.Action.(script.Apply); !applies && script.RoleOf(step.Action) != script.Looking {
			all = append(all, step.Number)
		}
	}
	// The last wait for rest would only be put back by the ending.
	if last := k.script.Steps[len(k.script.Steps)-1]; script.Waits(last.Action) {
		all = all[:len(all)-1]
	}
	if !k.cuttable() {
		return
	}
	fewest(k, all, func(p *plan.Plan, kept []int) {
		p.SkipSteps = slices.DeleteFunc(slices.Clone(all), func(number int) bool { return slices.Contains(kept, number) })
	})
}
