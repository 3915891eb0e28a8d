package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// A call is one exploration in a test. A worker runs the test again until it reaches that call.
type call struct {
	test   string
	number int
}

var (
	callsMu sync.Mutex
	// calls goes by the test's name, since each call may be given another wrapper of one test.
	calls = map[string]int{}
	// results holds those of each test's explorations so far, by call.
	results = map[string]map[int]check.Result{}
	// unreadCalls holds the number of the first call from each place whose source is not at hand.
	unreadCalls = map[string]int{}

	// exploring is held for a whole exploration, which uses every core.
	exploring sync.Mutex
)

func nextCall(t testing.TB) call {
	name := t.Name()
	callsMu.Lock()
	defer callsMu.Unlock()
	if calls[name]++; calls[name] == 1 {
		t.Cleanup(func() {
			callsMu.Lock()
			defer callsMu.Unlock()
			delete(calls, name)
			delete(results, name)
		})
	}
	return call{name, calls[name]}
}

func (c call) role() string { return fmt.Sprint(c.test, " ", c.number) }

// concernsUs is false in a worker on its way to another call.
func (c call) concernsUs() bool { return pool.Role() == "" || pool.Role() == c.role() }

// resultsVariable names the file in which a worker finds the results of its test's earlier calls.
const resultsVariable = "RECONSIM_WORKER_RESULTS"

// earlierResult gives a worker what the call gave the test itself, so that both take one path from here.
func (c call) earlierResult(t testing.TB) check.Result {
	t.Helper()
	var earlier map[string]map[int]check.Result
	if path := os.Getenv(resultsVariable); path != "" {
		encoded, err := os.ReadFile(path)
		must(t, err)
		must(t, json.Unmarshal(encoded, &earlier))
	}
	if result, ok := earlier[c.test][c.number]; ok {
		return result
	}
	return check.Result{AsExpected: true}
}

// workers gives what does the call's runs, and a function that ends it.
func (c call) workers(t testing.TB, scripts runner.Scripts, counters counterFolder) (runner.Runner, func()) {
	t.Helper()
	unordered, unread := inUnorderedLoop()
	callsMu.Lock()
	defer callsMu.Unlock()
	if first := cmp.Or(unreadCalls[c.test+unread], c.number); unread != "" {
		if unreadCalls[c.test+unread] = first; first < c.number {
			t.Fatal("sim: cannot judge: this call is made in a loop, and without the test's source its order is not known; give each call a subtest")
		}
	}
	if unordered {
		// A copy would reach another case by the same number of calls.
		return runner.NewLocal(scripts), func() {}
	}
	o := pool.Options{Scripts: scripts, Role: c.role(), Args: append(c.args(), counters.args()...)}
	if len(results) > 0 {
		encoded, err := json.Marshal(results)
		must(t, err)
		path := filepath.Join(t.TempDir(), "results.json")
		must(t, os.WriteFile(path, encoded, 0o600))
		o.Env = []string{resultsVariable + "=" + path}
	}
	workers := pool.New(o)
	return workers, workers.Close
}

func (c call) keep(result check.Result) {
	callsMu.Lock()
	defer callsMu.Unlock()
	if results[c.test] == nil {
		results[c.test] = map[int]check.Result{}
	}
	results[c.test][c.number] = result
}

// serveIfWorker does not return in a worker.
func (c call) serveIfWorker(t testing.TB, scripts runner.Scripts) {
	if pool.Role() == c.role() {
		pool.ServeTest(t, scripts)
		// The test's own clean-up still runs.
		t.SkipNow()
	}
}

// args lead a copy of the test binary to the call, with the flags that may steer the test.
func (c call) args() []string {
	args := []string{"-test.run=" + repro.RunPattern(c.test)}
	flag.Visit(func(f *flag.Flag) {
		if f.Name == "test.short" || !strings.HasPrefix(f.Name, "test.") {
			args = append(args, "-"+f.Name+"="+f.Value.String())
		}
	})
	return args
}

