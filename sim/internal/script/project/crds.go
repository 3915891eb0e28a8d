package project

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// findCRDs takes the CRDs that the install lacks from the flag, or else from the repository.
func (p *Project) findCRDs() error {
	p.own = filter(objectsOf(p.install...), isCRD)
	stages := []func() error{p.shippedCRDs, p.chartCRDs, p.othersCRDs}
	if len(p.options.CRDs) > 0 {
		stages = []func() error{p.givenCRDs, p.othersCRDs}
	}
	for _, stage := range stages {
		if err := stage(); err != nil {
			return err
		}
	}
	return p.server.define(filter(objectsOf(slices.Concat(p.install, p.crds)...), isCRD))
}

// crdFiles gives the files with CRDs. One with nothing else is more probably the source than a release's bundle is.
func (p *Project) crdFiles(t *tree) []*file {
	files := filter(nearestFirst(t.files, p.anchor()), func(f *file) bool { return f.mentions("CustomResourceDefinition") })
	slices.SortStableFunc(files, func(a, b *file) int {
		return cmp.Or(count(len(a.kinds) > 1)-count(len(b.kinds) > 1), p.newerFirst(a.path, b.path))
	})
	return files
}

func (p *Project) reconciles(crd manifest.Object) bool {
	return slices.Contains(p.main.reconciled, crd.Defines().Kind)
}

// shippedCRDs takes those that the operator may use, for an install that has none.
func (p *Project) shippedCRDs() error {
	if len(p.own) > 0 {
		return nil
	}
	grants := p.grants()
	shipped := filter(p.crdFiles(p.tree), func(f *file) bool { return !under(p.main.dir, f.path, testFolders) })
	err := p.takeCRDs(shipped, func(crd manifest.Object) bool {
		return len(grants) == 0 || p.reconciles(crd) || slices.ContainsFunc(grants, func(g grant) bool { return g.allows(crd.Defines().Group, plural(crd)) })
	})
	p.own = objectsOf(p.crds...)
	return err
}

// chartCRDs looks for CRDs that are only in templates: behind a switch in the chart's values, or in a chart of their own.
func (p *Project) chartCRDs() error {
	if len(p.own) > 0 {
		return nil
	}
	var tries []step
	if len(p.install) > 0 && p.install[0].chart != nil {
		var values map[string]any
		// Helm has read the file, if there is one.
		_ = yaml.Unmarshal(readSmall(filepath.Join(p.install[0].chart.Path, "values.yaml")), &values)
		for _, name := range crdSwitches("", values) {
			s, chart := *p.install[0], *p.install[0].chart
			chart.Set = map[string]string{name: "true"}
			maps.Copy(chart.Set, s.chart.Set)
			s.chart = &chart
			tries = append(tries, s)
		}
	}
	for _, dir := range p.tree.charts {
		if strings.Contains(filepath.Base(dir), "crd") && !under(p.main.dir, dir, testFolders) {
			tries = append(tries, chartStep(dir))
		}
	}
	for _, try := range tries {
		if s, err := p.readStep(try); err == nil && slices.ContainsFunc(s.taken, isCRD) {
			p.crds = []*step{s.keeping(isCRD)}
			p.own = objectsOf(p.crds...)
			break
		}
	}
	return nil
}

// crdSwitches names the values that are false and have "crd" in their path.
func crdSwitches(prefix string, values map[string]any) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if inner, ok := values[key].(map[string]any); ok {
			names = append(names, crdSwitches(prefix+key+".", inner)...)
		} else if values[key] == false && strings.Contains(strings.ToLower(prefix+key), "crd") {
			names = append(names, prefix+key)
		}
	}
	return names
}

// othersCRDs takes the further CRDs that the operator's roles name. They are often kept for its tests, or vendored.
func (p *Project) othersCRDs() error {
	missing := p.missingCRDs()
	for _, t := range []func() *tree{func() *tree { return p.tree }, p.vendored} {
		if len(missing) == 0 {
			return nil
		}
		files := filter(p.crdFiles(t()), func(f *file) bool {
			data := readSmall(f.path)
			return !featureSet.MatchString(filepath.Base(f.path)) && slices.ContainsFunc(missing, func(name string) bool { return bytes.Contains(data, []byte(name)) })
		})
		before := len(p.crds)
		if err := p.takeCRDs(files, func(crd manifest.Object) bool { return slices.Contains(missing, crd.GetName()) }); err != nil {
			return err
		}
		p.own, missing = append(p.own, filter(objectsOf(p.crds[before:]...), p.reconciles)...), p.missingCRDs()
	}
	if len(missing) > 0 && p.options.Dump == "" {
		p.note("found no CRD for %s, which its roles name; if it needs them, give --crds", list(missing))
	}
	return nil
}

// featureSet matches OpenShift's copies of a CRD for clusters that are not the default.
var featureSet = regexp.MustCompile(`(?i)NoUpgrade|techpreview|Hypershift|-OKD`)

func (p *Project) missingCRDs() (names []string) {
	have := filter(objectsOf(slices.Concat(p.install, p.crds)...), isCRD)
	for _, g := range p.grants() {
		for _, r := range g.named() {
			if !p.server.isBuiltIn(r.Group) && strings.Contains(r.Group, ".") && !slices.ContainsFunc(have, func(crd manifest.Object) bool { return crd.GetName() == r.String() }) {
				names = append(names, r.String())
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (p *Project) vendored() *tree {
	// Without a vendor folder, the tree is empty.
	t, _ := readTree(filepath.Join(p.main.moduleDir, "vendor"), "")
	return t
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
	return nil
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
