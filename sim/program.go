package sim

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/program"
)

// A Program is an operator's main function. A plain client-go operator is one as it stands.
type Program = program.Program

// Env is all that a Program is given.
type Env = program.Env

// Manager makes a Program that builds a controller-runtime manager, hands it to setup, and
// starts it. Like ctrl.GetConfig, it sets no client rate limit.
//
// adjust sets the operator's own options, such as cache selectors and leader election.
// Those for ports, certificates and the logger are replaced: webhooks are served in memory.
func Manager(scheme *runtime.Scheme, setup func(manager.Manager) error, adjust ...func(*manager.Options)) Program {
	return process.Manager(scheme, setup, adjust...)
}

// EnvOf gives a set-up function the Env of its process. It is nil outside a simulation.
func EnvOf(mgr manager.Manager) *Env { return process.EnvOf(mgr) }

// Call makes do a call that changes something outside the cluster. Wrap the methods of a
// fake in it: the call then takes time, can be struck by faults, and shows in the trace.
// do runs alone, and must not block. Outside a simulation, Call only calls do.
func Call(ctx context.Context, service, operation string, do func() error) error {
	return process.Call(ctx, service, operation, true, do)
}

// Read is [Call] for an operation that changes nothing.
func Read(ctx context.Context, service, operation string, do func() error) error {
	return process.Call(ctx, service, operation, false, do)
}