// explore explores a subject, and fails the test unless it goes as expected. The report
// goes under out, or if that is empty and the test fails, under a new temporary folder.
func (c call) explore(t testing.TB, scripts runner.Scripts, subject runner.Subject, budget explore.Options,
	out string, origin repro.Origin, repeat func(path string) string) *explore.Exploration {
	t.Helper()
	st, err := scripts(subject)
	must(t, err)
	exploring.Lock()
	defer exploring.Unlock()
	counters := newCounterFolder(t)
	workers, dismiss := c.workers(t, scripts, counters)
	defer dismiss()
	narrate(t, &budget)
	search, saving := beforeTimeout(t, &budget)
	x, err := explore.Run(search, workers, st, subject, budget)
	if search.Err() != nil && t.Context().Err() == nil {
		const reason = "go test's -timeout left too little time; raise it"
		if x == nil {
			t.Fatalf("sim: cannot judge: %s", reason)
			return nil
		}
		x.Result.CannotJudge, x.Result.AsExpected = append(x.Result.CannotJudge, reason), false
	}
	must(t, err)
	if counters != "" {
		dismiss()
		counters.report(t, x)
	}

	where := ""
	if out = reportFolder(t, out, !x.Result.AsExpected); out != "" {
		must(t, x.Save(saving, workers, report.Dir(out, st.World.Scenario, st.World.Variant), origin, report.Options{}, repeat))
		if where = indexReport(t, out); search.Err() == nil {
			// Each call of a shard marks the folder again, so what they share is all that can be said of the plan.
			must(t, outdir.Shard{Index: budget.Shard, Count: budget.Shards}.Mark(out, "explore", fmt.Sprint("go test ", os.Getenv(seedVariable), " ", os.Getenv(timeVariable))))
		}
	}
	c.keep(x.Result)
	if x.Result.AsExpected && !testing.Verbose() {
		// The log of a passing test is not shown.
		for _, name := range x.Result.Explored.Unwoken {
			fmt.Fprintf(os.Stderr, "%s: not checked: no sample woke the controller %s\n", t.Name(), name)
		}
	}
	if text := "\n" + verdict.Text(x.Result) + where; x.Result.AsExpected {
		t.Log(text)
	} else {
		t.Error(text)
	}
	return x
}

// beforeTimeout fits a budget into what go test's own timeout leaves. The contexts end the search,
// and then the writing of the report, in time for a verdict.
func beforeTimeout(t testing.TB, budget *explore.Options) (search, saving context.Context) {
	timed, ok := t.(interface{ Deadline() (time.Time, bool) })
	if !ok {
		return t.Context(), t.Context()
	}
	deadline, ok := timed.Deadline()
	if !ok {
		return t.Context(), t.Context()
	}
	left := max(time.Until(deadline), time.Second)
	reserve := min(left/4, time.Minute)
	budget.Time, budget.Stretch = min(budget.Time, left-2*reserve), min(budget.Stretch, left-2*reserve)
	search, endSearch := context.WithDeadline(t.Context(), deadline.Add(-reserve))
	saving, endSaving := context.WithDeadline(t.Context(), deadline.Add(-reserve/2))
	t.Cleanup(func() { endSearch(); endSaving() })
	return search, saving
}

// reportFolder readies the folder that the test or the environment names, or if one is needed, a new one.
func reportFolder(t testing.TB, out string, needed bool) string {
	t.Helper()
	var err error
	switch out = cmp.Or(os.Getenv(repro.OutVariable), out); {
	case out != "":
		out, err = filepath.Abs(out)
	case needed:
		// Unlike the test's own, it outlives the test.
		out, err = os.MkdirTemp("", "reconsim-")
	default:
		return ""
	}
	must(t, err)
	must(t, report.Prepare(out))
	return out
}

func indexReport(t testing.TB, out string) (line string) {
	t.Helper()
	must(t, report.Index(out, report.Options{}))
	return "     report: " + filepath.Join(out, outdir.PageFile)
}
