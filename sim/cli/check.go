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

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/project"
)

func checkCommand(a *app) *cobra.Command {
	var (
		e      exploring
		afresh bool
	)
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find the operator in a repository, and explore it as it is",
		Long: `Find the operator's main package, manifests and samples in DIR, build it, and explore it under faults
and edits. It prints what it took; a flag overrides each part. If DIR has a ` + project.ScenarioFile + `,
that is explored instead. A path in a flag is relative to DIR, or else to the current folder.

Nothing is written in DIR. Without --out, the results go to a new folder in your cache folder.`,
		Example: `  reconsim check
  reconsim check ../my-operator --time 2m --out results
  reconsim check --main cmd/controller --samples examples/basic.yaml`,
	}
	f := newFinder(cmd)
	cmd.Flags().BoolVar(&afresh, "find", false, "look at the repository even if it has a "+project.ScenarioFile)
	e.addFlags(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		out, dir := a.out, folderIn(args)
		if err := e.validate(cmd, out); err != nil {
			return err
		}
		kept, err := filepath.Abs(filepath.Join(dir, project.ScenarioFile))
		if err != nil {
			return err
		}
		var found *project.Project
		if _, err := os.Lstat(kept); err != nil || afresh {
			if found, err = a.find(f, dir); err != nil {
				return err
			}
		} else if given := f.given(); len(given) > 0 {
			return fmt.Errorf("%s says what to check, so %s would do nothing; edit that file, or give --find to pass it over", kept, strings.Join(given, " and "))
		} else {
			fmt.Fprintln(a.stderr, "Using", kept)
		}
		if !cmd.Flags().Changed("out") {
			if out, err = cachedResults(filepath.Base(filepath.Dir(kept))); err != nil {
				return err
			}
			// This removes the folder only if nothing came of the command.
			defer os.Remove(out)
			fmt.Fprintln(a.stderr, "Results go to", out)
		}
		if found != nil {
			return a.checkFound(cmd.Context(), e, found, out)
		}
		jobs, err := a.jobsIn(kept, e)
		if err != nil {
			return err
		}
		return a.explore(cmd.Context(), e, jobs, project.ScenarioFile, out)
	}
	return cmd
}

// checkFound writes the scenario among the results, and explores it. The file is named after its content,
// so a later check never replaces the one that a reproducer needs.
func (a *app) checkFound(ctx context.Context, e exploring, p *project.Project, out string) error {
	text, err := p.MovableScenario()
	if err != nil {
		return err
	}
	name, home := fmt.Sprintf("reconsim-%.6x.yaml", sha256.Sum256(text)), out
	write := func(dir string) error {
		folder, err := outdir.Open(dir)
		if err != nil {
			return err
		}
		return folder.WriteBytes(name, text)
	}
	if out == "" {
		if home, err = os.MkdirTemp("", "reconsim-check-"); err != nil {
			return err
		}
		defer os.RemoveAll(home)
	} else {
		// A reproducer looks beside itself, so this copy goes with it when the results are moved or merged.
		e.saved = func() error { return write(report.Dir(out, p.Name, "default")) }
	}
	if home, err = filepath.Abs(home); err == nil {
		err = write(home)
	}
	if err != nil {
		return err
	}
	path := filepath.Join(home, name)
	jobs, err := a.jobsIn(path, e)
	if err != nil {
		return err
	}
	// Shards may have the repository in different places, and the summary spells no such place.
	err = a.explore(ctx, e, jobs, fmt.Sprintf("%s %.6x", p.Name, sha256.Sum256([]byte(p.Summary()))), out)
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
