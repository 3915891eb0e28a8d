package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/internal/search/regress"
)

func bisectCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bisect GOOD BAD [DIR] [REPRODUCER]",
		Short: "Name the commit that brought a finding or a regression, or that fixed it",
		Long: `Find what is new or worse at the revision BAD than at GOOD, as check --against does, or take the
finding of a reproducer. Then name the first commit that has it, with a reproducer and a plot
against its parent. A commit that does not build or cannot be judged is skipped.

With --fix, give BAD first and the later GOOD second. It then names the first commit that no longer has it.

The working tree, the index and the refs are left as they are. It exits 1 once it names a commit,
and 0 if BAD is no worse than GOOD.`,
		Example: `  reconsim bisect v1.4.0 HEAD
  reconsim bisect v1.4.0 main results/widgets/default/repro-1-hot-loop.yaml
  reconsim bisect --fix v1.4.0 v1.5.0`,
	}
	b := &bisection{history: newHistory(a, cmd), outcomes: map[string]regress.Outcome{}}
	cmd.Flags().BoolVar(&b.fix, "fix", false, "name the commit that took it away, from BAD to a later GOOD")
	cmd.Args, cmd.ValidArgsFunction = needs(2, 4, "two revisions, GOOD and BAD, and at most a folder and a reproducer"), nil
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var dirs, reproducers []string
		for _, arg := range args[2:] {
			if info, err := os.Stat(arg); err != nil {
				return fmt.Errorf("%s: no such file or folder", arg)
			} else if info.IsDir() {
				dirs = append(dirs, arg)
			} else {
				reproducers = append(reproducers, arg)
			}
		}
		if len(dirs) > 1 || len(reproducers) > 1 || b.part.count > 0 {
			return errors.New("bisect takes one folder and one reproducer, and no --shard")
		}
		if err := b.validate(cmd); err != nil {
			return err
		}
		return b.run(cmd, args[0], args[1], folderIn(dirs), cmp.Or(reproducers...))
	}
	return cmd
}

// bisected is the result of bisect.
type bisected struct {
	Format int    `json:"format"`
	Good   string `json:"good"`
	Bad    string `json:"bad"`
	// FirstBad is the first commit that was seen to be bad. It is absent if BAD is not.
	FirstBad string `json:"firstBad,omitempty"`
	// FirstFixed takes its place if the fix is looked for. Regression, Finding and Reproducer are then those of the last bad commit before it.
	FirstFixed string `json:"firstFixed,omitempty"`
	Title      string `json:"title,omitempty"`
	// CouldBe are skipped commits just before it, any of which may be the first instead.
	CouldBe []string `json:"couldBe,omitempty"`
	// Regression says what that commit has, and Finding is that, if it is one.
	Regression string         `json:"regression,omitempty"`
	Finding    *check.Finding `json:"finding,omitempty"`
	Reproducer string         `json:"reproducer,omitempty"`
	Plot       string         `json:"plot,omitempty"`
	// Tested are in the order in which they were judged, and Skipped are those among them that could not be.
	Tested  []tested `json:"tested"`
	Skipped []string `json:"skipped,omitempty"`
}

type tested struct {
	Commit  string           `json:"commit"`
	Verdict revision.Verdict `json:"verdict"`
	Reason  string           `json:"reason,omitempty"`
}

// A bisection is one use of bisect.
type bisection struct {
	*history
	// fix is set if the bad revision is the older one.
	fix      bool
	result   bisected
	outcomes map[string]regress.Outcome
	// releaseAt gives a commit's release, built.
	releaseAt func(context.Context, revision.Commit) (scenariofile.Release, error)
	// look judges a release.
	look func(context.Context, runner.Runner, scenariofile.Release) (regress.Outcome, error)
}

