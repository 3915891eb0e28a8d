package explore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// memoryTrials is how often a difference must show in a used process, and fail to in a new one.
// Chance alone does both less than once in 100,000 times.
const memoryTrials = 8

// remembers plays the plain run again, and reports whether something outlives a run. If so, no
// later run started where the first did, so their findings are withdrawn and nothing is judged.
func (e *explorer) remembers(ctx context.Context, plain runner.Answer) (bool, error) {
	if plain.Evidence == nil {
		return false, nil
	}
	first := plain.Evidence.Effects
	// suspects are the effects that have so far differed from the first run's in just the used processes.
	var suspects []string
	var used map[string]int
	for trial := range 2 * memoryTrials {
		job := e.job(e.agenda.base.Plain())
		job.Survey, job.Fresh = true, trial >= memoryTrials
		answer, err := e.options.limit(e.runner, e.patience).Do(ctx, job)
		if slow := tooSlow(0); errors.As(err, &slow) || err == nil && answer.Evidence == nil {
			// The search meets this too, and says why.
			return false, nil
		} else if err != nil {
			return false, err
		}
		again := answer.Evidence.Effects
		if trial == 0 {
			used, suspects = again, slices.Concat(slices.Sorted(maps.Keys(first)), slices.Sorted(maps.Keys(again)))
		}
		suspects = slices.DeleteFunc(suspects, func(effect string) bool { return (again[effect] == first[effect]) != job.Fresh })
		if len(suspects) == 0 {
			return false, nil
		}
	}
	effect := suspects[0]
	difference := fmt.Sprintf("how often the operator %s is %d in a process's first run, and %d in a later one", effect, first[effect], used[effect])
	if strings.HasPrefix(effect, evidence.ServiceEnd) {
		difference = effect + " differs between a process's first run and the later ones"
	}
	e.Found = slices.DeleteFunc(e.Found, func(found Found) bool { return found.Plan.Probes > 0 })
	e.stopped = "one run changes the next"
	e.cannotJudge("something carries over between runs, in a package variable or a fake that is made only once: " + difference +
		". Make that state in the set-up function or in the function given to Serving, or use \"reconsim check\", which starts the operator's binary anew for each run")
	return true, nil
}
