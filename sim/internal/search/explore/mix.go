package explore

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const (
	// sitesToMix is how many sites of one class the mixes draw from.
	sitesToMix = 5
	mostFaults = 30
	// More kills than this would spend the time to heal in crash back-offs.
	mostKills = 4
	// favourites is how many plans that reached new behaviour are kept to build on.
	favourites = 256
)

// A mixer makes random plans from the faults of the systematic ones.
type mixer struct {
	random *rand.Rand
	base   plan.Plan
	// menus[0] is for the script as it is; each later one for some edits, and what they set off.
	menus  []menu
	corpus []plan.Plan
}

type menu struct {
	edits  []plan.Edit
	faults []fault.Fault
}

func (m *mixer) offer(edits []plan.Edit, faults []fault.Fault) {
	switch {
	case len(faults) == 0:
	case len(edits) == 0 && len(m.menus) > 0 && len(m.menus[0].edits) == 0:
		m.menus[0].faults = append(m.menus[0].faults, faults...)
	default:
		m.menus = append(m.menus, menu{edits, faults})
	}
}

func (m *mixer) ready() bool { return len(m.menus) > 0 }

// favour keeps a plan that reached new behaviour, less the faults that had no part in it.
func (m *mixer) favour(p plan.Plan, unused []fault.Fault) {
	special := p.Stages() || len(p.Lasting) > 0 || len(p.Neighbour) > 0 || p.Namespace != "" || p.Restart != "" || p.Kill != "" || p.Probes != m.base.Probes ||
		slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Patch != "" || f.Type.Definition().Deposes })
	if special {
		return
	}
	p = p.Clone()
	p.LikeFresh, p.LikeHeld = false, false
	p.Faults = slices.DeleteFunc(p.Faults, func(f fault.Fault) bool {
		return slices.ContainsFunc(unused, func(u fault.Fault) bool { return u.String() == f.String() })
	})
	if len(m.corpus) < favourites {
		m.corpus = append(m.corpus, p)
	} else {
		m.corpus[m.random.IntN(favourites)] = p
	}
}

func (m *mixer) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func pick[T any](m *mixer, items ...T) T { return items[m.random.IntN(len(items))] }

// mix adds a few faults to a favourite, or draws up to mostFaults on a new schedule.
func (m *mixer) mix() plan.Plan {
	p, chosen, count := m.base, pick(m, m.menus...), pick(m, 2, 2, 3, 4, 6, 10, mostFaults)
	if len(m.corpus) > 0 && m.oneIn(2) {
		p, count = pick(m, m.corpus...).Clone(), 1+m.random.IntN(2)
	} else {
		p.Seed, p.Edits = m.random.Uint64N(1_000_000), chosen.edits
		if m.oneIn(3) {
			leg := pick(m, time.Millisecond, 10*time.Millisecond, 50*time.Millisecond)
			p.Latency = &plan.Latency{Request: leg, Reply: leg, Watch: leg * pick[time.Duration](m, 1, 5, 20), Jitter: 0.9}
		}
	}
	for range count {
		f := pick(m, m.menus[0].faults...)
		if len(p.Edits) > 0 && m.oneIn(2) {
			f = pick(m, chosen.faults...)
		}
		kills := 0
		for _, g := range p.Faults {
			if g.Type.Definition().Stops {
				kills++
			}
		}
		if len(p.Faults) < mostFaults && (kills < mostKills || !f.Type.Definition().Stops) {
			p.Faults = append(p.Faults, m.loosen(f))
		}
	}
	return p
}

// loosen moves a fault a little, so that it can strike the retries that others cause.
func (m *mixer) loosen(f fault.Fault) fault.Fault {
	if f.Nth == 0 {
		return f
	}
	if f.Service == "" && m.oneIn(2) {
		// Another schedule may generate other names.
		f.Name = ""
	}
	f.Nth += pick(m, 0, 0, 0, 1, 1, 2)
	switch {
	case f.Delay > faultdef.BriefLag:
		f.Delay = pick(m, 50*time.Millisecond, 300*time.Millisecond, faultdef.OverASecond, faultdef.Lag, faultdef.LongLag)
	case f.Type == fault.Error && m.oneIn(4):
		f.Type, f.Delay = fault.Timeout, 10*time.Second
	case f.Type == fault.Error:
		f.Code = pick(m, 429, 500, 503)
	}
	return f
}
