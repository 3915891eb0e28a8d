package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

func exploreCommand(a *app) *cobra.Command {
	var (
		variant string
		budget  explore.Options
		part    shard
		options report.Options
		exactly bool
	)
	cmd := &cobra.Command{
		Use:   "explore [NAME|FILE...]",
		Short: "Run scenarios many times under faults and edits, and shrink what fails",
		Long: `Run each variant without faults to learn what its controllers do; then try a fault at each write
and watch, edits to each object, lasting conditions and random mixes. Each finding is shrunk,
replayed, and saved as a reproducer under --out, which is ` + defaultOut + ` by default.

The budget is for each variant: 500 runs or 15s, whichever ends first, unless --runs or --time is
given. That default stretches, up to 10m, to reach the first plan for each likely bug.
With --runs alone, one seed always tries the same plans. Ctrl-C keeps what has been found.`,
		Example: `  reconsim explore my-scenario.yaml
  reconsim explore my-scenario.yaml --variant fixed --runs 1000 --seed 7
  reconsim explore --time 10m --shard 2/4 --out shard-2`,
		ValidArgsFunction: a.completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, out := cmd.Context(), a.outFolder(cmd)
			switch {
			case cmd.Flags().Changed("runs") && budget.Runs <= 0 || cmd.Flags().Changed("time") && budget.Time <= 0 || budget.ShrinkTime < 0:
				return errors.New("--runs, --time and --shrink-time must be more than 0")
			case part.count > 0 && out == "":
				return errors.New("--shard needs a folder in --out, for merge to read")
			}
			if err := explore.CheckFamilies(budget.Families); err != nil {
				return err
			}
			scenarios, err := a.scenarios(args)
			if err != nil {
				return err
			}
			jobs, err := a.jobs(scenarios, variant, a.set)
			if err != nil {
				return err
			}
			if done, err := a.inExactMode(ctx, exactly); done {
				return err
			}
			if err := prepare(out, options); err != nil {
				return err
			}
			if err := a.await(out, jobs); err != nil {
				return err
			}
			budget.Seed, budget.Shard, budget.Shards = a.seed, part.index, part.count
			results, err := a.exploreAll(ctx, jobs, budget, out, options)
			if err != nil {
				return err
			}
			verdict := a.conclude(ctx, out, options, results)
			if _, written := verdict.(exit); ctx.Err() != nil || verdict != nil && !written {
				return verdict
			}
			if err := part.mark(out, "explore", fmt.Sprint(args, variant, map[string]string(a.set), a.seed, budget.Runs, budget.Time, budget.Families)); err != nil {
				return err
			}
			return verdict
		},
	}
	a.variantFlag(cmd, &variant)
	cmd.Flags().IntVar(&budget.Runs, "runs", 0, "the most runs for each variant")
	cmd.Flags().DurationVar(&budget.Time, "time", 0, "the most real time to search each variant")
	cmd.Flags().DurationVar(&budget.ShrinkTime, "shrink-time", 0, "the most real time to shrink each variant's findings (default 10s; no limit with --runs alone)")
	familiesFlag(cmd, &budget)
	cmd.Flags().Var(&part, "shard", "take only this share of the plans, such as 2/4")
	reportFlags(cmd, &options)
	exactFlag(cmd, &exactly)
	return cmd
}

func familiesFlag(cmd *cobra.Command, budget *explore.Options) {
	cmd.Flags().StringSliceVar(&budget.Families, "families", nil, "try only these families of plan: "+strings.Join(explore.Families(), ", "))
}

// narrate has an exploration tell each finding at once, and how far it has come: on the
// progress line, or where there is no terminal, in a line of its own now and then.
func (a *app) narrate(budget *explore.Options, progress *progress, name string) {
	said := time.Now()
	say := func(text string) {
		said = time.Now()
		// The verdict says it all again, so a line that cannot be written is no loss.
		_ = progress.aside(func() error { _, err := fmt.Fprintf(a.stderr, "%s: %s\n", phrase.Line(name), text); return err })
	}
	budget.Announce = func(f check.Finding) { say(explore.Announcement(f)) }
	budget.Progress = func(runs, findings int, doing string) {
		text := fmt.Sprintf("%s, %s; %s", phrase.Count(runs, "run"), phrase.Count(findings, "finding"), doing)
		if progress.say(name + ": " + text); terminalWidth(a.stderr) == 0 && time.Since(said) >= 30*time.Second {
			say(text)
		}
	}
}

// exploreAll takes one variant at a time, on every core. When ctx ends, it gives the results that it has.
func (a *app) exploreAll(ctx context.Context, jobs []runner.Job, budget explore.Options, out string, options report.Options) ([]check.Result, error) {
	pool, progress := a.pool(), a.progress(len(jobs))
	defer pool.Close()
	defer progress.done()
	var results []check.Result
	for _, job := range jobs {
		s, err := a.stories(job.Subject)
		if err != nil {
			return nil, err
		}
		name := s.World.Scenario + "/" + job.Variant
		progress.say(name)
		a.narrate(&budget, progress, name)
		x, err := explore.Run(ctx, pool, s, job.Subject, budget)
		if err == nil && out != "" {
			err = x.Save(ctx, pool, report.Dir(out, s.World.Scenario, job.Variant), a.origin(job.Subject), options,
				func(path string) string { return commandLine("replay", path) })
		}
		if err == nil {
			results, err = append(results, x.Result), progress.aside(func() error { return a.tell(x.Result) })
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			return nil, err
		}
		if ctx.Err() != nil {
			break
		}
		progress.step("")
	}
	return results, nil
}
