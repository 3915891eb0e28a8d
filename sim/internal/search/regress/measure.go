package regress

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Seeds is how many runs of each side are measured.
const Seeds = 10

// measure fills in the row, and adds the findings that only further seeds show.
func (c *Comparison) measure(ctx context.Context, r runner.Runner, before, after Side, resolved []check.Finding, o Options) error {
	// Runs that never converge are long, and need no spread to be told from ones that do.
	base, next, doubt := []check.Result{before.Explored}, []check.Result{after.Explored}, ""
	if len(c.New) == 0 || after.Explored.Converged || !before.Explored.Converged {
		var err, baseErr, nextErr error
		if doubt, err = c.chooseScript(ctx, r, before, after, o.Seed); err != nil {
			return err
		}
		base, baseErr = overSeeds(ctx, r, c.Measured.Before)
		next, nextErr = overSeeds(ctx, r, c.Measured.After)
		if err := cmp.Or(baseErr, nextErr); err != nil {
			return err
		}
	}
	seen := check.Result{Findings: slices.Concat(before.Explored.Findings, after.Explored.Findings), Waived: slices.Concat(before.Explored.Waived, after.Explored.Waived)}
	for i := range base {
		seen.Findings, base[i].Findings = slices.Concat(seen.Findings, base[i].Findings, base[i].Waived), nil
	}
	for i := range next {
		for _, f := range next[i].Findings {
			if pair := c.Measured; !has(seen, f) {
				pair.Before.Seed, pair.After.Seed = next[i].Seed, next[i].Seed
				seen.Findings, c.New = append(seen.Findings, f), append(c.New, Found{f, pair})
			}
		}
		next[i].Findings = nil
	}
	base[0].Findings = resolved
	for _, found := range c.New {
		next[0].Findings = append(next[0].Findings, found.Finding)
	}
	if doubt != "" {
		// This also keeps the measures from being judged.
		next[0].CannotJudge = append(next[0].CannotJudge, doubt)
	}
	rows, err := compare.Sides(compare.Side{Results: base}, compare.Side{Results: next}, o.Tolerance)
	if err != nil {
		return err
	}
	// Reads are shown but not judged: a change that needs one more is seldom a fault.
	c.Row = rows[0]
	c.Regressions = slices.DeleteFunc(c.Regressions, func(text string) bool { return strings.HasPrefix(text, "requests ") })
	if i := slices.IndexFunc(c.Measures, func(m compare.Change) bool { return m.Measure == "requests" }); i >= 0 {
		c.Measures[i].Limit, c.Measures[i].Worse = nil, false
	}
	return nil
}

// chooseScript measures both sides in one script, so that a further sample is not taken for more work.
// That is the earlier side's, which asks for nothing new, unless the later operator fares worse in it than in its own.
func (c *Comparison) chooseScript(ctx context.Context, r runner.Runner, before, after Side, seed uint64) (doubt string, err error) {
	p := plan.Plan{Seed: seed}
	plain := func(subject runner.Subject) (check.Result, error) {
		answer, err := r.Do(ctx, runner.Job{Subject: subject, Plan: p})
		return answer.Result, err
	}
	own, err := plain(after.Own)
	if err != nil {
		return "", err
	}
	earlier, earlierErr := plain(before.Own)
	crossed, err := plain(after.Crossed)
	if earlierErr == nil && err == nil && len(earlier.CannotJudge)+len(crossed.CannotJudge) == 0 && (crossed.Converged || !own.Converged) &&
		!slices.ContainsFunc(crossed.Findings, func(f check.Finding) bool { return !has(own, f) }) {
		c.Measured = Pair{Run{before.Own, p}, Run{after.Crossed, p}}
		return "", nil
	}
	c.Measured = Pair{Run{before.Crossed, p}, Run{after.Own, p}}
	if _, err := plain(before.Crossed); err != nil {
		c.Measured.Before.Subject = before.Own
		return "no script suits both revisions, so their work cannot be compared: " + err.Error(), earlierErr
	}
	return "", nil
}

func overSeeds(ctx context.Context, r runner.Runner, first Run) ([]check.Result, error) {
	results, errs := make([]check.Result, Seeds), make([]error, Seeds)
	var all sync.WaitGroup
	for i := range Seeds {
		all.Go(func() {
			answer, err := r.Do(ctx, runner.Job{Subject: first.Subject, Plan: plan.Plan{Seed: first.Seed + uint64(i)}})
			results[i], errs[i] = answer.Result, err
		})
	}
	all.Wait()
	return results, cmp.Or(errs...)
}

// Worsening says in words how a measure has grown.
func Worsening(change compare.Change) string {
	m := sweep.Measures[slices.IndexFunc(sweep.Measures, func(m sweep.Measure) bool { return m.Name == change.Measure })]
	if change.New == nil {
		return "it no longer converges"
	}
	return m.Label + " rose from " + m.Text(*change.Base) + " to " + m.Text(*change.New)
}
