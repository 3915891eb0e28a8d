package runner

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/endstate"
	"github.com/reconsim/reconsim/sim/internal/judge"
	"github.com/reconsim/reconsim/sim/internal/kernel"
	"github.com/reconsim/reconsim/sim/internal/plan"
	"github.com/reconsim/reconsim/sim/internal/story"
	"github.com/reconsim/reconsim/sim/trace"
)

// keptReferences bounds the memory of a long exploration.
const keptReferences = 64

// A reference is the runs that others should end like. They are played only as far as a
// difference needs explaining. The verdict is the same whichever have been played already.
type reference struct {
	story   func() (*story.Story, error)
	plan    plan.Plan
	horizon time.Duration
	options endstate.Options

	ends   endstate.Reference
	played int
	// usable is set when the first run came to rest without failing. causes are its findings'.
	usable bool
	causes []string
}

// control gives what a job's run should end like, or nil.
func (l *Local) control(job Job, written *story.Story, r *run) *reference {
	p := job.WithoutFaults()
	p.Seed, p.Latency = 0, nil
	ref := &reference{plan: p, horizon: time.Hour, options: endstate.Options{Ignore: ignored(written.Waivers, job.LikeFresh)}}
	for ref.horizon < r.last.At {
		ref.horizon *= 2
	}
	switch {
	case len(p.Neighbour) > 0 || countedChecks(job.Plan, r) != nil:
		return nil
	case job.Probes > 0 && job.HasFaults():
		ref.story = func() (*story.Story, error) { return p.Story(written), nil }
		ref.options.With = "the fault-free run"
		// An edit in mid-rollout meets more or less work in progress, by chance.
		ref.options.Extras = !slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.After > 0 && e.Action != plan.Create })
	case job.Probes > 0 && job.LikeFresh:
		ref.story = func() (*story.Story, error) { return p.Fresh(written), nil }
		ref.options.With = "a fresh install"
	case job.Probes == 0 && written.LikeVariant != "":
		ref.story = func() (*story.Story, error) {
			like, err := l.stories(Subject{Scenario: job.Scenario, Variant: written.LikeVariant, Set: job.Set})
			if err != nil {
				return nil, err
			}
			return p.Story(like), nil
		}
		ref.options.With = "the variant " + written.LikeVariant
	default:
		return nil
	}
	key := keyOf(job.Subject, p, ref.options.With, ref.horizon)
	if l.references[key] == nil {
		if len(l.references) == keptReferences {
			clear(l.references)
		}
		l.references[key] = ref
	}
	return l.references[key]
}

// ignored sets waived fields aside before the comparison, so that they hide no other.
func ignored(waivers []check.Waiver, fresh bool) func(trace.Ref, string) bool {
	return func(kind trace.Ref, path string) bool {
		// Claims outlive their pods on purpose.
		if fresh && path == "" && (kind.Kind == "PersistentVolumeClaim" || kind.Kind == "PersistentVolume") {
			return true
		}
		finding := check.Finding{Check: check.Diverged, Object: kind, Fields: []string{path}}
		return path != "" && slices.ContainsFunc(waivers, func(w check.Waiver) bool { return w.Field != "" && judge.Covers(w, finding) })
	}
}

// begin plays the first run, if it has not been played.
func (ref *reference) begin() error {
	if ref.played > 0 {
		return nil
	}
	return ref.playNext()
}

func (ref *reference) playNext() error {
	s, err := ref.story()
	if err != nil {
		return err
	}
	first := ref.played == 0
	r := newRun(plan.Vary(s, ref.played, ref.horizon), ref.plan)
	r.add(true, r.recorder)
	err = r.play()
	if stall := (*kernel.Stall)(nil); errors.As(err, &stall) || err != nil && first && ref.plan.Probes == 0 {
		return fmt.Errorf("in %s: %w", ref.options.With, err)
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
	if first {
		ref.usable = true
		for _, f := range result.Findings {
			ref.causes = append(ref.causes, judge.Cause(f))
		}
	}
	if ref.usable {
		ref.ends.Learn(r.state())
	}
	return nil
}

// compare gives the differences that no amount of chance explains.
func (ref *reference) compare(r *run, result check.Result) ([]trace.Condition, error) {
	if err := ref.begin(); err != nil {
		return nil, err
	}
	if ref.plan.Probes == 0 && !ref.usable {
		return []trace.Condition{{Kind: check.Diverged, Name: ref.options.With, Detail: ref.options.With + " does not come to rest"}}, nil
	}
	// A finding that the reference lacks is the likelier cause, and is enough to act on.
	explained := ref.plan.Probes > 0 && slices.ContainsFunc(result.Findings, func(f check.Finding) bool {
		return f.Check != check.Expect && !slices.Contains(ref.causes, judge.Cause(f))
	})
	if !ref.usable || explained {
		return nil, nil
	}
	state := r.state()
	for {
		differences := ref.ends.Compare(state, ref.options)
		if len(differences) == 0 || ref.played == plan.Variations {
			if ref.plan.Probes > 0 {
				// One fault has one effect, though it may show in several kinds.
				differences = differences[:min(len(differences), 1)]
			}
			return differences, nil
		}
		if err := ref.playNext(); err != nil {
			return nil, err
		}
	}
}
