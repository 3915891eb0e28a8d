package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// The kubelet's timings.
const (
	gracePeriod  = 30 * time.Second
	firstRestart = time.Second
	firstBackoff = 10 * time.Second
	maxBackoff   = 5 * time.Minute
	backoffReset = 10 * time.Minute
)

// startUp is the longest that the script waits for a binary to begin its work.
const startUp = time.Minute

// A Process is a program and how to run it.
type Process struct {
	Name    string
	Program program.Program
	Args    map[string]string
	// Env is a binary's own. For a linked program it is set in the OS process for the rest of the run.
	Env map[string]string
	// Clusters are those that it can reach, its own first. The default is all, in order.
	Clusters      []string
	Replicas      int
	Version, Arch string
	// ServiceAccount is "name" or "namespace/name". With one, RBAC applies in its own cluster.
	ServiceAccount string
	QPS            float32
	Burst          int
	Neighbour      bool
}

// An Upgrade replaces a process. Args and Env that are nil stay as they were.
type Upgrade struct {
	Name    string
	Program program.Program
	Args    map[string]string
	// Env reaches only a binary.
	Env     map[string]string
	Version string
	// ServiceAccount and Replicas, if set, are those of the new release's Deployment.
	ServiceAccount string
	Replicas       int
	// Overlap is how long the new version runs before the old one is asked to stop.
	// With none, the old one has exited before the new one starts.
	Overlap time.Duration
	Cluster string
	Objects []manifest.Object
}

// A supervisor keeps a process's replicas running.
type supervisor struct {
	world    *World
	spec     Process
	starts   int
	rollouts int
	live     []*replica // oldest first
	restarts []*restart
}

type restart struct {
	event *kernel.Event
	why   string
}

func (w *World) supervisor(name string) (*supervisor, error) {
	var names []string
	for _, s := range w.processes {
		if s.spec.Name == name {
			return s, nil
		}
		names = append(names, s.spec.Name)
	}
	return nil, fmt.Errorf("unknown process %q: the run has started %v", name, names)
}

// Start starts a process. A linked program runs until it first waits, and a binary until it has started up.
func (w *World) Start(spec Process) error {
	switch {
	case spec.Name == "" || spec.Program == nil:
		return errors.New("a process needs a name and a program")
	case spec.Replicas < 0:
		return errors.New("replicas cannot be negative")
	}
	if len(spec.Clusters) == 0 {
		for _, c := range w.clusters {
			spec.Clusters = append(spec.Clusters, c.name)
		}
	}
	for _, name := range spec.Clusters {
		if _, err := w.cluster(name); err != nil {
			return err
		}
	}
	s, err := w.supervisor(spec.Name)
	if err != nil {
		s = &supervisor{world: w}
		w.processes = append(w.processes, s)
	} else if len(s.live)+len(s.restarts) > 0 {
		return fmt.Errorf("process %q is already running", spec.Name)
	}
	s.spec = spec
	if w.step("start", spec.Name) {
		for _, name := range slices.Sorted(maps.Keys(spec.Env)) {
			w.globals.Setenv(name, spec.Env[name])
		}
		s.startAll(false)
		s.awaitStartUp()
	}
	return nil
}

// awaitStartUp waits as a person does for a rollout. A binary serves no webhook until it has started up.
func (s *supervisor) awaitStartUp() {
	if s.starting() {
		s.world.kernel.RunUntil(s.world.Now()+startUp, func() bool { return !s.starting() })
	}
}

// awaitsLease reports whether a binary that has led before has been restarted and is yet to lead
// again. Some start their workers first, so their queues do not show it.
func (s *supervisor) awaitsLease() bool {
	led := slices.ContainsFunc(s.world.replicas, func(p *replica) bool { return p.supervisor == s && p.led })
	leads := slices.ContainsFunc(s.live, func(p *replica) bool { return len(p.leases) > 0 })
	return led && !leads && slices.ContainsFunc(s.live, func(p *replica) bool {
		return p.Driver() != nil && s.world.Now()-p.started < process.LongestStandby
	})
}

