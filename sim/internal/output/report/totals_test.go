package report_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/trace"
)

var sampleLine = regexp.MustCompile(`^((\w+)\{.*\}) (\S+) (\S+)$`)

// finalSums adds up the last sample of every series, by name. On the way it checks that
// time rises within each series, and that no counter falls.
func finalSums(t *testing.T, openMetrics string) map[string]int {
	t.Helper()
	if !strings.HasSuffix(openMetrics, "# EOF\n") {
		t.Error("metrics.om does not end in # EOF")
	}
	type sample struct {
		name      string
		value, at float64
	}
	last := map[string]sample{}
	for line := range strings.Lines(openMetrics) {
		if line[0] == '#' {
			continue
		}
		m := sampleLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil {
			t.Fatalf("not a sample with a timestamp: %q", line)
		}
		value, _ := strconv.ParseFloat(m[3], 64)
		at, _ := strconv.ParseFloat(m[4], 64)
		if before := last[m[1]]; at <= before.at || strings.HasSuffix(m[2], "_total") && value < before.value {
			t.Fatalf("%q follows %+v", line, before)
		}
		last[m[1]] = sample{m[2], value, at}
	}
	sums := map[string]int{}
	for _, s := range last {
		sums[s.name] += int(s.value)
	}
	return sums
}

// xmlTexts gives the texts of a document, which must be well formed, and the elements that it uses.
func xmlTexts(t *testing.T, document string) (texts, elements []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(document))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts, elements
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, string(token))
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		}
	}
}

func (s *story) activity() (a activity.Activity) {
	s.tb.Helper()
	if err := json.Unmarshal([]byte(s.read("activity.json")), &a); err != nil {
		s.tb.Fatal(err)
	}
	return a
}

func TestTotalsAgreeAcrossTraceMetricsAndPlots(t *testing.T) {
	s := begin(t, t.TempDir(), "widgets", "default")
	s.troubles()
	s.loop(widgets(30), 1500) // enough to coarsen the series, thin the samples and overflow the lanes
	res := s.finish(s.end(true))

	want := check.Totals{Reconciles: 1512, Requests: 3024, Writes: 1511, NoopWrites: 1, Conflicts: 1}
	stored := judge.New(judge.Options{})
	if err := trace.Scan(strings.NewReader(s.read("trace.jsonl")), stored); err != nil {
		t.Fatal(err)
	}
	if res.Totals != want || stored.Result().Totals != want {
		t.Errorf("totals: result %+v, trace %+v, want %+v", res.Totals, stored.Result().Totals, want)
	}

	sums := finalSums(t, s.read("metrics.om"))
	for name, want := range map[string]int{
		"controller_runtime_reconcile_total":              want.Reconciles,
		"controller_runtime_reconcile_time_seconds_count": want.Reconciles,
		"controller_runtime_reconcile_errors_total":       3,
		"controller_runtime_active_workers":               0,
		"workqueue_queue_duration_seconds_count":          want.Reconciles,
		"workqueue_retries_total":                         3,
		"rest_client_requests_total":                      want.Requests,
		"reconsim_requests_total":                         want.Requests,
		"reconsim_writes_total":                           want.Writes,
		"reconsim_noop_writes_total":                      1,
		"reconsim_conflicts_total":                        1,
		"reconsim_watch_events_total":                     1510,
		"reconsim_restarts_total":                         1,
		"reconsim_faults_total":                           1,
		"reconsim_write_amplification":                    1511 / 3,
		"reconsim_time_to_converge_seconds":               int(*res.ConvergedAfterSeconds),
	} {
		if got, ok := sums[name]; !ok || got != want {
			t.Errorf("%s = %d (present: %v), want %d", name, got, ok, want)
		}
	}

	for file, legend := range map[string][]string{
		"rates.svg": {"widget (1,511)", "auditor (1)", "Widget (1,511)", "storm (1)", "upgrade (1)", "fault (1)", "restart (1)", "reconciles / s"},
		"requests.svg": {"read (1,512)", "write (1,507)", "no-op write (1)", "conflict (1)", "other 4xx (1)",
			"5xx, 429 or no reply (1)", "Event or Lease (1)"},
		"lanes.svg": {"changed something (1,507)", "changed nothing (2)", "failed (3)", "Widget widget-1 (56)", "all other objects (500)"},
	} {
		texts, _ := xmlTexts(t, s.read(file))
		for _, entry := range legend {
			if !slices.Contains(texts, entry) {
				t.Errorf("%s lacks %q", file, entry)
			}
		}
	}
}

