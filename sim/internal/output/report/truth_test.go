package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/timeline"
	"github.com/reconsim/reconsim/sim/trace"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// declaredLoop stores a hot loop over four objects, which its scenario declares. Each reconcile calls a service.
func declaredLoop(t *testing.T, out string, reconciles int) *story {
	s, all := begin(t, out, "widgets", "declared"), widgets(4)
	s.create(all...)
	for i := range reconciles {
		s.reconcile(reconcile{key: all[i%4], code: 200, fields: stamp(i / 4), calls: true})
	}
	res := s.end(false)
	res.Findings[0].Expected, res.AsExpected = true, true
	s.finish(res)
	folder, err := outdir.Open(s.dir)
	must(t, err)
	must(t, folder.WriteBytes("repro.yaml", nil))
	return s
}

// explored stores an exploration whose run without faults converged, with the trace of a run in which an expect failed.
func explored(t *testing.T, out string) *story {
	s, all := begin(t, out, "widgets", "explored"), widgets(3)
	s.create(all...)
	s.loop(all, 3)
	s.emit(trace.Record{Condition: &trace.Condition{Kind: check.Expect, Name: "it is ready", Read: all[:1]}})
	own := s.end(false)
	own.TraceHash, own.Findings = "failing", slices.DeleteFunc(own.Findings, func(f check.Finding) bool { return f.Check != check.Expect })
	s.run.Verdict = &check.Result{Scenario: "widgets", Variant: "explored", Seed: 1, TraceHash: "plain", Converged: true, ConvergedAfterSeconds: new(2.0),
		VirtualSeconds: 32, Totals: check.Totals{Reconciles: 7}, Findings: own.Findings, Explored: &check.Coverage{Runs: 40}}
	s.finish(own)
	return s
}

// largeOperator stores a run in which six controllers hand an object on once, and the last two then keep waking each other.
func largeOperator(t *testing.T, out string) *story {
	s, key := begin(t, out, "widgets", "large"), widget("a")
	s.create(key)
	for i := range 60 {
		s.reconcile(reconcile{controller: fmt.Sprint("c", min(i, 4+i%2)), key: key, code: 200, fields: stamp(i)})
	}
	s.finish(s.end(false))
	return s
}

func wantTexts(t *testing.T, svg string, wants ...string) {
	t.Helper()
	texts, _ := xmlTexts(t, svg)
	for _, want := range wants {
		if !strings.Contains(strings.Join(texts, " "), want) {
			t.Errorf("the plot lacks %q: it has %q", want, slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }))
		}
	}
}

func TestOnlyALoopThatDoesNotEndIsMarked(t *testing.T) {
	describe := func(s *story) (wakes []string) {
		for _, w := range s.activity().Wakes {
			wakes = append(wakes, strings.ReplaceAll(fmt.Sprint(w.From.Name, ">", w.To.Name, " ", w.Count, w.Loop), "operator / ", ""))
		}
		return wakes
	}
	s := largeOperator(t, t.TempDir())
	if got, want := describe(s), []string{"c0>c1 1 false", "c1>c2 1 false", "c2>c3 1 false", "c3>c4 1 false", "c4>c5 28 true", "c5>c4 27 true"}; !slices.Equal(got, want) {
		t.Errorf("wakes: %q, want %q", got, want)
	}
	wantTexts(t, s.read("map.svg"), "operator / c4 wakes operator / c5 28 times")

	rollout := begin(t, t.TempDir(), "widgets", "rollout")
	rollout.create(widgets(1)...)
	rollout.loop(widgets(1), 50)
	rollout.finish(rollout.end(true))
	if got := describe(rollout); !slices.Equal(got, []string{"widget>widget 49 false"}) {
		t.Errorf("work that ends: %q", got)
	}
}

func TestAnExplorationsPlotsAreOfTheRunThatTheyName(t *testing.T) {
	out := t.TempDir()
	s := explored(t, out)
	index(t, out)
	wantTexts(t, s.read("convergence.svg"), "widgets/explored (the run that shows expect)", "Never comes to rest")
	if !strings.Contains(s.read("result.json"), `"traceHash": "plain"`) || finalSums(t, s.read("metrics.om"))["reconsim_converged"] != 0 {
		t.Error("want the exploration's result.json, and the metrics of the run that has the trace")
	}
	if html := readFile(t, s.dir+".html"); !strings.Contains(html, "syncing widget-0") || strings.Contains(html, "syncing widget-2") {
		t.Error("want the log of the object that the condition read, and not that of the last reconcile")
	}
}

