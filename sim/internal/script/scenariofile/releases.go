package scenariofile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/scenario"
)

// The parameters of a scenario of [Releases], besides those that it passes on.
const (
	// RepositoryParameter is the operator's folder in the working tree.
	RepositoryParameter = "repository"
	// RevisionParameter replaces the last release's revision. Empty, it means the working tree.
	RevisionParameter = "revision"
)

// Releases is a scenario that is made of the scenarios of revisions. check and bisect write it.
type Releases struct {
	Format     int    `yaml:"format"`
	Name       string `yaml:"name"`
	Repository string `yaml:"repository"`
	// Variants and Parameters are passed on to each release that has them.
	Variants   []string `yaml:"variants,flow"`
	Parameters []string `yaml:"parameters,omitempty,flow"`
	// Releases are in order. The first is installed, and upgraded to each of the others.
	Releases []Release `yaml:"releases"`
	// Rollback gives each variant a twin, which ends by going back to the release before the last.
	Rollback bool `yaml:"rollback,omitempty"`
	// ScriptOf gives the setting in place of the last release, and if that is the only one, also the steps after its install.
	ScriptOf *Release `yaml:"scriptOf,omitempty"`
}

// A Release is the operator at one revision.
type Release struct {
	// Revision is empty for the working tree.
	Revision string `yaml:"revision,omitempty"`
	Label    string `yaml:"label"`
	// File is its scenario, relative to the operator's folder. If the revision has no such file, the working tree lends its own.
	File string `yaml:"file,omitempty"`
	// Found is the text of its scenario, in place of a file.
	Found string `yaml:"found,omitempty"`
}

// A checkout is where a scenario's revision lies, and the top of the working tree that it stands for.
type checkout struct {
	root, workingTree string
	// found is set if the scenario was made for this checkout.
	found bool
}

// place leads an absolute path in the working tree into the checkout, if there is one.
func (c *checkout) place(path string) string {
	if c == nil || c.found {
		return path
	}
	if _, moved := relocate(path, c.root, c.root); moved {
		return path
	}
	path, _ = relocate(path, c.workingTree, c.root)
	return path
}

// relocate gives a path that lies in the folder from as it would be in to.
func relocate(path, from, to string) (_ string, moved bool) {
	if rel, _ := filepath.Rel(from, path); filepath.IsLocal(rel) {
		return filepath.Join(to, rel), true
	}
	return path, false
}

// Releases gives nil for an ordinary scenario.
func (s *Scenario) Releases() *Releases { return s.releases }

func (s *Scenario) parseReleases() error {
	all := new(Releases)
	if err := s.form.Decode(s.root, "scenario", all); err != nil {
		return err
	}
	names := append([]string{all.Name}, all.Variants...)
	if len(all.Releases) == 0 || len(all.Variants) == 0 || all.Rollback && len(all.Releases) < 2 {
		return s.form.Errorf(s.root, "it needs a variant and a release, and two releases for a rollback")
	} else if i := slices.IndexFunc(names, func(name string) bool { return !folderName.MatchString(name) }); i >= 0 {
		return s.form.Errorf(s.root, "%q cannot name a scenario or a variant: %s", names[i], folderNameRule)
	}
	s.releases, s.Name = all, all.Name
	s.Parameters = []Parameter{{Name: RepositoryParameter, Default: all.Repository}, {Name: RevisionParameter, Default: all.Releases[len(all.Releases)-1].Revision}}
	for _, name := range all.Parameters {
		s.Parameters = append(s.Parameters, Parameter{Name: name, Default: ""})
	}
	for _, name := range all.Variants {
		if s.Variants = append(s.Variants, Variant{Name: name}); all.Rollback {
			s.Variants = append(s.Variants, Variant{Name: rolledBack(name)})
		}
	}
	return nil
}

func rolledBack(variant string) string {
	if variant == "default" {
		return "rollback"
	}
	return variant + "-rollback"
}

