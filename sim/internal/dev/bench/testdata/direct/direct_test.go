package direct

import (
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/internal/dev/bench/testdata/operator"
)

func FuzzApp(f *testing.F) {
	sim.FuzzFunc(f, operator.Scheme(), operator.Reconcile, sim.Files("../../../../../../scenarios/data/files/catalogue/apps.yaml", "app.yaml"))
}
