package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/fault"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/endstate"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// keptReferences bounds the memory of a long exploration.
const keptReferences = 64

// fewestLearnt is more than the runs that keep the script's date. If only those can be played, as
// when an edit names an object that is named after the time, chance cannot be told from a difference.
const fewestLearnt = 3

// A reference is the runs that others should end like. They are played only as far as a
// difference needs explaining. The verdict is the same whichever have been played already.
type reference struct {
	script  func() (*script.Script, error)
	plan    plan.Plan
	horizon time.Duration
	// real is the Job's. The later runs only show what is chance, and are simulated.
	real  string
	share bool
	// name stands for it in a sentence.
	name        string
	fresh, held bool
	// edited is, for a fresh install, the recorder of a run that it is compared with.
	edited *endstate.Recorder

	// earlier is, for a fresh install after two changes of a spec, that after the first.
	earlier *reference
	// usual, if set, is that of the script without the edits. It is played once, and spares each edit most of its own runs.
	usual *reference

	ends endstate.Reference
	// learnt counts the played runs that went well enough to learn from.
	played, learnt int
	// usable is set when the first run came to rest without failing. causes are its findings'.
	usable bool
	causes []judge.Identity
	// ranJobs is set if the controllers made Jobs in the first run, until [reference.learnFromBriefJobs] has been called.
	ranJobs bool
	// unmet are the goals that the first run did not meet.
	unmet []string
	// habits are those of all the runs that have been learnt from.
	habits judge.Habits
}

// control gives what a job's run should end like, or nil.
func (l *Local) control(job Job, written *script.Script, r *run) *reference {
	p := job.WithoutFaults()
	p.Seed, p.Latency, p.Probes = 0, nil, min(p.Probes, 1)
	ref := &reference{plan: p, horizon: time.Hour, real: job.Real, share: job.Share}
	for ref.horizon < r.last.At {
		ref.horizon *= 2
	}
	switch {
	case len(p.Neighbour) > 0 || r.upsets().Severe():
		return nil
	// A resource that is made again while the process is down misses a race that the same edit meets with no kill.
	case job.Probes > 0 && job.LikeFresh && (!job.HasFaults() || job.Has(plan.Remake) && len(job.Faults)+len(job.Lasting) == 0):
		ref.script = func() (*script.Script, error) { return p.Fresh(written), nil }
		ref.name, ref.fresh, ref.edited = "a fresh install", true, r.recorder
	case job.Probes > 0 && job.LikeHeld && !job.HasFaults() && len(p.Edits) > 0:
		ref.script = func() (*script.Script, error) { return p.Held(written), nil }
		ref.name, ref.held = "a run in which a finalizer holds the deletion up", true
	case job.Probes > 0 && (job.HasFaults() || len(p.Edits) == 0):
		ref.script = func() (*script.Script, error) { return p.Script(written), nil }
		ref.name = "the fault-free run"
	case job.Probes == 0 && written.LikeVariant != "":
		ref.script = func() (*script.Script, error) {
			like, err := l.scripts(Subject{Scenario: job.Scenario, Variant: written.LikeVariant, Set: job.Set})
			if err != nil {
				return nil, err
			}
			return p.Script(like), nil
		}
		ref.name = "the variant " + written.LikeVariant
	default:
		return nil
	}
	if ref.plan.Probes > 0 && len(p.Edits) > 0 && job.Share && job.Real == "" {
		unedited := p.Plain()
		unedited.Probes, unedited.WriteLimit = p.Probes, p.WriteLimit
		ref.usual = l.kept(job, &reference{plan: unedited, horizon: time.Hour, share: true, name: "the fault-free run",
			script: func() (*script.Script, error) { return unedited.Script(written), nil }})
	}
	ref = l.kept(job, ref)
	if edits := p.Edits; ref.fresh && ref.earlier == nil && len(edits) == 2 && edits[0].Action == plan.Set && edits[1].Action == plan.Set && !edits[1].Initial && job.Real == "" {
		first := p
		first.Edits = edits[:1]
		ref.earlier = l.kept(job, &reference{plan: first, horizon: ref.horizon, share: job.Share, name: ref.name, fresh: true, edited: r.recorder,
			script: func() (*script.Script, error) { return first.Fresh(written), nil }})
	}
	return ref
}

