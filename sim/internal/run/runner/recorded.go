package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/trace"
)

// Recorded is what a reproducer says of the run that it was made from.
type Recorded struct {
	Findings  []Sighting `json:"findings,omitempty"`
	TraceHash string     `json:"traceHash,omitempty"`
	Exact     bool       `json:"exact,omitempty"`
	// Changed names the input files that have changed since.
	Changed []string `json:"changed,omitempty"`
}

// A Sighting is enough of a [check.Finding] to know it again after the code has changed.
type Sighting struct {
	Check   string `json:"check" yaml:"check"`
	Process string `json:"process,omitempty" yaml:"process,omitempty"`
	Kind    string `json:"kind,omitempty" yaml:"kind,omitempty"`
	Message string `json:"message,omitempty" yaml:"message,omitempty"`
}

// SightingOf gives what is kept of f.
func SightingOf(f check.Finding) Sighting {
	return Sighting{f.Check, f.Process, f.Object.Kind, f.Message}
}

func (s Sighting) matches(f check.Finding) bool {
	seen := check.Finding{Check: s.Check, Process: s.Process, Object: trace.Ref{Kind: s.Kind}}
	return judge.Same(seen, f)
}

// ShownBy reports whether a result has every one of the findings.
func (r *Recorded) ShownBy(result check.Result) bool { return len(r.absent(result)) == 0 }

func (r *Recorded) absent(result check.Result) (checks []string) {
	for _, s := range r.Findings {
		if !slices.ContainsFunc(slices.Concat(result.Findings, result.Waived), s.matches) {
			checks = append(checks, s.Check)
		}
	}
	return checks
}

// compare says in the answer's first note whether the findings repeat or are gone. If
// they are absent because the run could not follow the plan, it cannot be judged.
func (r *Recorded) compare(a *Answer) {
	if r == nil {
		return
	}
	result := &a.Result
	absent := r.absent(*result)
	var strays []string
	for _, f := range a.Unused {
		strays = append(strays, fmt.Sprintf("the fault %q never fired", f))
	}
	if a.Inapplicable != "" {
		strays = append(strays, a.Inapplicable)
	}
	changed := ""
	if len(r.Changed) > 0 {
		changed = " (changed since: " + strings.Join(r.Changed, ", ") + ")"
	}
	same, subject := r.TraceHash == "" || r.TraceHash == result.TraceHash, "the finding"
	if len(r.Findings) == 0 {
		subject = "the run"
	}

	var note string
	switch shown := len(r.Findings) > 0 && len(absent) == 0; {
	case len(strays) > 0 && !shown:
		result.CannotJudge = append(result.CannotJudge, "the script no longer applies: "+strings.Join(strays, "; ")+changed+". Explore again")
		result.AsExpected = false
		return
	case len(absent) > 0 && len(result.CannotJudge) > 0:
		return
	case len(absent) > 0:
		note = fmt.Sprintf("the bug is gone: the script plays to its end with no %s%s", strings.Join(absent, " or "), changed)
	case r.TraceHash == "":
		note = subject + " repeats"
	case same:
		note = subject + " repeats, with the same trace"
	default:
		why := "the code has changed, or it depends on map order or goroutine timing, which only exact mode (reconsim test) repeats"
		if r.Exact != result.Exact {
			why = "only one of the two runs was in exact mode"
		}
		if note = "the finding repeats, but the trace differs"; !shown {
			note = "the trace differs"
		}
		if note += changed; changed == "" {
			note += ": " + why
		}
	}
	result.Notes = append([]string{note}, result.Notes...)
}
