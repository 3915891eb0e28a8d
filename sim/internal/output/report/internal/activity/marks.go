package activity

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// The kinds of mark.
const (
	MarkStep    = "scenario step"
	MarkFault   = "fault"
	MarkRestart = "restart"
	MarkUpgrade = "upgrade"
)

// A Mark is a kind of moment to point out on every plot.
type Mark struct {
	// Series is named after the kind.
	Series
	// Lasting holds the first and last instants of those that went on for a time.
	Lasting [][2]time.Duration `json:"lasting,omitempty"`
	// Actions names the steps, each once.
	Actions []string `json:"actions,omitempty"`
}

type marks struct {
	moments Group
	faults  [][2]time.Duration
	actions []string
}

func (m *marks) observe(r *trace.Record) {
	switch {
	case r.Fault != nil:
		m.moments.add(MarkFault, r.At, 1)
		last := len(m.faults) - 1
		switch {
		case r.Fault.For == 0:
		case last >= 0 && (r.At <= m.faults[last][1] || len(m.faults) == seriesBins):
			m.faults[last][1] = max(m.faults[last][1], r.At+r.Fault.For)
		default:
			m.faults = append(m.faults, [2]time.Duration{r.At, r.At + r.Fault.For})
		}
	case r.Process != nil && r.Process.Restart:
		m.moments.add(MarkRestart, r.At, 1)
	case r.Step != nil && r.Step.Action == "upgrade":
		m.moments.add(MarkUpgrade, r.At, 1)
	case r.Step != nil && r.Step.Disturbs() && r.At > 0:
		m.moments.add(MarkStep, r.At, 1)
		if !slices.Contains(m.actions, r.Step.Action) {
			m.actions = append(m.actions, r.Step.Action)
		}
	}
}

func (m *marks) finish(end time.Duration) []Mark {
	all := []Mark{}
	for _, series := range m.moments {
		mark := Mark{Series: *series}
		switch series.Name {
		case MarkStep:
			mark.Actions = m.actions
		case MarkFault:
			for _, span := range m.faults {
				mark.Lasting = append(mark.Lasting, [2]time.Duration{span[0], min(span[1], end)})
			}
		}
		all = append(all, mark)
	}
	return all
}