// kept gives the reference like ref that has been played furthest.
func (l *Local) kept(job Job, ref *reference) *reference {
	key := keyOf(job.Subject, ref.plan, ref.name, ref.horizon, ref.real, ref.share)
	if l.references[key] == nil {
		if len(l.references) == keptReferences {
			maps.DeleteFunc(l.references, func(_ string, old *reference) bool { return old != ref.usual })
		}
		l.references[key] = ref
	}
	return l.references[key]
}

// options say how to compare a run with the reference.
func (ref *reference) options(r *run) endstate.Options {
	p := r.plan
	o := endstate.Options{With: ref.name, Fresh: ref.fresh, MidRollout: midRollout(p), Inherited: ref.fresh && p.Has(plan.Remake, plan.Restore)}
	if likeness := p.Likeness(); ref.fresh && likeness >= plan.Unowned || len(p.Loops) > 0 {
		o.Ignore = func(kind trace.Ref, path string) bool {
			return p.Loops.Cover(kind.Kind, path) || ref.fresh && likeness >= plan.Unowned &&
				(strings.HasPrefix(path, "metadata.ownerReferences") || likeness == plan.Health && !endstate.TellsHealth(path))
		}
	}
	if p.Probes == 0 || ref.fresh || ref.held {
		return o
	}
	if !p.HasFaults() {
		o.With = "a run whose caches never lag"
	}
	// An edit in mid-rollout meets more or less work in progress, by chance. And a controller
	// that is not told whether a creation worked has to try it again.
	o.Extras = !o.MidRollout &&
		!slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type.Definition().Unanswered })
	return o
}

// begin plays the first run, if it has not been played.
func (ref *reference) begin() error {
	if ref.played > 0 {
		return nil
	}
	return ref.playNext()
}

func (ref *reference) playNext() error {
	s, err := ref.script()
	if err != nil {
		return err
	}
	first := ref.played == 0
	r := newRun(plan.Vary(s, ref.played, ref.horizon), ref.plan)
	if r.share = ref.share; first {
		r.real = ref.real
	}
	if r.add(true, r.recorder); ref.fresh {
		r.recorder.Inherit(ref.edited)
	}
	err = r.play()
	if stall := (*kernel.Stall)(nil); errors.As(err, &stall) || err != nil && first && ref.plan.Probes == 0 {
		return fmt.Errorf("in %s: %w", ref.name, err)
	}
	ref.played++
	if err != nil || r.inapplicable != "" || !r.atRest && !r.periodic {
		// A run that goes wrong by itself teaches nothing about the right end.
		return nil
	}
	result := r.judge.Result()
	if slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Check == check.ErrorLoop }) {
		return nil
	}
	if first && ref.fresh && ref.refuses(r) {
		return nil
	}
	if first {
		ref.usable, ref.unmet, ref.habits = true, r.judge.Unmet(), r.judge.Habits()
		ref.ranJobs = r.recorder.Made("batch", "Job")
		for _, f := range result.Findings {
			ref.causes = append(ref.causes, judge.Identify(f))
		}
	}
	if ref.usable {
		ref.learnt++
		ref.habits.Join(r.judge.Habits())
	}
	if ref.usable && !plan.Ideal(ref.played-1) && ref.plan.Probes > 0 {
		ref.ends.LearnValues(r.state())
	} else if ref.usable {
		ref.ends.Learn(r.state())
	}
	return nil
}

// learnFromBriefJobs learns what hangs on how long a Job takes: a controller that is down for a while misses the same. It
// learns nothing if that makes a resource less healthy, since a controller must tell how a Job ended whenever it looks.
func (ref *reference) learnFromBriefJobs() error {
	s, err := ref.script()
	if ref.ranJobs = false; err != nil {
		return err
	}
	r := newRun(plan.WithBriefJobs(s), ref.plan)
	if r.share = ref.share; ref.fresh {
		r.recorder.Inherit(ref.edited)
	}
	r.add(true, r.recorder)
	if err := r.play(); errors.As(err, new(*kernel.Stall)) {
		return fmt.Errorf("in %s: %w", ref.name, err)
	} else if err != nil || !r.atRest || r.inapplicable != "" {
		return nil
	}
	state := r.state()
	if worse, _ := ref.ends.Compare(state, endstate.Options{Ignore: func(_ trace.Ref, path string) bool { return !endstate.TellsHealth(path) }}); len(worse) == 0 {
		ref.ends.Learn(state)
	}
	return nil
}

