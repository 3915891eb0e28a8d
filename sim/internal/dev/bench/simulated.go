package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"testing/fstest"
	"time"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/dev/bench/work"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/scenario"
)

//go:embed *.yaml
var ownScenarios embed.FS

// ownRegistry has the benchmark's scenarios, with a MachineSet of so many replicas.
func ownRegistry(replicas int) (scenario.Registry, error) {
	r, files := scenarios.Registry(), fstest.MapFS{}
	crds, err := readCRDs()
	for i, data := range crds {
		files[fmt.Sprintf("crds/%d.yaml", i)] = &fstest.MapFile{Data: data}
	}
	for _, name := range []string{"disks.yaml", "namespace.yaml"} {
		data, readErr := fs.ReadFile(r.Scenarios, "files/catalogue/"+name)
		files[name], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
	}
	set, setErr := json.Marshal(newMachineSet(replicas))
	files["machineset.json"] = &fstest.MapFile{Data: set}
	for _, name := range []string{"reference.yaml", "updates.yaml", "calls.yaml"} {
		data, readErr := fs.ReadFile(ownScenarios, name)
		files[name], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
	}
	r.Scenarios = files
	r.Programs["updates"] = updatesProgram
	const operator = "./sim/internal/dev/bench/work/operator"
	r.Programs["linked"] = sim.Manager(work.Scheme(), work.AddControllers)
	r.Programs["binary"], r.Programs["leader"] = sim.Binary(operator), sim.Binary(operator, "-elect")
	return r, errors.Join(err, setErr)
}

// A simulation runs a scenario as a worker does: traced, hashed and judged by every check.
type simulation struct {
	scripts runner.Scripts
	local   *runner.Local
	job     runner.Job
	last    check.Result
	// next changes the plan after each run, and runs counts those.
	next func(*plan.Plan)
	runs int
}

func simulate(registry scenario.Registry, name, variant string, set map[string]string) *simulation {
	runner.TuneCollector()
	scripts := runner.Scenarios(registry)
	return &simulation{
		scripts: scripts, local: runner.NewLocal(scripts), next: func(p *plan.Plan) { p.Seed++ },
		job: runner.Job{Subject: runner.Subject{Scenario: name, Variant: variant, Set: set}, Plan: plan.Plan{Seed: 1}},
	}
}

// run fails unless the scenario went as it declares, so that no figure is that of unfinished work.
func (s *simulation) run() error {
	answer, err := s.local.Do(context.Background(), s.job)
	s.last = answer.Result
	s.runs++
	s.next(&s.job.Plan)
	if err == nil && !s.last.AsExpected {
		return errors.New(verdict.Text(s.last))
	}
	return err
}

// timed gives the mean of some runs.
func (s *simulation) timed(runs int, watch *stopwatch) (r reading, err error) {
	r.Seconds, err = watch.time(func() error {
		for range runs {
			if err := s.run(); err != nil {
				return err
			}
			r.Virtual += s.last.VirtualSeconds / float64(runs)
			r.Requests += float64(s.last.Totals.Requests) / float64(runs)
		}
		return nil
	})
	r.Seconds /= float64(runs)
	return r, err
}

// afterWarmUp times runs with one parameter changed, after a small run that has compiled what
// every run of the process shares.
func (s *simulation) afterWarmUp(runs int, parameter, value string, watch *stopwatch) (reading, error) {
	if err := s.run(); err != nil {
		return reading{}, err
	}
	s.job.Set = map[string]string{parameter: value}
	if _, err := s.scripts(s.job.Subject); err != nil {
		return reading{}, err
	}
	return s.timed(runs, watch)
}

func referenceProbe(runs int, watch *stopwatch) (reading, error) {
	registry, err := ownRegistry(referenceMachines)
	if err != nil {
		return reading{}, err
	}
	s := simulate(registry, "reference", "", nil)
	first, err := watch.time(s.run)
	if err != nil {
		return reading{}, err
	}
	r, err := s.timed(runs, watch)
	r.First = first
	return r, err
}

