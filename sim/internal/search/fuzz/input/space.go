// Package input turns a fuzzer's bytes into a plan: edits to a target's objects that the API
// server accepts, and faults and a schedule to go with them.
package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

// A Space is all the inputs of one target.
type Space struct {
	// Subjects are the objects that inputs change, in the order in which they are created.
	Subjects []*Subject
	// Base is the plan of the empty input.
	Base plan.Plan
	// Faults and Deletions are what an input can choose from, besides changes to the subjects.
	Faults    []fault.Fault
	Deletions []plan.Edit
	// Records, if not 0, is the most that an input holds, in place of eight.
	Records int
	// Direct is set when there is no schedule to vary, and no check that minds a finalizer which nobody removes.
	Direct bool

	// Server holds the CRDs and the namespaces.
	Server   *apiserver.Server
	versions map[schema.GroupKind][]any
	shapes   map[schema.GroupVersionKind]*shape.Shape
	// weighted holds each subject as often as it should be chosen.
	weighted []*Subject
	words    []string
	secrets  secret.Set
}

// A Subject is one of the objects that a target starts from.
type Subject struct {
	// Object is as it was written, and Stored as the server would keep it.
	manifest.Object
	Stored map[string]any
	// Namespace is the one that it ends up in.
	Namespace string
	// Invented is set when no file holds it.
	Invented bool
	// Secret is set when it holds values that must reach no output.
	Secret bool

	hasStatus bool
	shape     *shape.Shape
	sites     sites
	// accepted is the latest create that passed. A direct run asks for it again at once.
	accepted state
}

// fixtures are the groups and kinds that set a cluster up. Inputs leave them alone.
var fixtures = []string{"apiextensions.k8s.io", "admissionregistration.k8s.io", "rbac.authorization.k8s.io", "Namespace", "ServiceAccount"}

// NewServer gives a server that holds the CRDs among objects, and calls no webhook.
func NewServer(objects []manifest.Object) (*apiserver.Server, error) {
	server := apiserver.New(apiserver.Options{NoPlugins: true})
	for _, o := range objects {
		if o.Defines().Empty() {
			continue
		}
		crd := content.With(content.With(o.Object, nil, "spec", "conversion"), nil, "metadata", "resourceVersion")
		if _, err := server.Create(context.Background(), "fuzz", &unstructured.Unstructured{Object: crd}); err != nil && !apierrors.IsAlreadyExists(err) {
			return nil, fmt.Errorf("%s: %s: %w", o.Place(), o.Title(), err)
		}
	}
	return server, nil
}

// New gives the space around objects. Inputs favour the focus kinds, and each of those that has
// no sample gets a minimal one. With no focus, it is the custom kinds that have samples, or else all of them.
// Inputs leave the others alone, and keep their Secrets' values to themselves.
func New(server *apiserver.Server, objects []manifest.Object, focus []schema.GroupVersionKind, others ...manifest.Object) (*Space, error) {
	s := &Space{Server: server, versions: map[schema.GroupKind][]any{}, shapes: map[schema.GroupVersionKind]*shape.Shape{}}
	var samples []manifest.Object
	var defined, sampled []schema.GroupVersionKind
	for _, o := range manifest.InstallOrder(slices.Concat(objects, others)) {
		if s.secrets.Given(o.Object); o.GetKind() == "Secret" {
			s.secrets.LearnSecret(o.Object)
		}
	}
	for _, o := range manifest.InstallOrder(objects) {
		gvk := o.GroupVersionKind()
		if kind := o.Defines(); !kind.Empty() {
			info, _ := server.Resolve(kind.String())
			defined, s.versions[kind] = append(defined, info.GVK), content.List(o.Object, "spec", "versions")
		} else if s.Serves(gvk) && o.GetName() != "" && !slices.Contains(fixtures, gvk.Group) && !slices.Contains(fixtures, gvk.GroupKind().String()) {
			if samples = append(samples, o); s.Server.GoType(gvk) == nil {
				sampled = append(sampled, gvk)
			}
		}
	}
	if focus == nil {
		if focus = sampled; focus == nil {
			focus = defined
		}
	}
	for _, o := range samples {
		if err := s.add(o, focus); err != nil {
			return nil, fmt.Errorf("%s: %s: %s", o.Place(), o.Title(), s.secrets.Hide(err.Error()))
		}
	}
	for _, gvk := range focus {
		if err := s.invent(gvk, focus); err != nil {
			return nil, err
		}
	}
	if len(s.Subjects) == 0 {
		return nil, errors.New("there is nothing to fuzz: give a CRD or a sample, with Files or YAML")
	}
	slices.Sort(s.words)
	s.words = slices.Compact(s.words)
	return s, nil
}

// Serves reports whether a kind is built in or has its CRD.
func (s *Space) Serves(gvk schema.GroupVersionKind) bool {
	info, known := s.Server.Resolve(gvk.GroupKind().String())
	return known && info.GVK.Group == gvk.Group
}

