package binary_test

import (
	"os"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// needsBuilds skips a test that builds the operators in testdata, which takes minutes at first.
func needsBuilds(t *testing.T) {
	t.Helper()
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("`make binaries` runs this")
	}
}

// A played run is a verdict and its trace.
type played struct {
	check.Result
	records []*trace.Record
}

// lenient lets sim.Run give a bad verdict without failing the test.
type lenient struct{ testing.TB }

func (lenient) Error(...any)          {}
func (lenient) Errorf(string, ...any) {}

func play(t *testing.T, script func(*sim.World), options ...sim.Option) *played {
	t.Helper()
	p := new(played)
	p.Result = sim.Run(lenient{t}, script, append(options, sim.Trace(p))...)
	return p
}

func (p *played) Observe(r *trace.Record) { p.records = append(p.records, r) }

func (p *played) log() string {
	var lines strings.Builder
	for _, r := range p.records {
		if r.Log != nil {
			lines.WriteString(r.Log.Text + "\n")
		}
	}
	return lines.String()
}

func (p *played) clean(t *testing.T) {
	t.Helper()
	if len(p.Findings)+len(p.CannotJudge) > 0 {
		t.Fatalf("got %+v and %q, with the log:\n%s", p.Findings, p.CannotJudge, p.log())
	}
}

func (p *played) finding(t *testing.T, name string) check.Finding {
	t.Helper()
	for _, f := range p.Findings {
		if f.Check == name {
			return f
		}
	}
	t.Fatalf("no %s among %+v and %q, with the log:\n%s", name, p.Findings, p.CannotJudge, p.log())
	return check.Finding{}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
