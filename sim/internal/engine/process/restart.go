package process

import (
	"errors"
	"regexp"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// A real process starts with empty registries, but a simulated one finds in them what its
// earlier starts left.

// starts counts the programs that this OS process has started.
var starts atomic.Int64

// secondRegistration is how flag, net/http, expvar, database/sql, Prometheus and client-go say so.
var secondRegistration = regexp.MustCompile(`flag redefined|multiple registrations|conflicts with pattern|Reuse of exported var|called twice|duplicate metrics collector|informer name .* is already registered`)

// noticeRestart reports whether a failure came of a registration by an earlier start.
func (i *Instance) noticeRestart(failure string, place func() string) bool {
	if starts.Load() < 2 || !secondRegistration.MatchString(failure) {
		return false
	}
	_ = i.cannot(place(), "registers something a second time ("+failure+"), since package variables survive a restart: register it in init, under sync.Once, or with a registry that the program makes")
	return true
}

// forgiveMetrics lets each start register its metrics with the two usual registries.
func forgiveMetrics() (undo func()) {
	own, standard := metrics.Registry, prometheus.DefaultRegisterer
	metrics.Registry = struct {
		replacing
		prometheus.Gatherer
	}{replacing{own}, own}
	prometheus.DefaultRegisterer = replacing{standard}
	return func() { metrics.Registry, prometheus.DefaultRegisterer = own, standard }
}

// replacing is a registry in which a collector takes the place of an equal one.
type replacing struct{ prometheus.Registerer }

func (r replacing) Register(c prometheus.Collector) error {
	err := r.Registerer.Register(c)
	if earlier := (prometheus.AlreadyRegisteredError{}); errors.As(err, &earlier) && current() != nil {
		r.Unregister(earlier.ExistingCollector)
		return r.Registerer.Register(c)
	}
	return err
}

func (r replacing) MustRegister(collectors ...prometheus.Collector) {
	for _, c := range collectors {
		if err := r.Register(c); err != nil {
			panic(err)
		}
	}
}
