package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
)

// manyExamples is the number of files from which on a folder is taken for a catalogue, and only its first example of each kind is used.
const manyExamples = 10

const fromSchemas = "the schemas"

// A sampler gathers the objects that are applied once the operator runs.
type sampler struct {
	*Project
	watched []string
	// refused has the reason for the first invalid sample of each kind.
	refused map[schema.GroupKind]string
	// outdated has the first sample of each kind whose only fault is fields that its schema lacks, without them.
	outdated map[schema.GroupKind]*step
	// left are the titles of the namesakes that were left out.
	left []string
}

func (p *Project) findSamples() error {
	s := &sampler{Project: p, watched: p.watched(), refused: map[schema.GroupKind]string{}, outdated: map[schema.GroupKind]*step{}}
	switch {
	case len(p.options.Samples) > 0:
		return s.given()
	case p.options.Dump != "":
		return nil
	}
	for _, look := range []func(){s.scaffolded, s.almExamples, s.examples} {
		before := len(p.samples)
		if look(); len(p.samples) > before {
			break
		}
	}
	if len(p.samples) == 0 {
		s.documented()
	}
	if i := slices.IndexFunc(p.samples, func(in *step) bool { return in.changes.MoveTo != "" }); i >= 0 {
		p.note("moved samples to the namespace %s, which the operator watches", p.samples[i].changes.MoveTo)
	}
	if len(s.left) > 0 {
		p.note("left out %s: an earlier sample has the same name", list(s.left))
	}
	return s.invent()
}

func (s *sampler) given() error {
	for _, path := range s.options.Samples {
		in, err := s.readStep(step{files: []string{path}})
		if err != nil {
			return err
		}
		if in.changes.OLM != "" {
			if in, err = s.readStep(step{files: in.files, changes: source.Changes{OLM: source.OLMExamples}}); err != nil {
				return err
			}
		}
		s.place(in)
		s.samples = append(s.samples, in)
	}
	return nil
}

// isSubject reports whether an object is one that the operator is there for.
func (p *Project) isSubject(o manifest.Object) bool {
	if len(p.own) == 0 {
		return !isBinding(o) && !isKind("Role", "ClusterRole", "ServiceAccount")(o)
	}
	return slices.ContainsFunc(p.own, func(crd manifest.Object) bool { return crd.Defines() == kindOf(o) })
}

// subjectFiles gives the files that may hold samples, nearest first.
func (s *sampler) subjectFiles(wanted func(path string) bool) []*file {
	kinds := collect(s.own, func(crd manifest.Object) string { return crd.Defines().Kind })
	return filter(nearestFirst(s.tree.files, s.anchor()), func(f *file) bool {
		if len(kinds) == 0 {
			return wanted(f.path) && under(s.main.dir, f.path, exampleFolders) && !under(s.main.dir, f.path, testFolders)
		}
		return wanted(f.path) && f.mentions(kinds...) && !under(s.main.dir, f.path, testFolders)
	})
}

// scaffolded takes the samples from where kubebuilder and the Operator SDK put them.
func (s *sampler) scaffolded() {
	files := s.subjectFiles(func(path string) bool {
		return strings.Contains(filepath.ToSlash(path), "/config/samples/") || strings.HasSuffix(path, "_cr.yaml")
	})
	if len(files) == 0 {
		return
	}
	if dir := filepath.Dir(files[0].path); slices.Contains(s.tree.kustomizations, dir) {
		if in, err := s.readStep(step{files: []string{dir}}); err == nil && (s.take(in) || len(s.refused) > 0) {
			return
		}
	}
	s.takePlainest(files)
}

func (s *sampler) almExamples() {
	csvs := filter(nearestFirst(s.tree.files, s.anchor()), func(f *file) bool { return f.mentions(source.CSVKind) && !under(s.main.dir, f.path, testFolders) })
	slices.SortStableFunc(csvs, func(a, b *file) int {
		installed := func(f *file) int { return count(len(s.install) > 0 && slices.Contains(s.install[0].files, f.path)) }
		return cmp.Or(installed(b)-installed(a), s.newerFirst(a.path, b.path))
	})
	for _, f := range csvs {
		if in, err := s.readStep(step{files: []string{f.path}, changes: source.Changes{OLM: source.OLMExamples}}); err == nil && s.take(in) {
			return
		}
	}
}

// examples takes samples from anywhere else.
func (s *sampler) examples() { s.takePlainest(s.subjectFiles(func(string) bool { return true })) }

