package project

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// findCRDs takes the CRDs that the install lacks from the flag, or else from the repository.
func (p *Project) findCRDs() error {
	p.own = filter(objectsOf(p.install...), isCRD)
	if len(p.options.CRDs) > 0 {
		return p.givenCRDs()
	}
	files := filter(nearestFirst(p.tree.files, p.anchor()), func(f *file) bool { return f.mentions("CustomResourceDefinition") })
	// A file of one CRD is more probably the source than a bundle of them for some release.
	slices.SortStableFunc(files, func(a, b *file) int { return count(len(a.kinds) > 1) - count(len(b.kinds) > 1) })
	grants := p.grants()
	if len(p.own) == 0 {
		shipped := filter(files, func(f *file) bool { return !under(p.main.dir, f.path, testFolders) })
		if err := p.takeCRDs(shipped, func(crd manifest.Object) bool {
			return len(grants) == 0 || slices.ContainsFunc(grants, func(g grant) bool { return g.allows(crd.Defines().Group, plural(crd)) })
		}); err != nil {
			return err
		}
		p.own = objectsOf(p.crds...)
	}
	// The CRDs of other operators that this one may use are often kept for its tests.
	var missing []string
	for _, g := range grants {
		missing = append(missing, filter(g.named(), func(name string) bool {
			return !p.server.servesResource(name) && !slices.ContainsFunc(p.own, func(crd manifest.Object) bool { return crd.GetName() == name })
		})...)
	}
	missing = slices.Compact(slices.Sorted(slices.Values(missing)))
	files = filter(files, func(f *file) bool {
		data := readSmall(f.path)
		return slices.ContainsFunc(missing, func(name string) bool { return bytes.Contains(data, []byte(name)) })
	})
	if err := p.takeCRDs(files, func(crd manifest.Object) bool { return slices.Contains(missing, crd.GetName()) }); err != nil {
		return err
	}
	return p.server.define(filter(objectsOf(slices.Concat(p.install, p.crds)...), isCRD))
}

// anchor gives the path that the operator's other files are nearest to.
func (p *Project) anchor() string {
	if len(p.install) > 0 && within(p.tree.root, p.install[0].paths()[0]) {
		return p.install[0].paths()[0]
	}
	return filepath.Join(p.main.dir, "main.go")
}

// givenCRDs adds the flag's CRDs to the install's, and replaces those of the same name.
func (p *Project) givenCRDs() error {
	s, err := p.readStep(step{files: p.options.CRDs})
	if err != nil {
		return err
	}
	if s = s.keeping(isCRD); len(s.taken) == 0 {
		return errors.New("--crds: the files hold no CustomResourceDefinition")
	}
	p.crds = []*step{s}
	p.leaveOut(func(o manifest.Object) bool {
		return slices.ContainsFunc(s.taken, func(crd manifest.Object) bool { return namesakes(o, crd) })
	})
	p.own = append(filter(objectsOf(p.install...), isCRD), s.taken...)
	return p.server.define(p.own)
}

// takeCRDs takes the first copy of each wanted CRD.
func (p *Project) takeCRDs(files []*file, wanted func(manifest.Object) bool) error {
	for _, f := range files {
		taken := objectsOf(p.crds...)
		isNew := func(o manifest.Object) bool {
			return isCRD(o) && !isPatch(o) && wanted(o) && !slices.ContainsFunc(taken, func(other manifest.Object) bool { return namesakes(o, other) })
		}
		// Once there are CRDs, bundles only repeat them, and are slow to read.
		if len(taken) > 0 && f.mentions(workloadKinds...) || !slices.ContainsFunc(p.tree.objects(f), isNew) {
			continue
		}
		s, err := p.readStep(step{files: []string{f.path}})
		if err != nil {
			return err
		}
		p.crds = append(p.crds, s.keeping(isNew))
	}
	return nil
}
