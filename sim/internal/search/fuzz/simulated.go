package fuzz

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
)

const (
	// Two rounds of forced reconciles tell a write that every reconcile makes from one that was overdue.
	probes = 2
	// An input may cause this many times the writes of the plain script, and this many more.
	writeFactor, writeMargin = 4, 600
	// sitesOfAClass is how many of the requests that come from one line of code can be struck.
	sitesOfAClass = 2
)

// Simulated gives the target that plays s, with a sample added for each kind that needs one.
func Simulated(s *script.Script) (*Target, error) {
	var objects []manifest.Object
	last := 0
	for i, step := range s.Steps {
		if apply, ok := step.Action.(script.Apply); ok {
			objects, last = append(objects, apply.Objects...), i
		}
	}
	server, err := input.NewServer(objects)
	if err != nil {
		return nil, err
	}
	space, err := input.New(server, objects, nil)
	if err != nil {
		return nil, err
	}
	whole, samples := *s, s.Steps[last].Action.(script.Apply)
	for _, subject := range space.Subjects {
		if subject.Invented {
			samples.Objects = append(slices.Clip(samples.Objects), subject.Object)
		}
	}
	whole.Steps = slices.Clone(s.Steps)
	whole.Steps[last].Action = samples
	t := &Target{Space: space, Script: &whole}
	t.Runner = runner.NewLocal(t.Scripts)
	return t, nil
}

// Scripts is the target's [runner.Scripts].
func (t *Target) Scripts(runner.Subject) (*script.Script, error) { return t.Script, nil }

// Survey runs the plain script with r, to learn where faults can strike and what can be deleted.
func (t *Target) Survey(ctx context.Context, r runner.Runner) error {
	space := t.Space
	plain, err := r.Do(ctx, runner.Job{Plan: plan.Plan{Seed: space.Base.Seed}, Survey: true})
	if plain.Inapplicable != "" {
		return errors.New(plain.Inapplicable)
	}
	if e := plain.Evidence; e != nil {
		if t.unproven, t.unwoken = e.Gaps, e.Unwoken; e.Idle != "" {
			t.unproven = append(t.unproven, e.Idle)
		}
	}
	if err != nil || space.Direct {
		return err
	}
	t.Executables, space.Faults, space.Deletions = plain.Executables, nil, nil
	space.Base.Probes, space.Base.WriteLimit = probes, writeFactor*plain.Result.Totals.Writes+writeMargin
	if plain.Survey == nil {
		return nil
	}
	strike := func(sites []survey.Site, faults ...fault.Fault) {
		for _, site := range sites {
			for _, with := range faults {
				f := site.Aim
				if f.Type, f.Delay, f.Optional = with.Type, with.Delay, true; len(t.Script.World.Clusters) < 2 {
					f.Cluster = ""
				}
				if site.Rank < sitesOfAClass && (f.Type != fault.Conflict || f.Service == "" && f.Verb != "create" && f.Verb != "deletecollection") {
					space.Faults = append(space.Faults, f)
				}
			}
		}
	}
	strike(plain.Survey.Writes, fault.Fault{Type: fault.Error}, fault.Fault{Type: fault.LostReply}, fault.Fault{Type: fault.Conflict},
		fault.Fault{Type: fault.KillAfter}, fault.Fault{Type: fault.KillBefore}, fault.Fault{Type: fault.Latency, Delay: 1100 * time.Millisecond})
	strike(plain.Survey.Reads, fault.Fault{Type: fault.Error})
	strike(plain.Survey.Deliveries, fault.Fault{Type: fault.WatchLag, Delay: 5 * time.Second}, fault.Fault{Type: fault.Relist, Delay: 5 * time.Second})
	for _, o := range plain.Survey.Objects {
		if o.Role == survey.Child && o.Rank == 0 && len(t.Script.World.Clusters) < 2 {
			space.Deletions = append(space.Deletions, plan.Edit{Action: plan.Delete, Kind: survey.KindOf(o.Ref), Namespace: o.Ref.Namespace, Name: o.Ref.Name})
		}
	}
	return nil
}
