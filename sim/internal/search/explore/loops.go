package explore

import (
	"context"
	"errors"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// mostDampings bounds the attempts to slow loops down. Each may bring another loop to light.
const mostDampings = 3

// restless reports whether a run without faults fails in a way that every other run would share.
func restless(plain runner.Answer) bool {
	return !plain.Result.Converged &&
		slices.ContainsFunc(plain.Result.Findings, func(f check.Finding) bool { return f.Check != check.WastedWrites && f.Check != check.ArchMismatch })
}

// damp slows the hot loops of the run without faults down to polls, so that they hide nothing else. If the
// world then comes to rest, it sets them in base and gives that run's answer. Otherwise it gives plain.
func (e *explorer) damp(ctx context.Context, plain runner.Answer, base *plan.Plan) (runner.Answer, error) {
	damped, answer := *base, plain
	damped.WriteLimit = plain.Result.Totals.Writes
	for range mostDampings {
		before := len(damped.Loops)
		for _, f := range answer.Result.Findings {
			if f.Check == check.HotLoop && !damped.Loops.Cover(f.Object.Kind, f.Fields...) {
				damped.Loops = append(damped.Loops, world.Loop{Kind: f.Object.Kind, Fields: f.Fields})
			}
		}
		if len(damped.Loops) == before {
			break
		}
		var err error
		answer, err = e.survey(ctx, damped)
		if slow := tooSlow(0); errors.As(err, &slow) {
			break
		} else if err != nil {
			return plain, err
		}
		if answer.Result.Converged && answer.Survey != nil && len(answer.Result.CannotJudge) == 0 {
			base.Loops, e.patience = damped.Loops, patienceFactor*phrase.FromSeconds(answer.Result.WallSeconds)
			e.take(*base, answer)
			e.Result.Notes = append(e.Result.Notes, "the hot loop needs no fault, so it was slowed down to a poll in the other runs")
			return answer, nil
		}
	}
	return plain, nil
}
