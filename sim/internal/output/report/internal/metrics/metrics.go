// Package metrics folds a trace into Prometheus metrics, sampled in virtual time.
// It uses controller-runtime's and client-go's names and buckets where they have them.
package metrics

import (
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// File is the name of the stored form.
const File = "metrics.om"

const format = "1"

var (
	reconcileBuckets = []float64{0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1,
		1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 40, 50, 60}
	queueBuckets = prometheus.ExponentialBuckets(10e-9, 10, 12)
)

var methods = map[string]string{
	"get": "GET", "list": "GET", "watch": "GET", "create": "POST", "update": "PUT",
	"patch": "PATCH", "apply": "PATCH", "delete": "DELETE", "deletecollection": "DELETE",
}

// A Fold is a [trace.Sink] that keeps one run's metrics. They cover the controllers under test.
type Fold struct {
	sampler
	start   trace.Start
	running map[trace.ID]*trace.Pass
	// written and outside are the two sides of write amplification.
	written, outside float64

	reconciles, errors, terminal, reconcilePanics, retries      *prometheus.CounterVec
	rest, requests, writes, noops, conflicts, deliveries, calls *prometheus.CounterVec
	restarts, panics, faults                                    *prometheus.CounterVec
	workers, depth                                              *prometheus.GaugeVec
	took, work, waited                                          *prometheus.HistogramVec
	amplification                                               prometheus.Gauge
}

// NewFold returns a Fold for one run.
func NewFold() *Fold {
	f := &Fold{sampler: sampler{registry: prometheus.NewRegistry(), interval: time.Second}, running: map[trace.ID]*trace.Pass{}}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		vec := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
		f.registry.MustRegister(vec)
		return vec
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		vec := prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
		f.registry.MustRegister(vec)
		return vec
	}
	f.reconciles = counter("controller_runtime_reconcile_total", "Reconciles that ended, by result.", "job", "controller", "result")
	f.errors = counter("controller_runtime_reconcile_errors_total", "Reconciles that failed.", "job", "controller")
	f.terminal = counter("controller_runtime_terminal_reconcile_errors_total", "Reconciles that failed and asked for no retry.", "job", "controller")
	f.reconcilePanics = counter("controller_runtime_reconcile_panics_total", "Reconciles that panicked.", "job", "controller")
	f.took = histogram("controller_runtime_reconcile_time_seconds", "Virtual time taken by a reconcile.", reconcileBuckets, "job", "controller")
	f.workers = f.gauge("controller_runtime_active_workers", "Reconciles in progress.", "job", "controller")
	f.depth = f.gauge("workqueue_depth", "Keys still due when a worker last took one.", "job", "controller", "name")
	f.waited = histogram("workqueue_queue_duration_seconds", "Virtual time for which a key was due before a worker took it.", queueBuckets, "job", "controller", "name")
	f.work = histogram("workqueue_work_duration_seconds", "Virtual time spent on a key.", queueBuckets, "job", "controller", "name")
	f.retries = counter("workqueue_retries_total", "Keys put back to be taken later.", "job", "controller", "name")
	f.rest = counter("rest_client_requests_total", "API requests, by HTTP code and method. The host is the cluster's name.", "job", "code", "method", "host")
	f.requests = counter("reconsim_requests_total", "API requests, by verb, kind and code.", "job", "verb", "kind", "code")
	f.writes = counter("reconsim_writes_total", "Mutating requests, failed ones too, except for Events and Leases.", "job", "kind")
	f.noops = counter("reconsim_noop_writes_total", "Writes that changed nothing.", "job", "kind")
	f.conflicts = counter("reconsim_conflicts_total", "Writes that lost to a newer version or another field manager.", "job", "kind")
	f.deliveries = counter("reconsim_watch_events_total", "Watch events received.", "job", "kind", "type")
	f.calls = counter("reconsim_service_calls_total", "Calls to services outside the cluster.", "job", "service", "code")
	f.restarts = counter("reconsim_restarts_total", "Starts in place of an instance that ended unasked.", "job")
	f.panics = counter("reconsim_panics_total", "Panics and fatal exits, in a reconcile or not.", "job")
	f.faults = counter("reconsim_faults_total", "Injected faults that took effect.", "type")
	f.amplification = f.gauge("reconsim_write_amplification", "Writes so far, for each change that the scenario or a fault made.").WithLabelValues()
	return f
}

func (f *Fold) gauge(name, help string, labels ...string) *prometheus.GaugeVec {
	vec := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, labels)
	f.registry.MustRegister(vec)
	return vec
}

// label makes a name fit for a label; the library panics on one that is not UTF-8.
func label(name string) string { return strings.ToValidUTF8(name, "\uFFFD") }