func machinesProbe(machines int, watch *stopwatch) (reading, error) {
	if _, err := referenceProbe(1, new(stopwatch)); err != nil {
		return reading{}, err
	}
	registry, err := ownRegistry(machines)
	if err != nil {
		return reading{}, err
	}
	return simulate(registry, "reference", "", map[string]string{"machines": strconv.Itoa(machines)}).timed(1, watch)
}

func ovirtScenario(variant string, minutes int) *simulation {
	return simulate(scenarios.Registry(), "ovirt-status-loop", variant, map[string]string{"idle": inMinutes(minutes)})
}

func inMinutes(n int) string { return strconv.Itoa(n) + "m" }

func stormProbe(minutes int, watch *stopwatch) (reading, error) {
	return ovirtScenario("buggy", 0).afterWarmUp(1, "idle", inMinutes(minutes), watch)
}

// stormReportProbe also writes the trace, the log, the metrics and the plots.
func stormReportProbe(minutes int, watch *stopwatch) (reading, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return reading{}, err
	}
	defer os.RemoveAll(dir)
	s := ovirtScenario("buggy", minutes)
	s.job.Out = dir
	return s.timed(1, watch)
}

func idleProbe(hours int, watch *stopwatch) (reading, error) {
	return ovirtScenario("fixed", 0).afterWarmUp(1, "idle", inMinutes(60*hours), watch)
}

// objectsProbe repeats a small run, which alone would end before the collector had to deal with its garbage.
func objectsProbe(objects int, watch *stopwatch) (reading, error) {
	s := simulate(scenarios.Registry(), "status-timestamp", "fixed", map[string]string{"queues": "10"})
	return s.afterWarmUp(max(10_000/objects, 1), "queues", strconv.Itoa(objects), watch)
}

// callsProbe is objectsProbe for objects that each call a service.
func callsProbe(objects int, watch *stopwatch) (reading, error) {
	registry, err := ownRegistry(1)
	if err != nil {
		return reading{}, err
	}
	return simulate(registry, "calls", "", nil).afterWarmUp(max(10_000/objects, 1), "disks", strconv.Itoa(objects), watch)
}

// inForm gives the reference work in one of the forms of reference.yaml, with so many idle hours after it.
func inForm(form string, hours int) (*simulation, error) {
	registry, err := ownRegistry(referenceMachines)
	return simulate(registry, "reference", "", map[string]string{"form": form, "idle": inMinutes(60 * hours)}), err
}

// branchingProbe times runs as an exploration makes them. Each has another delay at the operator's
// first write, so that they share its start-up and none of its work.
func branchingProbe(form string) probe {
	return func(runs int, watch *stopwatch) (reading, error) {
		s, err := inForm(form, 0)
		if err != nil {
			return reading{}, err
		}
		s.job.Share, s.next = true, func(p *plan.Plan) {
			p.Faults = []fault.Fault{{Type: fault.Latency, Process: "machine-api", Verb: fault.Write, Nth: 1, Delay: time.Duration(s.runs) * time.Microsecond}}
		}
		// These build it, and leave the checkpoint.
		if _, err := s.timed(3, new(stopwatch)); err != nil {
			return reading{}, err
		}
		return s.timed(runs, watch)
	}
}

// leaderProbe times a binary that starts afresh and holds a Lease, for one idle hour fewer than its size.
func leaderProbe(size int, watch *stopwatch) (reading, error) {
	s, err := inForm("leader", size-1)
	if err == nil {
		err = s.run()
	}
	if err != nil {
		return reading{}, err
	}
	return s.timed(5, watch)
}

// manyRunsProbe weighs the heap after each tenth of the runs.
func manyRunsProbe(runs int, watch *stopwatch) (r reading, err error) {
	before := liveHeap()
	s := simulate(scenarios.Registry(), smallScenario, "fixed", nil)
	ballast := liveHeap() - before
	var heap []float64
	for range 10 {
		if r, err = s.timed(max(runs/10, 1), watch); err != nil {
			return r, err
		}
		heap = append(heap, liveHeap()-ballast)
	}
	r.Heap = heap
	return r, nil
}
