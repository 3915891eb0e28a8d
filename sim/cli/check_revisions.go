package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/guest"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

// A history turns revisions of an operator into scenarios and jobs, for check and bisect.
type history struct {
	*app
	exploring
	finder *finder
	// afresh passes over a scenario that the repository keeps.
	afresh bool
	// from are the revisions to upgrade from, oldest first.
	from      []string
	rollback  bool
	tolerance float64

	repo *revision.Repository
	// home is the folder for the scenarios, and temporary one that goes when the command ends.
	home, temporary string
	// shape is what all the scenarios share: the name, variants and parameters of the one that is checked, and the releases to upgrade from.
	shape scenariofile.Releases
	// taken says what was checked, and spells no place on this machine.
	taken string
}

func newHistory(a *app, cmd *cobra.Command) *history {
	h := &history{app: a, finder: newFinder(cmd)}
	flags := cmd.Flags()
	flags.BoolVar(&h.afresh, "find", false, "look at the repository even if it has a "+project.ScenarioFile)
	flags.StringArrayVar(&h.from, "from", nil, "install this `revision` first, and upgrade from it (repeatable, oldest first)")
	flags.BoolVar(&h.rollback, "rollback", false, "also go back to the last --from after the upgrade")
	flags.Float64Var(&h.tolerance, "tolerance", 0, "the `share` by which time and work may grow between two revisions, besides the spread over seeds")
	h.addFlags(a, cmd)
	return h
}

func (h *history) validate(cmd *cobra.Command) error {
	switch {
	case h.rollback && len(h.from) == 0:
		return errors.New("--rollback needs --from, the revision to go back to")
	case !(h.tolerance >= 0):
		return fmt.Errorf("--tolerance %v: want a share from 0 up, such as 0.2", h.tolerance)
	}
	return h.exploring.validate(cmd, h.out)
}

// keeps reports whether a scenario in dir says what to check.
func (h *history) keeps(dir string) (bool, error) {
	kept := filepath.Join(dir, project.ScenarioFile)
	if _, err := os.Lstat(kept); err != nil || h.afresh {
		return false, nil
	}
	if given := h.finder.given(); len(given) > 0 {
		return false, fmt.Errorf("%s says what to check, so %s would do nothing; edit that file, or give --find to pass it over", kept, strings.Join(given, " and "))
	}
	return true, nil
}

// open finds the repository, and resolves the revisions, so that a slip in any shows before anything is built. Call close.
func (h *history) open(ctx context.Context, dir string, names ...string) (commits []revision.Commit, err error) {
	if h.repo, err = revision.Open(ctx, dir); err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(names, h.from) {
		commit, err := h.repo.Resolve(ctx, name)
		if _, statErr := os.Stat(name); err != nil && statErr == nil && slices.Contains(h.from, name) {
			return nil, fmt.Errorf("%w; to start from a cluster's dump, give --dump", err)
		} else if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
	}
	if _, err := h.keeps(dir); err != nil {
		return nil, err
	}
	h.shape = scenariofile.Releases{Format: scenariofile.Format, Repository: h.repo.Dir(), Rollback: h.rollback}
	h.temporary, err = os.MkdirTemp("", "reconsim-check-")
	h.home = h.temporary
	return commits, err
}

func (h *history) close() { _ = os.RemoveAll(h.temporary) }

// subjectOfCheck builds the revision that is checked, which gives all the scenarios their shape, and those to upgrade from.
func (h *history) subjectOfCheck(ctx context.Context, commit revision.Commit, from []revision.Commit) (scenariofile.Release, error) {
	var earlier []scenariofile.Release
	for _, commit := range from {
		release, _, err := h.release(ctx, commit)
		if err != nil {
			return release, err
		}
		earlier = append(earlier, release)
	}
	release, s, err := h.release(ctx, commit)
	if err == nil {
		h.shapeAfter(s)
		h.shape.Releases = earlier
	}
	return release, err
}

func (h *history) shapeAfter(s *scenariofile.Scenario) {
	h.shape.Name = s.Name
	for _, v := range s.Variants {
		h.shape.Variants = append(h.shape.Variants, v.Name)
	}
	for _, p := range s.Parameters {
		if p.Name != scenariofile.RepositoryParameter {
			h.shape.Parameters = append(h.shape.Parameters, p.Name)
		}
	}
}

// describe names a commit for people.
func describe(c revision.Commit) string {
	if c.Hash == "" {
		return "the working tree"
	} else if strings.HasPrefix(c.Hash, c.Label) {
		return c.Label
	}
	return fmt.Sprintf("%s (%.10s)", phrase.Line(c.Label), c.Hash)
}

