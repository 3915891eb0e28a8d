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
const realPlanCount, realPlayers = 20, 5

func (b *bench) realPlans() ([]figure, error) {
	simulated, err := probed("simulated-plans", 1, oneCore)()
	if err != nil {
		return nil, err
	}
	var players sync.WaitGroup
	readings, failures := make([]reading, realPlayers), make([]error, realPlayers)
	for n := range realPlayers {
		players.Go(func() { readings[n], failures[n] = probed("real-plans", n+1)() })
	}
	players.Wait()
	var real reading
	for _, r := range readings {
		real.Seconds += r.Seconds
	}
	return []figure{ratio("envtestPlan", atLeast(300), real, simulated)}, errors.Join(failures...)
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

// firstPlans gives the reference work and its first plans.
func firstPlans() (*simulation, []runner.Job, error) {
	registry, err := ownRegistry(referenceMachines)
	if err != nil {
		return nil, nil, err
	}
	s := simulate(registry, "reference", "", nil)
	written, err := s.scripts(s.job.Subject)
	if err != nil {
		return nil, nil, err
	}
	noter := &planNoter{Runner: s.local}
	if _, err := explore.Run(context.Background(), noter, written, s.job.Subject, explore.Options{Runs: realPlanCount + 1, ShrinkTime: time.Millisecond}); err != nil {
		return nil, nil, err
	}
	return s, noter.jobs[:realPlanCount], nil
}

// play adds the time of a job's own run to total. That has neither the servers' start, nor the runs to compare with.
func (s *simulation) play(job runner.Job, total *float64) (check.Result, error) {
	answer, _, err := s.local.Run(job, func(func() *world.World) trace.Sink { return timing(total) })
	return answer.Result, err
}

func simulatedPlansProbe(int, *stopwatch) (r reading, err error) {
	s, jobs, err := firstPlans()
	for i := 0; i < len(jobs) && err == nil; i++ {
		_, err = s.play(jobs[i], &r.Seconds)
	}
	return r, err
}

// realPlansProbe plays one player's share of the plans on real servers.
func realPlansProbe(player int, _ *stopwatch) (r reading, err error) {
	s, jobs, err := firstPlans()
	options := confirm.Options{Assets: os.Getenv(controlplane.AssetsVariable), Idle: confirm.DefaultIdle}
	for i := player - 1; i < len(jobs); i += realPlayers {
		answer, err := confirm.Try(context.Background(), options, nil, func(socket string) (check.Result, error) {
			job := jobs[i]
			if job.Real = socket; socket == "" {
				return s.play(job, new(float64))
			}
			return s.play(job, &r.Seconds)
		})
		if err != nil || answer.Result == nil {
			return r, fmt.Errorf("plan %d: %s%w", i+1, answer.Reason, err)
		}
	}
	return r, err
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
