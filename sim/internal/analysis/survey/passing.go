package survey

import (
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/trace"
)

// The states that are not those of a field.
const (
	existing = "exists"
	going    = "metadata.deletionTimestamp"
)

// passing follows the states that a controller is told of, until someone else ends them.
type passing struct {
	// changes holds the changes that are yet to be delivered, or lately were.
	changes map[trace.ID]*trace.Change
	open    map[watched]map[string]passage
}

type watched struct {
	process string
	object  trace.Ref
}

// A passage is the delivery that began a state, and how many writes came before it.
type passage struct {
	Site
	writes int
}

func (p *passing) changed(id trace.ID, c *trace.Change) {
	const most = 10_000
	// A state that an edit ends cannot be hidden, since the edit waits for the silence to end.
	if p.open == nil || c.Role == trace.RoleScenario {
		p.open = map[watched]map[string]passage{}
	}
	if p.changes == nil || len(p.changes) == most {
		p.changes = map[trace.ID]*trace.Change{}
	}
	p.changes[id] = c
}

// pass ends and begins the states that a delivery does.
func (r *Recorder) pass(d *trace.Delivery, site Site) {
	c, key := r.passing.changes[d.Change], watched{d.Process, d.Object}
	if c == nil {
		return
	}
	if r.passing.open[key] == nil {
		r.passing.open[key] = map[string]passage{}
	}
	open, states := r.passing.open[key], []string{existing}
	switch d.Type {
	case trace.Modified:
		states = nil
		for _, f := range c.Fields {
			states = append(states, f.Path)
		}
	case trace.Deleted:
		states = slices.Sorted(maps.Keys(open))
		delete(r.passing.open, key)
	}
	for _, state := range states {
		// What a controller ends itself does not pass while it is not looking.
		if began, ok := open[state]; ok && c.Role != trace.RoleController && c.Role != trace.RoleScenario {
			r.passed(began, state, site)
		}
		open[state] = passage{site, len(r.survey.Writes)}
	}
}

// passed lists a state if the controllers wrote something while it lasted. It is told apart by what that was.
func (r *Recorder) passed(began passage, state string, end Site) {
	const considered = 20
	var sorts []string
	site, onlyStatus := began.Site, true
	for _, w := range r.survey.Writes[began.writes:min(len(r.survey.Writes), began.writes+considered)] {
		sorts, onlyStatus = append(sorts, w.Sort), onlyStatus && w.Aim.Subresource == "status"
	}
	if state != existing && state != going {
		state, site.Rank = "field", 1
	}
	if onlyStatus {
		site.Rank = 2
	}
	slices.Sort(sorts)
	site.Sort += " " + state
	site.Class, site.Lasts = site.Sort+" "+strings.Join(slices.Compact(sorts), " "), end.At-site.At
	i := slices.IndexFunc(r.survey.Passing, func(known Site) bool { return known.Class == site.Class })
	switch {
	case len(sorts) == 0:
	case i < 0 && len(r.survey.Passing) < sitesOfAClass:
		r.survey.Passing = append(r.survey.Passing, site)
	case i >= 0 && r.survey.Passing[i].At == site.At:
		// One delivery begins several states, and the longest silence hides them all.
		r.survey.Passing[i] = site
	}
}