func (b *bisection) run(cmd *cobra.Command, olderName, newerName, dir, reproducer string) error {
	ctx := cmd.Context()
	commits, err := b.open(ctx, dir, olderName, newerName)
	defer b.close()
	if err != nil {
		return err
	}
	older, err := b.repo.MergeBase(ctx, commits[0], commits[1])
	newer := commits[1]
	switch {
	case err != nil:
		return err
	case older.Hash == newer.Hash:
		return fmt.Errorf("%s has no commit that %s lacks; give the %s revision first", describe(newer), describe(commits[0]), b.before())
	case older.Hash != commits[0].Hash:
		fmt.Fprintf(b.stderr, "%s does not descend from %s. Starting from %s, the last commit that they share\n", describe(newer), describe(commits[0]), describe(older))
	}
	good, bad := b.swapped(older, newer)
	out, tidy, err := b.resultsFolder(cmd, b.repo.Dir())
	if err != nil {
		return err
	}
	defer tidy()
	b.result = bisected{Format: 1, Good: good.Hash, Bad: bad.Hash, Tested: []tested{}}
	if reproducer == "" {
		err = b.seekDifference(ctx, good, bad, commits[2:])
	} else {
		err = b.seekReproducer(ctx, reproducer, bad)
	}
	if err != nil {
		return err
	}
	if b.look != nil {
		if err := b.search(ctx, good, bad, out); err != nil {
			return err
		}
	}
	return b.conclude(out)
}

// swapped turns the older and the newer commit into the good and the bad one, and those back again.
func (b *bisection) swapped(one, other revision.Commit) (revision.Commit, revision.Commit) {
	if b.fix {
		return other, one
	}
	return one, other
}

// before is the verdict of the commits before the one that is looked for.
func (b *bisection) before() revision.Verdict {
	if b.fix {
		return revision.Bad
	}
	return revision.Good
}

// judge builds a commit and looks at it, once.
func (b *bisection) judge(ctx context.Context, c revision.Commit) (regress.Outcome, error) {
	if outcome, known := b.outcomes[c.Hash]; known {
		return outcome, nil
	}
	var outcome regress.Outcome
	release, err := b.releaseAt(ctx, c)
	if err != nil {
		outcome, err = regress.Skip(strings.TrimPrefix(err.Error(), "at "+describe(c)+": ")), nil
	} else {
		// The workers start after the build, and so inherit it.
		pool := b.pool()
		defer pool.Close()
		outcome, err = b.look(ctx, pool, release)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return outcome, err
	}
	b.outcomes[c.Hash], b.result.Tested = outcome, append(b.result.Tested, tested{c.Hash, outcome.Verdict, outcome.Reason})
	fmt.Fprintf(b.stderr, "%-7s %.10s %s\n", outcome.Verdict, c.Hash, phrase.Line(c.Title))
	if outcome.Verdict == revision.Skipped {
		b.result.Skipped = append(b.result.Skipped, c.Hash)
		fmt.Fprintf(b.stderr, "        %s\n", phrase.Cut(oneLine(outcome.Reason), 500))
	}
	return outcome, nil
}

