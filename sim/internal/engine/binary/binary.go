// Package binary runs an operator's own executable as a simulated process. Package guest builds it.
//
// Each start is a new OS process, the guest, with the arguments, environment and files that a
// kubelet would give its container. The guest and the kernel move in lock-step: the driver sends
// the time and what has arrived, waits until all the guest's goroutines are blocked, and passes on
// what they did. So one seed gives one trace, and the kernel, the faults and the judge are those
// of linked programs.
//
// It also means that runs can share what they have in common: see session.go.
package binary

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/program"
)

// A Spec says what to run, and in which surroundings.
type Spec struct {
	// Executable is a guest.
	Executable string
	// Pod is the operator's own, with the name and the namespace of its Deployment. It may be nil.
	Pod *corev1.Pod
	// Container is the operator's. Its Command holds at least the name of the program.
	Container corev1.Container
	// Files maps paths in the image to the files and folders that are copied there.
	Files map[string]string
	// Lacks are the paths that the real image has, and this one has not. A look at one stops the run.
	Lacks []string
}

// Program starts the executable anew each time that it is run. Env.Args become further flags.
func (s Spec) Program() program.Program {
	return process.Driven(func(i *process.Instance, env *program.Env) (process.Driver, error) {
		d, err := start(s, i, env)
		if err != nil {
			return nil, err
		}
		return d, nil
	})
}
