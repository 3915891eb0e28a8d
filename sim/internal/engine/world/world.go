// Package world puts a run together: clusters, processes, services and faults on one
// kernel, with all that happens written to a trace.
//
// A World's methods belong to the script's goroutine, which also runs the kernel.
package world

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/exact"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// Config describes a run's setting. The zero value is one cluster with three nodes.
type Config struct {
	Scenario, Variant string
	Seed              uint64
	// Date is the clock at the start. The default is DefaultDate.
	Date time.Time
	// Latency defaults to DefaultLatency.
	Latency  *Latency
	Clusters []Cluster
	Images   []kube.Image
	Sink     trace.Sink
	// ExtraGenerations is added to each new object's generation, to show what hangs on it.
	ExtraGenerations int64
	// Real, if set, is the socket of a proxy that gives each cluster a real control plane. Date is then the present.
	Real string
	// Share lets binaries skip what they did alike in this OS process's earlier runs, and a wait for rest end once a chain
	// of writes goes round in a circle. Up to there, the trace is the same.
	Share bool
	// SparePolls leaves out most of the reconciles on a timer that come while nothing happens.
	SparePolls bool
	// Loops are slowed down in the same way.
	Loops Loops
	// Stalled is called, outside the bubble, when the watchdog gives up on the run.
	Stalled func(report string)
}

// Latency is the time that each leg takes. Each delay varies by up to Jitter of itself.
type Latency struct {
	Request, Reply, Watch time.Duration
	Jitter                float64
}

// The defaults of a Config.
var (
	DefaultDate    = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	DefaultLatency = Latency{Request: 2 * time.Millisecond, Reply: 2 * time.Millisecond, Watch: 3 * time.Millisecond, Jitter: 0.25}
)

// A Cluster is an API server and its actors.
type Cluster struct {
	Name string
	// APIsOf is that of [apiserver.Options].
	APIsOf int
	kube.Options
}

// Outcome is what a run leaves besides its trace.
type Outcome struct {
	TraceHash string
	// Objects is each cluster's end state, Secret values included. Never modify it.
	Objects map[string][]map[string]any
	// Services holds the end state of each service that shows one.
	Services map[string]any
	// Controllers are those of the processes under test whose reconciles are observed, as "process/name".
	Controllers []string
	// Reached are the points of their own code that the binaries under test ran. Executables are
	// the last that each of those processes was started from.
	Reached     []cover.ID
	Executables []string
	// Struck has each strike of a fault, pinned so that it happens without the others.
	Struck []fault.Fault
	// Unused are the faults that never fired, optional ones too.
	Unused []fault.Fault
	// Scrub removes the run's Secret values from text.
	Scrub func(string) string
}

// A World is a run in progress.
type World struct {
	// discovering orders the goroutines that ask the faults about discovery.
	discovering sync.Mutex

	kernel  *kernel.Kernel
	globals *process.Globals
	latency Latency
	trace   *recorder
	rest    unrest

	clusters  []*cluster
	upstreams []*upstream // one for each cluster, or none
	processes []*supervisor
	replicas  []*replica // every instance ever started
	services  []*service
	operands  http.Handler

	faults []*armed
	struck []fault.Fault

	goals, always []Condition
	// onResolve, while a condition is evaluated, is told of each object or kind that it names.
	onResolve func(trace.Ref)
	notes     map[string]bool
	// These are those of the Config.
	extraGenerations  int64
	share, sparePolls bool
	loops             Loops
	// circle is that of the latest wait for rest, if the run shares.
	circle *circle
	// waited is set while the script's last step was to let time pass.
	waited bool
	// gaveUp is set once a process has done what cannot be simulated.
	gaveUp bool
}

// running is held for a whole run, since client-go has globals.
var running sync.Mutex

// Run plays script in a new world. Its error is the script's, or a *kernel.Stall. If the
// script panics or ends its goroutine, as t.Fatal does, Run cleans up and does the same.
func Run(config Config, script func(*World) error) (Outcome, error) {
	config.Date = cmp.Or(config.Date, DefaultDate)
	if config.Date.Before(kernel.Epoch) || config.Date.Year() > 2200 {
		return Outcome{}, fmt.Errorf("the date %s is outside the years 2000 to 2200", config.Date.Format(time.RFC3339))
	}
	running.Lock()
	defer running.Unlock()
	w := &World{latency: *cmp.Or(config.Latency, &DefaultLatency), extraGenerations: config.ExtraGenerations, share: config.Share, sparePolls: config.SparePolls,
		loops: config.Loops, notes: map[string]bool{}}
	w.rest.wake = w.releasePolls
	if config.Real != "" {
		err := w.connect(config)
		defer disconnect(w.upstreams)
		if config.Date = time.Now(); err != nil {
			return Outcome{}, err
		}
	}
	w.trace = newRecorder(config.Sink)
	w.globals = process.Claim(config.Seed)
	defer w.globals.Restore()

	var result atomic.Pointer[ending]
	stall := kernel.Run(config.Seed, config.Date, func(k *kernel.Kernel) {
		exact.Seed(config.Seed)
		w.kernel, w.trace.kernel = k, k
		w.globals.EnterBubble()
		result.Store(w.play(config, script))
		w.dismantle()
	})
	w.trace.closed.Store(true)
	end := result.Load()
	switch {
	case end == nil: // A stall among the processes' last gasps does not matter.
		report := w.trace.secrets.Hide(stall.Error())
		if config.Stalled != nil {
			config.Stalled(report)
		}
		return Outcome{Scrub: w.trace.secrets.Hide}, &kernel.Stall{Report: report}
	case end.panicked != "":
		panic(w.trace.secrets.Hide(end.panicked))
	case !end.returned:
		runtime.Goexit()
	}
	if stall == nil {
		// Goroutines that never end keep their replica, and through it this, in memory.
		*w = World{}
	}
	return end.outcome, end.err
}

