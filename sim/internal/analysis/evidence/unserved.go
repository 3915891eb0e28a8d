package evidence

import (
	"maps"
	"regexp"
	"slices"

	"github.com/reconsim/reconsim/sim/trace"
)

// insistent is how often a program must ask for a kind to show that it cannot do without. One that can asks once, at each start.
const insistent = 5

// unmapped is apimachinery's error for a kind that discovery does not list.
var unmapped = regexp.MustCompile(`no matches for kind \\*"(\w+)\\*" in version \\*"([^/"]+)/`)

// An asking is one start of a program that wants a kind which the cluster does not serve.
type asking struct {
	trace.Source
	kind string
}

// unserved counts the times for each.
type unserved map[asking]int

func (u unserved) observe(r *trace.Record) {
	note := func(by trace.Source, text string, times int) {
		if m := unmapped.FindStringSubmatch(text); m != nil && by.Role == trace.RoleController {
			u[asking{by, m[1] + "." + m[2]}] += times
		}
	}
	switch q := r.Request; {
	case q != nil && q.Role == trace.RoleController && q.Verb == "list" && q.Code == 404 && q.Pass == 0:
		u[asking{q.Source, q.Object.Kind + "." + q.Object.Group}]++
	case r.Log != nil && r.Log.IsError:
		note(r.Log.Source, r.Log.Text, 1)
	case r.Panic != nil:
		note(r.Panic.Source, r.Panic.Value, insistent)
	}
}

// needed gives the kinds that a program has insisted on.
func (u unserved) needed() []string {
	kinds := map[string]bool{}
	for a, times := range u {
		if times >= insistent {
			kinds[a.kind] = true
		}
	}
	return slices.Sorted(maps.Keys(kinds))
}
