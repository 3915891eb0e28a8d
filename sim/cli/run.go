package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

func runCommand(a *app) *cobra.Command {
	var (
		variants []string
		options  report.Options
		exactly  bool
	)
	cmd := &cobra.Command{
		Use:   "run [NAME|FILE...]",
		Short: "Run scenarios as they are written",
		Long: `Run scenarios as they are written: all the bundled ones when none is named, and all their variants
unless some are named. With one scenario, each finding comes with its story.

Each run leaves its trace, logs, plots and reproducer under --out, which is ` + defaultOut + `
by default. With --out '' nothing is written.`,
		Example: `  reconsim run
  reconsim run my-scenario.yaml --variant fixed --set replicas=20 --seed 7
  reconsim run --format json --out '' | jq .totals`,
		ValidArgsFunction: a.completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			scenarios, err := a.scenarios(args)
			if err != nil {
				return err
			}
			jobs, err := a.jobs(scenarios, variants, a.set)
			if err != nil {
				return err
			}
			if done, err := a.inExactMode(cmd.Context(), exactly); done {
				return err
			}
			out := a.outFolder(cmd)
			if err := prepare(out, options); err != nil {
				return err
			}
			if err := a.await(out, jobs); err != nil {
				return err
			}
			results, err := a.runAll(cmd.Context(), jobs, out, options)
			if err != nil {
				return err
			}
			return a.conclude(cmd.Context(), out, options, results)
		},
	}
	a.variantFlag(cmd, &variants)
	reportFlags(cmd, &options)
	exactFlag(cmd, &exactly)
	return cmd
}

// runAll does the jobs on every core, and prints their results in order. When interrupted
// ends, it gives the results that it has.
func (a *app) runAll(interrupted context.Context, jobs []runner.Job, out string, options report.Options) ([]check.Result, error) {
	pool, progress := a.pool(), a.progress(len(jobs))
	defer pool.Close()
	defer progress.done()
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(interrupted)
	defer cancel()

	type outcome struct {
		result check.Result
		err    error
	}
	queue, outcomes := make(chan int, len(jobs)), make([]chan outcome, len(jobs))
	for i := range jobs {
		queue <- i
		outcomes[i] = make(chan outcome, 1)
	}
	close(queue)
	for range pool.Size() {
		workers.Go(func() {
			for i := range queue {
				result, err := a.runOne(ctx, pool, jobs[i], out, options)
				outcomes[i] <- outcome{result, err}
			}
		})
	}

	var results []check.Result
	for i, job := range jobs {
		progress.say(job.Scenario + "/" + job.Variant)
		o := <-outcomes[i]
		progress.step("")
		if o.err == nil {
			results, o.err = append(results, o.result), progress.aside(func() error { return a.present(jobs, i, o.result) })
		}
		if o.err != nil && interrupted.Err() == nil {
			return nil, o.err
		}
	}
	return results, nil
}

// tryLabel introduces a command that goes further than a plain run.
const tryLabel = "try: "

// present prints the result of jobs[i], under its scenario's title.
func (a *app) present(jobs []runner.Job, i int, result check.Result) error {
	job := jobs[i]
	s, err := a.scripts(job.Subject)
	if err != nil {
		return err
	}
	if a.format == formatJSON {
		return a.print(result)
	}
	var text strings.Builder
	if i == 0 || jobs[i-1].Scenario != job.Scenario {
		if i > 0 {
			text.WriteString("\n")
		}
		if s.Title != "" {
			text.WriteString(result.Scenario + ": " + oneLine(s.Title) + "\n")
		}
	}
	if alone := jobs[0].Scenario == jobs[len(jobs)-1].Scenario; alone {
		text.WriteString(verdict.TextInFull(result))
	} else {
		text.WriteString(verdict.Text(result))
	}
	if len(s.Explore) > 0 && len(result.Findings) == 0 {
		fmt.Fprintf(&text, "     its flaw shows only under a fault or an edit\n     %s%s\n", tryLabel, commandLine("explore", job.Scenario, "--variant", job.Variant))
	}
	return a.write(text.String())
}

func (a *app) runOne(ctx context.Context, pool *pool.Pool, job runner.Job, out string, options report.Options) (check.Result, error) {
	s, err := a.scripts(job.Subject)
	if err != nil {
		return check.Result{}, err
	}
	args := []string{"run", job.Scenario, "--variant", job.Variant, "--seed", fmt.Sprint(job.Seed)}
	for _, name := range slices.Sorted(maps.Keys(job.Set)) {
		args = append(args, "--set", name+"="+job.Set[name])
	}
	if job.Repeat = commandLine(args...); out != "" {
		job.Out, job.Report = report.Dir(out, s.World.Scenario, job.Variant), options
	}
	answer, err := pool.Do(ctx, job)
	if err != nil || out == "" {
		return answer.Result, err
	}

	file := repro.New(a.origin(job.Subject), job.Plan, s.Files, answer.Result, answer.Result.Findings...)
	if len(answer.Struck) > 0 {
		file.Comments = append(file.Comments, "With this seed, the scenario's faults strike as follows:")
	}
	for _, f := range answer.Struck {
		file.Comments = append(file.Comments, "  "+f.String())
	}
	text, err := file.Bytes()
	if err != nil {
		return answer.Result, err
	}
	folder, err := outdir.Open(job.Out)
	if err != nil {
		return answer.Result, err
	}
	return answer.Result, folder.WriteBytes("repro.yaml", text)
}
