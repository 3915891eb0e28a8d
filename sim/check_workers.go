package sim

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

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
		})
	}
	return call{name, calls[name]}
}

func (c call) role() string { return fmt.Sprint(c.test, " ", c.number) }

// concernsUs is false in a worker on its way to another call.
func (c call) concernsUs() bool { return pool.Role() == "" || pool.Role() == c.role() }

// serveIfWorker does not return in a worker.
func (c call) serveIfWorker(t testing.TB, stories runner.Stories) {
	if pool.Role() == c.role() {
		pool.Serve(stories)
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
func (c call) explore(t testing.TB, stories runner.Stories, subject runner.Subject, budget explore.Options,
	out string, origin repro.Origin, repeat func(path string) string) *explore.Exploration {
	t.Helper()
	st, err := stories(subject)
	must(t, err)
	exploring.Lock()
	defer exploring.Unlock()
	narrate(t, &budget)
	workers := pool.New(pool.Options{Stories: stories, Role: c.role(), Args: c.args()})
	defer workers.Close()
	x, err := explore.Run(t.Context(), workers, st, subject, budget)
	must(t, err)

	where := ""
	if out = reportFolder(t, out, !x.Result.AsExpected); out != "" {
		must(t, x.Save(t.Context(), workers, report.Dir(out, st.World.Scenario, st.World.Variant), origin, report.Options{}, repeat))
		where = indexReport(t, out)
	}
	if text := "\n" + verdict.Text(x.Result) + where; x.Result.AsExpected {
		t.Log(text)
	} else {
		t.Error(text)
	}
	return x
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