func TestAStormIsMeasured(t *testing.T) {
	s := begin(t, t.TempDir(), "widgets", "buggy")
	s.now = time.Minute
	s.create(widgets(4)...)
	s.loop(widgets(4), 200)
	s.finish(s.end(false))

	a := s.activity()
	if len(a.Storms) != 1 {
		t.Fatalf("storms: %+v", a.Storms)
	}
	storm := a.Storms[0]
	if storm.Start != time.Minute || storm.Length != 20*time.Second || !storm.Unending || storm.PeakRate != 10 ||
		storm.Reconciles != 200 || storm.Writes != 200 || storm.ObjectCount != 4 ||
		storm.Objects[0] != (activity.Tally{Name: "Widget default/widget-0", Count: 50}) ||
		!slices.Equal(storm.Fields, []activity.Tally{{Name: "Widget status.lastSeen", Count: 200}}) {
		t.Errorf("storm: %+v", storm)
	}
	if got := a.Unsettled.Total(); got != 4 {
		t.Errorf("%d objects are unsettled at the end, want 4", got)
	}
}

func TestHonestWorkIsNoStorm(t *testing.T) {
	for name, tell := range map[string]func(*story){
		"many objects, a few reconciles each": func(s *story) { s.loop(widgets(100), 300) },
		"a short burst":                       func(s *story) { s.loop(widgets(1), 30) },
		"a timer": func(s *story) {
			for range 100 {
				s.reconcile(reconcile{key: widget("a"), trigger: trace.ByTimer})
			}
		},
		"a retry that backs off": func(s *story) {
			for i := range 25 {
				s.reconcile(reconcile{key: widget("a"), trigger: trace.ByRetry, code: 500})
				s.now += min(5*time.Millisecond<<i, 1000*time.Second)
			}
		},
	} {
		s := begin(t, t.TempDir(), "widgets", "fixed")
		tell(s)
		s.finish(s.end(true))
		if storms := s.activity().Storms; len(storms) > 0 {
			t.Errorf("%s: %+v", name, storms)
		}
	}
}

func TestObjectsAreUnsettledFromADisturbanceToTheirLastChange(t *testing.T) {
	s := begin(t, t.TempDir(), "widgets", "default")
	s.create(widgets(2)...)
	s.loop(widgets(2), 2)
	s.now = time.Minute
	s.emit(trace.Record{Step: &trace.Step{Action: "call"}})
	s.now += time.Second
	s.reconcile(reconcile{key: widget("widget-0"), code: 500, trigger: trace.ByTimer})
	s.now = time.Hour
	s.finish(s.end(true))

	want := [][2]int64{{0, 2}, {50, -1}, {150, -1}, {60_000, 1}} // the failing one never settles
	if got := s.activity().Unsettled.Find("Widget"); got.Width != time.Millisecond || !slices.Equal(got.Bins, want) {
		t.Errorf("rises and falls: %+v, want %v", got, want)
	}
}

func TestAnObjectIsNotUnsettledBeforeTheStepThatMakesIt(t *testing.T) {
	s := begin(t, t.TempDir(), "widgets", "default")
	first, second := widgets(2)[:1], widgets(2)[1:]
	s.create(first...)
	s.loop(first, 4)
	s.emit(trace.Record{Step: &trace.Step{Action: "apply"}})
	applied := s.now.Milliseconds()
	s.create(second...)
	s.loop(second, 4)
	s.finish(s.end(true))

	var rises [][2]int64
	for _, bin := range s.activity().Unsettled.Find("Widget").Bins {
		if bin[1] > 0 {
			rises = append(rises, bin)
		}
	}
	if want := [][2]int64{{0, 1}, {applied, 1}}; !slices.Equal(rises, want) {
		t.Errorf("rises: %v, want %v", rises, want)
	}
}
