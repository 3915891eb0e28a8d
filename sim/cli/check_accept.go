package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

// accept adds the unexpected findings to the baseline in dir. It keeps the verdict if something else is wrong.
func (a *app) accept(dir, reason string, results []check.Result, verdict error) error {
	var waivers []check.Waiver
	settled := true
	for _, result := range results {
		findings := slices.DeleteFunc(slices.Clone(result.Findings), func(f check.Finding) bool { return f.Expected })
		if len(findings) > 0 && !result.Converged {
			fmt.Fprintf(a.stderr, "The findings of %s/%s are not accepted: it does not converge even without faults, so nothing else can be checked. "+
				"Until that is mended, check --against fails only for what is new.\n", result.Scenario, result.Variant)
			settled = false
			continue
		}
		for _, f := range findings {
			if w := judge.WaiverOfCause(f, reason); !slices.Contains(waivers, w) {
				waivers = append(waivers, w)
			}
		}
		settled = settled && len(result.CannotJudge)+len(result.Missing) == 0
	}
	if len(waivers) == 0 {
		return verdict
	}
	file := filepath.Join(dir, scenariofile.BaselineFile)
	if err := scenariofile.ExtendBaseline(file, waivers); err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "Added %s to %s. Check again, since a finding can hide another.\n", phrase.Count(len(waivers), "finding"), file)
	if settled {
		return nil
	}
	return verdict
}
