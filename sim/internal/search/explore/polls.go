package explore

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// manyPolls is where the reconciles of one wait for rest begin to cost more than the work before it.
const manyPolls = 20

// sparePolls plays a script whose controllers poll often once more, with most idle polls left out.
// It gives that run's answer if the controllers did the same work, and otherwise the plain run's.
func (e *explorer) sparePolls(ctx context.Context, plain runner.Answer) (_ runner.Answer, spared bool, err error) {
	if e.options.Afresh || plain.Survey.IdlePolls < manyPolls || plain.Evidence == nil {
		return plain, false, nil
	}
	job := e.job(plan.Plan{Seed: e.options.Seed, SparePolls: true})
	job.Survey = true
	answer, err := e.options.limit(e.runner, e.patience).Do(ctx, job)
	if err != nil || answer.Evidence == nil || e.isNews(answer) || len(answer.Result.CannotJudge) > 0 ||
		!maps.Equal(work(answer.Evidence), work(plain.Evidence)) || !slices.Equal(answer.Evidence.Gaps, plain.Evidence.Gaps) {
		return plain, false, ctx.Err()
	}
	return answer, true, nil
}

// work leaves out of a run's effects those that each poll may have.
func work(e *evidence.Evidence) map[string]int {
	effects := maps.Clone(e.Effects)
	maps.DeleteFunc(effects, func(effect string, _ int) bool {
		return strings.HasPrefix(effect, evidence.Calls) || strings.HasPrefix(effect, evidence.Changes)
	})
	return effects
}