// release builds a commit's operator. Its scenario is the one that it keeps, or else the working
// tree's if that suits it, or else what is found in it.
func (h *history) release(ctx context.Context, c revision.Commit) (r scenariofile.Release, s *scenariofile.Scenario, err error) {
	defer func() {
		if ctx.Err() != nil {
			err = ctx.Err()
		} else if err != nil {
			err = fmt.Errorf("at %s: %w", describe(c), err)
		}
	}()
	r, root := scenariofile.Release{Revision: c.Hash, Label: c.Label}, h.repo.Root
	if c.Hash == "" {
		r.Label = "working tree"
	} else if root, err = h.repo.Checkout(ctx, c.Hash); err != nil {
		return r, nil, err
	}
	dir := filepath.Join(root, h.repo.Folder)
	if _, err := os.Stat(dir); err != nil {
		return r, nil, fmt.Errorf("there is no folder %s", h.repo.Folder)
	}
	h.taken += " " + c.Hash
	own, _ := h.keeps(dir)
	lent, _ := h.keeps(h.repo.Dir())
	if own || lent {
		if s, err = r.Open(ctx, h.registry, h.repo.Dir()); err == nil {
			_, err = s.Script("", nil)
		}
		// What does not build would not if it were found either.
		if err == nil || own || errors.Is(err, guest.ErrBuild) {
			fmt.Fprintf(h.stderr, "At %s, using %s %s\n", describe(c), map[bool]string{true: "its", false: "the working tree's"}[own], project.ScenarioFile)
			return r, s, err
		}
		fmt.Fprintf(h.stderr, "The working tree's %s does not suit %s: %s\n", project.ScenarioFile, describe(c), oneLine(err.Error()))
	}
	f := *h.finder
	if f.options.Dir = h.repo.Dir(); c.Hash != "" {
		if f.options, err = f.options.In(h.repo.Root, root); err != nil {
			return r, nil, err
		}
	}
	fmt.Fprintf(h.stderr, "At %s: ", describe(c))
	found, err := h.find(&f, f.options.Dir)
	if err != nil {
		fmt.Fprintln(h.stderr, "no operator was found")
		return r, nil, err
	}
	for {
		text, err := found.MovableScenario()
		if err != nil {
			return r, nil, err
		}
		r.Found = string(text)
		if s, err = r.Open(ctx, h.registry, h.repo.Dir()); err != nil {
			return r, nil, err
		}
		path, err := writeReleases(h.temporary, scenariofile.Releases{Format: scenariofile.Format, Name: s.Name, Repository: h.repo.Dir(),
			Variants: []string{s.Variants[0].Name}, Releases: []scenariofile.Release{r}})
		if err == nil {
			_, err = s.Script("", nil)
		}
		if err != nil || !h.dropRefused(ctx, found, runner.Job{Subject: runner.Subject{Scenario: path}}) {
			h.taken += " " + strings.ReplaceAll(found.Summary(), root, "")
			return r, s, err
		}
		fmt.Fprintf(h.stderr, "The operator's webhooks refuse some of the samples. Going on with:\n%s", found.Summary())
	}
}

// jobsOf writes the scenario of a release, and gives a job for each variant. scriptOf may be nil.
func (h *history) jobsOf(release scenariofile.Release, scriptOf *scenariofile.Release) ([]runner.Job, error) {
	path, err := h.scenarioOf(release, scriptOf)
	if err != nil {
		return nil, err
	}
	return h.jobsIn(path, h.exploring)
}

func (h *history) scenarioOf(release scenariofile.Release, scriptOf *scenariofile.Release) (path string, err error) {
	all := h.shape
	all.Releases, all.ScriptOf = append(slices.Clone(all.Releases), release), scriptOf
	return writeReleases(h.home, all)
}

func writeReleases(dir string, all scenariofile.Releases) (path string, err error) {
	text, err := yaml.Marshal(all)
	if err != nil {
		return "", err
	}
	return writeScenario(dir, append([]byte("# The revisions that reconsim checked. Its reproducers need this file.\n"), text...))
}

// exploreInto explores the jobs of one scenario, and puts a copy of that beside the reproducers.
func (h *history) exploreInto(ctx context.Context, a *app, e exploring, jobs []runner.Job, out string) error {
	if out != "" {
		e.saved = func() error {
			for _, job := range jobs {
				if _, err := copyScenario(job.Scenario, report.Dir(out, h.shape.Name, job.Variant)); err != nil {
					return err
				}
			}
			return nil
		}
	}
	return a.explore(ctx, e, jobs, fmt.Sprintf("%s %.6x", h.shape.Name, sha256.Sum256(fmt.Append(nil, h.taken, h.rollback))), out)
}

func copyScenario(path, dir string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return writeScenario(dir, text)
}

// checkRevisions is check with --ref, --from or --against.
func (h *history) checkRevisions(cmd *cobra.Command, dir, ref, against string) error {
	ctx, flags := cmd.Context(), cmd.Flags()
	var names []string
	for _, flag := range []struct{ name, value string }{{"ref", ref}, {"against", against}} {
		if flags.Changed(flag.name) {
			names = append(names, flag.value)
		}
	}
	commits, err := h.open(ctx, dir, names...)
	defer h.close()
	if err != nil {
		return err
	}
	var commit, base revision.Commit
	if flags.Changed("ref") {
		commit, commits = commits[0], commits[1:]
	}
	if flags.Changed("against") {
		base, commits = commits[0], commits[1:]
	}
	out, tidy, err := h.resultsFolder(cmd, h.repo.Dir())
	if err != nil {
		return err
	}
	defer tidy()
	release, err := h.subjectOfCheck(ctx, commit, commits)
	if err != nil {
		return err
	}
	if h.home = cmp.Or(out, h.home); base.Hash != "" {
		return h.checkAgainst(ctx, base, commit, release, out)
	}
	jobs, err := h.jobsOf(release, nil)
	if err != nil {
		return err
	}
	return h.exploreInto(ctx, h.app, h.exploring, jobs, out)
}
