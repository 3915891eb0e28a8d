// Command operator runs the benchmark's reference controllers as a binary.
package main

import (
	"flag"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/reconsim/reconsim/sim/internal/dev/bench/work"
)

func main() {
	elect := flag.Bool("elect", false, "hold a Lease")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: work.Scheme(), LeaderElection: *elect, LeaderElectionID: "reference"})
	utilruntime.Must(err)
	utilruntime.Must(work.AddControllers(mgr))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
