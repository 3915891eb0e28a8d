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
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/campaign"
)

// fuzzing is one use of the command fuzz.
type fuzzing struct {
	*app
	options  campaign.Options
	noCorpus bool
	part     shard
	// names are those of Go targets.
	names []string
	// The rest is for an operator's binary.
	finder           *finder
	variants         []string
	asBinary, afresh bool
}

func fuzzCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fuzz [DIR | PACKAGE...]",
		Short: "Fuzz an operator's resources, or run Go fuzz targets, and shrink the crashes",
		Long: `Find the operator in DIR as check does, and have Go's fuzzer change its samples by their schemas, guided by
the coverage of its own code. A crash comes back as the smallest valid manifest, with a reproducer. Nothing is
written in DIR. Without --out, the results go to a new folder in your cache folder.

Packages that have Go fuzz targets get those run instead, with only their module's code instrumented. Their
results go to --out, which is ` + defaultOut + ` by default.

The targets share --time; building and shrinking come on top. A target's search ends a few seconds after a
new crash. It goes on past those of earlier runs, which are reported for as long as they last.`,
		Example: `  reconsim fuzz
  reconsim fuzz ../my-operator --time 1h --keep-going --shard 2/4 --out shard-2
  reconsim fuzz ./internal/controller --time 5m
  reconsim fuzz ./fuzz --target FuzzHiveBuggy --time 60s --no-corpus --out found`,
	}
	z := &fuzzing{app: a}
	flags, o := cmd.Flags(), &z.options
	flags.DurationVar(&o.Time, "time", time.Minute, "the most real time to search, for all the targets together")
	flags.IntVar(&o.Runs, "runs", 0, "end a target's search once it has tried this many inputs; with no --time, that is the only limit")
	flags.IntVar(&o.Workers, "workers", runtime.GOMAXPROCS(0), "how many processes search")
	flags.StringVar(&o.Corpus, "corpus", "", "the `folder` that keeps inputs and crashes between runs (default reconsim/corpus in the user's cache)")
	flags.BoolVar(&z.noCorpus, "no-corpus", false, "start from nothing: no kept corpus or crashes, no testdata, no f.Add seeds")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "use all the time, even after a new crash")
	flags.Var(&z.part, "shard", "take only this share of the search, such as 2/4")
	flags.StringSliceVar(&z.names, "target", nil, "run only the Go targets of these `names`")
	flags.StringSliceVar(&o.Canary, "canary", nil, "the `names` of Go targets that must crash, from no corpus")
	flags.BoolVar(&z.asBinary, "operator", false, "fuzz the operator in DIR even if the package there has Go targets")
	flags.BoolVar(&z.afresh, "find", false, "look at the repository even if it has a "+project.ScenarioFile)
	a.variantFlag(cmd, &z.variants)
	z.finder = newFinder(cmd)
	cmd.Args, cmd.RunE = cobra.ArbitraryArgs, z.run
	return cmd
}

func (z *fuzzing) run(cmd *cobra.Command, args []string) error {
	o, flags := &z.options, cmd.Flags()
	forOperator, forTargets := z.asBinary || z.afresh || len(z.variants)+len(z.finder.given()) > 0, len(z.names)+len(o.Canary) > 0
	switch {
	case o.Time <= 0 || o.Workers <= 0 || flags.Changed("runs") && o.Runs <= 0:
		return errors.New("--time, --runs and --workers must be more than 0")
	case z.outFolder(cmd) == "":
		return errors.New("fuzz needs a folder in --out, for its reproducers")
	case forOperator && (forTargets || len(args) > 1):
		return errors.New("the flags that find an operator go with one folder, and not with --target or --canary")
	case z.noCorpus && o.Corpus != "":
		return errors.New("--corpus and --no-corpus exclude each other")
	case !z.noCorpus && o.Corpus == "":
		cache, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("%w; name a folder with --corpus", err)
		}
		o.Corpus = filepath.Join(cache, "reconsim", "corpus")
	}
	if o.Runs > 0 && !flags.Changed("time") {
		o.Time = 0
	}
	if dir := folderIn(args); forOperator || !forTargets && len(args) <= 1 && campaign.FolderWithoutTargets(dir) {
		return z.operator(cmd, dir)
	}
	return z.targets(cmd.Context(), args, z.outFolder(cmd))
}

func (z *fuzzing) targets(ctx context.Context, patterns []string, out string) error {
	if len(z.set) > 0 {
		return errors.New("a fuzz target has no parameters to --set")
	}
	targets, err := fuzzTargets(ctx, patterns, z.names, z.options.Canary)
	if err != nil {
		return err
	}
	if z.part.count > 0 {
		targets = campaign.Share(targets, z.part.index, z.part.count)
	}
	var folders []string
	for _, target := range targets {
		folders = append(folders, report.Dir(out, target.Package.Name(), target.Name))
	}
	return z.search(ctx, out, folders, fmt.Sprint(patterns, z.names, z.options.Canary), func(o campaign.Options, done func(campaign.Report) error) error {
		return campaign.Run(ctx, targets, o, done)
	})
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

// search runs a campaign whose results go to the folders, and gives the command's error. All the shards of one job have the same subject.
func (z *fuzzing) search(ctx context.Context, out string, folders []string, subject string, run func(campaign.Options, func(campaign.Report) error) error) error {
	if err := prepare(out, report.Options{}); err != nil {
		return err
	}
	for _, folder := range folders {
		if err := report.Await(folder); err != nil {
			return err
		}
	}
	var results []check.Result
	o, progress := z.options, z.progress(len(folders))
	o.Progress, o.Notices = progress.say, notices{z.app, progress}
	err := run(o, func(r campaign.Report) error {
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
		return progress.aside(func() error { return z.print(r.Result) })
	})
	if progress.done(); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	verdict := z.conclude(ctx, out, report.Options{}, results)
	if _, written := verdict.(exit); ctx.Err() != nil || verdict != nil && !written {
		return verdict
	}
	if err := z.part.mark(out, "fuzz", fmt.Sprint(subject, o.Time, o.Runs)); err != nil {
		return err
	}
	return verdict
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
