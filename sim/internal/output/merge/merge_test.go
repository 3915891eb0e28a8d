package merge

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
)

func TestShardsOfOneVariantBecomeOneResult(t *testing.T) {
	found := func(name string) check.Finding {
		return check.Finding{Check: name, Expected: true, Reproducer: "elsewhere/repro.yaml", Repeat: "mysim replay elsewhere/repro.yaml"}
	}
	dirs := []string{t.TempDir(), t.TempDir()}
	for i, res := range []check.Result{
		{Findings: []check.Finding{found("fight")}, Missing: []string{"hot-loop"}, Totals: check.Totals{Writes: 1}},
		{Findings: []check.Finding{found("hot-loop")}, Missing: []string{"fight"}, Totals: check.Totals{Writes: 2}},
	} {
		if err := errors.Join(
			report.Save(report.Dir(dirs[i], "widgets", "shared"), res, map[string][]byte{"repro.yaml": []byte(res.Findings[0].Check)}),
			report.Save(report.Dir(dirs[i], "own", res.Findings[0].Check), res, nil),
			report.Index(dirs[i], report.Options{}),
			outdir.Shard{Index: i + 1, Count: 2}.Mark(dirs[i], "explore", "plan"),
		); err != nil {
			t.Fatal(err)
		}
	}
	dirs, markers, err := outdir.ReadShards(dirs)
	if err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(t.TempDir(), "all of it")
	results, err := Runs(dirs, markers, out)
	if err != nil || len(results) != 3 {
		t.Fatalf("%+v, %v", results, err)
	}
	if own := results[0]; own.AsExpected || len(own.Missing) != 1 {
		t.Errorf("a variant that only one shard ran: %+v", own)
	}
	shared := results[2]
	if !shared.AsExpected || len(shared.Findings) != 2 || shared.Totals.Writes != 3 {
		t.Fatalf("a variant that both ran: %+v", shared)
	}
	for _, f := range shared.Findings {
		if data, err := os.ReadFile(f.Reproducer); string(data) != f.Check || f.Repeat != "mysim replay '"+f.Reproducer+"'" {
			t.Errorf("%s: %q holds %q (%v)", f.Check, f.Repeat, data, err)
		}
	}
}
