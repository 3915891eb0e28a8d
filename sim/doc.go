// Package sim runs real, unmodified Kubernetes controllers against a simulated cluster in
// virtual time, and reports how they fail.
//
// [Manager] makes a [Program] of an operator's set-up function. [Run] plays a story with it:
//
//	sim.Run(t, func(w *sim.World) {
//		w.Apply("config/crd/bases", "config/samples")
//		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme, setup)})
//		w.Settle()
//	})
//
// Every run is judged by the checks of package check, and fails the test on a finding.
// One seed gives one run.
package sim
