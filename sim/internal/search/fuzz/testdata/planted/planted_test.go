package planted

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
)

var files = sim.Files("widget.yaml")

func FuzzTwoFields(f *testing.F) { sim.FuzzDirect(f, Scheme(), TwoFields.Setup, files) }
func FuzzUpdate(f *testing.F)    { sim.FuzzDirect(f, Scheme(), Update.Setup, files) }
func FuzzGoroutine(f *testing.F) { sim.FuzzDirect(f, Scheme(), Goroutine.Setup, files) }
func FuzzMapOrder(f *testing.F)  { sim.FuzzDirect(f, Scheme(), MapOrder.Setup, files) }
func FuzzFault(f *testing.F)     { sim.Fuzz(f, sim.Manager(Scheme(), Fault.Setup), files) }
func FuzzHealthy(f *testing.F)   { sim.Fuzz(f, sim.Manager(Scheme(), None.Setup), files) }

func FuzzKnown(f *testing.F) {
	team := func(_ context.Context, _ client.Client, w *Widget) error { Team(w); return nil }
	sim.FuzzFunc(f, Scheme(), team, files, sim.KnownCrash("planted.Team", "reported already"))
}

func TestHealthy(t *testing.T) {
	sim.Check(t, sim.Manager(Scheme(), None.Setup), files, sim.Runs(60), sim.Families("spec", "guided"))
}
