package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/campaign"
)

func fuzzCommand(a *app) *cobra.Command {
	var (
		o        campaign.Options
		names    []string
		noCorpus bool
		part     shard
	)
	cmd := &cobra.Command{
		Use:   "fuzz [PACKAGE...]",
		Short: "Run Go fuzz targets, and shrink their crashes",
		Long: `Run the fuzz targets of the packages with Go's own fuzzer, with only their module's code instrumented.
Crashes are grouped by their top frame in that code, shrunk, and saved as reproducers under --out, which
is ` + defaultOut + ` by default. Nothing else is written in the checkout.

The targets share --time; building and shrinking come on top. A target's search ends a few seconds after a
new crash. It goes on past those of earlier runs, which are reported for as long as they last.`,
		Example: `  reconsim fuzz ./internal/controller --time 5m
  reconsim fuzz ./fuzz --target FuzzHiveBuggy --time 60s --no-corpus --out found
  reconsim fuzz ./... --time 1h --keep-going --shard 2/4 --out shard-2`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, out := cmd.Context(), a.outFolder(cmd)
			switch {
			case o.Time <= 0 || o.Workers <= 0:
				return errors.New("--time and --workers must be more than 0")
			case out == "":
				return errors.New("fuzz needs a folder in --out, for its reproducers")
			case len(a.set) > 0:
				return errors.New("a fuzz target has no parameters to --set")
			case noCorpus && o.Corpus != "":
				return errors.New("--corpus and --no-corpus exclude each other")
			case !noCorpus && o.Corpus == "":
				cache, err := os.UserCacheDir()
				if err != nil {
					return fmt.Errorf("%w; name a folder with --corpus", err)
				}
				o.Corpus = filepath.Join(cache, "reconsim", "corpus")
			}
			targets, err := fuzzTargets(ctx, args, names, o.Canary)
			if err != nil {
				return err
			}
			if part.count > 0 {
				targets = campaign.Share(targets, part.index, part.count)
			}
			results, err := a.fuzzAll(ctx, targets, o, out)
			if err != nil {
				return err
			}
			verdict := a.conclude(ctx, out, report.Options{}, results)
			if _, written := verdict.(exit); ctx.Err() != nil || verdict != nil && !written {
				return verdict
			}
			if err := part.mark(out, "fuzz", fmt.Sprint(args, names, o.Canary, o.Time)); err != nil {
				return err
			}
			return verdict
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&names, "target", nil, "run only the targets of these `names`")
	flags.DurationVar(&o.Time, "time", time.Minute, "the most real time to search, for all the targets together")
	flags.IntVar(&o.Workers, "workers", runtime.GOMAXPROCS(0), "how many processes search")
	flags.StringVar(&o.Corpus, "corpus", "", "the `folder` that keeps inputs and crashes between runs (default reconsim/corpus in the user's cache)")
	flags.BoolVar(&noCorpus, "no-corpus", false, "start from nothing: no kept corpus or crashes, no testdata, no f.Add seeds")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "use all the time, even after a new crash")
	flags.StringSliceVar(&o.Canary, "canary", nil, "the `names` of targets that must crash, from no corpus")
	flags.Var(&part, "shard", "take only this share of the targets, such as 2/4")
	return cmd
}

func fuzzTargets(ctx context.Context, patterns, names, canaries []string) ([]campaign.Target, error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	targets, err := campaign.Find(ctx, "", patterns...)
	if err == nil && len(targets) == 0 {
		err = fmt.Errorf("%s has no fuzz target: a func FuzzName(f *testing.F) in a test file", strings.Join(patterns, " "))
	}
	if err == nil && len(names) > 0 {
		targets, err = campaign.Named(targets, names...)
	}
	if err == nil {
		_, err = campaign.Named(targets, canaries...)
	}
	return targets, err
}

func (a *app) fuzzAll(ctx context.Context, targets []campaign.Target, o campaign.Options, out string) (results []check.Result, err error) {
	if err := prepare(out, report.Options{}); err != nil {
		return nil, err
	}
	for _, target := range targets {
		if err := report.Await(report.Dir(out, target.Package.Name(), target.Name)); err != nil {
			return nil, err
		}
	}
	progress := a.progress(len(targets))
	defer progress.done()
	o.Progress, o.Notices = progress.say, notices{a, progress}
	err = campaign.Run(ctx, targets, o, func(r campaign.Report) error {
		dir := report.Dir(out, r.Result.Scenario, r.Result.Variant)
		for i := range r.Result.Findings {
			if f := &r.Result.Findings[i]; f.Reproducer != "" {
				f.Reproducer = filepath.Join(dir, f.Reproducer)
				f.Repeat = commandLine("replay", f.Reproducer)
			}
		}
		if err := report.Save(dir, r.Result, r.Files); err != nil {
			return err
		}
		results = append(results, r.Result)
		progress.step("")
		return progress.aside(func() error { return a.print(r.Result) })
	})
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	return results, err
}

// notices writes to standard error, around the progress line.
type notices struct {
	*app
	progress *progress
}

func (n notices) Write(line []byte) (written int, err error) {
	err = n.progress.aside(func() error { written, err = n.stderr.Write(line); return err })
	return written, err
}

// replayInput runs the reproducer of a plain fuzz target.
func (a *app) replayInput(ctx context.Context, path string, file *repro.File, out string) (result check.Result, err error) {
	dir, err := packageHome(ctx, file.Origin, filepath.Dir(path))
	if err == nil {
		result, err = campaign.Replay(ctx, dir, file)
	}
	if err != nil {
		return result, fmt.Errorf("%s: origin: %w", path, err)
	}
	if err := prepare(out, report.Options{}); err != nil || out == "" {
		return result, err
	}
	return result, report.Save(report.Dir(out, result.Scenario, result.Variant), result, nil)
}
