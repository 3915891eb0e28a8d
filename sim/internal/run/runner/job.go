// Package runner turns a script and a plan into a verdict. Every way in comes through it.
//
// A [Job] names the two. [Local] plays it in this process (run.go), compares its end with that of
// other runs (reference.go), has it judged on the plan's terms (verdict.go), explains it
// (explain.go), and concludes an [Answer] (conclude.go). Package pool does the same on every core.
package runner

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/scenario"
)

// A Runner does jobs. An error means bad input, an output that cannot be written, or
// the end of ctx; all that the programs do, however bad, is an Answer.
type Runner interface {
	Do(context.Context, Job) (Answer, error)
	// Size is the number of jobs that it can do at once.
	Size() int
}

// A Subject names a script in a way that another copy of this process understands.
type Subject struct {
	// Scenario is a bundled scenario's name, or a path.
	Scenario string            `json:"scenario"`
	Variant  string            `json:"variant"`
	Set      map[string]string `json:"set,omitempty"`
}

// A Job asks for one run.
type Job struct {
	Subject
	plan.Plan

	// Out, if set, is the run's own folder for its report.
	Out    string         `json:"out,omitempty"`
	Report report.Options `json:"report,omitzero"`
	// Repeat is the command that repeats the run, for its findings.
	Repeat string `json:"repeat,omitempty"`
	// Verdict, if set, goes in the report in place of the run's own.
	Verdict *check.Result `json:"verdict,omitempty"`

	// Recorded, if set, makes the run a replay, whose result says how it compares.
	Recorded *Recorded `json:"recorded,omitempty"`

	// Real, if set, is the socket of a proxy to real control planes, on which the run and the first that it is compared with are played.
	Real string `json:"real,omitempty"`

	// Survey, Events and Course ask for those parts of the answer.
	Course bool `json:"course,omitempty"`
	Survey bool `json:"survey,omitempty"`
	Events bool `json:"events,omitempty"`
	// Explain adds the plan's part to each finding's story, and what a fault-free run did instead.
	Explain bool `json:"explain,omitempty"`
	// UntilCrashLoop ends the run when a panic comes for the second time.
	UntilCrashLoop bool `json:"untilCrashLoop,omitempty"`
	// Share lets binaries skip what they did alike in the runner's earlier jobs, and a run end once it repeats itself.
	Share bool `json:"share,omitempty"`
	// Fresh asks for a process in which nothing has run yet, where the Runner can give one.
	Fresh bool `json:"fresh,omitempty"`
}

// An Answer is what came of a [Job]. It holds no Secret value.
type Answer struct {
	// Result has been graded against the script's expectations.
	Result check.Result `json:"result"`
	// Inapplicable says which step or edit the plan made impossible. The run then ended
	// there, and only its panics count.
	Inapplicable string `json:"inapplicable,omitempty"`
	// Struck are the faults that took effect, each pinned to where it did.
	Struck []fault.Fault `json:"struck,omitempty"`
	// Unused are the plan's faults that never did.
	Unused []fault.Fault `json:"unused,omitempty"`
	// CutShort is set when the run reached the plan's WriteLimit.
	CutShort bool `json:"cutShort,omitempty"`
	// Records is the length of the trace, which is a measure of the run's cost.
	Records int `json:"records,omitempty"`
	// AtRest is set when the run ended at rest.
	AtRest bool `json:"atRest,omitempty"`
	// EditedRestless is set when an edit came to a world that had failed to come to rest.
	EditedRestless bool `json:"editedRestless,omitempty"`
	// Unmoved is set when the controllers did no more about the plan's edits than to note a generation.
	Unmoved bool `json:"unmoved,omitempty"`
	// HiddenByWaiver is set when a waived finding kept the run from rest, and so from being compared.
	HiddenByWaiver bool `json:"hiddenByWaiver,omitempty"`
	// Aborted is set when the run stalled or ended its process, and left no whole trace.
	Aborted bool `json:"aborted,omitempty"`
	// Behaviours are digests of the kinds of thing that the controllers did, if the plan probes.
	Behaviours []uint32       `json:"behaviours,omitempty"`
	Survey     *survey.Survey `json:"survey,omitempty"`
	// Reached are the points of the operator's own code that ran: in a binary, or in this one if it was
	// built with -cover. Executables are those of [world.Outcome].
	Reached     []cover.ID `json:"reached,omitempty"`
	Executables []string   `json:"executables,omitempty"`
	// Evidence comes with the survey.
	Evidence *evidence.Evidence `json:"evidence,omitempty"`
	// Course is the run in outline, for plots over many seeds.
	Course *course.Course `json:"course,omitempty"`
	// Events are the run's records, one line each, for finding where two runs part.
	Events []string `json:"events,omitempty"`
}

// Scripts finds a subject's script. It is safe for concurrent use.
type Scripts func(Subject) (*script.Script, error)

// Scenarios finds scripts among a registry's scenarios and on disk, and keeps the last few.
func Scenarios(registry scenario.Registry) Scripts {
	const kept = 16
	var (
		mu        sync.Mutex
		scenarios = map[string]*scenariofile.Scenario{}
		scripts   = map[string]*script.Script{}
	)
	return func(subject Subject) (*script.Script, error) {
		mu.Lock()
		defer mu.Unlock()
		key := keyOf(subject)
		if s := scripts[key]; s != nil {
			return s, nil
		}
		if scenarios[subject.Scenario] == nil {
			found, err := scenariofile.Find(registry, subject.Scenario)
			if err != nil {
				return nil, err
			}
			scenarios[subject.Scenario] = found
		}
		s, err := scenarios[subject.Scenario].Script(subject.Variant, subject.Set)
		if len(scripts) == kept {
			clear(scripts)
		}
		scripts[key] = s
		return s, err
	}
}

// keyOf gives text that is equal for equal plain data.
func keyOf(parts ...any) string {
	// Subjects and plans cross to workers as JSON, so they encode.
	key, _ := json.Marshal(parts)
	return string(key)
}
