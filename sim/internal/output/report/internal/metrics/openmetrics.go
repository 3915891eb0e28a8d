package metrics

import (
	"io"
	"strings"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"

	"github.com/reconsim/reconsim/sim/check"
)

// heartbeat is how often a value that stands still is repeated, well within the five
// minutes after which Prometheus takes a series to be gone.
const heartbeat = 2 * time.Minute

// Write writes every series as OpenMetrics, with timestamps on the scenario's clock.
// Call it once, after the last record. Label values reconcile through scrub.
func (f *Fold) Write(w io.Writer, res check.Result, scrub func(string) string) error {
	f.verdict(res)
	end := max((f.now + time.Millisecond - 1).Truncate(time.Millisecond), time.Millisecond)
	f.take(end)
	if f.err != nil {
		return f.err
	}
	history := f.history()
	run := []*dto.LabelPair{
		{Name: new("scenario"), Value: new(label(res.Scenario))},
		{Name: new("variant"), Value: new(label(res.Variant))},
	}
	for _, family := range f.samples[len(f.samples)-1].families {
		out := &dto.MetricFamily{Name: family.Name, Help: family.Help, Type: family.Type}
		for _, last := range family.Metric {
			labels := append([]*dto.LabelPair{}, run...)
			for _, pair := range last.Label {
				labels = append(labels, &dto.LabelPair{Name: pair.Name, Value: new(label(scrub(pair.GetValue())))})
			}
			points := []point{{end, last}}
			if !verdictFamilies[family.GetName()] {
				points = f.fill(history[seriesID(family, last)], end)
			}
			for _, p := range points {
				out.Metric = append(out.Metric, &dto.Metric{
					Label: labels, Counter: p.value.Counter, Gauge: p.value.Gauge, Histogram: p.value.Histogram,
					TimestampMs: new(f.start.Date.Add(p.at).UnixMilli()),
				})
			}
		}
		if _, err := expfmt.MetricFamilyToOpenMetrics(w, out); err != nil {
			return err
		}
	}
	_, err := expfmt.FinalizeOpenMetrics(w)
	return err
}

type point struct {
	at    time.Duration
	value *dto.Metric
}

func seriesID(family *dto.MetricFamily, metric *dto.Metric) string {
	var id strings.Builder
	id.WriteString(family.GetName())
	for _, pair := range metric.Label {
		id.WriteString("\xff" + pair.GetValue())
	}
	return id.String()
}

// history gives the points at which each series changed. Each starts from zero, so that
// increase() sees all of it.
func (f *Fold) history() map[string][]point {
	history := map[string][]point{}
	for _, s := range f.samples {
		for _, family := range s.families {
			for _, metric := range family.Metric {
				id := seriesID(family, metric)
				points := history[id]
				if points == nil {
					points = []point{{0, zero(metric)}}
				}
				if reading(points[len(points)-1].value) != reading(metric) {
					points = append(points, point{s.at, metric})
				}
				history[id] = points
			}
		}
	}
	return history
}

func reading(m *dto.Metric) float64 {
	return m.GetCounter().GetValue() + m.GetGauge().GetValue() + float64(m.GetHistogram().GetSampleCount())
}

func zero(like *dto.Metric) *dto.Metric {
	switch {
	case like.Counter != nil:
		return &dto.Metric{Counter: &dto.Counter{Value: new(0.0)}}
	case like.Gauge != nil:
		return &dto.Metric{Gauge: &dto.Gauge{Value: new(0.0)}}
	}
	empty := &dto.Histogram{}
	for _, bucket := range like.Histogram.Bucket {
		empty.Bucket = append(empty.Bucket, &dto.Bucket{UpperBound: bucket.UpperBound})
	}
	return &dto.Metric{Histogram: empty}
}

// fill repeats each value at the heartbeat, just before the next change, and at the end.
func (f *Fold) fill(changes []point, end time.Duration) []point {
	beat := max(heartbeat, (end / coarseSamples).Truncate(time.Second))
	var points []point
	for i, p := range changes {
		until := end
		if i+1 < len(changes) {
			until = f.boundary(changes[i+1].at) - f.interval
		}
		points = append(points, p)
		// An idle histogram has no quantiles to show, and its buckets would be most of the file.
		for at := p.at + beat; at < until && p.value.Histogram == nil; at += beat {
			points = append(points, point{at, p.value})
		}
		if until > p.at {
			points = append(points, point{until, p.value})
		}
	}
	return points
}
