package scenarios_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
)

// Each reproducer shows a bug that a model of a fixed controller can easily have.
func TestTheModelsSurviveOutsideEdits(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no reproducers")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if notes := sim.Replay(t, scenarios.Registry(), path).Notes; len(notes) == 0 || !strings.HasPrefix(notes[0], "the bug is gone") {
				t.Error(notes)
			}
		})
	}
}

func TestUpstreamsFlawsShowAndTheirControlsAreClean(t *testing.T) {
	for scenario, variants := range map[string][2]string{
		"machineset-surplus":      {"long-lag", "short-lag"},
		"nodelink-leftovers":      {"withdrawn", "changed"},
		"machine-outlives-secret": {"together", "machine-first"},
	} {
		t.Run(scenario, func(t *testing.T) {
			if p := (caseRun{scenario: scenario, variant: variants[0]}).playAsExpected(t); len(p.Findings) != 1 {
				t.Errorf("want one finding, got %+v", p.Findings)
			}
			wantClean(t, caseRun{scenario: scenario, variant: variants[1]}.play(t).Result)
		})
	}
}
