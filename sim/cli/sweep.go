package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// sweepJitter is the default for scenarios too.
const sweepJitter = 0.25

// A dial is an axis that every scenario has. Its name is that of its flag.
type dial struct {
	name, label, usage string
	turn               func(job *runner.Job, value string) error
}

var dials = []dial{
	{"conflicts", "chance of a competing write", "vary the chance that a write meets a competing one, over these `values` from 0 to 1",
		func(job *runner.Job, value string) error {
			chance, err := strconv.ParseFloat(value, 64)
			if err != nil || !(chance >= 0 && chance <= 1) {
				return errors.New("want a chance from 0 to 1")
			}
			if chance > 0 {
				job.Faults = []fault.Fault{{Type: fault.Conflict, Probability: chance, Optional: true}}
			}
			return nil
		}},
	{"latency", "latency, each way", "vary the latency of each request, reply and watch event, over these `durations`",
		func(job *runner.Job, value string) error {
			d, err := time.ParseDuration(value)
			if err != nil || d <= 0 {
				return errors.New("want a duration above 0, such as 20ms")
			}
			job.Latency = &plan.Latency{Request: d, Reply: d, Watch: d, Jitter: sweepJitter}
			return nil
		}},
}

type sweepFlags struct {
	variants []string
	vary     []string
	dialled  [][]string // by dial
	seeds    int
	shard    shard
	report   report.Options
}

func sweepCommand(a *app) *cobra.Command {
	f := sweepFlags{dialled: make([][]string, len(dials))}
	var exactly bool
	cmd := &cobra.Command{
		Use:   "sweep [NAME|FILE...]",
		Short: "Run a grid of parameters and seeds, and plot time to converge and load",
		Long: `Run every combination of the values given, with several seeds each, on every core.
It prints p50 and p95 for each point, and writes CSV, plots and a report under --out, which is
` + defaultOut + ` by default.`,
		Example: `  reconsim sweep ovirt-status-loop --vary machines=1,3,7,15 --seeds 20
  reconsim sweep kubeletconfig-conflict --variant fixed --conflicts 0,0.1,0.3 --shard 1/4 --out shard-1`,
		ValidArgsFunction: a.completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := a.grid(args, f)
			if err != nil {
				return err
			}
			out := a.outFolder(cmd)
			if out == "" && f.shard.count > 0 {
				return errors.New("--shard needs a folder in --out")
			}
			if done, err := a.inExactMode(cmd.Context(), exactly); done {
				return err
			}
			if err := prepare(out, f.report); err != nil {
				return err
			}
			s := sweep.New(g.Plan)
			if out != "" {
				if err := s.Begin(out); err != nil {
					return err
				}
			}
			if err := a.sweep(cmd.Context(), g, f.shard, s, out); err != nil {
				return errors.Join(err, a.keepSweep(s, out, f.report))
			}
			return a.concludeSweep(s, out, f.report, f.shard)
		},
	}
	a.variantFlag(cmd, &f.variants)
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "vary a parameter, as `name=a,b,c` (repeatable)")
	for i, d := range dials {
		cmd.Flags().StringSliceVar(&f.dialled[i], d.name, nil, d.usage)
	}
	cmd.Flags().IntVar(&f.seeds, "seeds", 10, "the `number` of seeds at each point, counted from --seed")
	cmd.Flags().Var(&f.shard, "shard", "run only this part, for merge to join")
	reportFlags(cmd, &f.report)
	exactFlag(cmd, &exactly)
	return cmd
}

// A grid is a sweep's plan, with what it takes to run it.
type grid struct {
	sweep.Plan
	// plain has a job for each subject, and dials an entry for each axis: nil for a parameter.
	plain []runner.Job
	dials []*dial
}

