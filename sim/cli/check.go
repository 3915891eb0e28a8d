package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

func checkCommand(a *app) *cobra.Command {
	var ref, against, reason string
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find the operator in a repository, and explore it as it is",
		Long: `Find the operator's main package, manifests and samples in DIR, build it, and explore it under faults
and edits. It prints what it took; a flag overrides each part. If DIR has a ` + project.ScenarioFile + `,
that is explored instead. A path in a flag is relative to DIR, or else to the current folder.

--ref, --from and --against take git revisions, which are built in your cache folder. Only --accept
writes in DIR. Without --out, the results go to a new folder in your cache folder.`,
		Example: `  reconsim check
  reconsim check ../my-operator --time 2m --out results
  reconsim check --main cmd/controller --samples examples/basic.yaml
  reconsim check --from v1.3.0 --from v1.4.0 --rollback
  reconsim check --against origin/main --out results`,
	}
	h, flags := newHistory(a, cmd), cmd.Flags()
	flags.StringVar(&ref, "ref", "", "check this `revision` in place of the working tree")
	flags.StringVar(&against, "against", "", "fail only for what is new or worse than at this `revision`")
	flags.StringVar(&reason, "accept", "", "add the findings to "+scenariofile.BaselineFile+", with this `reason`")
	cmd.MarkFlagsMutuallyExclusive("against", "shard")
	cmd.MarkFlagsMutuallyExclusive("accept", "shard")
	cmd.MarkFlagsMutuallyExclusive("accept", "against")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := h.validate(cmd); err != nil {
			return err
		}
		dir, err := filepath.Abs(folderIn(args))
		if err != nil {
			return err
		}
		if flags.Changed("tolerance") && !flags.Changed("against") {
			return errors.New("--tolerance needs --against")
		}
		if flags.Changed("accept") {
			if strings.TrimSpace(reason) == "" {
				return errors.New("--accept needs a reason, such as where the findings are tracked")
			}
			h.concluded = func(results []check.Result, verdict error) error { return a.accept(dir, reason, results, verdict) }
		}
		if flags.Changed("ref") || flags.Changed("against") || len(h.from) > 0 {
			return h.checkRevisions(cmd, folderIn(args), ref, against)
		}
		keeps, err := h.keeps(dir)
		kept := filepath.Join(dir, project.ScenarioFile)
		var found *project.Project
		if keeps {
			fmt.Fprintln(a.stderr, "Using", kept)
		} else if err == nil {
			found, err = a.find(h.finder, folderIn(args))
		}
		if err != nil {
			return err
		}
		out, tidy, err := a.resultsFolder(cmd, dir)
		if err != nil {
			return err
		}
		defer tidy()
		if h.budget.History, err = h.historyOf(dir); err != nil {
			return err
		}
		if found != nil {
			return a.checkFound(cmd.Context(), h.exploring, found, out)
		}
		jobs, err := a.jobsIn(kept, h.exploring)
		if err != nil {
			return err
		}
		return a.explore(cmd.Context(), h.exploring, jobs, project.ScenarioFile, out)
	}
	return cmd
}

// historyOf names the file that orders an operator's plans, unless the budget is meant to try the same ones each time.
func (e *exploring) historyOf(dir string) (string, error) {
	if e.budget.Afresh || e.budget.Runs > 0 && e.budget.Time == 0 || e.part.count > 0 || len(e.budget.Families) > 0 {
		return "", nil
	}
	path, err := overlay.CachePath("history", dir, filepath.Base(dir))
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o700)
}

// resultsFolder gives --out, or else a new folder for the operator in dir. tidy removes that if nothing came of the command.
func (a *app) resultsFolder(cmd *cobra.Command, dir string) (out string, tidy func(), err error) {
	if cmd.Flags().Changed("out") {
		return a.out, func() {}, nil
	}
	if out, err = cachedResults(filepath.Base(dir)); err == nil {
		fmt.Fprintln(a.stderr, "Results go to", out)
	}
	return out, func() { _ = os.Remove(out) }, err
}

