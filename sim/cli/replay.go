package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

func replayCommand(a *app) *cobra.Command {
	var (
		variant string
		options report.Options
		exactly bool
		breakAt time.Duration
	)
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Run a reproducer, and tell its story",
		Long: `Run a reproducer through its origin: a scenario, or a package and its test. The result says whether
the finding repeats, the bug is gone, or the script no longer applies (exit 3). A reproducer that was
made in exact mode is run in it. The report goes under --out, by default ` + defaultOut + `/replay,
or for a reproducer from check in your cache folder.`,
		Example: `  reconsim replay reconsim-out/widgets/buggy/repro-1-diverged.yaml
  reconsim replay reconsim-out/widgets/buggy/repro-1-diverged.yaml --variant fixed`,
		Args:              needs(1, 1, "one reproducer"),
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, path, out := cmd.Context(), args[0], a.outFolder(cmd)
			file, err := repro.Read(path)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("out") && madeByCheck(file.Origin) {
				if out, err = cachedResults("replay"); err != nil {
					return err
				}
				// This removes the folder only if nothing came of the command.
				defer os.Remove(out)
			} else if out != "" && (!cmd.Flags().Changed("out") || holds(out, path)) {
				// A run replaces the result in its folder, which may be the one that the reproducer is of.
				out = filepath.Join(out, "replay")
			}
			changed := variant != "" || len(a.set) > 0 || cmd.Flags().Changed("seed")
			var result check.Result
			switch {
			case file.Origin.Test != "" && changed:
				return fmt.Errorf("%s: a test's reproducer takes no --variant, --set or --seed; edit the file", path)
			case file.Origin.Test != "" && cmd.Flags().Changed("break"):
				return fmt.Errorf("%s: a test's reproducer takes no --break; run the test with RECONSIM_BREAK", path)
			case file.Corpus != "":
				result, err = a.replayInput(ctx, path, file, out)
			case file.Origin.Test != "":
				result, err = a.replayTest(ctx, path, file, exactly || file.Exact, out)
			default:
				if done, err := a.inExactMode(ctx, exactly || file.Exact); done {
					return err
				}
				if cmd.Flags().Changed("seed") {
					file.Seed = a.seed
				}
				if changed {
					file.TraceHash = ""
				}
				if cmd.Flags().Changed("break") {
					a.debug(breakAt)
				}
				result, err = a.replayScenario(ctx, path, file, variant, out, options)
			}
			if err == nil {
				err = a.tell(result)
			}
			if err != nil {
				return err
			}
			return a.conclude(ctx, out, options, []check.Result{result})
		},
	}
	cmd.Flags().Func("variant", "play the same plan on the variant of this `name`", func(name string) error {
		if variant != "" && variant != name {
			return errors.New("a replay plays one variant; replay the file once for each")
		}
		variant = name
		return nil
	})
	cmd.Flags().DurationVar(&breakAt, "break", 0, "wait for a debugger before a binary's first reconcile at this `time` of the script")
	reportFlags(cmd, &options)
	exactFlag(cmd, &exactly)
	return cmd
}

// holds reports whether path lies in a run's folder under out.
func holds(out, path string) bool {
	folder, err := os.Stat(out)
	above, aboveErr := os.Stat(filepath.Join(filepath.Dir(path), "..", ".."))
	return err == nil && aboveErr == nil && os.SameFile(folder, above)
}

func (a *app) replayScenario(ctx context.Context, path string, file *repro.File, variant, out string, options report.Options) (check.Result, error) {
	job := runner.Job{Subject: file.Origin.Subject(path), Repeat: commandLine(os.Args[1:]...), Real: a.real}
	if variant != "" {
		job.Variant = variant
	}
	maps.Copy(job.Set, a.set)
	s, err := a.scripts(job.Subject)
	if err != nil {
		return check.Result{}, fmt.Errorf("%s: origin: %w", path, err)
	}
	if err := prepare(out, options); err != nil {
		return check.Result{}, err
	}
	if out != "" {
		job.Out, job.Report = report.Dir(out, s.World.Scenario, s.World.Variant), options
	}
	if a.debugging {
		return file.Replay(ctx, runner.NewLocal(a.scripts), job, s.Files)
	}
	pool, progress := a.pool(), a.progress(1)
	defer pool.Close()
	defer progress.done()
	progress.say(path)
	return file.Replay(ctx, pool, job, s.Files)
}

// replayTest has "go test" run the reproducer's test, which hands back its result.
func (a *app) replayTest(ctx context.Context, path string, file *repro.File, exactly bool, out string) (result check.Result, err error) {
	origin := file.Origin
	dir, err := packageHome(ctx, origin, filepath.Dir(path))
	if err != nil {
		return result, fmt.Errorf("%s: origin: %w", path, err)
	}
	args := []string{"-count=1", "-vet=off", "-run", repro.RunPattern(origin.Test), origin.Package}
	if a.real != "" {
		// Real time may be long.
		args = append(args, "-timeout=0")
	}
	test := exec.CommandContext(ctx, "go", append([]string{"test"}, args...)...)
	if exactly {
		build, err := overlay.Prepare(ctx, dir, a.stderr)
		if err != nil {
			return result, err
		}
		test = build.Command(ctx, "test", args...)
	}
	scratch, err := os.MkdirTemp("", "reconsim-replay-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	resultFile := filepath.Join(scratch, outdir.ResultFile)
	// The test runs in its package's folder.
	absolute, err := filepath.Abs(path)
	reports := scratch
	if err == nil && out != "" {
		reports, err = filepath.Abs(out)
	}
	if err != nil {
		return result, err
	}
	var output bytes.Buffer
	test.Dir, test.Stdout, test.Stderr = dir, &output, &output
	test.Env = append(test.Environ(), repro.ReplayVariable+"="+absolute, repro.ResultVariable+"="+resultFile, repro.OutVariable+"="+reports, repro.RealVariable+"="+a.real)
	progress := a.progress(1)
	progress.say("building and running " + origin.Test)
	testErr := test.Run()
	progress.done()
	switch err := outdir.ReadJSON(resultFile, check.ResultFormat, &result); {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return result, ctx.Err()
	case testErr == nil:
		return result, fmt.Errorf("%s: origin: %s has no test %s that runs this reproducer; go test said:\n%s", path, origin.Package, origin.Test, &output)
	}
	return result, fmt.Errorf("%s: %s gave no result; go test said:\n%s", path, origin.Test, &output)
}

// packageHome finds a folder from which the go command knows the origin's package: here,
// the reproducer's, or where the test ran.
func packageHome(ctx context.Context, origin repro.Origin, beside string) (string, error) {
	var firstErr error
	for _, dir := range []string{".", beside, origin.Directory} {
		list := exec.CommandContext(ctx, "go", "list", origin.Package)
		list.Dir = dir
		output, err := list.CombinedOutput()
		if err == nil {
			return dir, nil
		}
		if firstErr == nil {
			firstErr = fmt.Errorf("cannot find the package %s; run this in its module (%w: %s)", origin.Package, err, oneLine(string(output)))
		}
	}
	return "", firstErr
}
