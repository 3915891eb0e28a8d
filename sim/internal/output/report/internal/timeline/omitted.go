package timeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/trace"
)

// OmittedFile holds an [Omitted], gzipped.
const OmittedFile = "timeline-omitted.json.gz"

const mostSorts = 50_000

// Omitted says what an excerpt leaves out and where, so that a filter can count what it cannot show.
type Omitted struct {
	// Sorts begins with the zero Sort, which stands for any that there was no room for.
	Sorts []Sort `json:"sorts"`
	// Lines has an item for each line of the excerpt: the index of its sort, and then an index and
	// a count for each sort among the records that are left out just before it.
	Lines [][]int `json:"lines"`
}

// A Sort is all that the filters ask of a record, apart from its text.
type Sort struct {
	// Type is "change", "pass", "request", "log" or "other".
	Type   string    `json:"type,omitempty"`
	Object trace.Ref `json:"object,omitzero"`
	// Key and Controller are those of the reconcile that the record belongs to.
	Key        trace.Ref `json:"key,omitzero"`
	Process    string    `json:"process,omitempty"`
	Controller string    `json:"controller,omitempty"`
}

// A sorter notes the sort of every record.
type sorter struct {
	omitted Omitted
	index   map[Sort]int32
	open    map[trace.ID]*trace.Pass
	// records holds the sort of each, in order. taken counts those that the excerpt has been offered.
	records []int32
	taken   int
	gap     map[int]int
}

func newSorter() *sorter {
	return &sorter{omitted: Omitted{Sorts: []Sort{{}}}, index: map[Sort]int32{}, open: map[trace.ID]*trace.Pass{}, gap: map[int]int{}}
}

func (s *sorter) observe(r *trace.Record) {
	sort, in := Sort{Type: "other"}, trace.ID(0)
	switch {
	case r.Pass != nil:
		sort.Type, in, s.open[r.ID] = "pass", r.ID, r.Pass
	case r.PassEnd != nil:
		sort.Type, in = "pass", r.PassEnd.Pass
		defer delete(s.open, in)
	case r.Read != nil:
		sort.Object, in = r.Read.Object, r.Read.Pass
	case r.Request != nil:
		sort, in = Sort{Type: "request", Object: r.Request.Object, Process: r.Request.Process}, r.Request.Pass
	case r.Call != nil:
		sort, in = Sort{Type: "request", Process: r.Call.Process}, r.Call.Pass
	case r.Change != nil:
		sort, in = Sort{Type: "change", Object: r.Change.Object, Process: r.Change.Process}, r.Change.Pass
	case r.Delivery != nil:
		sort.Object, sort.Process = r.Delivery.Object, r.Delivery.Process
	case r.Log != nil:
		sort, in = Sort{Type: "log", Process: r.Log.Process}, r.Log.Pass
	case r.Panic != nil:
		sort.Process, in = r.Panic.Process, r.Panic.Pass
	case r.Process != nil:
		sort.Process = r.Process.Process
	case r.Fault != nil:
		sort.Object, sort.Process = r.Fault.Object, "fault"
	case r.Step != nil, r.Condition != nil:
		sort.Process = "scenario"
	}
	if p := s.open[in]; p != nil {
		sort.Key, sort.Process, sort.Controller = p.Key, cmp.Or(p.Process, sort.Process), p.Controller
	}
	i := s.index[sort]
	if i == 0 && len(s.index) < mostSorts {
		i = int32(len(s.omitted.Sorts))
		s.index[sort], s.omitted.Sorts = i, append(s.omitted.Sorts, sort)
	}
	s.records = append(s.records, i)
}

// take notes whether the next record is kept.
func (s *sorter) take(kept bool) {
	sort := int(s.records[s.taken])
	if s.taken++; !kept {
		s.gap[sort]++
		return
	}
	line := []int{sort}
	for _, i := range slices.Sorted(maps.Keys(s.gap)) {
		line = append(line, i, s.gap[i])
	}
	clear(s.gap)
	s.omitted.Lines = append(s.omitted.Lines, line)
}