func (s *Space) add(o manifest.Object, focus []schema.GroupVersionKind) (err error) {
	gvk := o.GroupVersionKind()
	info, _ := s.Server.Resolve(gvk.GroupKind().String())
	subject := &Subject{Object: o, hasStatus: info.Status, Secret: !content.Equal(s.secrets.HideIn(manifest.Redact(o.Object)), o.Object)}
	if info.Namespaced {
		err = s.Place(subject, cmp.Or(o.GetNamespace(), "default"))
	} else {
		subject.Stored, err = s.Create(subject, o.Object)
	}
	if err != nil {
		return err
	}
	if subject.shape, err = s.shapeOf(gvk); err != nil {
		return err
	}
	subject.sites = sitesOf(subject.shape, o.Object)
	s.Subjects, s.weighted = append(s.Subjects, subject), append(s.weighted, subject)
	if slices.ContainsFunc(focus, func(f schema.GroupVersionKind) bool { return f.GroupKind() == gvk.GroupKind() }) {
		s.weighted = append(s.weighted, subject, subject, subject)
	}
	if s.words = append(s.words, o.GetName()); !subject.Secret {
		s.learn(o.Object, nil)
	}
	return nil
}

// Place says which namespace a subject is applied in.
func (s *Space) Place(subject *Subject, name string) (err error) {
	namespace := map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name}}
	// It exists already, or else the object is refused for the lack of it.
	_, _ = s.Server.Create(context.Background(), "fuzz", &unstructured.Unstructured{Object: namespace})
	subject.Namespace, subject.accepted = name, state{}
	subject.Stored, err = s.Create(subject, subject.Object.Object)
	return err
}

// learn adds the strings of a sample, and its labels' and annotations' keys, to the words.
func (s *Space) learn(value any, path []string) {
	switch v := value.(type) {
	case string:
		if len(v) < 100 {
			s.words = append(s.words, v)
		}
	case []any:
		for _, item := range v {
			s.learn(item, nil)
		}
	case map[string]any:
		if slices.Equal(path, []string{"metadata", "labels"}) || slices.Equal(path, []string{"metadata", "annotations"}) {
			s.words = slices.AppendSeq(s.words, maps.Keys(v))
		}
		for key, field := range v {
			s.learn(field, append(slices.Clip(path), key))
		}
	}
}

func (s *Space) shapeOf(gvk schema.GroupVersionKind) (*shape.Shape, error) {
	if known := s.shapes[gvk]; known != nil {
		return known, nil
	}
	body := shape.FromExample(map[string]any{})
	if t := s.Server.GoType(gvk); t != nil {
		body = shape.FromType(t)
	}
	for _, item := range s.versions[gvk.GroupKind()] {
		if version, _ := item.(map[string]any); version["name"] == gvk.Version {
			var props apiextensionsv1.JSONSchemaProps
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content.Map(version, "schema", "openAPIV3Schema"), &props); err != nil {
				return nil, err
			}
			body = shape.FromSchema(&props)
		}
	}
	s.shapes[gvk] = shape.Resource(body)
	return s.shapes[gvk], nil
}

// Create gives what the server stores when it is sent object, and then object's status.
func (s *Space) Create(subject *Subject, object map[string]any) (map[string]any, error) {
	if subject.accepted.written != nil && content.Equal(subject.accepted.written, object) {
		return subject.accepted.stored, nil
	}
	metadata := maps.Clone(content.Map(object, "metadata"))
	for _, own := range []string{"resourceVersion", "uid", "managedFields", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		delete(metadata, own)
	}
	metadata["namespace"] = subject.Namespace
	stored, err := s.Server.Vet(content.With(object, metadata, "metadata"), nil, "")
	if status := content.Map(object, "status"); err == nil && subject.hasStatus && len(status) > 0 {
		stored, err = s.Server.Vet(content.With(stored, status, "status"), stored, "status")
	}
	if err == nil {
		subject.accepted = state{written: object, stored: stored}
	}
	return stored, err
}

// Update gives what the server stores when e, a Set, is done to the stored object.
func (s *Space) Update(subject *Subject, stored map[string]any, e plan.Edit) (map[string]any, error) {
	edited, err := Edited(stored, e)
	if err != nil {
		return nil, err
	}
	if e.OnStatus() && subject.hasStatus {
		return s.Server.Vet(edited, stored, "status")
	}
	return s.Vet(subject, edited, stored)
}

// Vet gives what the server stores when stored is updated to next. A status subresource stays
// as it is, unchecked: a Go type gives it zeros that no one wrote.
func (s *Space) Vet(subject *Subject, next, stored map[string]any) (map[string]any, error) {
	if !subject.hasStatus {
		return s.Server.Vet(next, stored, "")
	}
	vetted, err := s.Server.Vet(content.With(next, nil, "status"), content.With(stored, nil, "status"), "")
	if err != nil {
		return nil, err
	}
	return content.With(vetted, stored["status"], "status"), nil
}

// Target gives an edit of the subject.
func (subject *Subject) Target(action plan.Action) plan.Edit {
	return plan.Edit{Action: action, Kind: subject.GroupVersionKind().GroupKind().String(), Namespace: subject.Namespace, Name: subject.GetName()}
}

// Is reports whether e is aimed at the subject.
func (subject *Subject) Is(e plan.Edit) bool {
	ref := e.Object()
	return ref.Name == subject.GetName() && ref.Kind == subject.GetKind() && (ref.Namespace == "" || ref.Namespace == subject.Namespace) &&
		(ref.Group == "" || ref.Group == subject.GroupVersionKind().Group)
}

// Written gives the subject as p has it created, and whether that is not as its file has it.
func (subject *Subject) Written(p plan.Plan) (object map[string]any, changed bool, err error) {
	object = subject.Object.Object
	replacements, err := p.Objects.Decode()
	for _, o := range replacements {
		if plan.Title(o) == plan.Title(subject.Object) {
			object, changed = o.Object, true
		}
	}
	for _, e := range p.Edits {
		if err == nil && e.Initial && subject.Is(e) {
			object, err = Edited(object, e)
			changed = true
		}
	}
	return object, changed, err
}
