package endstate

import (
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// output counts what the controllers made of one kind.
type output struct {
	at         []time.Duration
	live, peak int
	// pauses counts the gaps of a second or more between two of them.
	pauses       int
	longestPause time.Duration
	// edited is set if a schedule was making them when an edit came. Faults move the
	// edit, so that the schedule makes more or fewer.
	edited bool
}

func (o *output) add(now time.Duration) {
	if n := len(o.at); n > 0 && now-o.at[n-1] >= time.Second {
		o.pauses, o.longestPause = o.pauses+1, max(o.longestPause, now-o.at[n-1])
	}
	o.at, o.live = append(o.at, now), o.live+1
	o.peak = max(o.peak, o.live)
}

// ticking reports whether they have come at intervals, and the next is not overdue.
func (o *output) ticking(now time.Duration) bool {
	return o.pauses >= 2 && now-o.at[len(o.at)-1] <= 2*o.longestPause
}

// extras needs more things in all and more at one time, because replacing one is no surplus.
func (r *Reference) extras(c class, s *State, with string) (trace.Condition, bool) {
	made := s.made[c]
	if made == nil {
		return trace.Condition{}, false
	}
	most, peak := 0, 0
	for _, state := range r.states {
		most = max(most, state.madeBy(c, s.end))
		switch output := state.made[c]; {
		case output == nil:
		case output.edited:
			return trace.Condition{}, false
		case !state.periodic:
			peak = max(peak, output.peak)
		}
	}
	return trace.Condition{Object: c.kind, Detail: fmt.Sprintf("it makes %s on the way, %d at one time, where %s makes %d",
		count(len(made.at), c), made.peak, with, most)}, len(made.at) > most && made.peak > peak
}

// madeBy counts what was made of a class by the given time. Only a timer goes on making
// things, so in any other state all of them count.
func (s *State) madeBy(c class, horizon time.Duration) int {
	made := s.made[c]
	switch {
	case made == nil:
		return 0
	case !s.periodic:
		return len(made.at)
	}
	count, _ := slices.BinarySearch(made.at, horizon+1)
	// A restart may shift the ticks, so one more can fall before the horizon.
	return count + 1
}