// search makes sure of both ends, finds the commit at which the verdict turns, and writes its reproducer and plot.
func (b *bisection) search(ctx context.Context, good, bad revision.Commit, out string) error {
	for i, end := range []revision.Commit{bad, good} {
		switch outcome, err := b.judge(ctx, end); {
		case err != nil:
			return err
		case outcome.Verdict == revision.Bad && i == 1 && b.fix:
			return fmt.Errorf("%s has it too; give a later revision as GOOD", describe(good))
		case outcome.Verdict == revision.Bad && i == 1:
			return fmt.Errorf("%s has it too; give an earlier revision as GOOD", describe(good))
		case outcome.Verdict == revision.Skipped || outcome.Verdict == revision.Good && i == 0:
			return exitCannotJudge.because(fmt.Errorf("cannot judge %s: %s", describe(end), cmp.Or(outcome.Reason, "what it showed does not repeat")))
		}
	}
	older, newer := b.swapped(good, bad)
	first, doubtful, err := b.repo.Bisect(ctx, older, newer, func(c revision.Commit) (revision.Verdict, error) {
		switch outcome, err := b.judge(ctx, c); outcome.Verdict {
		case revision.Skipped:
			return revision.Skipped, err
		case b.before():
			return revision.Good, err
		default:
			return revision.Bad, err
		}
	})
	if err != nil {
		return err
	}
	result, parent := &b.result, older
	if result.Title, result.CouldBe = first.Title, doubtful; out != "" || b.fix {
		if parent, err = b.judgedParent(ctx, first, older); err != nil {
			return err
		}
	}
	if b.fix {
		result.FirstFixed = first.Hash
	} else {
		result.FirstBad = first.Hash
	}
	_, shows := b.swapped(parent, first)
	outcome := b.outcomes[shows.Hash]
	result.Regression, result.Finding = outcome.Reason, outcome.Finding
	if f := result.Finding; f != nil {
		// An exploration's own reproducer goes with the temporary folder.
		f.Reproducer, f.Repeat = "", ""
	}
	if out == "" {
		return nil
	}
	pair := regress.Pair{Before: b.outcomes[parent.Hash].Run, After: b.outcomes[first.Hash].Run}
	pair.Before.Plan, pair.After.Plan = outcome.Run.Plan, outcome.Run.Plan
	pool := b.pool()
	defer pool.Close()
	if outcome.Run.Scenario, err = copyScenario(outcome.Run.Scenario, out); err != nil {
		return err
	}
	if result.Reproducer, err = b.writeReproducer(ctx, pool, outcome.Run, result.Finding, report.Dir(out, b.shape.Name, outcome.Run.Variant), 1); err != nil {
		return err
	}
	if f := result.Finding; f != nil {
		f.Reproducer, f.Repeat = result.Reproducer, commandLine("replay", result.Reproducer)
	}
	result.Plot, err = b.plot(ctx, pool, pair, [2]string{parent.Hash[:10], first.Hash[:10]}, out, "overlay")
	return err
}

// judgedParent gives a commit's parent, or if that cannot be judged, its nearest ancestor with the older one's verdict.
func (b *bisection) judgedParent(ctx context.Context, c, older revision.Commit) (revision.Commit, error) {
	for {
		parent, err := b.repo.Resolve(ctx, c.Hash+"^")
		if err != nil {
			return older, ctx.Err()
		}
		parent.Label = parent.Hash[:10]
		if outcome, err := b.judge(ctx, parent); err != nil || outcome.Verdict == b.before() {
			return parent, err
		} else if outcome.Verdict != revision.Skipped || !slices.Contains(b.result.CouldBe, parent.Hash) {
			return older, nil
		}
		c = parent
	}
}

func (b *bisection) conclude(out string) (err error) {
	result := b.result
	if out != "" {
		folder, err := outdir.Open(out)
		if err == nil {
			err = folder.WriteJSON("bisect.json", result)
		}
		if err != nil {
			return err
		}
	}
	text := fmt.Sprintf("The first bad commit is %s: %s\n  %s\n", result.FirstBad, phrase.Line(result.Title), phrase.Line(result.Regression))
	if b.fix {
		text = fmt.Sprintf("The first fixed commit is %s: %s\n  It ends this: %s\n", result.FirstFixed, phrase.Line(result.Title), phrase.Line(result.Regression))
	}
	for _, line := range [][2]string{
		{"It may instead be one just before it that was skipped: ", strings.Join(result.CouldBe, " ")},
		{"Skipped: ", strings.Join(result.Skipped, " ")}, {"Reproducer: ", result.Reproducer}, {"Plot: ", result.Plot},
	} {
		if line[1] != "" {
			text += line[0] + line[1] + "\n"
		}
	}
	status := exitFindings
	if result.FirstBad+result.FirstFixed == "" {
		text, status = fmt.Sprintf("There is nothing to bisect: it is no worse at %.10s than at %.10s.\n", result.Bad, result.Good), exitOK
	}
	if b.format == formatJSON {
		err = writeLines(b.stdout, []bisected{result})
	} else {
		err = b.write(text)
	}
	return cmp.Or(err, status.orNil())
}
