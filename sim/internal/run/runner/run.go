package runner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/endstate"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// longestPoll is the longest RequeueAfter that a probing run waits out.
const longestPoll = time.Hour

// A run plays one script once.
type run struct {
	script *script.Script
	plan   plan.Plan
	// real and share are the Job's.
	real  string
	share bool

	judge    *judge.Judge
	recorder *endstate.Recorder
	account  *account
	obstacle obstacle
	rekeying rekeying
	// sinks get the records after the judge.
	sinks []trace.Sink
	// sketch, if the run is to be plotted, takes the script's quantities.
	sketch *report.Sketch

	world           *world.World
	outcome         world.Outcome
	last            trace.Record
	writes          int
	changes, starts int
	// blindUntil is when the controllers will have heard of all that faults kept from them.
	blindUntil time.Duration
	// loggedErrors counts by process, and leaves out conflicts. observed holds the processes whose reconciles are seen.
	loggedErrors map[string]int
	observed     map[string]bool
	nextPoll     time.Duration
	cutShort     bool
	atRest       bool
	periodic     bool
	inapplicable string
	// goalEarned is set, if watchesGoal is, once a goal has failed to hold after some change.
	watchesGoal, goalEarned bool
	// restless is set while the last wait for rest has failed.
	restless, editedRestless bool
	// lastWriter made the last change. editing is set during one of the plan's own steps, edited once
	// such a step has changed something, and ending after the last wait.
	lastWriter              trace.Role
	editing, edited, ending bool
	// moved is set once a controller has acted after such a change.
	moved bool
}

// newRun takes a script to which the plan has been applied.
func newRun(s *script.Script, p plan.Plan) *run {
	options := judge.Options{Waivers: s.Waivers, Edits: editNames(p), Budget: s.Budget, Exploring: p.Probes > 0, Looping: p.Loops.Cover}
	for _, newCheck := range s.Checks {
		options.Extra = append(options.Extra, newCheck())
	}
	return &run{script: s, plan: p, judge: judge.New(options), recorder: endstate.NewRecorder(), account: &account{}, rekeying: rekeying{made: map[trace.Ref]bool{}},
		loggedErrors: map[string]int{}, observed: map[string]bool{}}
}

func (r *run) add(wanted bool, sink trace.Sink) {
	if wanted {
		r.sinks = append(r.sinks, sink)
	}
}

func (r *run) play() (err error) {
	config := r.script.World
	config.Sink, config.Real, config.Share = r, r.real, r.share
	config.SparePolls, config.Loops = r.plan.SparePolls, r.plan.Loops
	r.outcome, err = world.Run(config, r.perform)
	return err
}

func (r *run) scrub(text string) string {
	if r.outcome.Scrub == nil {
		return text
	}
	return r.outcome.Scrub(text)
}

func (r *run) state() *endstate.State {
	return r.recorder.State(r.outcome.Objects, r.outcome.Services, r.scrub)
}

