package process

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	_ "unsafe" // for linkname

	"k8s.io/client-go/rest"
	_ "sigs.k8s.io/controller-runtime/pkg/manager/signals" // initialised first

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// Some things that a main function does cannot work in a simulation. Each is caught where it
// happens, and ends the run with the line and the way out.

// cannot runs on any of the instance's goroutines.
func (i *Instance) cannot(place, what string) error {
	err := fmt.Errorf("%s%s %s", i.Source.Process, place, what)
	i.post(laneBackground, func() { i.host.GiveUp(err.Error()) })
	return err
}

// Place is " at FILE:LINE" for the innermost code of the operator's own on the calling
// goroutine's stack, or empty.
func Place() string { return stacks.Place(frames()) }

const decoy = `
apiVersion: v1
kind: Config
current-context: none
contexts: [{name: none, context: {cluster: none, user: none}}]
clusters: [{name: none, cluster: {server: "https://kubeconfig.invalid"}}]
users: [{name: none, user: {auth-provider: {name: reconsim}}}]
`

var decoyFile *os.File //nolint:unused // It keeps the file from the collector, which would close it.

// decoyKubeconfig names a kubeconfig from which no client can be built. An empty one would
// do as much, but ctrl.GetConfigOrDie would then end the OS process.
var decoyKubeconfig = sync.OnceValue(func() string {
	_ = rest.RegisterAuthProviderPlugin("reconsim", func(string, map[string]string, rest.AuthProviderConfigPersister) (rest.AuthProvider, error) {
		const what = "makes a client from a kubeconfig, as ctrl.GetConfig gives, and a run never reads one: use mgr.GetConfig() or Env.Config"
		if s := current(); s != nil {
			return nil, s.instance.cannot(Place(), what)
		}
		return nil, errors.New("KUBECONFIG is hidden while a simulation runs in this process")
	})
	file, err := os.CreateTemp("", "reconsim-kubeconfig")
	if err != nil {
		return os.DevNull
	}
	defer os.Remove(file.Name())
	path := fmt.Sprintf("/dev/fd/%d", file.Fd())
	if _, err = file.WriteString(decoy); err == nil {
		_, err = os.Stat(path)
	}
	if decoyFile = file; err != nil {
		return os.DevNull
	}
	return path
})

// SetupSignalHandler closes this, so that a second call panics. With it closed, the first does.
//
//go:linkname signalHandlerGuard sigs.k8s.io/controller-runtime/pkg/manager/signals.onlyOneSignalHandler
var signalHandlerGuard chan struct{}

func forbidSignalHandlers() (undo func()) {
	guard := signalHandlerGuard
	signalHandlerGuard = make(chan struct{})
	close(signalHandlerGuard)
	return func() { signalHandlerGuard = guard }
}

// excuse reports whether a panic came of the simulation and not of the program.
func (i *Instance) excuse(stack []trace.Frame) bool {
	if !slices.ContainsFunc(stack, func(f trace.Frame) bool { return strings.HasSuffix(f.Function, "/signals.SetupSignalHandler") }) {
		return false
	}
	_ = i.cannot(stacks.Place(stack), "sets up a signal handler, and a simulated process gets no signals: use the context that the program is given, and let sim.Manager start the manager")
	return true
}

// NetworkAdvice ends the message for a use of the real network.
const NetworkAdvice = ", and the real network is not simulated: send the call through Env.HTTP or Go's default transport and give the run a service for that host, or wrap a fake in sim.Call"

func (i *Instance) refuseNetwork(what string) error {
	return i.cannot(kernel.Dialler(), what+NetworkAdvice)
}

// refusingResolver keeps simulated goroutines from looking names up.
var refusingResolver = sync.OnceValue(func() *net.Resolver {
	// The first look-up makes channels that must not belong to a bubble.
	mute := &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, net.ErrClosed }}
	_, _ = mute.LookupHost(context.Background(), "reconsim.invalid.")
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		if s := current(); s != nil {
			return nil, s.instance.refuseNetwork("looks up a host's address")
		}
		if err := refuseStray("a name server"); err != nil {
			return nil, err
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
})
