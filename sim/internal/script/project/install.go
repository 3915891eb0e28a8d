package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/reconsim/reconsim/sim/internal/load/source"
)

// A layout is a way to ship an operator. Of installs that are equally close to the main package, the earlier layout wins.
type layout int

const (
	kubebuilder layout = iota
	oldSDK
	helmChart
	kustomization
	olmBundle
	plainFile
)

// An install is a place from which the operator may be installed.
type install struct {
	layout layout
	path   string
	// step and err are set once it has been read.
	step *step
	err  error
}

// findOperator chooses the main package, the install, and the container in it.
func (p *Project) findOperator() error {
	likely, all, err := p.candidates()
	if err != nil {
		return err
	}
	p.findImages(all, len(filter(all, func(m *mainPackage) bool { return m.role > noClient })) <= 1)
	installs, err := p.installs()
	if err != nil {
		return err
	}
	if p.main, err = p.chooseMain(likely, all, installs); err != nil {
		return err
	}
	if p.main.module == "" {
		return fmt.Errorf("%s is in no Go module; run \"go mod init\" at the top of the repository", p.main.dir)
	}
	if others := filter(likely, func(m *mainPackage) bool { return m != p.main && m.role == runsControllers }); len(others) > 0 {
		p.note("--main could also name %s", list(collect(others, func(m *mainPackage) string { return p.show(m.dir) })))
	}
	matches, err := p.match(p.main, all, installs)
	if err != nil {
		return err
	}
	return p.chooseWorkload(matches, installs)
}

// chooseMain takes the one program that is in charge of custom resources, or else the one that a Deployment is known
// to run, or else the one that has an image.
func (p *Project) chooseMain(likely, all []*mainPackage, installs []*install) (*mainPackage, error) {
	// A module within the repository's own is a project beside the main one.
	if likely = best(likely, func(m *mainPackage) int { return count(m.moduleDir == p.options.Dir) }); len(likely) == 1 {
		return likely[0], nil
	}
	var deployed, inCharge []*mainPackage
	runsIn := map[*mainPackage]*workload{}
	var choices []choice
	for _, m := range likely {
		c := choice{flags: flag("main", p.show(m.dir))}
		// What is wrong with an install is told once the program is known.
		matches, _ := p.match(m, all, installs)
		if len(matches) > 0 && matches[0].evidence >= byProject && p.writesStatus(matches[0]) {
			inCharge, runsIn[m] = append(inCharge, m), matches[0]
		}
		if len(matches) > 0 && (matches[0].evidence >= byName || !slices.ContainsFunc(likely, func(other *mainPackage) bool {
			return other != m && closeness(matches[0].install.path, other.dir) >= closeness(matches[0].install.path, m.dir)
		})) {
			deployed, c.remark = append(deployed, m), "runs in "+matches[0].Title()
		}
		choices = append(choices, c)
	}
	// Helpers that share the project's name are matched with the operator's Deployment too.
	inCharge = best(inCharge, func(m *mainPackage) int { return count(runsIn[m].evidence >= byName) })
	if !slices.ContainsFunc(inCharge, func(m *mainPackage) bool { return runsIn[m].GetName() != runsIn[inCharge[0]].GetName() }) {
		inCharge = best(inCharge, func(m *mainPackage) int { return count(len(m.reconciled) > 0, m.image != nil) })
	}
	if len(inCharge) == 1 {
		return inCharge[0], nil
	}
	if len(deployed) == 0 {
		deployed = filter(likely, func(m *mainPackage) bool { return m.image != nil })
	}
	if len(deployed) == 1 {
		return deployed[0], nil
	}
	return nil, &question{"several main packages could be the operator", choices}
}

