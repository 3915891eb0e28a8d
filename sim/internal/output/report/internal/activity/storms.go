package activity

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// An episode is a controller's work without a pause of stormPause. It is a storm if it
// comes back to one object stormRepeats times and lasts stormLength, or comes back to it
// spinRepeats times however short it is. Reconciles that a timer started do not count.
const (
	stormPause   = 5 * time.Second
	stormLength  = 5 * time.Second
	stormRepeats = 20
	spinRepeats  = 500
)

const (
	keptStorms   = 50
	keptNames    = 10
	keptSpans    = 36
	trackedNames = 10_000
)

// A Storm is a stretch in which a controller keeps coming back to the same objects.
// It is a measurement, not a finding: a storm may be honest work.
type Storm struct {
	Process    string        `json:"process"`
	Controller string        `json:"controller"`
	Start      time.Duration `json:"start"`
	Length     time.Duration `json:"length"`
	// Unending is set when the storm was still going at the end of the run.
	Unending   bool `json:"unending,omitempty"`
	Reconciles int  `json:"reconciles"`
	Writes     int  `json:"writes"`
	Conflicts  int  `json:"conflicts"`
	// PeakRate is the most reconciles that began within one second.
	PeakRate    int `json:"peakRate"`
	ObjectCount int `json:"objectCount"`
	// Objects are the most reconciled, and Fields the most changed, as "Kind path".
	Objects []Tally `json:"objects"`
	Fields  []Tally `json:"fields"`
	// Last are the storm's last reconciles.
	Last []Span `json:"last"`
}

// MeanRate gives reconciles a second.
func (s Storm) MeanRate() float64 {
	return float64(s.Reconciles) / max(s.Length, time.Second).Seconds()
}

// A Tally counts one thing.
type Tally struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// A Span is one reconcile.
type Span struct {
	Object trace.Ref     `json:"object"`
	From   time.Duration `json:"from"`
	To     time.Duration `json:"to"`
	Effect string        `json:"effect"`
}

type controllerID struct{ process, controller string }

type fieldID struct{ kind, path string }

type episode struct {
	storm   Storm
	active  time.Duration // when a reconcile last began or ended
	running int
	second  []time.Duration // the starts within the last second
	objects map[trace.Ref]int
	fields  map[fieldID]int
	repeats int
}

type storms struct {
	open map[controllerID]*episode
	past []Storm
}

func (s *storms) begin(at time.Duration, p *trace.Pass) *episode {
	if p.Trigger == trace.ByTimer || p.Trigger == trace.ByResync || p.Trigger == trace.ByForce {
		return nil
	}
	id := controllerID{p.Process, p.Controller}
	e := s.open[id]
	if e != nil && e.running == 0 && at-e.active >= stormPause {
		s.close(e)
		e = nil
	}
	if e == nil {
		e = &episode{
			storm:   Storm{Process: p.Process, Controller: cmp.Or(p.Controller, p.Process), Start: at},
			objects: map[trace.Ref]int{}, fields: map[fieldID]int{},
		}
		s.open[id] = e
	}
	e.storm.Reconciles++
	e.running++
	e.active = at
	for len(e.second) > 0 && at-e.second[0] >= time.Second {
		e.second = e.second[1:]
	}
	e.second = append(e.second, at)
	e.storm.PeakRate = max(e.storm.PeakRate, len(e.second))
	e.objects[p.Key]++
	e.repeats = max(e.repeats, e.objects[p.Key])
	return e
}

func (e *episode) end(span Span, whole bool) {
	e.running--
	e.active = span.To
	if whole {
		e.storm.Last = append(e.storm.Last[max(0, len(e.storm.Last)-keptSpans+1):], span)
	}
}

func (e *episode) write(r *trace.Request) {
	e.storm.Writes++
	if r.Conflict() {
		e.storm.Conflicts++
	}
}

func (e *episode) change(c *trace.Change) {
	for _, field := range c.Fields {
		if id := (fieldID{c.Object.Kind, field.Path}); len(e.fields) < trackedNames || e.fields[id] > 0 {
			e.fields[id]++
		}
	}
}

func (s *storms) close(e *episode) {
	storm := e.storm
	storm.Length = e.active - storm.Start
	if e.repeats < spinRepeats && (e.repeats < stormRepeats || storm.Length < stormLength) {
		return
	}
	storm.ObjectCount = len(e.objects)
	for object, n := range e.objects {
		storm.Objects = append(storm.Objects, Tally{object.String(), n})
	}
	// A field that each object changed a few times is progress, not churn.
	for field, n := range e.fields {
		if n > 5*storm.ObjectCount || n >= storm.Reconciles/2 {
			storm.Fields = append(storm.Fields, Tally{field.kind + " " + field.path, n})
		}
	}
	storm.Objects, storm.Fields = top(storm.Objects), top(storm.Fields)
	s.past = append(s.past, storm)
	slices.SortFunc(s.past, func(a, b Storm) int { return cmp.Or(b.Reconciles-a.Reconciles, inOrder(a, b)) })
	s.past = s.past[:min(len(s.past), keptStorms)]
}

func inOrder(a, b Storm) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Process, b.Process), cmp.Compare(a.Controller, b.Controller))
}

func top(all []Tally) []Tally {
	slices.SortFunc(all, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return append([]Tally{}, all[:min(len(all), keptNames)]...)
}

func (s *storms) finish(end time.Duration, atRest bool) []Storm {
	for _, e := range s.open {
		e.storm.Unending = !atRest && end-e.active < stormPause
		s.close(e)
	}
	slices.SortFunc(s.past, inOrder)
	return append([]Storm{}, s.past...)
}
