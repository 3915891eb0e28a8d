package endstate

import (
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

func added(at time.Duration, by trace.Role, kind string) *trace.Record {
	return &trace.Record{At: at, Change: &trace.Change{Source: trace.Source{Role: by}, Type: trace.Added, Object: trace.Ref{Kind: kind}}}
}

func TestALaterEditGivesAScheduleMoreTicks(t *testing.T) {
	// The edit comes half a minute after the last Job.
	run := func(jobs int, every time.Duration) *State {
		r := NewRecorder()
		for i := range jobs {
			r.Observe(added(time.Duration(i)*every, trace.RoleController, "Job"))
		}
		r.Observe(added(time.Duration(jobs-1)*every+30*time.Second, trace.RoleScenario, "Widget"))
		return r.State(nil, nil, nil)
	}
	for every, surplus := range map[time.Duration]bool{time.Minute: false, 2 * time.Second: true, time.Millisecond: true} {
		var reference Reference
		reference.Learn(run(5, every))
		if found, _ := reference.Compare(run(8, every), Options{Extras: true}); len(found) > 0 != surplus {
			t.Errorf("with a Job every %v: got %+v", every, found)
		}
	}
}