var yamlBlock = regexp.MustCompile("(?s)```ya?ml\\s*\n(.*?)```")

// documented takes the first valid example of each kind from the README.
func (s *sampler) documented() {
	path := filepath.Join(s.tree.root, "README.md")
	for _, block := range yamlBlock.FindAllSubmatch(readSmall(path), -1) {
		// Most blocks are fragments, or no objects at all.
		objects, _ := manifest.Parse(path, block[1])
		objects = filter(objects, func(o manifest.Object) bool {
			return len(s.own) > 0 && s.isSubject(o) && !slices.ContainsFunc(objectsOf(s.samples...), isKind(o.GetKind()))
		})
		s.take(&step{madeUp: "README.md", all: objects, taken: objects})
	}
}

// takePlainest takes all of a few files, or of many the first with each kind. The plainest come first, and those in the docs last.
func (s *sampler) takePlainest(files []*file) {
	rank := func(f *file) int {
		return 4*count(under(s.main.dir, f.path, []string{"doc", "docs", "documentation"})) + 2*count(!plainExample.MatchString(s.show(f.path)))
	}
	many := len(files) >= manyExamples
	// A variation on an example adds words to its name.
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Or(rank(a)-rank(b), count(many)*(len(a.path)-len(b.path))) })
	s.takeFiles(files, !many)
}

var plainExample = regexp.MustCompile(`(?i)basic|simple|minimal|quick-?start|getting-started|[-_/.](example|sample)\.ya?ml$`)

// takeFiles takes every file, or only those that bring a new kind. It then adds what stands beside them.
func (s *sampler) takeFiles(files []*file, every bool) {
	var folders []string
	for _, f := range files {
		if !every && !s.bringsNewKind(f) {
			continue
		}
		in, err := s.readStep(step{files: []string{f.path}})
		if err != nil && every {
			s.note("left out %s", err)
		}
		if err == nil && s.take(in) {
			folders = append(folders, filepath.Dir(f.path))
		}
	}
	mentioned := map[string]bool{}
	for _, o := range objectsOf(s.samples...) {
		eachText(o, func(text string) { mentioned[text] = true })
	}
	for _, f := range s.tree.files {
		if !slices.Contains(folders, filepath.Dir(f.path)) || slices.Contains(files, f) {
			continue
		}
		// In a folder that is all samples, an object may be found by a label or by a name that the operator knows.
		needed := every && under(s.main.dir, f.path, exampleFolders) ||
			slices.ContainsFunc(s.tree.objects(f), func(o manifest.Object) bool { return mentioned[o.GetName()] })
		if in, err := s.readStep(step{files: []string{f.path}}); err == nil && needed {
			s.add(s.usable(in), true)
		}
	}
}

func (s *sampler) bringsNewKind(f *file) bool {
	taken := objectsOf(s.samples...)
	return slices.ContainsFunc(f.kinds, func(kind string) bool {
		isOwn := len(s.own) == 0 || slices.ContainsFunc(s.own, func(crd manifest.Object) bool { return crd.Defines().Kind == kind })
		return isOwn && !slices.ContainsFunc(taken, isKind(kind))
	})
}

// take adds what is usable of a step, if there is a sample among that.
func (s *sampler) take(in *step) bool {
	in = s.usable(in)
	found := slices.ContainsFunc(in.taken, s.isSubject)
	s.add(in, false)
	return found
}

// add puts a step among the samples. What the samples need goes before them.
func (s *sampler) add(in *step, needed bool) {
	if needed && len(in.taken) > 0 {
		s.samples = slices.Insert(s.samples, 0, in)
	} else if slices.ContainsFunc(in.taken, s.isSubject) {
		s.samples = append(s.samples, in)
	}
}

// place sends a step's objects to where the operator looks.
func (s *sampler) place(in *step) {
	if len(s.watched) == 0 {
		return
	}
	for _, o := range filter(in.taken, s.server.isNamespaced) {
		if o.GetNamespace() == "" {
			in.namespace = s.watched[0]
		} else if s.isSubject(o) && !slices.Contains(s.watched, o.GetNamespace()) {
			in.changes.MoveTo = s.watched[0]
		}
	}
}

