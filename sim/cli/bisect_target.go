package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/internal/search/regress"
)

// seekDifference looks for the first thing that is new or worse at bad. It leaves look nil if there is none.
func (b *bisection) seekDifference(ctx context.Context, good, bad revision.Commit, from []revision.Commit) error {
	b.releaseAt = func(ctx context.Context, c revision.Commit) (scenariofile.Release, error) {
		// What is found in each commit would bury the verdicts.
		quiet, a := *b.history, *b.app
		quiet.app, a.stderr = &a, io.Discard
		release, _, err := quiet.release(ctx, c)
		return release, err
	}
	after, err := b.subjectOfCheck(ctx, bad, from)
	if err != nil {
		return err
	}
	before, _, err := b.release(ctx, good)
	if err != nil {
		return exitCannotJudge.because(err)
	}
	comparisons, err := b.compareReleases(ctx, before, after, b.temporary)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(comparisons, func(c comparison) bool { return len(c.New) > 0 })
	if i >= 0 {
		found := comparisons[i].New[0]
		return b.seekFinding(ctx, found.After, after, func(f check.Finding) bool { return judge.Same(f, found.Finding) })
	}
	for _, c := range comparisons {
		if i := slices.IndexFunc(c.Measures, func(m compare.Change) bool { return m.Worse }); i >= 0 {
			fmt.Fprintln(b.stderr, "Looking for:", regress.Worsening(c.Measures[i]))
			b.look = func(ctx context.Context, r runner.Runner, release scenariofile.Release) (regress.Outcome, error) {
				base, baseErr := b.side(c.after.Own, before, release)
				side, err := b.side(c.after.Own, release, before)
				if err := errors.Join(baseErr, err); err != nil {
					return regress.Outcome{}, err
				}
				return regress.JudgeMeasure(ctx, r, base, side, c.Measures[i].Measure, regress.Options{Seed: b.seed, Tolerance: b.tolerance}), nil
			}
			return nil
		}
	}
	for _, c := range comparisons {
		if reasons := slices.Concat(c.CannotJudge, c.Regressions); len(reasons) > 0 {
			return exitCannotJudge.because(fmt.Errorf("cannot tell what to look for: %s", reasons[0]))
		}
		for _, f := range c.Known {
			fmt.Fprintf(b.stderr, "%s has this too, so look for it from %s revision: %s: %s\n", describe(good), map[bool]string{false: "an earlier", true: "a later"}[b.fix], f.Check, phrase.Line(f.Message))
		}
	}
	return nil
}

// seekFinding looks for a finding of a run at bad, whose release that is.
func (b *bisection) seekFinding(ctx context.Context, run regress.Run, bad scenariofile.Release, wanted func(check.Finding) bool) error {
	pool := b.pool()
	defer pool.Close()
	probe, doubt, err := regress.NewProbe(ctx, pool, run, wanted)
	if doubt != "" {
		return exitCannotJudge.because(fmt.Errorf("cannot judge %s: %s", bad.Label, doubt))
	} else if probe == nil {
		return err
	}
	fmt.Fprintf(b.stderr, "Looking for: %s: %s\n", probe.Finding.Check, phrase.Line(probe.Finding.Message))
	b.look = func(ctx context.Context, r runner.Runner, release scenariofile.Release) (regress.Outcome, error) {
		side, err := b.side(run.Subject, release, bad)
		if err != nil {
			return regress.Outcome{}, err
		}
		return probe.Judge(ctx, r, side, b.explorer(ctx)), nil
	}
	return nil
}

// side gives a release with the variant and parameters of like.
func (b *bisection) side(like runner.Subject, release, other scenariofile.Release) (regress.Side, error) {
	own, ownErr := b.scenarioOf(release, nil)
	crossed, err := b.scenarioOf(release, &other)
	if other.Revision == release.Revision {
		crossed = own
	}
	return regress.Side{Own: withScenario(like, own), Crossed: withScenario(like, crossed)}, errors.Join(ownErr, err)
}

// explorer gives the means to explore one script of a commit that is bisected.
func (b *bisection) explorer(ctx context.Context) func(runner.Subject) (check.Result, []plan.Plan, error) {
	return func(subject runner.Subject) (check.Result, []plan.Plan, error) {
		sides, err := b.exploreSides(ctx, []runner.Job{{Subject: subject}}, filepath.Join(b.temporary, "explored"))
		if err != nil {
			return check.Result{}, nil, err
		}
		return sides[0].Explored, sides[0].Plans, nil
	}
}

// seekReproducer looks for a reproducer's finding. It leaves look nil if bad does not have it.
func (b *bisection) seekReproducer(ctx context.Context, path string, bad revision.Commit) error {
	file, err := repro.Read(path)
	switch {
	case err != nil:
		return err
	case len(b.finder.given())+len(b.from)+len(b.variants) > 0 || b.afresh:
		return fmt.Errorf("%s says what to check, so the flags that choose that would do nothing", path)
	case file.Origin.File == "" || len(file.Findings) == 0:
		return fmt.Errorf("%s: bisect needs the reproducer of a finding, from check or from a scenario in the repository", path)
	}
	subject := file.Origin.Subject(path)
	template, err := b.adopt(subject.Scenario)
	if err != nil {
		return fmt.Errorf("%s: origin: %w", path, err)
	}
	maps.Copy(subject.Set, b.set)
	delete(subject.Set, scenariofile.RepositoryParameter)
	delete(subject.Set, scenariofile.RevisionParameter)
	b.releaseAt = func(ctx context.Context, c revision.Commit) (scenariofile.Release, error) {
		release := template
		release.Revision, release.Label = c.Hash, c.Label
		s, err := release.Open(ctx, b.registry, b.repo.Dir())
		if err == nil {
			_, err = s.Script("", nil)
		}
		return release, err
	}
	release, err := b.releaseAt(ctx, bad)
	if err == nil {
		subject.Scenario, err = b.scenarioOf(release, nil)
	}
	if err == nil {
		// This builds any releases to upgrade from, for the workers.
		_, err = b.scripts(subject)
	}
	if err != nil {
		return err
	}
	recorded := runner.Recorded{Findings: file.Findings[:1]}
	return b.seekFinding(ctx, regress.Run{Subject: subject, Plan: file.Plan}, release, func(f check.Finding) bool {
		return recorded.ShownBy(check.Result{Findings: []check.Finding{f}})
	})
}

// adopt gives the scenarios the shape of the one at path, and gives the release that any commit has in it.
func (b *bisection) adopt(path string) (template scenariofile.Release, err error) {
	s, err := scenariofile.Find(b.registry, path)
	if err != nil {
		return template, err
	}
	if all := s.Releases(); all != nil {
		last := len(all.Releases) - 1
		b.shape, template = *all, all.Releases[last]
		b.shape.Repository, b.shape.Releases = b.repo.Dir(), slices.Clone(all.Releases[:last])
		return template, nil
	}
	b.shapeAfter(s)
	if name := filepath.Base(path); name != project.ScenarioFile && checkedScenario.MatchString(name) {
		text, err := os.ReadFile(path)
		return scenariofile.Release{Found: string(text)}, err
	}
	if path, err = filepath.Abs(path); err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if rel, _ := filepath.Rel(b.repo.Root, path); err != nil || !filepath.IsLocal(rel) {
		return template, fmt.Errorf("%s is not in the repository %s", s.File, b.repo.Root)
	}
	template.File, err = filepath.Rel(b.repo.Dir(), path)
	return template, err
}
