package activity

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// causeWindow is how many records back a cause can be followed.
	causeWindow = 1 << 15
	// A loop is a chain of wakes that comes back to one controller and key loopLaps times, each within longestLap wakes.
	loopLaps   = 8
	longestLap = 32
)

// A Party is a controller, or an actor of the cluster's.
type Party struct {
	Name string     `json:"name"`
	Role trace.Role `json:"role"`
}

// A Wake counts the reconciles of one party that the writes of another, or its own, set off.
type Wake struct {
	From  Party `json:"from"`
	To    Party `json:"to"`
	Count int   `json:"count"`
	// Loop is set if it is part of a loop that is still turning at the end of the run.
	Loop bool `json:"loop,omitempty"`
	// due is the time by which a loop that it is part of will have come round again.
	due time.Duration
}

// A turn is a reconcile, or the writes that a process made outside any, as a link in a chain of wakes.
type turn struct {
	party       Party
	key         trace.Ref
	at          time.Duration
	cause       *turn
	by          *Wake
	depth, laps int
}

type wakes struct {
	// recent holds the turn behind each reconcile, change and delivery, by ID modulo causeWindow.
	recent []numberedTurn
	all    []*Wake
	index  map[[2]Party]*Wake
}

type numberedTurn struct {
	id trace.ID
	*turn
}

func (w *wakes) find(id trace.ID) *turn {
	if i := int(id % causeWindow); i < len(w.recent) && w.recent[i].id == id {
		return w.recent[i].turn
	}
	return nil
}

func partyOf(source trace.Source, controller string) Party {
	if controller == "" || controller == source.Process {
		return Party{source.Process, source.Role}
	}
	return Party{source.Process + " / " + controller, source.Role}
}

func (w *wakes) observe(r *trace.Record) {
	var t *turn
	switch c := r.Change; {
	case r.Pass != nil:
		t = w.begin(r.At, r.Pass)
	case r.Delivery != nil:
		t = w.find(r.Delivery.Change)
	case c != nil && c.Role != trace.RoleScenario && c.Role != trace.RoleFault && !c.Object.Chatter():
		if t = w.find(c.Pass); t == nil {
			t = &turn{party: partyOf(c.Source, ""), at: r.At}
		}
	}
	i := int(r.ID % causeWindow)
	for len(w.recent) <= i {
		w.recent = append(w.recent, numberedTurn{})
	}
	// Without this cut, the newest turn of a loop would keep all the earlier ones alive.
	if old := w.recent[i].turn; old != nil {
		old.cause = nil
	}
	w.recent[i] = numberedTurn{r.ID, t}
}

func (w *wakes) begin(at time.Duration, p *trace.Pass) *turn {
	t := &turn{party: partyOf(p.Source, p.Controller), key: p.Key, at: at}
	var counted []*Wake
	for _, id := range p.Causes {
		cause := w.find(id)
		if cause == nil {
			continue
		}
		pair := [2]Party{cause.party, t.party}
		wake := w.index[pair]
		if wake == nil {
			wake = &Wake{From: cause.party, To: t.party}
			w.index[pair], w.all = wake, append(w.all, wake)
		}
		if !slices.Contains(counted, wake) {
			counted = append(counted, wake)
			wake.Count++
		}
		if cause.depth+1 >= t.depth {
			t.cause, t.by, t.depth = cause, wake, cause.depth+1
		}
	}
	earlier := t.cause
	for range longestLap {
		if earlier == nil || earlier.party == t.party && earlier.key == t.key {
			break
		}
		earlier = earlier.cause
	}
	if earlier != nil && earlier.party == t.party && earlier.key == t.key {
		t.laps = earlier.laps + 1
		for link := t; t.laps >= loopLaps && link != earlier; link = link.cause {
			link.by.due = max(link.by.due, at+max(stormPause, 2*(at-earlier.at)))
		}
	}
	return t
}

func (w *wakes) finish(end time.Duration, atRest bool) []Wake {
	all := []Wake{}
	for _, wake := range w.all {
		wake.Loop = !atRest && wake.due > end
		all = append(all, *wake)
	}
	return all
}
