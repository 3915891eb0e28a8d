// Package custom prunes, defaults and validates custom resources by the schema of their definition.
//
// Kubernetes' own library decides, and words every error. Before it, a quicker check accepts an object
// that is plainly valid, which saves 18% of the CPU time of a run with many writes to custom resources.
// docs/performance.md has the method.
package custom

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// A Schema is the compiled schema of one version. It is safe for concurrent use,
// and holds no channel or timer, so it may outlive a run.
type Schema struct {
	structural    *structuralschema.Structural
	whole, status validation.SchemaValidator
	rules         *cel.Validator
	root          *node
}

// Compile prepares a schema that the definition's own validation has accepted.
func Compile(props *apiextensionsv1.JSONSchemaProps) (*Schema, error) {
	internal := &apiextensions.JSONSchemaProps{}
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, internal, nil); err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(internal)
	if err != nil {
		return nil, err
	}
	s := &Schema{structural: structural.DeepCopy()}
	if err := defaulting.PruneDefaults(s.structural); err != nil {
		return nil, err
	}
	if s.whole, _, err = validation.NewSchemaValidator(internal); err != nil {
		return nil, err
	}
	if status, ok := internal.Properties["status"]; ok {
		if s.status, _, err = validation.NewSchemaValidator(&status); err != nil {
			return nil, err
		}
	}
	s.rules = cel.NewValidator(s.structural, true, celconfig.PerCallLimit)
	s.root = newNode(s.structural, s.rules)
	return s, nil
}

// Prune removes in place what the schema does not allow, and returns the paths of the unknown fields.
func (s *Schema) Prune(object map[string]any) ([]string, error) {
	if !s.root.embeds && s.root.keepsAll(object, true) {
		return nil, nil
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structural)
	return s.PruneUnknown(object)
}

// PruneUnknown is Prune, but leaves the nulls that the schema does not allow for validation to refuse.
func (s *Schema) PruneUnknown(object map[string]any) ([]string, error) {
	unknown := pruning.PruneWithOptions(object, s.structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	if !s.root.embeds {
		return unknown, nil
	}
	err, more := objectmeta.CoerceWithOptions(nil, object, s.structural, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	return append(unknown, more...), nil
}

// Default sets the defaults in place.
func (s *Schema) Default(object map[string]any) { s.root.setDefaults(object) }

// HasDefaults reports whether Default can change anything.
func (s *Schema) HasDefaults() bool { return s.root.defaults }

// DefaultsStatus reports whether Default gives an object a status.
func (s *Schema) DefaultsStatus() bool {
	status := s.root.properties["status"]
	return status != nil && status.Default.Object != nil
}

// A Write is an object on its way to storage.
type Write struct {
	// Old is nil for a new object.
	New, Old map[string]any
	// OldConforms says that Old passed this very schema.
	OldConforms bool
	StatusOnly  bool
	// Metadata and Scale are the errors found so far. They take their place among the rest.
	Metadata, Scale field.ErrorList
}

// Validate returns the errors and warnings that the real server gives for a write, in a fixed order.
func (s *Schema) Validate(w Write) (field.ErrorList, []string) {
	if len(w.Metadata)+len(w.Scale) == 0 && (w.Old == nil || w.OldConforms) && s.root.surelyValid(w.New, w.Old) {
		return nil, nil
	}
	return s.validateByLibrary(w)
}

func (s *Schema) validateByLibrary(w Write) (field.ErrorList, []string) {
	var old any
	var options []cel.Option
	var values field.ErrorList
	if w.Old == nil {
		values = validation.ValidateCustomResource(nil, w.New, s.whole)
	} else {
		both := common.NewCorrelatedObject(w.New, w.Old, &model.Structural{Structural: s.structural})
		old, options = w.Old, []cel.Option{cel.WithRatcheting(both)}
		if !w.StatusOnly {
			values = validation.ValidateCustomResourceUpdate(nil, w.New, w.Old, s.whole, validation.WithRatcheting(both))
		} else if status, ok := w.New["status"]; ok {
			values = validation.ValidateCustomResourceUpdate(field.NewPath("status"), status, w.Old["status"], s.status,
				validation.WithRatcheting(both.Key("status")))
		}
	}
	errs := slices.Concat(w.Metadata, Sorted(values), w.Scale)
	if !w.StatusOnly {
		errs = append(errs, Sorted(validateEmbedded(w.New, s.structural))...)
	}
	if w.Old == nil || len(listtype.ValidateListSetsAndMaps(nil, s.structural, w.Old)) == 0 {
		errs = append(errs, Sorted(listtype.ValidateListSetsAndMaps(nil, s.structural, w.New))...)
	}
	if s.rules == nil {
		return errs, nil
	}
	if slices.ContainsFunc(errs, stopsRules) {
		return append(errs, field.Invalid(nil, nil,
			"some validation rules were not checked because the object was invalid; correct the existing errors to complete validation")), nil
	}
	// The context has no deadline: only the cost budget, which is deterministic, ends a rule.
	var warned warnings
	ctx := warning.WithWarningRecorder(context.Background(), &warned)
	broken, _ := s.rules.Validate(ctx, nil, s.structural, w.New, old, celconfig.RuntimeCELCostBudget, options...)
	slices.Sort(warned)
	return append(errs, Sorted(broken)...), warned
}

type warnings []string

func (w *warnings) AddWarning(_, text string) { *w = append(*w, text) }

func stopsRules(err *field.Error) bool {
	switch err.Type {
	case field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
		return true
	}
	return false
}

// Sorted orders errors that were found by ranging over a map. As on the real server,
// missing fields come after wrong ones.
func Sorted(errs field.ErrorList) field.ErrorList {
	rank := func(err *field.Error) int {
		if err.Type == field.ErrorTypeRequired {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Field, b.Field))
	})
	return errs
}

// Model returns a fresh OpenAPI model of the whole object, with metadata as a reference to metadataRef.
func (s *Schema) Model(metadataRef string) *spec.Schema {
	root := s.structural.ToKubeOpenAPI()
	addObjectFields(root, metadataRef, true)
	return root
}

func addObjectFields(s *spec.Schema, metadataRef string, isRoot bool) {
	if s == nil {
		return
	}
	for name, property := range s.Properties {
		addObjectFields(&property, metadataRef, false)
		s.Properties[name] = property
	}
	if s.Items != nil {
		addObjectFields(s.Items.Schema, metadataRef, false)
	}
	if s.AdditionalProperties != nil {
		addObjectFields(s.AdditionalProperties.Schema, metadataRef, false)
	}
	if embedded, _ := s.Extensions.GetBool("x-kubernetes-embedded-resource"); embedded || isRoot {
		s.SetProperty("apiVersion", *spec.StringProperty())
		s.SetProperty("kind", *spec.StringProperty())
		s.SetProperty("metadata", *spec.RefSchema(metadataRef))
	}
}