// writeScenario names the file after its content, so a later check never replaces the one that a reproducer needs.
func writeScenario(dir string, text []byte) (path string, err error) {
	name := fmt.Sprintf("reconsim-%.6x.yaml", sha256.Sum256(text))
	folder, err := outdir.Open(dir)
	if err == nil {
		err = folder.WriteBytes(name, text)
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(dir, name))
}

var errIncomplete = errors.New("the samples have been changed")

// checkFound writes the scenario among the results, and explores it.
func (a *app) checkFound(ctx context.Context, e exploring, p *project.Project, out string) error {
	text, err := p.MovableScenario()
	if err != nil {
		return err
	}
	home := out
	if out == "" {
		if home, err = os.MkdirTemp("", "reconsim-check-"); err != nil {
			return err
		}
		defer os.RemoveAll(home)
	} else {
		// A reproducer looks beside itself, so this copy goes with it when the results are moved or merged.
		e.saved = func() error {
			_, err := writeScenario(report.Dir(out, p.Name, "default"), text)
			return err
		}
	}
	path, err := writeScenario(home, text)
	if err != nil {
		return err
	}
	jobs, err := a.jobsIn(path, e)
	if err != nil {
		return err
	}
	e.budget.Incomplete = func(plain *evidence.Evidence) error {
		why := map[string]string{}
		for _, lack := range plain.Lacks {
			why[lack.Sample.Kind+" "+lack.Sample.Name] = lack.Why
		}
		if p.AddStorageClasses(plain.StorageClasses) || p.DropLacking(why) || p.DropFailing(plain.Failing) {
			return errIncomplete
		}
		return nil
	}
	// Shards may have the repository in different places, and the summary spells no such place.
	err = a.explore(ctx, e, jobs, fmt.Sprintf("%s %.6x", p.Name, sha256.Sum256([]byte(p.Summary()))), out)
	if errors.Is(err, errIncomplete) {
		fmt.Fprintf(a.stderr, "Some of the samples are incomplete. Going on with:\n%s", p.Summary())
		return a.checkFound(ctx, e, p, out)
	}
	if _, judged := err.(exit); err == nil || judged || ctx.Err() != nil || !a.dropRefused(ctx, p, jobs[0]) {
		return err
	}
	fmt.Fprintf(a.stderr, "The operator's webhooks refuse some of the samples. Going on with:\n%s", p.Summary())
	return a.checkFound(ctx, e, p, out)
}

// dropRefused finds by short runs which samples cannot be applied, and reports whether it has left any out.
func (a *app) dropRefused(ctx context.Context, p *project.Project, job runner.Job) bool {
	s, err := a.scripts(job.Subject)
	if err != nil {
		return false
	}
	pool := a.pool()
	defer pool.Close()
	// The last step only waits.
	job.SkipSteps = []int{len(s.Steps)}
	return p.DropRefused(func(without []manifest.Object) error {
		job.SkipObjects = nil
		for _, o := range without {
			job.SkipObjects = append(job.SkipObjects, plan.Title(o))
		}
		answer, err := pool.Do(ctx, job)
		if err == nil && answer.Inapplicable != "" {
			err = errors.New(answer.Inapplicable)
		}
		return err
	}) && ctx.Err() == nil
}

func (a *app) jobsIn(path string, e exploring) ([]runner.Job, error) {
	scenarios, err := a.scenarios([]string{path})
	if err != nil {
		return nil, err
	}
	return a.jobs(scenarios, e.variants, a.set)
}

var checkedScenario = regexp.MustCompile(`^reconsim(-[0-9a-f]{12})?\.yaml$`)

// madeByCheck reports whether a reproducer's scenario is one that check wrote or used.
func madeByCheck(origin repro.Origin) bool {
	return checkedScenario.MatchString(filepath.Base(origin.File))
}

// cachedResults makes a new folder for results, outside any repository.
func cachedResults(name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err == nil {
		cache = filepath.Join(cache, "reconsim", "results", name)
		err = os.MkdirAll(cache, 0o755)
	}
	if err != nil {
		return "", fmt.Errorf("%w; name a folder for the results with --out", err)
	}
	return os.MkdirTemp(cache, time.Now().Format("2006-01-02-150405-"))
}
