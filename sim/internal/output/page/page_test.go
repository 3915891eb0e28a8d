package page

import (
	"testing"

	"github.com/reconsim/reconsim/sim/check"
)

func TestABannerSaysWhatWasFoundApartFromWhatWasExpected(t *testing.T) {
	clean := check.Result{AsExpected: true}
	declared := check.Result{AsExpected: true, Findings: []check.Finding{{Check: check.Panic, Expected: true}}}
	surprise := check.Result{Findings: []check.Finding{{Check: check.Fight}}}
	for _, c := range []struct {
		results []check.Result
		want    banner
	}{
		{[]check.Result{clean}, banner{"ok", "Nothing was found", "The run went as expected", ""}},
		{[]check.Result{clean, declared}, banner{"declared", "Found panic in 1 of 2 runs", "All 2 runs went as expected. 1 shows the failure that its scenario declares", ""}},
		{[]check.Result{surprise}, banner{"failed", "Found fight", "1 of 1 run did not go as expected", ""}},
		{[]check.Result{clean, {CannotJudge: []string{"it stalled"}}}, banner{"unjudged", "1 of 2 runs could not be judged", "", ""}},
		{nil, banner{"unjudged", "No runs", "", ""}},
	} {
		if got := bannerOf("index.html", c.results); got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func TestACommandWorksFromThePagesFolderIfItsFileIsThere(t *testing.T) {
	for _, c := range []struct {
		on      string
		finding check.Finding
		want    string
	}{
		{"index.html", check.Finding{Repeat: "mysim run a.yaml --seed 2"}, "mysim replay './a b/v/repro.yaml'"},
		{"a b/v.html", check.Finding{Repeat: "'my sim' replay out/repro-1.yaml", Reproducer: "out/repro-1.yaml"}, "'my sim' replay ./v/repro-1.yaml"},
		{"a b/v.html", check.Finding{Repeat: "mysim replay elsewhere/repro.yaml --seed 3"}, ""},
		{"a b/v.html", check.Finding{Repeat: "mysim replay out/gone.yaml", Reproducer: "out/gone.yaml"}, ""},
		{"a b/v.html", check.Finding{Repeat: "REPLAY=/out/repro-1.yaml go test -run X .", Reproducer: "/out/repro-1.yaml"}, ""},
	} {
		run := Run{Dir: "a b/v", Files: []string{"repro.yaml", "repro-1.yaml"}, Result: check.Result{Findings: []check.Finding{c.finding}}}
		got := runView{Run: run, on: c.on}.Findings()[0]
		if got.Here != (c.want != "") || got.Here && got.Command != c.want || !got.Here && got.Command != c.finding.Repeat {
			t.Errorf("%s on %s: %q, from here: %v", c.finding.Repeat, c.on, got.Command, got.Here)
		}
	}
}

func TestALinkLeadsFromItsPage(t *testing.T) {
	for paths, want := range map[[2]string]string{
		{"index.html", "a%2Fb/v.html"}: "./a%252Fb/v.html",
		{"a/v.html", "a/v/x#1?.log"}:   "./v/x%231%3F.log",
		{"a/v.html", "ab/index.html"}:  "./../ab/index.html",
	} {
		if got := link(paths[0], paths[1]); got != want {
			t.Errorf("%v: %s, want %s", paths, got, want)
		}
	}
}