type ending struct {
	outcome  Outcome
	err      error
	returned bool
	panicked string
}

// play gives the script a goroutine of its own, which it may end.
func (w *World) play(config Config, script func(*World) error) *ending {
	end, done := new(ending), make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if r := recover(); r != nil {
				end.panicked = fmt.Sprintf("%v\n\n%s", r, debug.Stack())
			}
		}()
		if end.err = w.begin(config); end.err == nil {
			end.err = script(w)
		}
		if end.err != nil {
			end.err = scrubbedError{w.trace.secrets.Hide(end.err.Error()), end.err}
		}
		end.outcome = w.finish(end.err == nil)
		end.returned = true
	}()
	<-done
	return end
}

type scrubbedError struct {
	text  string
	cause error
}

func (e scrubbedError) Error() string { return e.text }
func (e scrubbedError) Unwrap() error { return e.cause }

func (w *World) begin(config Config) error {
	start := &trace.Start{Format: trace.Format, Scenario: config.Scenario, Variant: config.Variant, Seed: config.Seed, Date: config.Date.UTC(), Exact: exact.Enabled()}
	for _, image := range config.Images {
		if len(image.Platforms) == 0 {
			continue
		}
		if start.Images == nil {
			start.Images = map[string][]string{}
		}
		start.Images[image.Name] = image.Architectures()
	}
	w.emit(&trace.Record{Start: start})
	if l := w.latency; min(l.Request, l.Reply, l.Watch) < 0 || !(l.Jitter >= 0 && l.Jitter <= 1) {
		return errors.New("a latency cannot be negative, and jitter lies between 0 and 1")
	}
	clusters := config.Clusters
	if len(clusters) == 0 {
		clusters = []Cluster{{Name: "main"}}
	}
	for _, spec := range clusters {
		spec.Name = cmp.Or(spec.Name, "main")
		spec.Images = append(spec.Images[:len(spec.Images):len(spec.Images)], config.Images...)
		if err := w.addCluster(spec); err != nil {
			return fmt.Errorf("cluster %s: %w", spec.Name, err)
		}
	}
	return nil
}

// finish writes the last records. A script that ends on an action gets to see its effect.
func (w *World) finish(whole bool) Outcome {
	if whole && !w.waited {
		w.Settle(0)
	}
	if whole {
		w.followChain()
	}
	end := w.endOfRest()
	end.Stopped = w.gaveUp
	if whole {
		if !w.judgeGoals() {
			w.noteMissingActors()
		}
		w.checkWebhooks()
		w.checkQueues()
	}
	outcome := Outcome{Objects: map[string][]map[string]any{}, Services: map[string]any{}, Struck: w.struck, Scrub: w.trace.secrets.Hide}
	outcome.Unused = w.unusedFaults(whole)
	outcome.Reached, outcome.Executables = w.reached()
	for _, p := range w.replicas {
		for _, name := range p.Controllers() {
			if name = p.Source.Process + "/" + name; p.Source.Role == trace.RoleController && !slices.Contains(outcome.Controllers, name) {
				outcome.Controllers = append(outcome.Controllers, name)
			}
		}
		p.Fence()
	}
	w.emit(&trace.Record{End: end})
	w.trace.closed.Store(true)
	outcome.TraceHash = w.trace.hash.sum()
	for _, c := range w.clusters {
		outcome.Objects[c.name] = c.everything()
	}
	for _, s := range w.services {
		if state := s.state(); state != nil {
			outcome.Services[s.Name] = state
		}
	}
	return outcome
}

// dismantle gives the processes time to notice that they are dead, so that they can be collected.
func (w *World) dismantle() {
	w.trace.closed.Store(true)
	for _, p := range w.replicas {
		p.Fence()
		p.cutWatches(nil)
	}
	w.globals.LeaveBubble()
	synctest.Wait()
	time.Sleep(gracePeriod + time.Second)
	synctest.Wait()
	for _, p := range w.replicas {
		p.links, p.linksByHost, p.watched = nil, nil, nil
	}
}

// Now is the virtual time since the start.
func (w *World) Now() time.Duration { return w.kernel.Now() }

// CutShort makes the current wait, and all later steps, return at once. A Sink may call it.
func (w *World) CutShort() { w.kernel.Halt() }

// Note adds a remark to the trace, once.
func (w *World) Note(text string, cannotJudge bool) {
	const most = 100
	if w.notes[text] || len(w.notes) >= most && !cannotJudge || len(w.notes) >= 2*most {
		return
	}
	w.notes[text] = true
	w.emit(&trace.Record{Note: &trace.Note{Text: text, CannotJudge: cannotJudge}})
}

func (w *World) emit(r *trace.Record) trace.ID { return w.trace.emit(r) }

// step records one of the script's actions, and reports whether the run still goes on.
func (w *World) step(action, detail string) bool {
	if w.kernel.Halted() {
		return false
	}
	w.emit(&trace.Record{Step: &trace.Step{Action: action, Detail: detail}})
	w.waited = false
	w.rest.stir(w.Now())
	return true
}
