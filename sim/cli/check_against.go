package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/internal/search/regress"
)

// A difference is what check --against says of one variant.
type difference struct {
	compare.Row
	// Before and After are commits. After is empty for the working tree.
	Before string `json:"before"`
	After  string `json:"after,omitempty"`
	// Findings are new, and Known are on both sides.
	Findings []check.Finding `json:"findings"`
	Known    []check.Finding `json:"known,omitempty"`
	// Stopped says why the exploration ended early.
	Stopped string `json:"stopped,omitempty"`
	Plot    string `json:"plot,omitempty"`
}

// A comparison is of one variant, with the exploration of its later side.
type comparison struct {
	*regress.Comparison
	after regress.Side
}

func (h *history) checkAgainst(ctx context.Context, base, commit revision.Commit, after scenariofile.Release, out string) error {
	dir := cmp.Or(out, h.temporary)
	heading := fmt.Sprintf("Before: %s. After: %s.", describe(base), describe(commit))
	if err := prepare(dir, h.options); err != nil {
		return err
	}
	before, _, err := h.release(ctx, base)
	if err != nil {
		return exitCannotJudge.because(err)
	}
	comparisons, err := h.compareReleases(ctx, before, after, dir)
	if err != nil {
		return err
	}
	var differences []difference
	var rows []compare.Row
	var stories, remarks string
	for _, c := range comparisons {
		d := difference{Row: c.Row, Before: base.Hash, After: commit.Hash, Findings: []check.Finding{}, Known: c.Known, Stopped: c.after.Explored.Explored.Stopped}
		if err := h.illustrate(ctx, c, &d, [2]string{before.Label, after.Label}, len(comparisons) > 1, out); err != nil {
			return err
		}
		if result := c.after.Explored; len(d.Findings) > 0 {
			result.Findings, result.Waived, result.Notes, result.AsExpected = d.Findings, nil, nil, false
			stories += verdict.TextInFull(result)
		}
		for _, f := range d.Known {
			remarks += fmt.Sprintf("%s had this before too: %s: %s\n", d.Name, f.Check, phrase.Line(f.Message))
		}
		if d.Stopped != "" && len(d.Findings) == 0 {
			remarks += fmt.Sprintf("%s was not explored in full, since %s\n", d.Name, d.Stopped)
		}
		differences, rows = append(differences, d), append(rows, c.Row)
	}
	folder, err := outdir.Open(dir)
	if err == nil {
		err = folder.WriteBytes(outdir.MarkdownFile, []byte(summary(rows, heading, remarks, stories)))
	}
	if err == nil && h.format == formatJSON {
		err = writeLines(h.stdout, differences)
	} else if err == nil {
		err = h.write(stories + remarks + "\n" + heading + "\n" + compare.Text(rows))
	}
	if err != nil {
		return err
	}
	if out != "" {
		fmt.Fprintln(h.stderr, "Summary:", filepath.Join(out, outdir.MarkdownFile))
	}
	status, _ := compare.Overall(rows)
	return exitFor(status).orNil()
}

// summary is for a pull request.
func summary(rows []compare.Row, heading, remarks, stories string) string {
	const most = 50_000
	text := compare.Markdown(rows)
	for remark := range strings.Lines(remarks) {
		text += "- " + phrase.Markdown(strings.TrimSpace(remark)) + "\n"
	}
	text += fmt.Sprintf("\n%s The figures are medians over up to %d seeds.\n\n", phrase.Markdown(heading), regress.Seeds)
	// An indented block has no closing fence for users' text to forge.
	for line := range strings.Lines(phrase.Cut(stories, most)) {
		text += "    " + line
	}
	return text
}

// illustrate gives d its findings, each with a reproducer, and its plot: of the first of those, or else of the run that was measured.
func (h *history) illustrate(ctx context.Context, c comparison, d *difference, labels [2]string, ofSeveral bool, out string) (err error) {
	pool := h.pool()
	defer pool.Close()
	for i, found := range c.New {
		if out == "" {
			found.Reproducer, found.Repeat = "", ""
		} else if found.Reproducer == "" {
			dir := report.Dir(filepath.Join(out, "after"), h.shape.Name, found.After.Variant)
			if found.Reproducer, err = h.writeReproducer(ctx, pool, found.After, &found.Finding, dir, len(c.after.Plans)+i+1); err != nil {
				return err
			}
			found.Repeat = commandLine("replay", found.Reproducer)
		}
		d.Findings = append(d.Findings, found.Finding)
	}
	pair, name := c.Measured, "overlay"
	if len(c.New) > 0 {
		pair = c.New[0].Pair
	}
	if ofSeveral {
		name += "-" + pair.After.Variant
	}
	if out != "" {
		d.Plot, err = h.plot(ctx, pool, pair, labels, out, name)
	}
	return err
}

// compareReleases explores both releases, in the folders before and after under dir, and compares each variant.
func (h *history) compareReleases(ctx context.Context, before, after scenariofile.Release, dir string) ([]comparison, error) {
	var sides [2][]regress.Side
	for _, i := range []int{1, 0} {
		releases, name := []scenariofile.Release{before, after}, []string{"before", "after"}[i]
		fmt.Fprintf(h.stderr, "Exploring %s\n", phrase.Line(releases[i].Label))
		jobs, err := h.jobsOf(releases[i], nil)
		if err == nil {
			sides[i], err = h.exploreSides(ctx, jobs, filepath.Join(dir, name))
		}
		if err != nil && i == 0 && ctx.Err() == nil {
			err = exitCannotJudge.because(err)
		}
		if err != nil {
			return nil, err
		}
		crossed, err := h.scenarioOf(releases[i], &releases[1-i])
		if err != nil {
			return nil, err
		}
		for j := range sides[i] {
			sides[i][j].Crossed = withScenario(sides[i][j].Own, crossed)
		}
	}
	pool, progress := h.pool(), h.progress(len(sides[1]))
	defer pool.Close()
	defer progress.done()
	var comparisons []comparison
	for i, side := range sides[1] {
		progress.say("comparing " + side.Own.Variant)
		c, err := regress.Compare(ctx, pool, sides[0][i], side, regress.Options{Seed: h.seed, Tolerance: h.tolerance})
		if err != nil {
			return nil, err
		}
		comparisons = append(comparisons, comparison{c, side})
		progress.step("")
	}
	return comparisons, nil
}

func withScenario(subject runner.Subject, path string) runner.Subject {
	subject.Scenario = path
	return subject
}

// exploreSides explores the jobs into a folder, and gives what came of each. It prints no verdict, which alone would mislead.
func (h *history) exploreSides(ctx context.Context, jobs []runner.Job, out string) ([]regress.Side, error) {
	var results []check.Result
	quiet, e := *h.app, h.exploring
	quiet.stdout, quiet.stderr = io.Discard, io.Discard
	e.concluded = func(all []check.Result, _ error) error { results = all; return nil }
	progress := h.progress(1)
	defer progress.done()
	progress.say("exploring")
	if err := cmp.Or(h.exploreInto(ctx, &quiet, e, jobs, out), ctx.Err()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	var sides []regress.Side
	for i, job := range jobs {
		side := regress.Side{Own: job.Subject, Explored: results[i]}
		for _, f := range side.Explored.Findings {
			file, err := repro.Read(f.Reproducer)
			if err != nil {
				return nil, err
			}
			side.Plans = append(side.Plans, file.Plan)
		}
		sides = append(sides, side)
	}
	return sides, nil
}
