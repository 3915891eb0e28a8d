package cli

import (
	"context"
	"crypto/sha256"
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
		e       exploring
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
			if err := e.validate(cmd, out); err != nil {
				return err
			}
			scenarios, err := a.scenarios(args)
			if err != nil {
				return err
			}
			jobs, err := a.jobs(scenarios, e.variants, a.set)
			if err != nil {
				return err
			}
			if done, err := a.inExactMode(ctx, exactly); done {
				return err
			}
			return a.explore(ctx, e, jobs, fmt.Sprint(args), out)
		},
	}
	e.addFlags(a, cmd)
	exactFlag(cmd, &exactly)
	return cmd
}

// exploring is what explore and check share.
type exploring struct {
	variants []string
	budget   explore.Options
	part     shard
	options  report.Options
	// saved, if set, is called once the results are in their folders.
	saved func() error
	// concluded, if set, is given the results and the verdict on them, and gives the command's error.
	concluded func(results []check.Result, verdict error) error
}

func (e *exploring) addFlags(a *app, cmd *cobra.Command) {
	a.variantFlag(cmd, &e.variants)
	cmd.Flags().IntVar(&e.budget.Runs, "runs", 0, "the most runs for each variant")
	cmd.Flags().DurationVar(&e.budget.Time, "time", 0, "the most real time to search each variant")
	cmd.Flags().DurationVar(&e.budget.ShrinkTime, "shrink-time", 0, "the most real time to shrink each variant's findings (default 10s; no limit with --runs alone)")
	familiesFlag(cmd, &e.budget)
	cmd.Flags().BoolVar(&e.budget.Afresh, "afresh", false, "run every plan whole and from nothing, and recall no earlier check")
	cmd.Flags().Var(&e.part, "shard", "take only this share of the plans, such as 2/4")
	reportFlags(cmd, &e.options)
}

func (e *exploring) validate(cmd *cobra.Command, out string) error {
	switch {
	case cmd.Flags().Changed("runs") && e.budget.Runs <= 0 || cmd.Flags().Changed("time") && e.budget.Time <= 0 || e.budget.ShrinkTime < 0:
		return errors.New("--runs, --time and --shrink-time must be more than 0")
	case e.part.count > 0 && out == "":
		return errors.New("--shard needs a folder in --out, for merge to read")
	}
	return explore.CheckFamilies(e.budget.Families)
}

// explore explores the jobs, and gives the command's error. All the shards of one job have the same subject.
func (a *app) explore(ctx context.Context, e exploring, jobs []runner.Job, subject, out string) error {
	if err := prepare(out, e.options); err != nil {
		return err
	}
	if err := a.await(out, jobs); err != nil {
		return err
	}
	e.budget.Seed, e.budget.Shard, e.budget.Shards = a.seed, e.part.index, e.part.count
	results, err := a.exploreAll(ctx, jobs, e.budget, out, e.options)
	if err == nil && e.saved != nil {
		err = e.saved()
	}
	if err != nil {
		return err
	}
	verdict := a.conclude(ctx, out, e.options, results)
	if _, written := verdict.(exit); ctx.Err() != nil || verdict != nil && !written {
		return verdict
	}
	if e.concluded != nil {
		return e.concluded(results, verdict)
	}
	if err := e.part.mark(out, "explore", subject+fmt.Sprint(e.variants, map[string]string(a.set), a.seed, e.budget.Runs, e.budget.Time, e.budget.Families)); err != nil {
		return err
	}
	return verdict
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
		s, err := a.scripts(job.Subject)
		if err != nil {
			return nil, err
		}
		name := s.World.Scenario + "/" + job.Variant
		progress.say(name)
		budget := budget
		if a.narrate(&budget, progress, name); budget.History != "" {
			budget.History += fmt.Sprintf("-%.6x.json", sha256.Sum256(fmt.Append(nil, name, job.Set)))
		}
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
