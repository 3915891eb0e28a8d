package sim

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/trace"
)

// An Option adjusts a run. [Cluster], [Image] and [Latency] are Options too.
type Option interface{ apply(*settings) }

type settings struct {
	world    world.Config
	judge    judge.Options
	checks   []func() check.Check
	files    []string
	faults   []fault.Fault
	expected []string
	sinks    []trace.Sink
	report   string
	check    checkSettings
}

func settingsOf(options []Option) *settings {
	s := &settings{world: world.Config{Seed: 1}}
	for _, option := range options {
		option.apply(s)
	}
	return s
}

type option func(*settings)

func (o option) apply(s *settings) { o(s) }

// Seed chooses the latencies, orders and faults. The default is 1.
func Seed(seed uint64) Option { return option(func(s *settings) { s.world.Seed = seed }) }

// Date sets the clock at the start. The default is the first instant of 2025.
func Date(date time.Time) Option { return option(func(s *settings) { s.world.Date = date }) }

// Files names manifests to apply: files, folders or archives. A dump of a cluster is restored
// as it is, and gives the run its date.
func Files(paths ...string) Option {
	return option(func(s *settings) { s.files = append(s.files, paths...) })
}

// Faults injects faults at the start.
func Faults(faults ...fault.Fault) Option {
	return option(func(s *settings) { s.faults = append(s.faults, faults...) })
}

// Expect declares that each of the named checks gives a finding. The test fails if one does not.
func Expect(checks ...string) Option {
	return option(func(s *settings) { s.expected = append(s.expected, checks...) })
}

// Waive sets findings aside.
func Waive(waivers ...check.Waiver) Option {
	return option(func(s *settings) { s.judge.Waivers = append(s.judge.Waivers, waivers...) })
}

// Budget limits what the controllers may spend.
func Budget(budget check.Budget) Option { return option(func(s *settings) { s.judge.Budget = budget }) }

// Checks adds checks of your own. Each function makes one for a run.
func Checks(checks ...func() check.Check) Option {
	return option(func(s *settings) { s.checks = append(s.checks, checks...) })
}

// Trace gives each record to sink as it is made.
func Trace(sink trace.Sink) Option {
	return option(func(s *settings) { s.sinks = append(s.sinks, sink) })
}

// Report writes the trace, the logs, the plots and index.html under dir.
// The variable RECONSIM_OUT does the same, and overrides it.
func Report(dir string) Option { return option(func(s *settings) { s.report = dir }) }

// Latency is the time that each leg takes. Without this Option they take 2ms, 2ms and 3ms,
// with a Jitter of 0.25.
type Latency struct {
	Request, Reply, Watch time.Duration
	// Jitter is the share of itself by which each delay varies, either way.
	Jitter float64
}

func (l Latency) apply(s *settings) { s.world.Latency = (*world.Latency)(&l) }

// A Cluster is an API server and its actors. Without this Option there is one, "main".
type Cluster struct {
	Name string
	// Nodes exist from the start. Nil gives three amd64 nodes, and an empty slice none.
	Nodes []Node
	// Off names the actors that do not run, and Delay how long others take to react.
	Off   []string
	Delay map[string]time.Duration
	// JobDuration is how long a Job's pod runs. The default is 5s.
	JobDuration time.Duration
}

// A Node is a ready node. Arch defaults to amd64.
type Node struct {
	Name, Arch, Zone string
	Labels           map[string]string
	Taints           []corev1.Taint
}

func (c Cluster) apply(s *settings) {
	options := kube.Options{Off: c.Off, Delay: c.Delay, JobDuration: c.JobDuration}
	if c.Nodes != nil {
		options.Nodes = make([]kube.Node, len(c.Nodes))
	}
	for n, node := range c.Nodes {
		options.Nodes[n] = kube.Node(node)
	}
	s.world.Clusters = append(s.world.Clusters, world.Cluster{Name: c.Name, Options: options})
}

// An Image is a container image that does not simply run everywhere.
type Image struct {
	// Name includes the tag.
	Name string
	// Platforms are the architectures that it is built for. The default is all.
	Platforms []string
	// Behaviour is empty, "pull-error", "crash" or "never-ready". For a pod whose restart policy is not Always,
	// "completes" and "keeps-running" say whether the container ends by itself.
	Behaviour string
}

func (i Image) apply(s *settings) { s.world.Images = append(s.world.Images, kube.Image(i)) }
