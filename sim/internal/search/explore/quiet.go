package explore

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// manyPolls is where the reconciles of one wait for rest begin to cost more than the work before it.
const manyPolls = 15

// quiet gives a shorter wait for rest if the controllers poll often, and have not been seen to need the whole of it.
// Otherwise it gives 0. A step that looks at the world may count on the whole wait.
func (e *explorer) quiet() time.Duration {
	quiet := (2*e.Survey.LongestPause + 30*time.Second).Truncate(time.Second)
	looks := func(s script.Step) bool { return script.RoleOf(s.Action) == script.Looking }
	if e.options.Afresh || e.Survey.IdlePolls < manyPolls || quiet >= world.QuietWithTimers || slices.ContainsFunc(e.script.Steps, looks) {
		return 0
	}
	return quiet
}
