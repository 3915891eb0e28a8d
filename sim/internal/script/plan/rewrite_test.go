package plan

import (
	"testing"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/script"
)

func TestAStorysOwnFaultsNeedFireOnlyAsItIsWritten(t *testing.T) {
	kill := fault.Fault{Type: fault.KillAfter, Nth: 3}
	written := &script.Script{Faults: []fault.Fault{kill}, Steps: []script.Step{{Number: 1, Action: script.Inject(kill)}}}
	for _, c := range []struct {
		plan     Plan
		optional bool
	}{
		{Plan{Probes: 2, Faults: []fault.Fault{{Type: fault.Error}}}, true},
		{Plan{Probes: 2, Edits: []Edit{{Action: Delete, Kind: "Widget", Name: "a"}}}, true},
		{Plan{Probes: 2}, false},
		{Plan{}, false},
	} {
		s := c.plan.Script(written)
		if s.Faults[0].Optional != c.optional || s.Steps[0].Action.(script.Inject).Optional != c.optional {
			t.Errorf("under %+v, optional is not %v", c.plan, c.optional)
		}
	}
}