// starting reports whether the replicas are binaries of which none has begun its work.
func (s *supervisor) starting() bool {
	return len(s.live) > 0 && !slices.ContainsFunc(s.live, func(p *replica) bool { return p.Driver() == nil || !p.Standby() })
}

func (s *supervisor) startAll(forced bool) {
	s.rollouts++
	for index := range max(s.spec.Replicas, 1) {
		s.start(index, 0, forced)
		s.world.kernel.RunUntil(s.world.Now(), nil)
	}
}

func (s *supervisor) start(index, crashes int, forced bool) {
	w, spec := s.world, s.spec
	s.starts++
	source := trace.Source{Process: spec.Name, Instance: s.starts, Role: trace.RoleController}
	if spec.Neighbour {
		source.Role = trace.RoleNeighbour
	}
	namespace, account, qualified := strings.Cut(spec.ServiceAccount, "/")
	if !qualified {
		namespace, account = metav1.NamespaceDefault, spec.ServiceAccount
	}
	p := &replica{world: w, supervisor: s, spec: spec, index: index, rollout: s.rollouts, started: w.Now(), crashes: crashes, linksByHost: map[string]*link{}}
	p.Instance = process.New(w.kernel, p, source, len(w.replicas))
	env := &program.Env{
		Configs: map[string]*rest.Config{}, HTTP: &http.Client{Transport: outbound{p}}, Args: maps.Clone(spec.Args),
		Identity: fmt.Sprintf("%s-%d", spec.Name, s.starts), Namespace: namespace, Version: spec.Version, Arch: cmp.Or(spec.Arch, "amd64"),
	}
	for _, name := range spec.Clusters {
		c, _ := w.cluster(name) // Start checked it.
		if p.token == "" {
			p.token = c.tokenOf(namespace, account)
		}
		l := &link{replica: p, cluster: c, identity: identityOf(account, namespace, p.token)}
		p.links, p.linksByHost[c.host()] = append(p.links, l), l
		env.Configs[c.name] = l.config(spec)
		account = ""
	}
	p.Cluster, p.Forced = p.links[0].cluster.name, forced
	env.Config = env.Configs[p.Cluster]
	w.replicas, s.live = append(w.replicas, p), append(s.live, p)
	p.announce(trace.Started, "")
	p.Start(spec.Program, env)
}

// replace restarts a replica that has ended, unless it was meant to or had done its work.
func (s *supervisor) replace(p *replica, how trace.ProcessEvent, detail string) {
	w := s.world
	s.live = slices.DeleteFunc(s.live, func(other *replica) bool { return other == p })
	if p.retired || how == trace.Exited && detail == "" {
		return
	}
	crashes, delay := p.crashes, firstRestart
	if w.Now()-p.started >= backoffReset {
		crashes = 0
	}
	if crashes > 0 {
		delay = min(firstBackoff<<min(crashes-1, 8), maxBackoff)
	}
	r := &restart{why: fmt.Sprintf("%s waits to restart: it %s", s.spec.Name, strings.Replace(string(how), "killed", "was killed", 1))}
	if detail != "" {
		r.why += ": " + detail
	}
	r.event = w.kernel.After(delay, uint64(p.index), func() {
		s.restarts = slices.DeleteFunc(s.restarts, func(other *restart) bool { return other == r })
		s.start(p.index, crashes+1, false)
	})
	s.restarts = append(s.restarts, r)
}

// retire marks the current replicas as not to be restarted, and returns them.
func (s *supervisor) retire() []*replica {
	for _, r := range s.restarts {
		s.world.kernel.Cancel(r.event)
	}
	s.restarts = nil
	for _, p := range s.live {
		p.retired = true
	}
	return slices.Clone(s.live)
}

