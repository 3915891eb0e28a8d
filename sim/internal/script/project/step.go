package project

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
)

// A step is one apply step: where its objects come from, and which of them it takes.
type step struct {
	files []string
	chart *source.Chart
	// madeUp says where the objects are from, if they are in no manifest.
	madeUp    string
	namespace string
	// changes has neither Only nor Except, which follow from all and taken.
	changes source.Changes

	all, taken []manifest.Object
}

// readStep reads a step's files or chart, takes every object, and adds the changes that they need.
func (p *Project) readStep(s step) (*step, error) {
	objects, err := p.rawObjects(s)
	if err != nil {
		return nil, err
	}
	if s.changes.OLM == "" && slices.ContainsFunc(objects, isKind(source.CSVKind)) && !slices.ContainsFunc(objects, isWorkload) {
		s.changes.OLM = source.OLMInstall
		s.namespace = suggestedNamespace(objects)
	}
	s.changes.Convert = slices.ContainsFunc(objects, source.Outdated)
	for _, o := range filter(objects, func(o manifest.Object) bool { return !isCRD(o) }) {
		if p.secrets.Given(o.Object); o.GetKind() == "Secret" {
			p.secrets.LearnSecret(o.Object)
		}
		eachText(o, func(text string) {
			for _, variable := range source.Variable.FindAllStringSubmatch(text, -1) {
				value, given := p.options.Variables[variable[1]]
				// A ConfigMap's "${NAME:-default}" is most often part of a script.
				if s.changes.Variables == nil && (given || variable[2] != "" && o.GetKind() != "ConfigMap") {
					s.changes.Variables = map[string]string{}
				}
				if given {
					s.changes.Variables[variable[1]] = value
				}
			}
		})
	}
	if s.all, err = s.changes.Apply(objects, s.namespace); err != nil {
		return nil, err
	}
	s.taken = s.all
	return &s, nil
}

func (p *Project) rawObjects(s step) ([]manifest.Object, error) {
	if s.chart == nil {
		return p.tree.load(s.files...)
	}
	set, err := s.chart.Render()
	if err != nil {
		return nil, err
	}
	return set.Objects, nil
}

func suggestedNamespace(objects []manifest.Object) string {
	for _, o := range objects {
		if name := o.GetAnnotations()["operatorframework.io/suggested-namespace"]; name != "" {
			return name
		}
	}
	return "operators"
}

// keeping gives the step with only some of the objects that it takes.
func (s step) keeping(keep func(manifest.Object) bool) *step {
	s.taken = filter(s.taken, keep)
	return &s
}

// paths gives the files, or the chart.
func (s *step) paths() []string {
	if s.chart != nil {
		return []string{s.chart.Path}
	}
	return s.files
}

// namespaceOf gives the namespace that o gets, if it is of a kind that has one.
func (s *step) namespaceOf(o manifest.Object) string {
	for _, name := range []string{s.changes.MoveTo, o.GetNamespace(), s.namespace} {
		if name != "" {
			return name
		}
	}
	return "default"
}

// A placed object is one that a step takes, and the namespace that it gets.
type placed struct {
	manifest.Object
	namespace string
}

func placedIn(steps ...*step) []placed {
	var all []placed
	for _, s := range steps {
		for _, o := range s.taken {
			all = append(all, placed{o, s.namespaceOf(o)})
		}
	}
	return all
}

func objectsOf(steps ...*step) []manifest.Object {
	return collect(placedIn(steps...), func(o placed) manifest.Object { return o.Object })
}

func isKind(kinds ...string) func(manifest.Object) bool {
	return func(o manifest.Object) bool { return slices.Contains(kinds, o.GetKind()) }
}

func isCRD(o manifest.Object) bool { return !o.Defines().Empty() }

func kindOf(o manifest.Object) schema.GroupKind { return o.GroupVersionKind().GroupKind() }

// namesakes reports whether two objects would be one in a cluster, if they went to the same namespace.
func namesakes(a, b manifest.Object) bool {
	return kindOf(a) == kindOf(b) && a.GetName() == b.GetName() && a.GetName() != ""
}

func eachText(o manifest.Object, visit func(string)) {
	source.MapTexts(o.Object, func(text string) string { visit(text); return text })
}

// list joins the first few items, and counts the rest.
func list(items []string) string {
	const most = 6
	if len(items) > most {
		return strings.Join(items[:most-1], ", ") + " and " + strconv.Itoa(len(items)-most+1) + " more"
	}
	return strings.Join(items, ", ")
}