// grid checks all the input of a sweep before anything runs.
func (a *app) grid(args []string, f sweepFlags) (*grid, error) {
	scenarios, err := a.scenarios(args)
	if err != nil {
		return nil, err
	}
	g := &grid{Plan: sweep.Plan{Set: a.set, FirstSeed: a.seed, Seeds: f.seeds}}
	if g.plain, err = a.jobs(scenarios, f.variants, a.set); err != nil {
		return nil, err
	}
	for _, job := range g.plain {
		s, err := a.scripts(job.Subject)
		if err != nil {
			return nil, err
		}
		g.Subjects = append(g.Subjects, sweep.Subject{Scenario: s.World.Scenario, Variant: job.Variant})
	}
	for _, text := range f.vary {
		name, list, _ := strings.Cut(text, "=")
		rows, err := csv.NewReader(strings.NewReader(list)).ReadAll()
		if err != nil || name == "" || len(rows) != 1 {
			return nil, fmt.Errorf("--vary %q: want name=a,b,c", text)
		}
		g.Axes, g.dials = append(g.Axes, sweep.Axis{Name: name, Values: rows[0]}), append(g.dials, nil)
	}
	for i, values := range f.dialled {
		if values != nil {
			g.Axes, g.dials = append(g.Axes, sweep.Axis{Name: dials[i].name, Label: dials[i].label, Values: values}), append(g.dials, &dials[i])
		}
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	for number := 0; number < g.Size(); number += g.Seeds {
		job, err := g.job(number)
		if err == nil {
			_, err = a.scripts(job.Subject)
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *grid) job(number int) (runner.Job, error) {
	point := g.Job(number)
	job := g.plain[point.Subject]
	job.Seed, job.Set, job.Course = point.Seed, maps.Clone(job.Set), g.Plots(number)
	command, dialled := "run", []string{}
	for i, value := range point.Values {
		d := g.dials[i]
		if d == nil {
			job.Set[g.Axes[i].Name] = value
			continue
		}
		if err := d.turn(&job, value); err != nil {
			return job, fmt.Errorf("--%s %q: %w", d.name, value, err)
		}
		command, dialled = "sweep", append(dialled, "--"+d.name, value)
	}
	args := []string{command, job.Scenario, "--variant", job.Variant, "--seed", fmt.Sprint(job.Seed)}
	for _, name := range slices.Sorted(maps.Keys(job.Set)) {
		args = append(args, "--set", name+"="+job.Set[name])
	}
	if len(dialled) > 0 {
		args = slices.Concat(args, dialled, []string{"--seeds", "1"})
	}
	job.Repeat = commandLine(args...)
	return job, nil
}

// sweep runs a shard of the grid on every core, and adds the results to s. It writes them
// to out as it goes, so that even a kill loses only the last of them.
func (a *app) sweep(interrupted context.Context, g *grid, part shard, s *sweep.Sweep, out string) error {
	queue := make(chan int, g.Size())
	for number := range g.Size() {
		if part.has(number) {
			queue <- number
		}
	}
	close(queue)
	pool, progress := a.pool(), a.progress(len(queue))
	defer pool.Close()
	defer progress.done()
	ctx, fail := context.WithCancelCause(interrupted)
	defer fail(nil)

	var mu sync.Mutex
	var due time.Time
	var workers sync.WaitGroup
	for range pool.Size() {
		workers.Go(func() {
			for number := range queue {
				job, _ := g.job(number) // every point has been checked
				answer, err := pool.Do(ctx, job)
				if err != nil {
					fail(fmt.Errorf("%s: %w", job.Repeat, err))
					return
				}
				// A bundled scenario has no folder, so shards on other machines give the same files.
				for i := range answer.Result.Findings {
					answer.Result.Findings[i].RepeatIn = a.origin(job.Subject).Directory
				}
				mu.Lock()
				s.Add(number, answer.Result, answer.Course)
				if began := time.Now(); out != "" && began.After(due) {
					if err := s.Keep(out); err != nil {
						fail(err)
					}
					// The file grows with the sweep, and writing it may take a twentieth of the time.
					due = began.Add(max(time.Second/4, 20*time.Since(began)))
				}
				mu.Unlock()
				progress.step(verdict.Name(answer.Result))
			}
		})
	}
	workers.Wait()
	return cmp.Or(interrupted.Err(), context.Cause(ctx))
}

// keepSweep writes and prints the runs of a sweep that was cut short.
func (a *app) keepSweep(s *sweep.Sweep, out string, o report.Options) error {
	if out != "" {
		if err := s.Keep(out); err != nil {
			return err
		}
		if err := report.Index(out, o); err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Kept %d of %d runs in %s\n", len(s.Runs), s.Plan.Size(), filepath.Join(out, sweep.UnfinishedFile))
	}
	return a.printSweep(s)
}

func (a *app) printSweep(s *sweep.Sweep) error {
	if a.format == formatJSON {
		return writeLines(a.stdout, s.Results())
	}
	return a.write(s.Text())
}

// concludeSweep writes and prints a sweep or a shard of one, and gives the command's error.
func (a *app) concludeSweep(s *sweep.Sweep, out string, o report.Options, part shard) error {
	status, sentence := verdict.Overall(s.Results())
	if out != "" {
		if err := s.Save(out, o.Images); err != nil {
			return err
		}
		// A shard has no summaries, since they would be taken for those of the whole.
		if s.Complete() {
			if err := report.Index(out, o); err != nil {
				return err
			}
		}
		// A plan holds only text and numbers, so it encodes.
		text, _ := json.Marshal(s.Plan)
		if err := part.mark(out, "sweep", fmt.Sprintf("of %d runs (plan %.6x)", s.Plan.Size(), sha256.Sum256(text))); err != nil {
			return err
		}
	}
	switch {
	case !s.Complete() && len(s.Runs) == 0:
		status, sentence = verdict.OK, "Shard "+part.String()+" has no runs"
	case !s.Complete():
		sentence = "Shard " + part.String() + ": " + sentence
	case out != "":
		sentence += ". Report: " + filepath.Join(out, outdir.PageFile)
	}
	if err := a.printSweep(s); err != nil {
		return err
	}
	fmt.Fprintln(a.stderr, sentence)
	return exitFor(status).orNil()
}
