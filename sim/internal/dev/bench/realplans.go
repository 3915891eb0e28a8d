package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/cluster/controlplane"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/confirm"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
	"github.com/reconsim/reconsim/sim/trace"
)

// The real side mostly waits, so its plans are dealt out among a few processes.
const realPlanCount, realPlayers = 20, 4

func (b *bench) realPlans() ([]figure, error) {
	var players sync.WaitGroup
	readings, failures := make([]reading, realPlayers), make([]error, realPlayers)
	for n := range realPlayers {
		players.Go(func() { readings[n], failures[n] = probed("real-plans", n+1)() })
	}
	players.Wait()
	var real, simulated float64
	for _, r := range readings {
		real, simulated = real+r.Seconds, simulated+r.First
	}
	return []figure{{"envtestPlan", []float64{real / simulated}, atLeast(300), span(real) + " over " + span(simulated)}}, errors.Join(failures...)
}

// A planNoter keeps the jobs that an exploration asks for.
type planNoter struct {
	runner.Runner
	jobs []runner.Job
}

func (n *planNoter) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	if job.Probes > 0 {
		n.jobs = append(n.jobs, runner.Job{Subject: job.Subject, Plan: job.Plan})
	}
	return n.Runner.Do(ctx, job)
}

// realPlansProbe plays one player's share of the reference work's first plans. Seconds is their time on
// real servers, and First that in the simulator. Neither has the servers' start, or the runs to compare with.
func realPlansProbe(player int, _ *stopwatch) (r reading, err error) {
	registry, err := ownRegistry(referenceMachines)
	if err != nil {
		return r, err
	}
	s, ctx := simulate(registry, "reference", "", nil), context.Background()
	written, err := s.scripts(s.job.Subject)
	if err != nil {
		return r, err
	}
	noter := &planNoter{Runner: s.local}
	if _, err := explore.Run(ctx, noter, written, s.job.Subject, explore.Options{Runs: realPlanCount + 1, ShrinkTime: time.Millisecond}); err != nil {
		return r, err
	}
	options := confirm.Options{Assets: os.Getenv(controlplane.AssetsVariable), Idle: confirm.DefaultIdle}
	for i := player - 1; i < realPlanCount; i += realPlayers {
		answer, err := confirm.Try(ctx, options, nil, func(socket string) (check.Result, error) {
			job, total := noter.jobs[i], &r.First
			if job.Real = socket; socket != "" {
				total = &r.Seconds
			}
			answer, _, err := s.local.Run(job, func(func() *world.World) trace.Sink { return timing(total) })
			return answer.Result, err
		})
		if err != nil || answer.Result == nil {
			return r, fmt.Errorf("plan %d: %s%w", i+1, answer.Reason, err)
		}
	}
	return r, nil
}

// timing adds the real time between a run's first record and its last to total. In a run, package time tells the virtual one.
func timing(total *float64) trace.Sink {
	return trace.SinkFunc(func(r *trace.Record) {
		var now syscall.Timeval
		if r.Start == nil && r.End == nil || syscall.Gettimeofday(&now) != nil {
			return
		}
		if seconds := time.Duration(now.Nano()).Seconds(); r.Start != nil {
			*total -= seconds
		} else {
			*total += seconds
		}
	})
}
