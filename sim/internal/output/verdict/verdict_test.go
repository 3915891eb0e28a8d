package verdict

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
)

var (
	loop     = check.Finding{Check: check.HotLoop, Message: "it loops", Story: []check.Beat{{Text: "it writes"}}}
	declared = check.Finding{Check: check.Fight, Message: "they fight", Story: []check.Beat{{Text: "it writes back"}}, Expected: true}

	clean    = check.Result{AsExpected: true}
	shown    = check.Result{AsExpected: true, Findings: []check.Finding{declared}}
	surprise = check.Result{Findings: []check.Finding{declared, loop}}
	stalled  = check.Result{CannotJudge: []string{"it stalled"}}
)

func TestAStatusAndItsReason(t *testing.T) {
	for _, c := range []struct {
		res    check.Result
		status Status
		reason string
	}{
		{clean, OK, "no findings"},
		{shown, OK, "as expected: fight"},
		{surprise, Failed, "unexpected hot-loop"},
		{stalled, Unjudged, "it stalled"},
		{check.Result{Findings: []check.Finding{loop}, CannotJudge: []string{"it stalled"}}, Failed, "unexpected hot-loop"},
		{check.Result{Missing: []string{"panic"}, CannotJudge: []string{"it stalled"}}, Unjudged, "it stalled"},
		{check.Result{Missing: []string{"panic"}}, Failed, "did not appear: panic"},
		{check.Result{}, Failed, "not as expected"},
	} {
		if Of(c.res) != c.status || Reason(c.res) != c.reason {
			t.Errorf("%+v: %v, %q; want %v, %q", c.res, Of(c.res), Reason(c.res), c.status, c.reason)
		}
	}
}

func TestTheWorstRunDecides(t *testing.T) {
	for _, c := range []struct {
		results  []check.Result
		status   Status
		sentence string
	}{
		{nil, Unjudged, "No runs. "},
		{[]check.Result{shown}, OK, "The run went as expected. It shows the failure that its scenario declares"},
		{[]check.Result{clean, clean}, OK, "All 2 runs went as expected. "},
		{[]check.Result{stalled, shown, shown}, Unjudged, "1 of 3 runs could not be judged. 2 show the failures that their scenarios declare"},
		{[]check.Result{stalled, surprise, clean}, Failed, "1 of 3 runs did not go as expected, and 1 could not be judged. "},
	} {
		if status, sentence := Overall(c.results); status != c.status || sentence+". "+Declared(c.results) != c.sentence {
			t.Errorf("%v, %q, %q; want %v, %q", status, sentence, Declared(c.results), c.status, c.sentence)
		}
	}
}

func TestADeclaredFindingIsToldOnlyInFull(t *testing.T) {
	brief, full := Text(surprise), TextInFull(surprise)
	if !strings.Contains(brief, "it writes\n") || strings.Contains(brief, "it writes back") || !strings.Contains(full, "it writes back") {
		t.Errorf("in brief:\n%sin full:\n%s", brief, full)
	}
}

func TestEveryCheckHasAUsualFix(t *testing.T) {
	for _, name := range check.Names() {
		if text := Text(check.Result{Findings: []check.Finding{{Check: name}}}); !strings.Contains(text, "usual fix: ") {
			t.Errorf("%s has none", name)
		}
	}
}

func TestContrastKeepsTheFirstDifference(t *testing.T) {
	same := strings.Repeat("é", 100)
	before, after := Contrast(same+"old"+same, same+"new", 12)
	if before != "…ééééoldééééé…" || after != "…éééénew" {
		t.Errorf("got %q and %q", before, after)
	}
}

func TestTheSummariesPutTheWorstFirstAndKeepTextAsText(t *testing.T) {
	odd := surprise
	odd.Scenario, odd.Parameters = "a|<b>\n# c", map[string]string{"n": "1"}
	var junit, markdown strings.Builder
	if err := JUnit(&junit, []check.Result{clean, stalled, odd}, true); err != nil {
		t.Fatal(err)
	}
	var suites junitSuites
	if err := xml.Unmarshal([]byte(junit.String()), &suites); err != nil || suites.junitCounts != (junitCounts{3, 1, 1}) || suites.Suites[1].Cases[0].Name != "default n=1 seed=0" {
		t.Errorf("%v in\n%s", err, &junit)
	}
	if err := Markdown(&markdown, []check.Result{clean, stalled, odd}); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Split(markdown.String(), "\n")[4:]; !strings.HasPrefix(rows[0], `| FAIL | a\|&lt;b&gt;\\n\# c n=1 |`) || !strings.HasPrefix(rows[2], "| ok |") {
		t.Errorf("summary.md:\n%s", &markdown)
	}
}
