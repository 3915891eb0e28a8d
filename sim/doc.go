// Package sim runs real, unmodified Kubernetes controllers against a simulated cluster in
// virtual time, and reports how they fail.
//
// [Manager] makes a [Program] of an operator's set-up function. [Check] then looks for bugs in it,
// with no assertion written:
//
//	sim.Check(t, sim.Manager(scheme, setup), sim.Files("config/crd/bases", "config/samples"))
//
// [Run] plays one script of your own, and [Fuzz] varies the objects that the operator is given.
//
// # Terms
//
// A run is one simulation, from an empty cluster to a verdict. Its [World] holds the clusters, the
// outside services, and the processes. A [Process] is a Program that has been started, and can be
// killed, restarted or upgraded. One seed gives one run.
//
// Virtual time is what package time shows within a run. It moves only while every goroutine waits,
// so computing takes none of it, and waiting takes no real time.
//
// A reconcile is one turn of a controller's work on one key.
//
// The world is at rest when no reconcile, watch event, retry or restart is pending, and nothing has
// changed for a while. A run has converged if it ends at rest with its goals met.
//
// A fault is a failure that the simulator injects, such as a lost reply or a kill; see package fault.
// An edit is a change that someone else makes to an object. A sample is a custom resource among the
// given manifests.
//
// An exploration is the many runs of a Check: one without faults, and then one for each plan, which
// is a choice of faults and edits. A reproducer is a file that holds the smallest plan that failed.
//
// The trace is the record of a run; see package trace. A check reads it, and gives a finding for each
// thing that went wrong; see package check. A waiver sets a finding aside, with a reason.
//
// # Verdicts
//
// A test fails on a finding that is neither expected ([Expect]) nor waived ([Waive]). It also fails if
// it cannot be judged: when a run needs what is not simulated, or an exploration has not seen the
// operator at work on each sample.
package sim
