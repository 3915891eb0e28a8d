package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/campaign"
)

// operator fuzzes the binary that check would explore in dir.
func (z *fuzzing) operator(cmd *cobra.Command, dir string) error {
	home, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	keeps, err := (&history{finder: z.finder, afresh: z.afresh}).keeps(home)
	if err != nil {
		return err
	}
	var found *project.Project
	if keeps {
		fmt.Fprintln(z.stderr, "Using", filepath.Join(home, project.ScenarioFile))
	} else if found, err = z.find(z.finder, dir); err != nil {
		return fmt.Errorf("%s has no fuzz target, so it was taken for an operator: %w", dir, err)
	}
	out, tidy, err := z.resultsFolder(cmd, home)
	if err != nil {
		return err
	}
	defer tidy()
	if keeps {
		jobs, err := z.jobsIn(filepath.Join(home, project.ScenarioFile), exploring{variants: z.variants})
		if err != nil {
			return err
		}
		return z.scenario(cmd.Context(), jobs, project.ScenarioFile, out, nil)
	}
	return z.found(cmd.Context(), found, out)
}

// found writes the scenario among the results, and fuzzes it.
func (z *fuzzing) found(ctx context.Context, p *project.Project, out string) error {
	text, err := p.MovableScenario()
	if err != nil {
		return err
	}
	path, err := writeScenario(out, text)
	if err != nil {
		return err
	}
	jobs, err := z.jobsIn(path, exploring{variants: z.variants})
	if err != nil {
		return err
	}
	// A reproducer looks beside itself, so a copy goes with it when the results are moved or merged.
	err = z.scenario(ctx, jobs, fmt.Sprintf("%s %.6x", p.Name, sha256.Sum256([]byte(p.Summary()))), out, map[string][]byte{filepath.Base(path): text})
	if _, judged := err.(exit); err == nil || judged || ctx.Err() != nil || !z.dropRefused(ctx, p, jobs[0]) {
		return err
	}
	fmt.Fprintf(z.stderr, "The operator's webhooks refuse some of the samples. Going on with:\n%s", p.Summary())
	return z.found(ctx, p, out)
}

// scenario fuzzes each variant for an even share of the time. files go beside each result.
func (z *fuzzing) scenario(ctx context.Context, jobs []runner.Job, subject, out string, files map[string][]byte) error {
	workers := pool.New(pool.Options{Scripts: z.scripts, Role: workerRole, Workers: z.options.Workers})
	defer workers.Close()
	var operators []campaign.Operator
	var folders []string
	for _, job := range jobs {
		s, err := z.scripts(job.Subject)
		if err != nil {
			return err
		}
		target, err := fuzz.OfScenario(s, workers, job.Subject)
		if err != nil {
			return err
		}
		target.Space.Base.Seed = z.seed
		if err := target.Survey(ctx, target.Runner); err != nil {
			return err
		}
		// The result must not take the place of an exploration's.
		op := campaign.Operator{Target: target, Origin: z.origin(job.Subject), Scenario: s.World.Scenario, Variant: "fuzz", Seed: z.seed<<16 + uint64(z.part.index)}
		if job.Variant != "default" {
			op.Variant += "-" + job.Variant
		}
		operators, folders = append(operators, op), append(folders, report.Dir(out, op.Scenario, op.Variant))
	}
	return z.search(ctx, out, folders, subject+fmt.Sprint(z.variants, map[string]string(z.set), z.seed), func(o campaign.Options, done func(campaign.Report) error) error {
		o.Time /= time.Duration(len(operators))
		for _, op := range operators {
			r, err := campaign.RunOperator(ctx, op, o)
			if err != nil {
				return err
			}
			maps.Copy(r.Files, files)
			if err := done(r); err != nil || ctx.Err() != nil {
				return err
			}
		}
		return nil
	})
}
