package explore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// leastPatience is the real time that any run is given, whatever is left of the budget. It
// outlasts the watchdog, which can say why a run is stuck.
const leastPatience = 30 * time.Second

// A budget decides when a search ends.
type budget struct {
	Options
	began   time.Time
	workers int
	// runs counts the runs that have ended, and cost is the real time that they took.
	runs int
	cost time.Duration
}

// allowsRun reports whether one more run may begin after so many have.
func (b *budget) allowsRun(begun int, essential bool) bool {
	return b.Runs == 0 || begun < b.Runs || essential && b.Stretch > 0
}

// outOfTime reports whether to stop, given how many essential runs are still to come. The
// budget stretches for those only while they look like fitting in.
func (b *budget) outOfTime(essential int) bool {
	spent, limit := time.Since(b.began), b.Time
	if b.runs < b.FewestRuns {
		limit *= 2
	}
	if limit == 0 || spent < limit {
		return false
	}
	needed := b.cost * time.Duration(essential) / time.Duration(b.runs*b.workers)
	return essential == 0 || spent+needed >= b.Stretch
}

// A tooSlow error says how long a run had taken when it was abandoned.
type tooSlow time.Duration

func (t tooSlow) Error() string {
	return fmt.Sprintf("one run had not ended after %s of real time, which is more than the budget allows. "+
		"Does the operator reconcile without a pause, as with a very short RequeueAfter? If not, give it more time", time.Duration(t).Round(time.Second))
}

// A timed runner abandons a job that has outlasted both its patience and the deadline.
type timed struct {
	runner.Runner
	patience time.Duration
	deadline time.Time
}

// limit gives r with a limit on each job, unless the budget is in runs alone.
func (b *budget) limit(r runner.Runner, patience time.Duration) runner.Runner {
	if b.Time == 0 {
		return r
	}
	return timed{r, max(patience, leastPatience), b.began.Add(b.Time)}
}

func (t timed) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	allowed := max(t.patience, time.Until(t.deadline))
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	answer, err := t.Runner.Do(limited, job)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = tooSlow(allowed)
	}
	return answer, err
}