// installs lists the installs without reading them, or gives the one that the flags name.
func (p *Project) installs() ([]*install, error) {
	o := p.options
	if o.Chart == "" && len(o.Manifests) == 1 && exists(filepath.Join(o.Manifests[0], "Chart.yaml")) {
		o.Chart = o.Manifests[0]
	}
	given := &install{layout: helmChart, path: o.Chart}
	switch needsChart := len(o.Values)+len(o.HelmSet) > 0; {
	case o.Chart != "":
		p.read(given)
		return []*install{given}, given.err
	case needsChart && (len(o.Manifests) > 0 || len(p.tree.charts) == 0):
		return nil, errors.New("--values and --helm-set need a chart; name it with --chart")
	case needsChart:
		return collect(p.tree.charts, func(dir string) *install { return &install{layout: helmChart, path: dir} }), nil
	case len(o.Manifests) > 0:
		given.layout, given.path = kustomization, o.Manifests[0]
		given.step, given.err = p.readStep(step{files: o.Manifests})
		return []*install{given}, given.err
	}
	var all []*install
	add := func(l layout, path string) { all = append(all, &install{layout: l, path: path}) }
	for _, dir := range p.tree.charts {
		add(helmChart, dir)
	}
	for _, dir := range p.tree.kustomizations {
		config := filepath.Dir(dir)
		switch {
		case slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
			return componentLine.Match(readSmall(filepath.Join(dir, name)))
		}):
			// A component only changes what includes it.
		case filepath.Base(config) != "config":
			add(kustomization, dir)
		case filepath.Base(dir) == "default" && isDir(filepath.Join(config, "crds")):
			// Today's kustomize cannot build what kubebuilder 1 wrote, so its files are read one by one.
		case filepath.Base(dir) == "default":
			add(kubebuilder, dir)
		case !slices.Contains(p.tree.kustomizations, filepath.Join(config, "default")):
			add(kustomization, dir)
		}
	}
	for _, f := range p.tree.files {
		switch {
		case f.mentions(source.CSVKind):
			add(olmBundle, f.path)
		case !f.mentions(workloadKinds...):
		case strings.HasSuffix(filepath.ToSlash(f.path), "/deploy/operator.yaml"):
			add(oldSDK, f.path)
		default:
			add(plainFile, f.path)
		}
	}
	// Reading every past release would take long.
	series := func(in *install) string { return releaseInPath.ReplaceAllString(relative(p.tree.root, in.path), "") }
	newest := map[string]*install{}
	for _, in := range all {
		if other := newest[series(in)]; other == nil || p.newerFirst(in.path, other.path) <= 0 {
			newest[series(in)] = in
		}
	}
	return filter(all, func(in *install) bool { return newest[series(in)] == in }), nil
}

func (p *Project) wasGiven() bool { return p.options.Chart != "" || len(p.options.Manifests) > 0 }

func (p *Project) read(in *install) {
	if in.step != nil || in.err != nil {
		return
	}
	s := step{files: []string{in.path}}
	if in.layout == helmChart {
		s = chartStep(in.path)
		s.chart.Values, s.chart.Set = p.options.Values, p.options.HelmSet
	}
	if in.step, in.err = p.readStep(s); in.err != nil && in.layout == kubebuilder {
		in.err = p.explainKubebuilder(in)
	}
}

var (
	chartNameLine = regexp.MustCompile(`(?m)^name:\s*["']?([A-Za-z0-9][A-Za-z0-9-]{0,40})`)
	componentLine = regexp.MustCompile(`(?m)^kind:\W*Component`)
	releaseInPath = regexp.MustCompile(`\d+(\.\d+)+(-(rc|alpha|beta)[.\d]*\d)?`)
	versionInPath = regexp.MustCompile(`\d+(\.\d+)+`)
)

// chartStep installs a chart under its own name, in a namespace of that name.
func chartStep(path string) step {
	name := chartName(path)
	return step{namespace: name, chart: &source.Chart{Path: path, Release: name, Namespace: name}}
}

func chartName(path string) string {
	if match := chartNameLine.FindSubmatch(readSmall(filepath.Join(path, "Chart.yaml"))); match != nil {
		return strings.TrimRight(strings.ToLower(string(match[1])), "-")
	}
	return "operator"
}

func (p *Project) explainKubebuilder(in *install) error {
	config := filepath.Dir(in.path)
	for part, generated := range map[string]string{"crd": "bases", "rbac": "role.yaml", "webhook": "manifests.yaml"} {
		if isDir(filepath.Join(config, part)) && !exists(filepath.Join(config, part, generated)) {
			return fmt.Errorf("%s lacks its generated files; run \"make manifests\" first", p.show(config))
		}
	}
	return fmt.Errorf("%w\nMend that, or name other manifests with --manifests or --chart", in.err)
}

