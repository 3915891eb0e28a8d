// Package program describes what runs in a simulation: operators, and the
// services outside the cluster that they call.
package program

import (
	"context"
	"net/http"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
)

// A Program is an operator's main function. It runs until ctx ends, and is called
// afresh for each replica and each restart. Package variables survive a restart.
type Program func(ctx context.Context, env *Env) error

// Env is all that a program is given.
type Env struct {
	// Config reaches the process's first cluster. As with any bare config, its
	// clients make 5 requests a second unless the program or the scenario says otherwise.
	Config *rest.Config
	// Configs reaches each of the process's clusters by name. So does any config or
	// kubeconfig with the same Host, https://NAME.cluster.invalid, and no TLS settings.
	Configs map[string]*rest.Config
	// HTTP reaches the run's services, each by its host name.
	HTTP *http.Client
	// Log goes to the run's log, as do klog and controller-runtime's global logger.
	Log logr.Logger
	// Args are the process's settings in the scenario.
	Args map[string]string
	// Identity is unique to this start of the process, like a pod's name.
	Identity string
	// Namespace is the pod's: that of the process's ServiceAccount, or "default".
	Namespace string
	// Version and Arch are those that the process was started with.
	Version, Arch string
}

// A Model makes a service for one run, from its settings in the scenario.
// The handler must not block or sleep: the simulator supplies the latency.
type Model func(args map[string]string) (http.Handler, error)

// Stateful is a service that shows its state to conditions and to the "diverged" check.
type Stateful interface {
	// State returns a value that encodes as a JSON object.
	State() any
}
