package fault

import (
	"os"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

func TestEachTypeIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../../docs/faults.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Types() {
		d, effects := name.Definition(), 0
		for _, has := range []bool{d.OnRequest != nil, d.BeforeWrite != nil, d.OnDelivery != nil, d.Begin != nil, d.OnReconcile != nil} {
			if has {
				effects++
			}
		}
		if effects != 1 || d.Help == "" || d.Tell == nil || d.Tell(faultdef.Strike{Fault: &trace.Fault{}}) == "" {
			t.Errorf("%s needs Help, Tell and exactly one effect", name)
		}
		if !strings.Contains(string(manual), "`"+string(name)+"`") {
			t.Errorf("docs/faults.md does not mention %s", name)
		}
		for _, place := range []faultdef.Place{faultdef.Write, faultdef.Read, faultdef.Delivery} {
			if d.Explore == nil {
				break
			}
			for _, try := range d.Explore(faultdef.Site{Place: place}) {
				if try.Family == "" {
					t.Errorf("%s needs a Family for its tries at writes, reads and deliveries", name)
				}
			}
		}
	}
}