// Observe passes a record on, and keeps what the script needs to know of it.
func (r *run) Observe(record *trace.Record) {
	r.last.ID, r.last.At = record.ID, record.At
	r.judge.Observe(record)
	if l := record.Log; l != nil && l.IsError && !strings.Contains(l.Text, "has been modified") {
		r.loggedErrors[l.Process]++
	}
	for _, sink := range r.sinks {
		sink.Observe(record)
	}
	if record.Change != nil && r.plan.Loops.Turn(record.Change) {
		return
	}
	r.moved = r.moved || r.edited && acts(record)
	switch q := record.Request; {
	case q != nil && q.Mutating() && !q.Object.Chatter() && (q.Role == trace.RoleController || q.Role == trace.RoleNeighbour):
		if r.writes++; r.writes == r.plan.WriteLimit {
			if r.cutShort = true; record.At < r.blindUntil {
				r.inapplicable = "it reached its limit of writes while a cache was still out of date"
			}
			r.world.CutShort()
		}
	case record.Pass != nil && !record.Pass.Inferred:
		r.observed[record.Pass.Process] = true
	case record.PassEnd != nil && record.PassEnd.After > 0 && record.PassEnd.After <= longestPoll:
		r.nextPoll = max(r.nextPoll, record.At+record.PassEnd.After)
	case record.Change != nil && !record.Change.Object.Chatter():
		r.changes++
		r.lastWriter = record.Change.Role
		r.edited = r.edited || r.editing && r.lastWriter == trace.RoleScenario
		r.editedRestless = r.editedRestless || r.restless && record.Change.Role == trace.RoleScenario
	case record.Step != nil && record.Step.Action == "settle":
		r.restless = !record.Step.Rested
	case record.Process != nil && record.Process.Event == trace.Started:
		r.starts++
	case record.Log != nil && r.inapplicable == "" && r.undecodable(record.Log):
		r.inapplicable = "the program cannot decode the edited object: " + record.Log.Text
		r.world.CutShort()
	case record.Fault != nil && fault.Type(record.Fault.Type).Definition().Blinds:
		// Until it hears that an owner has gone, any controller loops with the garbage collector.
		r.blindUntil = max(r.blindUntil, record.At+record.Fault.For+relistTime)
	case record.End != nil:
		r.atRest, r.periodic = record.End.AtRest && !r.cutShort, record.End.Periodic && !r.cutShort
	}
}

// acts reports whether a record is of a controller that fails, or changes more than an observedGeneration.
func acts(r *trace.Record) bool {
	if c := r.Change; c != nil && c.Role == trace.RoleController && c.Object.Kind != "Lease" {
		return c.Type != trace.Modified || slices.ContainsFunc(c.Fields, func(f trace.Field) bool { return !strings.HasSuffix(f.Path, ".observedGeneration") })
	}
	return r.Call != nil && r.Call.Mutating || r.PassEnd != nil && r.PassEnd.Error != ""
}

// failsUnseen reports whether a plain client-go process has logged errors again and again. There, a
// failure that sends no request shows in no other way.
func (r *run) failsUnseen() bool {
	const retried = 5
	for process, count := range r.loggedErrors {
		if count >= retried && !r.observed[process] {
			return true
		}
	}
	return false
}

// relistTime covers an informer's first back-offs.
const relistTime = 5 * time.Second

// undecodable reports whether an informer has choked on a value that an edit made up, such
// as "example" for a duration. The schema allows it, but nothing can be learnt after it.
func (r *run) undecodable(l *trace.Log) bool {
	return len(r.plan.Edits) > 0 && !r.plan.HasFaults() && len(r.script.Faults) == 0 &&
		strings.Contains(l.Text, "failed to list") && !strings.Contains(l.Text, "forbidden") && !strings.Contains(l.Text, "could not find")
}

func (r *run) perform(w *world.World) error {
	r.world = w
	if err := r.set(w); err != nil {
		return err
	}
	for _, e := range r.plan.Edits {
		if e.Initial {
			r.account.tell(0, e.String())
		}
	}
	for _, step := range r.script.Steps {
		if r.cutShort || r.inapplicable != "" {
			return nil
		}
		r.editing = step.Number == 0 && len(r.plan.Edits) > 0
		err := step.Action.Do(w)
		switch told, ours := step.Action.(fmt.Stringer); {
		case r.inapplicable != "":
			return nil
		case err != nil && r.plan.Disturbs() && (r.plan.Probes > 0 || step.Number == 0):
			r.inapplicable = placed(step.Place, err).Error()
			return nil
		case err != nil:
			return placed(step.Place, err)
		case ours && step.Number == 0:
			r.account.tell(w.Now(), told.String())
		}
	}
	if r.plan.Probes > 0 {
		return r.probe(w)
	}
	return nil
}