// Observe takes the next record.
func (f *Fold) Observe(r *trace.Record) {
	f.advance(r.At)
	switch {
	case r.Start != nil:
		f.start = *r.Start
	case r.Pass != nil && r.Pass.Role == trace.RoleController:
		f.running[r.ID] = r.Pass
		job, controller := label(r.Pass.Process), label(r.Pass.Controller)
		f.workers.WithLabelValues(job, controller).Inc()
		f.depth.WithLabelValues(job, controller, controller).Set(float64(r.Pass.QueueDepth))
		f.waited.WithLabelValues(job, controller, controller).Observe(r.Pass.Waited.Seconds())
	case r.PassEnd != nil && f.running[r.PassEnd.Pass] != nil:
		f.endReconcile(r.PassEnd)
	case r.Request != nil && r.Request.Role == trace.RoleController:
		f.request(r.Request)
	case r.Delivery != nil && r.Delivery.Role == trace.RoleController:
		f.deliveries.WithLabelValues(label(r.Delivery.Process), label(r.Delivery.Object.Kind), string(r.Delivery.Type)).Inc()
	case r.Call != nil && r.Call.Role == trace.RoleController:
		code := codeLabel(r.Call.Code)
		if r.Call.Code == 0 && r.Call.Error == "" {
			code = "ok" // a wrapped call, which has no code
		}
		f.calls.WithLabelValues(label(r.Call.Process), label(r.Call.Service), code).Inc()
	case r.Process != nil && r.Process.Role == trace.RoleController:
		if restarts := f.restarts.WithLabelValues(label(r.Process.Process)); r.Process.Restart {
			restarts.Inc()
		}
	case r.Panic != nil && r.Panic.Role == trace.RoleController:
		f.panics.WithLabelValues(label(r.Panic.Process)).Inc()
	case r.Fault != nil:
		f.faults.WithLabelValues(label(r.Fault.Type)).Inc()
	case r.Change != nil && (r.Change.Role == trace.RoleScenario || r.Change.Role == trace.RoleFault):
		f.outside++
		f.amplification.Set(f.written / f.outside)
	default:
		return
	}
	f.dirty = true
}

func (f *Fold) endReconcile(end *trace.PassEnd) {
	reconcile := f.running[end.Pass]
	delete(f.running, end.Pass)
	job, controller := label(reconcile.Process), label(reconcile.Controller)
	f.workers.WithLabelValues(job, controller).Dec()
	f.took.WithLabelValues(job, controller).Observe(end.Took.Seconds())
	f.work.WithLabelValues(job, controller, controller).Observe(end.Took.Seconds())

	// controller-runtime counts a panic as an error too, and starts each of these at zero.
	result := end.Outcome
	if result == trace.Panicked {
		result = trace.Error
	}
	f.reconciles.WithLabelValues(job, controller, string(result)).Inc()
	countIf(f.errors.WithLabelValues(job, controller), result == trace.Error)
	countIf(f.terminal.WithLabelValues(job, controller), end.Terminal)
	countIf(f.reconcilePanics.WithLabelValues(job, controller), end.Outcome == trace.Panicked)
	countIf(f.retries.WithLabelValues(job, controller, controller),
		result == trace.Error && !end.Terminal || result == trace.Requeue || result == trace.RequeueAfter)
}

func codeLabel(code int) string {
	if code == 0 {
		return "<error>" // as client-go has it
	}
	return strconv.Itoa(code)
}

func countIf(counter prometheus.Counter, happened bool) {
	if happened {
		counter.Inc()
	}
}

func (f *Fold) request(r *trace.Request) {
	job, kind, code := label(r.Process), label(r.Object.Kind), codeLabel(r.Code)
	f.rest.WithLabelValues(job, code, methods[r.Verb], label(r.Object.Cluster)).Inc()
	f.requests.WithLabelValues(job, label(r.Verb), kind, code).Inc()
	if !r.Mutating() || r.Object.Chatter() {
		return
	}
	f.writes.WithLabelValues(job, kind).Inc()
	countIf(f.noops.WithLabelValues(job, kind), r.Noop)
	countIf(f.conflicts.WithLabelValues(job, kind), r.Conflict())
	f.written++
	f.amplification.Set(f.written / max(f.outside, 1))
}

// verdictFamilies are known only at the end, and have no earlier samples.
var verdictFamilies = map[string]bool{"reconsim_converged": true, "reconsim_time_to_converge_seconds": true, "reconsim_run_info": true}

func (f *Fold) verdict(res check.Result) {
	f.gauge("reconsim_run_info", "The run's seed, and the format of this file.", "seed", "format").
		WithLabelValues(strconv.FormatUint(res.Seed, 10), format).Set(1)
	converged := f.gauge("reconsim_converged", "1 if the run ended at rest with its goal met.").WithLabelValues()
	if res.Converged && res.ConvergedAfterSeconds != nil {
		converged.Set(1)
		f.gauge("reconsim_time_to_converge_seconds", "Virtual time until the run came to rest for good.").
			WithLabelValues().Set(*res.ConvergedAfterSeconds)
	}
}
