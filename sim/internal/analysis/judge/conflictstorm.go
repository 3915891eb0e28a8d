package judge

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/check"
)

func init() {
	define(Definition{
		Name:     check.ConflictStorm,
		Finds:    "a write that conflicts every time",
		Fix:      "go on from the reply to your last write, or read again inside retry.RetryOnConflict",
		start:    func(j *Judge) fold { return &conflictStorms{refusals: j.refusals} },
		identity: byAuthor | byKind,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Fight, check.StuckDeletion) && cause.accompanies(effect)
		},
	})
}

// stormConflicts is more than two rounds of client-go's retry on conflict.
const stormConflicts = 12

// conflictStorms finds conflicts that recur, to the end of the run, without the write ever landing.
type conflictStorms struct{ *refusals }

func (*conflictStorms) observe(event) {}

func (c *conflictStorms) candidates() []*candidate {
	var found ledger
	for _, s := range c.going() {
		if !s.lastAsked.Request.Conflict() || s.count < stormConflicts {
			continue
		}
		f := s.candidate(check.ConflictStorm)
		if s.raced() {
			f.Fields = paths(s.overtook.fields)
		}
		found.add(f, s.tellStorm)
	}
	return found.candidates
}

// raced reports whether new versions keep coming. If not, the conflict is with a field
// manager or a version that is never read afresh.
func (s *streak) raced() bool { return s.overtook != nil && s.overtook.id > s.firstAsked.ID }

func (s *streak) tellStorm(f *candidate) {
	f.Message = fmt.Sprintf("%s tries to %s and conflicts every time: %d times, one every %s",
		who(f.Process, f.Controller), action(s.lastAsked.Request), s.count, span((s.last-s.first)/time.Duration(s.count-1)))
	var told explanation
	told.reconcile(s.lastReconcile)
	if s.raced() {
		rival := who(s.overtook.Process, s.overtook.controller()) + "'s"
		if s.overtook.Process == f.Process && s.overtook.controller() == f.Controller {
			rival = "its own"
		}
		f.Message += fmt.Sprintf("; %s write to %s makes its copy stale", rival, describeFields(s.overtook.fields))
		told.write(s.overtook)
	} else {
		f.Message += "; the server says " + answer(s.lastAsked)
	}
	told.asked(s.lastAsked)
	f.Story = told.inOrder()
}
