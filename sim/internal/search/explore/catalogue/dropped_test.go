package catalogue_test

import (
	"slices"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// Plans are dropped from these families alone. With no mixes, an exploration ends when its plans do.
func TestWhatIsSkippedHasNoFindingOfItsOwn(t *testing.T) {
	eachScenario(t, flaws, 0, func(t *testing.T, name string) {
		for _, variant := range []string{"buggy", "fixed"} {
			subject, o := runner.Subject{Scenario: name, Variant: variant}, explore.Options{Runs: 100_000, Families: []string{"kills", "spec"}}
			short := exploreHere(t.Context(), t, runner.NewLocal(scripts), subject, o)
			o.Afresh = true
			whole := exploreHere(t.Context(), t, runner.NewLocal(scripts), subject, o)
			t.Logf("%s: %d runs in place of %d", variant, short.Result.Explored.Runs, whole.Result.Explored.Runs)
			for _, f := range whole.Found {
				if !slices.ContainsFunc(short.Found, func(other explore.Found) bool { return judge.Same(f.Finding, other.Finding) }) {
					t.Errorf("%s: only %q shows that %s", variant, f.Plan.Describe(), f.Finding.Message)
				}
			}
		}
	})
}