func TestWhatTheTimelineLeavesOutIsCounted(t *testing.T) {
	s := declaredLoop(t, t.TempDir(), 3600)
	var omitted timeline.Omitted
	must(t, json.Unmarshal(unpacked(t, []byte(s.read(timeline.OmittedFile))), &omitted))
	counts, all := map[timeline.Sort]int{}, 0
	for _, line := range omitted.Lines {
		line = slices.Insert(line, 1, 1)
		for pair := range slices.Chunk(line, 2) {
			counts[omitted.Sorts[pair[0]]] += pair[1]
			all += pair[1]
		}
	}
	kept, key := bytes.Count(unpacked(t, []byte(s.read(timeline.File))), []byte("\n")), widget("widget-0")
	calls := counts[timeline.Sort{Type: "request", Key: key, Process: "operator", Controller: "widget"}]
	if all != int(s.id) || kept != len(omitted.Lines) || kept > all*2/3 || calls != 900 {
		t.Errorf("%d events are counted of %d, in %d lines for the %d kept; %d calls for one object, want 900", all, s.id, len(omitted.Lines), kept, calls)
	}
}

func TestTheFirstPageStaysLightAndItsAnchorsStayPut(t *testing.T) {
	out := t.TempDir()
	save := func(scenario string, expected bool) {
		f := check.Finding{Check: check.Fight, Expected: expected, Message: strings.Repeat(scenario+" fights. ", 4000), Repeat: "go test -run X"}
		must(t, report.Save(report.Dir(out, scenario, "v"), check.Result{Scenario: scenario, Variant: "v", AsExpected: expected, Findings: []check.Finding{f}}, nil))
	}
	anchors := func() []string {
		index(t, out)
		return regexp.MustCompile(`id="wrong[^"]*"`).FindAllString(readFile(t, filepath.Join(out, "index.html")), -1)
	}
	save("wrong", false)
	before := anchors()
	for i := range 12 {
		save(fmt.Sprint("other", i), true)
	}
	if after := anchors(); len(before) != 3 || !slices.Equal(before, after) {
		t.Errorf("anchors were %v, and are now %v", before, after)
	}
	first := readFile(t, filepath.Join(out, "index.html"))
	if len(first) >= page.Light || !strings.Contains(first, "wrong fights") || !strings.Contains(first, `href="./other3/index.html#other3/v"`) {
		t.Errorf("the first page has %d bytes; want what went wrong on it, and links to the rest", len(first))
	}
	here, _ := os.Getwd()
	if own := readFile(t, filepath.Join(out, "other3", "index.html")); !strings.Contains(own, `id="other3/v"`) || !strings.Contains(own, `from <code class="folder">`+here) {
		t.Error("a scenario's page lacks its run, or the folder from which to repeat it")
	}

	must(t, os.RemoveAll(report.Dir(out, "wrong", "v")))
	must(t, report.Save(report.Dir(out, "wrong", "w"), check.Result{}, nil))
	if index(t, out); exists(filepath.Join(out, "wrong", "v.html")) {
		t.Error("the page of a run that is gone is left")
	}
}

func TestARunThatWasStoredWithLessStillOpens(t *testing.T) {
	out := t.TempDir()
	for _, s := range []*story{explored(t, out), largeOperator(t, out)} {
		var stored map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(s.read("activity.json")), &stored))
		for _, key := range []string{"wakes", "traced", "of"} {
			delete(stored, key)
		}
		folder, err := outdir.Open(s.dir)
		must(t, err)
		must(t, folder.WriteJSON("activity.json", stored))
		must(t, folder.Remove("map.svg", timeline.OmittedFile))
	}
	index(t, out)
	if html := readFile(t, filepath.Join(out, "widgets", "explored.html")); !strings.Contains(html, "data-events") || !strings.Contains(html, "the run that shows expect") {
		t.Error("the page lacks the timeline, or does not say which run it is of")
	}
	wantTexts(t, readFile(t, filepath.Join(out, "widgets", "overlay.svg")), "large: found", "explored (the run that shows expect)")
}
