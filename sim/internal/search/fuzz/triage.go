package fuzz

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/exact"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

const (
	// tries is how often a sighting is run before it counts as gone. Exact mode repeats
	// itself, so there each try has another seed.
	tries, triesIfExact = 5, 64
	// steadyRuns is how often a reproducer must show its finding to count as steady.
	steadyRuns = 8
)

// Triage runs a sighting again with r, which should outlive a crash, and shrinks its finding.
func (t *Target) Triage(ctx context.Context, r runner.Runner, s session.Sighting, origin repro.Origin) (session.Triage, error) {
	triage := session.Triage{Format: session.Format}
	var found explore.Found
	if s.Plan != nil {
		found.Plan = *s.Plan
	} else {
		data, err := bytesOf(s.Corpus)
		if err == nil {
			err = t.Survey(ctx, r)
		}
		if err != nil {
			return triage, err
		}
		found.Plan, _ = t.Space.Plan(data)
	}
	most := tries
	if exact.Enabled() {
		most = triesIfExact
	}
	for try := 0; try < most && !triage.Shown && triage.CannotJudge == nil; try++ {
		p := found.Plan
		if exact.Enabled() {
			p.Seed += uint64(try)
		}
		f, answer, err := t.showing(ctx, r, p, s.Finding)
		if err != nil {
			return triage, err
		}
		if triage.CannotJudge = answer.Result.CannotJudge; f != nil {
			triage.Shown, triage.CannotJudge, found = true, nil, explore.Found{Finding: *f, Plan: p, Result: answer.Result}
		}
	}
	if !triage.Shown && triage.CannotJudge == nil && s.Plan != nil && s.Finding == nil {
		// The run can be judged by itself, so it was the survey that fell short.
		if err := t.Survey(ctx, r); err != nil {
			return triage, err
		}
		triage.CannotJudge = t.unproven
	}
	var findings []check.Finding
	switch {
	case triage.Shown && found.Finding.Waived != "":
		triage.Finding, triage.Steady = &found.Finding, true
		return triage, nil
	case triage.Shown:
		var err error
		if found, err = t.shrink(ctx, r, found); err == nil {
			triage.Steady, err = t.steady(ctx, r, found)
		}
		if err != nil {
			return triage, err
		}
		if triage.Steady {
			// The trace may vary, but the finding does not hang on it.
			found.Finding.Unrepeatable = ""
		} else if found.Finding.Unrepeatable == "" {
			found.Finding.Unrepeatable = "some replays do not show it; the likely cause is map order, goroutine timing or a package variable"
		}
		findings = []check.Finding{found.Finding}
	case s.Finding != nil:
		findings = []check.Finding{*s.Finding}
		findings[0].Unrepeatable = "no replay showed it, so it was not shrunk; the likely cause is map order, goroutine timing or a package variable"
	case triage.CannotJudge == nil:
		return triage, nil
	}
	file := repro.New(origin, found.Plan, t.Script.Files, found.Result, findings...)
	if findings != nil {
		triage.Finding = &findings[0]
	}
	for _, object := range file.Objects {
		text, err := yaml.JSONToYAML(object)
		if err != nil {
			return triage, err
		}
		triage.Manifest += "---\n" + string(text)
	}
	text, err := file.Bytes()
	triage.Reproducer = string(text)
	return triage, err
}

// showing runs a plan, and gives its finding that is like want, or if want is nil its first.
func (t *Target) showing(ctx context.Context, r runner.Runner, p plan.Plan, want *check.Finding) (*check.Finding, runner.Answer, error) {
	answer, err := r.Do(ctx, runner.Job{Plan: p})
	findings := t.findings(p, answer)
	if i := slices.IndexFunc(findings, func(f check.Finding) bool { return want == nil || t.alike(f, *want) }); i >= 0 {
		return &findings[i], answer, err
	}
	return nil, answer, err
}

// alike overlooks the line of a panic, which moves as the code is edited.
func (t *Target) alike(a, b check.Finding) bool {
	return t.Code.Group(a) == t.Code.Group(b) ||
		a.Check == check.Panic && b.Check == check.Panic && t.Code.Top(a.Stack).Function == t.Code.Top(b.Stack).Function
}

func (t *Target) steady(ctx context.Context, r runner.Runner, found explore.Found) (bool, error) {
	for range steadyRuns {
		if f, _, err := t.showing(ctx, r, found.Plan, &found.Finding); f == nil || err != nil {
			return false, err
		}
	}
	return true, nil
}

// bytesOf reads the one []byte of a corpus file. No file at all is the empty input.
func bytesOf(corpus string) ([]byte, error) {
	if corpus == "" {
		return nil, nil
	}
	_, line, _ := strings.Cut(strings.TrimSpace(corpus), "\n")
	text, err := strconv.Unquote(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "[]byte("), ")"))
	if err != nil {
		return nil, errors.New("a corpus file of this target must hold one []byte")
	}
	return []byte(text), nil
}
