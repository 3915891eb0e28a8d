package main

import (
	"errors"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
)

// A share divides CPU time, in seconds.
type share struct {
	// Controllers is the programs' code and their client libraries. MachineSet is a part of it.
	Controllers, MachineSet float64
	// Simulator is the simulator's code with all that it calls, the cloud models included.
	Simulator float64
	// Runtime is the collector's background work and Go's scheduler, whoever caused them.
	Runtime float64
}

func (s share) total() float64 { return s.Controllers + s.Simulator + s.Runtime }

// harness is the share of all that is not the controllers'.
func (s share) harness() float64 { return 1 - s.Controllers/s.total() }

func divide(data []byte) (s share, err error) {
	p, err := profile.ParseData(data)
	if err != nil {
		return s, err
	}
	if len(p.Sample) == 0 {
		return s, errors.New("the work was too short to profile")
	}
	for _, sample := range p.Sample {
		var stack []string
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack = append(stack, line.Function.Name)
			}
		}
		s.add(stack, len(sample.Label[process.ProfileLabel]) > 0, time.Duration(sample.Value[1]).Seconds())
	}
	return s, nil
}

// add charges a stack, innermost call first. On a program's goroutine, time belongs to the
// innermost caller that is the simulator or a library of controllers. So the transport and the
// wrappers count against the simulator, and a reconciler that they call does not.
func (s *share) add(stack []string, inProgram bool, seconds float64) {
	simulator := innermost(stack, "github.com/reconsim/reconsim/sim/")
	library := innermost(stack, "k8s.io/client-go/", "sigs.k8s.io/controller-runtime/", "github.com/openshift/machine-api-operator/")
	switch {
	case simulator < library, simulator < len(stack) && !inProgram:
		s.Simulator += seconds
	case !inProgram, library == len(stack) && innermost(stack, "k8s.io/") == len(stack):
		s.Runtime += seconds
	default:
		s.Controllers += seconds
		if innermost(stack, "github.com/openshift/machine-api-operator/pkg/controller/machineset.") < len(stack) {
			s.MachineSet += seconds
		}
	}
}

// innermost finds the first function with one of the prefixes, or gives the stack's length.
func innermost(stack []string, prefixes ...string) int {
	for depth, function := range stack {
		for _, prefix := range prefixes {
			if strings.HasPrefix(function, prefix) {
				return depth
			}
		}
	}
	return len(stack)
}
