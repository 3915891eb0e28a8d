package sim

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// A World is a run in progress. Virtual time passes only in the methods that wait. Bad input
// ends the test. Use a World only from its script's goroutine.
type World struct {
	t       testing.TB
	world   *world.World
	cluster string
}

// A Process is a Program and how to run it.
type Process struct {
	Name    string
	Program Program
	// Args reach the program as Env.Args.
	Args map[string]string
	// Env holds environment variables. They are set for the rest of the run, for every program.
	Env map[string]string
	// Clusters are those that it can reach, its own first. The default is all, in order.
	Clusters []string
	// Replicas defaults to 1.
	Replicas      int
	Version, Arch string
	// ServiceAccount is "name" or "namespace/name". With one, RBAC applies in its own cluster.
	ServiceAccount string
	// QPS and Burst set the rate limit of its clients.
	QPS   float32
	Burst int
	// Neighbour marks a process that is part of the setting: it is not counted or judged alone.
	Neighbour bool
}

// An Upgrade replaces the process called Name. Program and Args stay as they were if nil.
type Upgrade struct {
	Name    string
	Program Program
	Args    map[string]string
	Version string
	// Overlap is how long the new version runs before the old one is asked to stop.
	// With none, the old one has exited before the new one starts.
	Overlap time.Duration
	// Files are the release's manifests. One that the server refuses is a finding.
	Files []string
}

// A Service is something outside the cluster, such as a cloud.
type Service struct {
	// Name is a host that it answers to, and its name in faults and in [Call].
	Name string
	// Hosts are further hosts. Each may start with "*.".
	Hosts []string
	// Handler serves what programs send through Env.HTTP or Go's default transport. It
	// must not block. A service that is reached only through [Call] needs none.
	Handler http.Handler
	// State returns what the "diverged" check compares, as a value that encodes as a JSON
	// object. The default is the Handler's State method, if it has one.
	State func() any
	// Latency is a call's whole round trip, which varies by up to Jitter of itself.
	Latency time.Duration
	Jitter  float64
	// Down refuses every connection, and needs no Handler. A reconcile that fails after it has called
	// such a service is taken to wait for it. It stands for what cannot be stubbed, such as a database.
	Down bool
}

func (w *World) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("sim: %v", err)
	}
}

func (w *World) load(paths []string) *manifest.Set {
	w.t.Helper()
	set, err := manifest.Load(manifest.Options{}, paths...)
	w.must(err)
	w.warn(set)
	return set
}

func (w *World) warn(set *manifest.Set) {
	for _, warning := range set.Warnings {
		w.world.Note(warning, false)
	}
}

// startFrom restores what came from a cluster, and applies the rest.
func (w *World) startFrom(set *manifest.Set) {
	w.t.Helper()
	w.warn(set)
	served, written := manifest.SplitDump(set.Objects)
	if len(served) > 0 {
		w.must(w.world.Restore(w.cluster, &manifest.Set{Objects: served}))
	}
	if len(written) > 0 {
		w.must(w.world.Apply(w.cluster, "", written))
	}
}

// Cluster returns the same world with the named cluster, in place of the first, as the one
// that Apply, ApplyYAML, Restore, Client and Upgrade work on.
func (w *World) Cluster(name string) *World { return &World{t: w.t, world: w.world, cluster: name} }

// Apply creates or updates the objects in files, folders or archives, with their status if
// they have one. A namespace that is missing is created.
func (w *World) Apply(paths ...string) {
	w.t.Helper()
	w.must(w.world.Apply(w.cluster, "", w.load(paths).Objects))
}

// ApplyYAML is Apply for manifests given as text.
func (w *World) ApplyYAML(text string) {
	w.t.Helper()
	objects, err := manifest.Parse("ApplyYAML", []byte(text))
	w.must(err)
	w.must(w.world.Apply(w.cluster, "", objects))
}

