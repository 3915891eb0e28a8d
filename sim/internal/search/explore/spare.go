package explore

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// manyPolls is where the reconciles of one wait for rest begin to cost more than the work before it.
const manyPolls = 20

// spare finds what can be left out of the later runs: idle polls, and the replicas that only wait for a Lease.
// It sets those in base, and gives the answer of the run without them.
func (e *explorer) spare(ctx context.Context, plain runner.Answer, base *plan.Plan) (runner.Answer, error) {
	if e.options.Afresh || plain.Evidence == nil {
		return plain, nil
	}
	try := func(leaner plan.Plan) {
		if answer, err := e.survey(ctx, leaner.Plain()); err == nil && e.worksAlike(answer, plain) {
			*base, plain = leaner, answer
		}
	}
	if leaner := *base; plain.Survey.IdlePolls >= manyPolls {
		leaner.SparePolls = true
		try(leaner)
	}
	if leaner := *base; hasStandby(e.script, plain.Survey) {
		leaner.Alone = true
		try(leaner)
	}
	return plain, ctx.Err()
}

// hasStandby reports whether there are processes with several replicas, and all of those elect a leader.
func hasStandby(s *script.Script, found *survey.Survey) (has bool) {
	for _, step := range s.Steps {
		if start, _ := step.Action.(script.Start); start.Replicas > 1 {
			if has = slices.ContainsFunc(found.Leaders, func(l survey.Site) bool { return l.Aim.Process == start.Name }); !has {
				return false
			}
		}
	}
	return has
}

func (e *explorer) worksAlike(answer, plain runner.Answer) bool {
	return answer.Evidence != nil && !e.isNews(answer) && len(answer.Result.CannotJudge) == 0 &&
		maps.Equal(work(answer.Evidence), work(plain.Evidence)) && slices.Equal(answer.Evidence.Gaps, plain.Evidence.Gaps)
}

// work leaves out of a run's effects those that each poll may have.
func work(e *evidence.Evidence) map[string]int {
	effects := maps.Clone(e.Effects)
	maps.DeleteFunc(effects, func(effect string, _ int) bool {
		return strings.HasPrefix(effect, evidence.Calls) || strings.HasPrefix(effect, evidence.Changes)
	})
	return effects
}
