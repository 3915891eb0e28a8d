package apiserver

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/custom"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
)

// A definition is the spec of a CustomResourceDefinition with all that follows from it.
// Decoding, validating and compiling one takes many milliseconds, so equal specs share
// one definition across all the servers of a process.
type definition struct {
	spec    apiextensionsv1.CustomResourceDefinitionSpec
	content map[string]any
	// accepted holds the names under which the spec has passed validation.
	accepted  sync.Map
	resources func() []*resource
}

func (d *definition) hasWebhook() bool {
	return d.spec.Conversion != nil && d.spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

func (d *definition) kind() schema.GroupKind {
	return schema.GroupKind{Group: d.spec.Group, Kind: d.spec.Names.Kind}
}

const maxCachedDefinitions = 2048

type spelling struct {
	content map[string]any
	*definition
}

var definitions struct {
	sync.Mutex
	// byContent finds a definition by its spec, with or without the defaults.
	byContent map[uint64]spelling
	// byVersions finds the definition that a typed spec was copied from.
	byVersions map[*apiextensionsv1.CustomResourceDefinitionVersion]*definition
}

func findDefinition(spec map[string]any) *definition {
	hash := content.Hash(spec)
	definitions.Lock()
	found := definitions.byContent[hash]
	definitions.Unlock()
	if found.definition == nil || !content.Equal(spec, found.content) {
		return nil
	}
	return found.definition
}

func rememberDefinition(spec map[string]any, d *definition) {
	hash := content.Hash(spec)
	definitions.Lock()
	defer definitions.Unlock()
	if definitions.byContent == nil || len(definitions.byVersions)+len(definitions.byContent) > maxCachedDefinitions {
		definitions.byContent = map[uint64]spelling{}
		definitions.byVersions = map[*apiextensionsv1.CustomResourceDefinitionVersion]*definition{}
	}
	definitions.byContent[hash] = spelling{spec, d}
	if len(d.spec.Versions) > 0 {
		definitions.byVersions[&d.spec.Versions[0]] = d
	}
}

// definitionOf returns the definition of a defaulted spec.
func definitionOf(spec *apiextensionsv1.CustomResourceDefinitionSpec) *definition {
	if len(spec.Versions) > 0 {
		definitions.Lock()
		d := definitions.byVersions[&spec.Versions[0]]
		definitions.Unlock()
		if d != nil && reflect.DeepEqual(spec, &d.spec) { // quick, as the versions are one slice
			return d
		}
	}
	body := content.FromTyped(spec, nil)
	if d := findDefinition(body); d != nil {
		return d
	}
	d := &definition{spec: *spec.DeepCopy(), content: body}
	d.resources = sync.OnceValue(d.buildResources)
	rememberDefinition(body, d)
	return d
}

// definitionFromContent decodes a CustomResourceDefinition. It neither modifies nor keeps the spec in body.
func definitionFromContent(body map[string]any) (runtime.Object, bool) {
	crd, spec := &apiextensionsv1.CustomResourceDefinition{}, content.Map(body, "spec")
	if d := findDefinition(spec); d != nil {
		crd.Spec = d.spec
		return crd, content.ToTyped(content.With(body, nil, "spec"), crd)
	}
	if !content.ToTyped(content.CloneMap(body), crd) {
		return nil, false
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	rememberDefinition(content.CloneMap(spec), definitionOf(&crd.Spec))
	return crd, true
}

func definitionContent(crd *apiextensionsv1.CustomResourceDefinition, like map[string]any) map[string]any {
	rest := *crd
	rest.Spec = apiextensionsv1.CustomResourceDefinitionSpec{}
	return content.With(content.FromTyped(&rest, like), definitionOf(&crd.Spec).content, "spec")
}

func (d *definition) buildResources() (versions []*resource) {
	var storage *resource
	for i := range d.spec.Versions {
		v, names := &d.spec.Versions[i], d.spec.Names
		r := schemalessResource(d.kind().WithVersion(v.Name), names.Plural, d.spec.Scope == apiextensionsv1.NamespaceScoped)
		r.definition, r.served, r.subresources = d, v.Served, nil
		r.singular, r.listKind, r.shortNames, r.categories = names.Singular, names.ListKind, names.ShortNames, names.Categories
		r.verbs = []string{"delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"}
		r.deprecation = d.deprecationOf(v)
		r.strategy = customStrategy{r, v.SelectableFields}
		if v.Subresources != nil && v.Subresources.Status != nil {
			r.subresources = append(r.subresources, "status")
		}
		if v.Subresources != nil && v.Subresources.Scale != nil {
			scale := v.Subresources.Scale
			r.subresources = append(r.subresources, "scale")
			r.scale = &scalePaths{spec: pathOf(scale.SpecReplicasPath), status: pathOf(scale.StatusReplicasPath)}
			if scale.LabelSelectorPath != nil {
				r.scale.selector = pathOf(*scale.LabelSelectorPath)
			}
		}
		if v.Schema != nil && v.Schema.OpenAPIV3Schema != nil {
			r.schema = sync.OnceValues(func() (*custom.Schema, error) { return custom.Compile(v.Schema.OpenAPIV3Schema) })
			r.mergeType = sync.OnceValues(func() (managed.Type, error) {
				rules, err := r.schema()
				if err != nil {
					return managed.Type{}, err
				}
				return managed.FromOpenAPI(rules.Model(metadataRef))
			})
		}
		if versions = append(versions, r); v.Storage || storage == nil {
			storage = r
		}
	}
	relate(storage, versions...)
	return versions
}

func pathOf(jsonPath string) []string { return strings.Split(strings.TrimPrefix(jsonPath, "."), ".") }

func (d *definition) deprecationOf(v *apiextensionsv1.CustomResourceDefinitionVersion) string {
	if !v.Deprecated {
		return ""
	}
	text, best := fmt.Sprintf("%s/%s %s is deprecated", d.spec.Group, v.Name, d.spec.Names.Kind), v.Name
	for _, other := range d.spec.Versions {
		if other.Served && !other.Deprecated && version.CompareKubeAwareVersionStrings(best, other.Name) < 0 {
			best = other.Name
		}
	}
	if best != v.Name {
		text += fmt.Sprintf("; use %s/%s %s", d.spec.Group, best, d.spec.Names.Kind)
	}
	return ptr.Deref(v.DeprecationWarning, text)
}

var openMergeType = sync.OnceValues(func() (managed.Type, error) { return managed.FromOpenAPI(openObject(nil, true)) })

// schemalessResource returns a kind that takes any content, and has a status.
func schemalessResource(gvk schema.GroupVersionKind, plural string, namespaced bool) *resource {
	r := (&resource{
		namespaced: namespaced, verbs: allVerbs, subresources: []string{"status"}, needsVersion: true,
		validateName: apivalidation.NameIsDNSSubdomain, mergeType: openMergeType,
		schema: func() (*custom.Schema, error) { return nil, nil },
	}).named(gvk, plural)
	empty := map[string]any{"apiVersion": r.apiVersion, "kind": gvk.Kind}
	r.strategy, r.empty = customStrategy{resource: r}, func() map[string]any { return empty }
	return r
}