// Restore loads a dump or a saved end state as it is, with its UIDs, owners and status.
// Unlike the option [Files], it cannot set the clock to the dump's date.
func (w *World) Restore(paths ...string) {
	w.t.Helper()
	w.must(w.world.Restore(w.cluster, w.load(paths)))
}

// Client reads and writes as a person would, with no cache, faults or latency. A nil scheme
// is client-go's.
func (w *World) Client(scheme *runtime.Scheme) client.Client {
	w.t.Helper()
	config, err := w.world.ClientConfig(w.cluster)
	w.must(err)
	c, err := client.New(config, client.Options{Scheme: scheme})
	w.must(err)
	return c
}

// Start starts a process. One that fails, panics or is killed restarts with the kubelet's back-off.
func (w *World) Start(p Process) {
	w.t.Helper()
	w.must(w.world.Start(world.Process(p)))
}

// Stop ends a process's context, and waits for it to return. After 30s it is killed.
func (w *World) Stop(name string) {
	w.t.Helper()
	w.must(w.world.Stop(name))
}

// Kill kills a process's leader, or else its oldest replica. Nothing more that it does
// takes effect, not even its deferred calls.
func (w *World) Kill(name string) {
	w.t.Helper()
	w.must(w.world.Kill(name))
}

// Upgrade applies a release's manifests and replaces its process, over the same stored state.
func (w *World) Upgrade(u Upgrade) {
	w.t.Helper()
	upgrade := world.Upgrade{Name: u.Name, Program: u.Program, Args: u.Args, Version: u.Version, Overlap: u.Overlap, Cluster: w.cluster}
	if len(u.Files) > 0 {
		upgrade.Objects = w.load(u.Files).Objects
	}
	w.must(w.world.Upgrade(upgrade))
}

// Serve adds a service.
func (w *World) Serve(s Service) {
	w.t.Helper()
	w.must(w.world.Serve(world.Service(s)))
}

// ServePods has handler answer the API's requests for pods' logs and proxies, such as
// "GET /api/v1/namespaces/{namespace}/pods/{name}/log". It must not block.
func (w *World) ServePods(handler http.Handler) { w.world.ServeOperands(handler) }

// Inject adds faults. Their windows count from now.
func (w *World) Inject(faults ...fault.Fault) {
	w.t.Helper()
	for _, f := range faults {
		w.must(w.world.Inject(f))
	}
}

// Heal ends every fault.
func (w *World) Heal() { w.world.Heal() }

// ForcePasses makes each controller reconcile all that it has seen. A plain client-go
// program is restarted to that end.
func (w *World) ForcePasses() { w.world.ForcePasses() }

// Run lets d of virtual time pass.
func (w *World) Run(d time.Duration) {
	w.t.Helper()
	w.must(checkDuration("Run", d))
	w.world.Run(d)
}

func checkDuration(call string, d time.Duration) error {
	if d < 0 || d > yamlform.Longest {
		return fmt.Errorf("%s takes a duration from 0 to 50 years, not %v", call, d)
	}
	return nil
}

// Settle lets time pass until the world is at rest, and reports whether it got there within an hour.
func (w *World) Settle() bool { return w.world.Settle(0) }

// WaitFor lets time pass until holds does. If that takes longer than timeout, it is an
// "expect" finding and the result is false.
func (w *World) WaitFor(name string, timeout time.Duration, holds func() bool) bool {
	w.t.Helper()
	w.must(checkDuration("WaitFor", timeout))
	return w.world.WaitFor(condition(name, holds), timeout)
}

// Goal adds a condition that must hold at the end, or the run has not converged.
func (w *World) Goal(name string, holds func() bool) { w.world.Goal(condition(name, holds)) }

// Always adds a condition that must hold after every change. holds must only read.
func (w *World) Always(name string, holds func() bool) { w.world.Always(condition(name, holds)) }

// Elapsed is the virtual time since the start.
func (w *World) Elapsed() time.Duration { return w.world.Now() }

func condition(name string, holds func() bool) world.Condition {
	return world.Condition{Name: name, Holds: func() (bool, string) { return holds(), "" }}
}
