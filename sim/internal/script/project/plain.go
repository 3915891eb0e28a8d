package project

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
)

// completeInstall adds to a lone file the others that go with it, and gives the operator its namespace.
func (p *Project) completeInstall(in *install) (err error) {
	s := *in.step
	if files := p.companionsOf(p.workload); files != nil {
		s.files = files
	}
	if in.step, err = p.readStep(s); err != nil {
		return err
	}
	if s = *in.step; s.chart == nil && s.changes.OLM == "" {
		p.placeInstall(&s)
		if in.step, err = p.readStep(s); err != nil {
			return err
		}
	}
	p.install = []*step{in.step}
	// The namespace, or a placeholder in the container, may have changed.
	was := p.workload
	for _, w := range p.workloads(in, p.main, nil) {
		if w.GetName() == was.GetName() && w.container.Name == was.container.Name && w.GetNamespace() == cmp.Or(s.changes.Replace[was.GetNamespace()], was.GetNamespace()) {
			p.workload = w
		}
	}
	return nil
}

// companionsOf gives the files that go with a container's, or none if its install is more than a lone file.
func (p *Project) companionsOf(w *workload) []string {
	if in := w.install; len(in.step.files) != 1 || isDir(in.path) || !slices.ContainsFunc(p.tree.files, func(f *file) bool { return f.path == in.path }) {
		return nil
	}
	supposed := &Project{options: p.options, tree: p.tree, server: p.server, main: p.main, workload: w}
	return supposed.companions(w.install.path)
}

// companions gives a file, the others in its folder, and any that hold what those refer to.
// A file that repeats an object is another way to install it, and is left out.
func (p *Project) companions(first string) []string {
	objects, _ := p.tree.load(first)
	paths, dir := []string{first}, filepath.Dir(first)
	// A file that binds a role to the operator is a whole install.
	whole := p.workload.hasRights && !slices.ContainsFunc(objects, isKind(source.CSVKind))
	files := filter(nearestFirst(p.tree.files, first), func(f *file) bool {
		return !under(dir, f.path, testFolders) && !under(dir, f.path, exampleFolders) && !f.mentions(source.CSVKind)
	})
	take := func(f *file, wanted func(manifest.Object) bool) {
		more := p.tree.objects(f)
		if slices.Contains(paths, f.path) || !slices.ContainsFunc(more, wanted) || slices.ContainsFunc(more, func(o manifest.Object) bool {
			return isPatch(o) || o.GetKind() != "Namespace" && slices.ContainsFunc(objects, func(taken manifest.Object) bool {
				return namesakes(o, taken) && (o.GetNamespace() == taken.GetNamespace() || isWorkload(o))
			})
		}) {
			return
		}
		paths, objects = append(paths, f.path), append(slices.Clip(objects), more...)
	}
	for _, f := range files {
		if !whole && (filepath.Dir(f.path) == dir || dir != p.tree.root && within(dir, f.path) && !f.mentions(workloadKinds...)) {
			take(f, func(o manifest.Object) bool { return isCRD(o) || p.server.servesGroup(o) })
		}
	}
	if slices.ContainsFunc(objects, isKind(source.CSVKind)) {
		return paths
	}
	for _, kinds := range [][]string{{"RoleBinding", "ClusterRoleBinding"}, {"Role", "ClusterRole", "ServiceAccount", "ConfigMap", "Secret", "Service"}, webhookKinds} {
		bound := slices.ContainsFunc(objects, p.bindsOperator)
		for _, f := range filter(files, func(f *file) bool { return f.mentions(kinds...) && !f.mentions(workloadKinds...) }) {
			take(f, func(o manifest.Object) bool {
				return isKind(kinds...)(o) && (!bound && p.bindsOperator(o) || p.isNeeded(o, objects))
			})
		}
	}
	slices.Sort(paths)
	return paths
}

func isPatch(o manifest.Object) bool {
	return o.GetKind() == "CustomResourceDefinition" && plural(o) == "" ||
		isWorkload(o) && content.Get(o.Object, "spec", "selector") == nil && content.Get(o.Object, "spec", "template", "metadata", "labels") == nil
}

func (p *Project) bindsOperator(o manifest.Object) bool {
	return slices.ContainsFunc(accountsOf(o), func(a account) bool { return a.name == p.workload.account().name })
}

// isNeeded reports whether the operator's pod or its bindings refer to o, or o sends the pod calls.
func (p *Project) isNeeded(o manifest.Object, taken []manifest.Object) (needed bool) {
	switch o.GetKind() {
	case "Role", "ClusterRole":
		return slices.ContainsFunc(taken, func(binding manifest.Object) bool {
			return p.bindsOperator(binding) && content.String(binding.Object, "roleRef", "kind") == o.GetKind() && content.String(binding.Object, "roleRef", "name") == o.GetName()
		})
	case "ServiceAccount":
		return o.GetName() == p.workload.account().name
	case "ConfigMap", "Secret":
		source.MapTexts(content.Get(p.workload.Object.Object, "spec", "template", "spec"), func(text string) string {
			needed = needed || text == o.GetName()
			return text
		})
		return needed
	case "Service":
		return p.selectsOperator(o)
	}
	return slices.ContainsFunc(servicesCalledBy(o), func(called service) bool {
		return slices.ContainsFunc(taken, func(s manifest.Object) bool { return s.GetName() == called.name && p.selectsOperator(s) })
	})
}

// namespacePlaceholder matches what people replace with sed, such as REPLACE_NAMESPACE, <namespace> and ${NAMESPACE}.
var namespacePlaceholder = regexp.MustCompile(`^[A-Z_]*NAMESPACE[A-Z_]*$|^<[^<>]+>$|^\$\{\w+\}$|^\$\w+$`)

// placeInstall sends objects without a namespace to that of the operator, or to where its bindings expect it.
func (p *Project) placeInstall(s *step) {
	var named []string
	for _, o := range s.all {
		if p.bindsOperator(o) {
			named = append(named, collect(accountsOf(o), func(a account) string { return a.namespace })...)
		}
	}
	named = slices.Concat([]string{p.workload.GetNamespace()}, named)
	home := cmp.Or(append(filter(named, namespaceName.MatchString), "default")...)
	if home != "default" && slices.ContainsFunc(s.all, func(o manifest.Object) bool { return o.GetNamespace() == "" && p.server.isNamespaced(o) }) {
		s.namespace = home
	}
	for _, name := range filter(slices.Concat(named, collect(s.all, manifest.Object.GetNamespace)), namespacePlaceholder.MatchString) {
		if s.changes.Replace == nil {
			s.changes.Replace = map[string]string{}
		}
		s.changes.Replace[name] = home
	}
}
