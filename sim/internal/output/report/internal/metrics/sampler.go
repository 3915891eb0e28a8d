package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
)

// The interval doubles when there are too many samples. It grows slowly beyond
// coarseInterval, so that a rate over five minutes still finds several samples.
const (
	fineSamples    = 48
	coarseSamples  = 512
	coarseInterval = 64 * time.Second
)

// A sample holds the metrics as they were at the end of an interval in which they changed.
type sample struct {
	at       time.Duration
	families []*dto.MetricFamily
}

type sampler struct {
	registry *prometheus.Registry
	interval time.Duration
	samples  []sample
	now      time.Duration
	dirty    bool
	err      error
}

// boundary gives the end of the interval that holds a time. Time zero is in the first.
func (s *sampler) boundary(at time.Duration) time.Duration {
	return max(1, (at+s.interval-1)/s.interval) * s.interval
}

func (s *sampler) advance(to time.Duration) {
	if due := s.boundary(s.now); s.dirty && to > due {
		s.take(due)
		for len(s.samples) > fineSamples && s.interval < coarseInterval || len(s.samples) > coarseSamples {
			s.thin()
		}
	}
	s.now = max(s.now, to)
}

func (s *sampler) take(at time.Duration) {
	families, err := s.registry.Gather()
	if err != nil {
		s.err = err
	}
	// Thinning can move a sample to the end of an interval that is not over yet.
	for len(s.samples) > 0 && s.samples[len(s.samples)-1].at >= at {
		s.samples = s.samples[:len(s.samples)-1]
	}
	s.samples, s.dirty = append(s.samples, sample{at, families}), false
}

func (s *sampler) thin() {
	s.interval *= 2
	var kept []sample
	for _, next := range s.samples {
		next.at = s.boundary(next.at)
		if last := len(kept) - 1; last >= 0 && kept[last].at == next.at {
			kept = kept[:last]
		}
		kept = append(kept, next)
	}
	s.samples = kept
}