// usable gives a step without the objects that are invalid, are there already, or install something.
func (s *sampler) usable(in *step) *step {
	s.place(in)
	installed, sampled := objectsOf(s.install...), placedIn(s.samples...)
	return in.keeping(func(o manifest.Object) bool {
		here := placed{o, in.namespaceOf(o)}
		if isKind(append([]string{"CustomResourceDefinition", source.CSVKind}, webhookKinds...)...)(o) ||
			slices.ContainsFunc(installed, func(other manifest.Object) bool { return namesakes(o, other) }) {
			return false
		}
		if i := slices.IndexFunc(sampled, func(other placed) bool {
			return namesakes(o, other.Object) && (here.namespace == other.namespace || !s.server.isNamespaced(o))
		}); i >= 0 {
			if s.isSubject(o) && sampled[i].Place() != o.Place() {
				s.left = append(s.left, o.Title()+" in "+o.File)
			}
			return false
		}
		err := s.server.refuses(here)
		eachText(o, func(text string) {
			if name := source.Variable.FindStringSubmatch(text); name != nil && name[0] == text && name[2] == "" && o.GetKind() != "Secret" {
				err = fmt.Errorf("it needs --var %s=VALUE", name[1])
			}
		})
		if err != nil && s.outdated[kindOf(o)] == nil {
			if pruned, _ := s.server.try(here, metav1.FieldValidationIgnore); pruned != nil {
				s.outdated[kindOf(o)] = in.keeping(func(other manifest.Object) bool { return other == o })
				s.outdated[kindOf(o)].changes.Without = pruned
			}
		}
		if err == nil {
			sampled = append(sampled, here)
		} else if s.refused[kindOf(o)] == "" {
			s.refused[kindOf(o)] = o.Title()
			s.note("left out %s in %s: %s", o.Title(), o.Place(), phrase.Cut(phrase.Line(s.secrets.Hide(err.Error())), 300))
		}
		return err == nil
	})
}

// invent makes a sample of each kind whose own were all invalid, or of every kind if there is no sample at all.
func (s *sampler) invent() error {
	taken := objectsOf(s.samples...)
	none := !slices.ContainsFunc(taken, s.isSubject)
	// A chart may bring the operator's configuration as one of its kinds.
	if len(s.own) > 0 {
		taken = append(taken, objectsOf(s.install...)...)
	}
	made := &step{madeUp: fromSchemas}
	var bare []string
	var failures []error
	for _, kind := range s.subjectKinds() {
		switch {
		case slices.ContainsFunc(taken, func(o manifest.Object) bool { return kindOf(o) == kind.GroupKind() }):
		case s.outdated[kind.GroupKind()] != nil:
			in := s.outdated[kind.GroupKind()]
			s.samples, taken = append(s.samples, in), append(taken, in.taken...)
			s.note("found no valid sample of %s, so took %s without %s", kind.Kind, in.taken[0].Title(), list(in.changes.Without))
		case !none && s.refused[kind.GroupKind()] == "":
			bare = append(bare, kind.Kind)
		default:
			o, err := s.options.Invent(kind, filter(s.own, func(crd manifest.Object) bool { return crd.Defines() == kind.GroupKind() }))
			if err == nil {
				made.all = append(made.all, o)
			} else {
				failures, bare = append(failures, err), append(bare, kind.Kind)
			}
		}
	}
	if made.taken = made.all; len(made.all) > 0 {
		s.place(made)
		s.samples = append(s.samples, made)
		s.note("found no valid sample of %s, so made one from the schema; your own, in --samples, will reach more of the operator",
			list(collect(made.all, manifest.Object.GetKind)))
	} else if none = !slices.ContainsFunc(taken, s.isSubject); none && len(failures) > 0 {
		return fmt.Errorf("found no sample, and could make none; name some with --samples: %w", errors.Join(failures...))
	} else if none {
		s.note("found no sample; name some with --samples, unless the operator has work to do in an empty cluster")
	}
	if len(bare) > 0 {
		s.note("there is no sample of %s", list(bare))
	}
	return nil
}

// subjectKinds gives the operator's own kinds, or else the built-in ones that its code reconciles.
func (s *sampler) subjectKinds() []schema.GroupVersionKind {
	names := collect(s.own, func(crd manifest.Object) string { return crd.Defines().String() })
	if len(names) == 0 {
		// Every cluster has Nodes.
		names = filter(s.main.reconciled, func(name string) bool { return name != "Node" })
	}
	var kinds []schema.GroupVersionKind
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if info, known := s.server.api.Resolve(name); known {
			kinds = append(kinds, info.GVK)
		}
	}
	return kinds
}