// Open checks the revision out, and reads its scenario. repository is the operator's folder in the working tree.
func (r Release) Open(ctx context.Context, registry scenario.Registry, repository string) (*Scenario, error) {
	repo, err := revision.Open(ctx, repository)
	if err != nil {
		return nil, err
	}
	root := repo.Root
	if r.Revision != "" {
		commit, err := repo.Resolve(ctx, r.Revision)
		if err == nil {
			root, err = repo.Checkout(ctx, commit.Hash)
		}
		if err != nil {
			return nil, err
		}
	}
	own := filepath.Join(root, repo.Folder, cmp.Or(r.File, KeptFile))
	name, data := "the scenario found for "+r.Label, []byte(r.Found)
	if r.Found == "" {
		name = own
		if _, err := os.Stat(own); err != nil {
			name = filepath.Join(repo.Dir(), cmp.Or(r.File, KeptFile))
		}
		if data, err = os.ReadFile(name); err != nil {
			return nil, err
		}
	}
	s, err := parse(registry, nil, name, data)
	if err != nil {
		return nil, err
	} else if s.releases != nil {
		return nil, fmt.Errorf("%s: a release's scenario cannot be made of releases", name)
	}
	if s.File = own; r.Revision != "" {
		s.checkout = &checkout{root, repo.Root, r.Found != ""}
	}
	if i := slices.IndexFunc(s.Parameters, func(p Parameter) bool { return p.Name == RepositoryParameter }); i >= 0 && r.Found != "" {
		s.Parameters[i].Default = filepath.Dir(own)
	}
	return s, nil
}

// borrow gives the working tree's file in place of one that the revision lacks, such as stubs or
// samples that were added along with the scenario. What is installed is always the revision's own.
func (r *resolver) borrow(path string) string {
	// The clusters are known once the setting has been read.
	if r.checkout == nil || r.clusters != nil && installed(r.script) == 0 {
		return path
	}
	if _, err := os.Stat(path); err != nil {
		path, _ = relocate(path, r.checkout.root, r.checkout.workingTree)
	}
	return path
}

// joinReleases is [Scenario.Script] for a scenario of releases.
func (s *Scenario) joinReleases(variant string, set map[string]string) (*script.Script, error) {
	all, own := s.releases, variant
	if i := slices.IndexFunc(all.Variants, func(name string) bool { return rolledBack(name) == variant }); i >= 0 && all.Rollback {
		own = all.Variants[i]
	}
	releases := slices.Clone(all.Releases)
	last := len(releases) - 1
	if name, given := set[RevisionParameter]; given {
		releases[last].Revision = name
	}
	if all.ScriptOf != nil {
		releases = append(releases, *all.ScriptOf)
	}
	var scripts []*script.Script
	files := []manifest.FileHash{{Path: s.form.File, SHA256: s.hash}}
	for _, release := range releases {
		one, err := s.scriptOf(release, own, set)
		if err != nil {
			return nil, fmt.Errorf("at %s: %w", release.Label, err)
		}
		scripts, files = append(scripts, one), append(files, one.Files...)
	}
	joined := *scripts[len(scripts)-1]
	switch {
	case last > 0:
		joined.Steps = scripts[0].Steps
		for i := 1; i <= last; i++ {
			upgrade(&joined, scripts[i-1], scripts[i], releases[i].Label)
		}
		if own != variant {
			upgrade(&joined, scripts[last], scripts[last-1], releases[last-1].Label)
			joined.Goal = scripts[last-1].Goal
		}
	case all.ScriptOf != nil:
		swapInstall(&joined, scripts[0])
	}
	for _, one := range scripts[:last+1] {
		serveAPIsOf(&joined, one)
	}
	joined.World.Scenario, joined.World.Variant, joined.Parameters, joined.Files = s.Name, variant, maps.Clone(set), files
	return &joined, nil
}

// scriptOf takes the release's first variant if it has none of that name.
func (s *Scenario) scriptOf(release Release, variant string, set map[string]string) (*script.Script, error) {
	one, err := release.Open(context.Background(), s.registry, cmp.Or(set[RepositoryParameter], s.releases.Repository))
	if err != nil {
		return nil, err
	}
	if _, err := one.variant(variant); err != nil {
		variant = ""
	}
	set = maps.Clone(set)
	maps.DeleteFunc(set, func(name, _ string) bool {
		_, err := one.parameter(name)
		return err != nil || !slices.Contains(s.releases.Parameters, name)
	})
	resolved, err := one.Script(variant, set)
	if err == nil && installed(resolved) == 0 {
		err = fmt.Errorf("%s starts no operator", one.form.File)
	}
	return resolved, err
}