// refuses reports whether a fresh install turns the edited spec down. A controller may
// then keep what it had made for the earlier one.
func (ref *reference) refuses(r *run) bool {
	edits := ref.plan.Edits
	setsText := len(edits) == 1 && strings.HasPrefix(string(edits[0].Value), `"`)
	edited := func(o trace.Ref) bool {
		return slices.ContainsFunc(edits, func(e plan.Edit) bool { return e.Object().Kind == o.Kind && e.Name == o.Name })
	}
	return len(edits) > 0 && (r.judge.Troubled(edited) || r.failsUnseen()) || setsText && r.recorder.MadeNothing() && !ref.edited.MadeNothing() && len(r.outcome.Services) == 0
}

// compare gives the differences that nothing explains, and those that something does.
func (ref *reference) compare(r *run, result check.Result) ([]trace.Condition, []check.Excuse, error) {
	if err := ref.begin(); err != nil {
		return nil, nil, err
	}
	switch {
	case ref.usable:
	case ref.plan.Probes == 0:
		return []trace.Condition{{Kind: check.Diverged, Name: ref.name, Detail: ref.name + " does not come to rest"}}, nil, nil
	case ref.fresh && len(ref.plan.Edits) > 0:
		e := ref.plan.Edits[0]
		return nil, []check.Excuse{{Kind: e.Object().Kind, Field: strings.Join(e.Path(), "."),
			Reason: "an edit of it was not compared, since a fresh install with that value fails or reports trouble"}}, nil
	default:
		return nil, []check.Excuse{{Reason: "an end was not compared, since " + ref.name + " fails too"}}, nil
	}
	// A finding that the reference lacks is the likelier cause, and is enough to act on.
	if ref.plan.Probes > 0 && slices.ContainsFunc(result.Findings, func(f check.Finding) bool {
		return f.Check != check.Expect && !judge.Lookup(f.Check).Explores && !slices.ContainsFunc(ref.causes, judge.Identify(f).Matches)
	}) {
		return nil, nil, nil
	}
	state, options := r.state(), ref.options(r)
	if ref.fresh && ref.plan.Likeness() != plan.Whole {
		state = ref.ends.WithoutLeftovers(state)
	}
	if orphans := state.Orphans(); ref.held && len(orphans) > 0 {
		return orphans, nil, nil
	}
	differences, excused := ref.ends.Compare(state, options)
	if e := ref.earlier; len(differences) > 0 && e != nil {
		if err := e.begin(); err != nil {
			return nil, nil, err
		} else if e.usable {
			options.Earlier = &e.ends
			differences, excused = ref.ends.Compare(state, options)
		}
	}
	if u := ref.usual; len(differences) > 0 && u != nil && ref.ends.Usual == nil {
		for u.played < plan.Variations {
			if err := u.playNext(); err != nil {
				return nil, nil, err
			}
		}
		ref.ends.Usual = &u.ends
		differences, excused = ref.ends.Compare(state, options)
	}
	for len(differences) > 0 && ref.played < plan.Variations {
		if err := ref.playNext(); err != nil {
			return nil, nil, err
		}
		differences, excused = ref.ends.Compare(state, options)
	}
	if len(differences) > 0 && ref.ranJobs && ref.plan.Probes > 0 {
		if err := ref.learnFromBriefJobs(); err != nil {
			return nil, nil, err
		}
		differences, excused = ref.ends.Compare(state, options)
	}
	// What was never meant to be alike needs no excuse.
	excused = slices.DeleteFunc(excused, func(e check.Excuse) bool {
		return options.Ignore != nil && options.Ignore(trace.Ref{Kind: e.Kind}, e.Field)
	})
	if len(differences) == 0 || ref.plan.Probes > 0 && ref.learnt < fewestLearnt {
		return nil, append(excused, endstate.Excuse(differences, "too few fault-free runs could be played to tell it from chance")...), nil
	}
	// What is waived is set aside for a second look, so that it hides nothing else.
	unlike := options.Ignore
	options.Ignore = func(kind trace.Ref, path string) bool {
		finding := check.Finding{Check: check.Diverged, Object: kind, Fields: []string{path}}
		return unlike != nil && unlike(kind, path) || slices.ContainsFunc(r.script.Waivers, func(w check.Waiver) bool { return judge.Covers(w, finding) })
	}
	if unwaived, _ := ref.ends.Compare(state, options); len(unwaived) > 0 {
		differences = unwaived
	}
	if first := differences[0]; ref.plan.Probes > 0 {
		// What goes wrong in one kind shows in others too, such as in its owner's status.
		differences = slices.DeleteFunc(differences, func(c trace.Condition) bool { return c.Service != first.Service || c.Object.Kind != first.Object.Kind })
	}
	return differences, excused, nil
}