// match gives the containers that most probably run a program. It reads the likeliest installs first,
// and no more once one shows the program.
func (p *Project) match(m *mainPackage, all []*mainPackage, installs []*install) ([]*workload, error) {
	rank := func(in *install) int {
		aside := count(under(m.dir, in.path, testFolders))*2 + count(under(m.dir, in.path, exampleFolders))
		usual := slices.Index([]string{"base", "default"}, filepath.Base(in.path))
		return -10000*aside + 100*closeness(in.path, m.dir) - 10*int(in.layout) + usual
	}
	rest := installs
	if !p.wasGiven() {
		rest = filter(installs, func(in *install) bool {
			return !under(m.dir, in.path, testFolders) && !slices.ContainsFunc(all, func(other *mainPackage) bool {
				return other.role == runsControllers && closeness(in.path, other.dir) > closeness(in.path, m.dir)
			})
		})
	}
	var chosen []*workload
	var failures []error
	for len(rest) > 0 {
		group := best(rest, rank)
		rest = filter(rest, func(in *install) bool { return !slices.Contains(group, in) })
		var found []*workload
		for _, in := range group {
			switch p.read(in); {
			case in.err == nil:
				found = append(found, p.workloads(in, m, all)...)
			case in.layout == kubebuilder:
				return nil, in.err
			case !under(m.dir, in.path, exampleFolders):
				failures = append(failures, in.err)
			}
		}
		if found = best(found, (*workload).score); len(found) == 0 {
			continue
		}
		score := found[0].score()
		if score >= byCommand || p.options.Deployment != "" {
			chosen = found
			break
		}
		// Any Deployment may be an example, and only evidence makes it the operator's.
		least := byName * count(!p.wasGiven() && under(m.dir, group[0].path, exampleFolders))
		if score >= least && (len(chosen) == 0 || score > chosen[0].score()) {
			chosen = found
		}
	}
	switch {
	case len(failures) == 0:
	case len(chosen) == 0 || chosen[0].score() == 0:
		return nil, fmt.Errorf("%w\nMend that, or name other manifests with --manifests or --chart", failures[0])
	case m == p.main:
		p.note("passed over %s", failures[0])
	}
	return chosen, nil
}

// chooseWorkload settles on one of the matches, and on the install that holds it.
func (p *Project) chooseWorkload(matches []*workload, installs []*install) error {
	matches = filter(matches, func(w *workload) bool {
		return !slices.ContainsFunc(matches, func(other *workload) bool { return p.newerFirst(other.install.path, w.install.path) < 0 })
	})
	if len(matches) > 1 {
		matches = best(matches, func(w *workload) int { return count(p.writesStatus(w)) })
	}
	switch {
	case len(matches) > 1 && !sameInAll(matches):
		return p.whichWorkload("several containers could be the operator", matches)
	case len(matches) > 0:
		p.workload = slices.MinFunc(matches, func(a, b *workload) int { return depth(a.install.path) - depth(b.install.path) })
		return p.completeInstall(p.workload.install)
	case p.options.Deployment != "" || p.options.Container != "":
		wanted := strings.TrimSpace(p.options.Deployment + " " + p.options.Container)
		p.options.Deployment, p.options.Container = "", ""
		for _, in := range filter(installs, func(in *install) bool { return in.step != nil }) {
			matches = append(matches, p.workloads(in, p.main, nil)...)
		}
		if len(matches) == 0 {
			return fmt.Errorf("no manifest has a Deployment or StatefulSet, so none has %s", wanted)
		}
		return p.whichWorkload("no Deployment or container is named "+wanted, matches)
	case p.wasGiven():
		p.install = []*step{installs[0].step}
	}
	p.note("no Deployment runs the operator, so it gets no arguments or environment but those of --arg and --env")
	return nil
}

// newerFirst orders paths by the release that they name. One that names none is the newest.
func (p *Project) newerFirst(a, b string) int {
	release := func(path string) *version.Version {
		all := versionInPath.FindAllString(relative(p.tree.root, path), -1)
		if len(all) == 0 {
			return version.MajorMinor(1<<30, 0)
		}
		parsed, _ := version.ParseGeneric(all[len(all)-1])
		return cmp.Or(parsed, version.MajorMinor(0, 0))
	}
	return count(release(a).LessThan(release(b))) - count(release(b).LessThan(release(a)))
}

func (p *Project) whichWorkload(text string, matches []*workload) error {
	varies := func(f func(*workload) string) bool {
		return slices.ContainsFunc(matches, func(w *workload) bool { return f(w) != f(matches[0]) })
	}
	return &question{text, collect(matches, func(w *workload) choice {
		var flags []string
		if varies(func(w *workload) string { return w.install.path }) {
			flags = append(flags, p.flagFor(w.install))
		}
		if flags = append(flags, flag("deployment", w.reference())); len(w.pod.Spec.Containers) > 1 {
			flags = append(flags, flag("container", w.container.Name))
		}
		return choice{strings.Join(flags, " "), "runs " + w.container.Image}
	})}
}

func (p *Project) flagFor(in *install) string {
	if in.layout == helmChart {
		return flag("chart", p.show(in.path))
	}
	return flag("manifests", p.show(in.path))
}
