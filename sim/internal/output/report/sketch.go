package report

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/plots"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/redact"
)

// outline is what activity.json holds.
type outline struct {
	activity.Activity
	course.Billing
	Description string `json:"description,omitempty"`
	// Logs holds the log lines of each finding's moment, in the order of the findings.
	Logs [][]string `json:"logs"`
	// Traced is the run's own result, if result.json has that of an exploration. Of then says which of its runs this is.
	Traced *check.Result `json:"traced,omitempty"`
	Of     string        `json:"of,omitempty"`
}

// whichRun says which of an exploration's runs has its trace kept. It is empty for any other result.
func whichRun(res check.Result) string {
	switch {
	case res.Explored == nil:
		return ""
	case len(res.Findings) == 0:
		return "the run without faults"
	}
	return "the run that shows " + res.Findings[0].Check
}

// run gives what the plots are made from. stored is the result that lies beside the outline.
func (o outline) run(stored check.Result) plots.Run {
	r := plots.Run{Result: stored, Activity: o.Activity, Billing: o.Billing}
	if of := cmp.Or(o.Of, whichRun(stored)); of != "" {
		r.Of = " (" + of + ")"
	}
	if o.Traced != nil {
		r.Result = *o.Traced
		r.Result.Scenario, r.Result.Variant = stored.Scenario, stored.Variant
	} else if r.Of != "" {
		r.Result.Converged = o.AtRest && len(stored.Findings) == 0
	}
	return r
}

// A Sketch is a [trace.Sink] that keeps what the plots of a run need, and writes nothing.
type Sketch struct {
	*activity.Fold
	options Options
	gauges  []*course.Gauge
}

// NewSketch returns a Sketch for one run.
func NewSketch(o Options) *Sketch { return &Sketch{Fold: activity.NewFold(), options: o} }

// Gauge adds one of the scenario's quantities, for the caller to read whenever it may have changed.
func (s *Sketch) Gauge(name string, goal *float64) *course.Gauge {
	s.gauges = append(s.gauges, &course.Gauge{Name: name, Goal: goal})
	return s.gauges[len(s.gauges)-1]
}

// outline is called once, after the last record.
func (s *Sketch) outline() outline {
	o := outline{Activity: s.Activity(), Billing: s.options.Billing, Description: s.options.Description}
	for _, gauge := range s.gauges {
		o.Quantities = slices.Concat(o.Quantities, gauge.Curves())
	}
	return o
}

// Course ends the sketch, and gives the run in outline with its Secret values removed by scrub.
func (s *Sketch) Course(res check.Result, scrub func(string) string) (*course.Course, error) {
	return redact.Copy(scrub, new(s.outline().run(res).Course()))
}