// set builds what is there before the first step.
func (r *run) set(w *world.World) error {
	for _, add := range r.script.Setting {
		if err := add(w); err != nil {
			return err
		}
	}
	for _, c := range r.script.Goal {
		goal := c.In(w)
		if w.Goal(goal); r.watchesGoal {
			w.Always(world.Condition{Holds: func() (bool, string) {
				if !r.goalEarned {
					holds, _ := goal.Holds()
					r.goalEarned = !holds
				}
				return true, ""
			}})
		}
	}
	for _, c := range r.script.Always {
		w.Always(r.underEdits(c.In(w)))
	}
	for i := 0; r.sketch != nil && i < len(r.script.Quantities); i++ {
		q := r.script.Quantities[i]
		gauge := r.sketch.Gauge(q.Name, q.Goal)
		read := func() (bool, string) {
			values, err := q.In(w)
			gauge.Read(w.Now(), values, err)
			return true, ""
		}
		read()
		w.Always(world.Condition{Holds: read})
	}
	return inject(w, r.script.Faults)
}

func inject(w *world.World, faults []fault.Fault) error {
	for _, f := range faults {
		if err := w.Inject(f); err != nil {
			return fmt.Errorf("fault %q: %w", f, err)
		}
	}
	return nil
}

// probe lets the faults run their course and the world heal, then forces reconciles.
func (r *run) probe(w *world.World) error {
	var calm time.Duration
	for _, f := range r.plan.Faults {
		calm = max(calm, f.From, f.Until)
	}
	runUntil(w, calm)
	if !w.Settle(0) && len(r.plan.Lasting) > 0 && len(r.plan.Faults) == 0 || r.cutShort {
		// Nothing will heal, so another wait would only repeat this one.
		return nil
	}
	for _, f := range r.plan.Faults {
		if f.Type.Definition().Rewinds && f.Process != "" {
			if err := w.Kill(f.Process); err != nil {
				return err
			}
			r.account.tell(w.Now(), "kill "+f.Process+" at rest")
			w.Settle(0)
		}
	}
	if len(r.script.Faults) > len(r.plan.Lasting) || r.injects() {
		w.Heal()
		if err := inject(w, r.plan.Lasting); err != nil {
			return err
		}
	}
	// A controller that polls has not had its turn until its timer has fired.
	runUntil(w, r.nextPoll)
	for round, rested := 0, w.Settle(0); rested && round < r.plan.Probes && !r.cutShort; round++ {
		before := r.changes
		// A second round tells a write that every reconcile makes from one that was overdue. With none, it would repeat the first.
		if rested = r.forceRound(w); r.share && r.plan.Probes == 2 && r.changes == before && len(r.plan.Edits)+len(r.plan.Faults) > 0 {
			break
		}
	}
	if r.ending = r.edited && !r.restless && !r.cutShort; r.ending {
		w.CheckAlways()
	}
	return nil
}

// forceRound forces reconciles, and reports whether the world comes to rest again. Reconciles that
// change nothing leave nothing to wait for, which saves minutes of Lease renewals.
func (r *run) forceRound(w *world.World) bool {
	w.AwaitLull()
	changes, starts := r.changes, r.starts
	w.ForcePasses()
	patience := 2 * time.Second
	if r.starts > starts {
		// A program that was restarted may have to win its Lease again.
		patience = 40 * time.Second
	}
	return w.Settle(patience) && r.changes == changes || w.Settle(0)
}

func (r *run) injects() bool {
	for _, step := range r.script.Steps {
		if _, ok := step.Action.(script.Inject); ok {
			return true
		}
	}
	return false
}

func runUntil(w *world.World, t time.Duration) {
	if left := t - w.Now(); left > 0 {
		w.Run(left)
	}
}

func placed(place string, err error) error {
	if place == "" || strings.HasPrefix(err.Error(), place+":") {
		return err
	}
	return fmt.Errorf("%s: %w", place, err)
}