// stop asks replicas to end, and kills those that outlast the grace period.
func (w *World) stop(replicas []*replica) {
	for _, p := range replicas {
		if !p.Dead() {
			p.announce(trace.Stopping, "")
			p.Stop()
			w.kernel.RunUntil(w.Now(), nil)
		}
	}
	w.kernel.RunUntil(w.Now()+gracePeriod, func() bool {
		return !slices.ContainsFunc(replicas, func(p *replica) bool { return !p.Dead() })
	})
	for _, p := range replicas {
		p.End(trace.Killed, "it outlasted its grace period")
	}
}

// Stop ends a process gracefully, for good.
func (w *World) Stop(name string) error {
	s, err := w.supervisor(name)
	if err == nil && w.step("stop", name) {
		w.stop(s.retire())
	}
	return err
}

// Kill kills a process's leader, or else its oldest replica, which then restarts.
func (w *World) Kill(name string) error {
	s, err := w.supervisor(name)
	if err == nil && w.step("kill", name) {
		if p := s.leader(); p != nil {
			p.End(trace.Killed, "")
		}
	}
	return err
}

func (s *supervisor) leader() *replica {
	if len(s.live) == 0 {
		return nil
	}
	return s.live[max(0, slices.IndexFunc(s.live, func(p *replica) bool { return len(p.leases) > 0 }))]
}

// Upgrade applies a release's manifests, then replaces the process. A manifest that the
// server refuses is a finding, and the upgrade goes on. With no Name, there are only manifests.
func (w *World) Upgrade(u Upgrade) error {
	c, err := w.cluster(u.Cluster)
	if err != nil {
		return err
	}
	var s *supervisor
	if u.Name != "" {
		if s, err = w.supervisor(u.Name); err != nil {
			return err
		}
	}
	if !w.step("upgrade", strings.TrimSpace(u.Name+" "+u.Version)) {
		return nil
	}
	for _, o := range manifest.InstallOrder(u.Objects) {
		if err := w.persist(func() error { return c.apply(o.Unstructured, "") }); err != nil {
			w.conclude("expect", "the upgrade's manifests are accepted", false, refused(o, err).Error())
		}
	}
	if s == nil {
		return nil
	}
	old := s.retire()
	s.spec.Version = cmp.Or(u.Version, s.spec.Version)
	s.spec.ServiceAccount, s.spec.Replicas = cmp.Or(u.ServiceAccount, s.spec.ServiceAccount), cmp.Or(u.Replicas, s.spec.Replicas)
	if u.Program != nil {
		s.spec.Program = u.Program
	}
	if u.Args != nil {
		s.spec.Args = u.Args
	}
	if u.Env != nil {
		s.spec.Env = u.Env
	}
	if u.Overlap <= 0 {
		w.stop(old)
	}
	s.startAll(false)
	if u.Overlap > 0 {
		w.kernel.RunUntil(w.Now()+u.Overlap, nil)
		w.stop(old)
	}
	s.awaitStartUp()
	return nil
}

// ForcePasses makes each controller under test reconcile all that it has seen. A plain
// client-go program's queue is out of reach, so it is stopped and started again.
func (w *World) ForcePasses() {
	if !w.step("forcePasses", "") {
		return
	}
	for _, s := range w.processes {
		switch {
		case s.spec.Neighbour || len(s.live) == 0:
		case slices.ContainsFunc(s.live, func(p *replica) bool { return p.Observed() }):
			for _, p := range s.live {
				p.ForcePasses()
				w.kernel.RunUntil(w.Now(), nil)
			}
		default:
			w.stop(s.retire())
			s.startAll(true)
		}
	}
}

func (s *supervisor) busy() string {
	if len(s.restarts) > 0 {
		return s.restarts[0].why
	}
	if len(s.live) > 0 && !slices.ContainsFunc(s.live, func(p *replica) bool { return !p.Standby() }) {
		return s.spec.Name + " has not started its controllers: it waits for its caches, or to lead"
	}
	if s.awaitsLease() {
		return s.spec.Name + " waits to lead"
	}
	return ""
}
