package apiserver

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/openapi"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The kinds that the server itself looks at.
var (
	namespaceKind  = schema.GroupKind{Kind: "Namespace"}
	configMapKind  = schema.GroupKind{Kind: "ConfigMap"}
	podKind        = schema.GroupKind{Kind: "Pod"}
	serviceKind    = schema.GroupKind{Kind: "Service"}
	eventKind      = schema.GroupKind{Kind: "Event"}
	newEventKind   = schema.GroupKind{Group: "events.k8s.io", Kind: "Event"}
	autoscalerKind = schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}
	definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	apiServiceKind = schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}
)

var allVerbs = []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"}

var builtinCatalog struct {
	sync.Once
	*catalog
	// forms holds the kinds of the subresources that have their own.
	forms  map[string]*resource
	byType map[reflect.Type]*resource
}

func builtins() *catalog {
	builtinCatalog.Do(buildBuiltins)
	return builtinCatalog.catalog
}

func buildBuiltins() {
	var all []*resource
	byKind := map[schema.GroupVersionKind]*resource{}
	for _, k := range builtin.Kinds() {
		r := typedResource(k.GroupVersionKind, k.Resource, builtinStrategy{k})
		r.shortNames, r.categories, r.verbs, r.subresources = k.ShortNames, k.Categories, k.Verbs, k.Subresources
		r.columns = k.Columns
		r.namespaced, r.validateName, r.deprecation = k.Namespaced, k.ValidateName, k.Deprecation
		r.createOnUpdate, r.needsVersion = k.CreateOnUpdate, k.NeedsVersion
		r.returnsDeleted, r.orphansByDefault = k.ReturnsDeleted, k.OrphansByDefault
		if k.Has("scale") {
			r.scale = builtinScale
		}
		all, byKind[r.gvk] = append(all, r), r
	}
	event, autoscaler := byKind[eventKind.WithVersion("v1")], byKind[autoscalerKind.WithVersion("v2")]
	relate(event, event, byKind[newEventKind.WithVersion("v1")])
	relate(autoscaler, autoscaler, byKind[autoscalerKind.WithVersion("v1")])
	apiServices := schemalessResource(apiServiceKind.WithVersion("v1"), "apiservices", false)
	apiServices.validateName, apiServices.categories = path.ValidatePathSegmentName, []string{"api-extensions"}
	blank := content.With(apiServices.empty(), map[string]any{}, "spec")
	apiServices.empty = func() map[string]any { return blank }
	apiServices.strategy = apiServiceStrategy{customStrategy{resource: apiServices}}
	all = append(all, definitionResource(), apiServices)

	form := func(gvk schema.GroupVersionKind) *resource {
		r := typedResource(gvk, "", builtinStrategy{&builtin.Kind{}})
		r.namespaced = true
		return r
	}
	b := &builtinCatalog
	b.catalog, b.byType = newCatalog(all), map[reflect.Type]*resource{}
	b.forms = map[string]*resource{
		"scale":    form(autoscalingv1.SchemeGroupVersion.WithKind("Scale")),
		"binding":  form(corev1.SchemeGroupVersion.WithKind("Binding")),
		"eviction": form(policyv1.SchemeGroupVersion.WithKind("Eviction")),
		"token":    form(schema.GroupVersionKind{Group: "authentication.k8s.io", Version: "v1", Kind: "TokenRequest"}),
	}
	b.forms["scale"].columns = builtin.ScaleColumns
	for _, r := range all {
		b.byType[r.goType] = r
	}
}

// formOf returns the kind in which a subresource is read and written.
func (r *resource) formOf(subresource string) *resource {
	if subresource == "" || subresource == "status" {
		return r
	}
	builtins()
	if form := builtinCatalog.forms[subresource]; form != nil {
		return form
	}
	return r
}

func typedResource(gvk schema.GroupVersionKind, plural string, rules strategy) *resource {
	r := (&resource{strategy: rules, goType: scheme.Scheme.AllKnownTypes()[gvk]}).named(gvk, plural)
	r.empty = sync.OnceValue(func() map[string]any { return content.FromTyped(r.newTyped(), nil) })
	r.mergeType = sync.OnceValues(func() (managed.Type, error) {
		if t, ok := managed.Builtin(openapi.ModelName(r.goType)); ok {
			return t, nil
		}
		return typed.DeducedParseableType, nil
	})
	return r
}

// builtinStrategy leaves everything to the table of kinds.
type builtinStrategy struct{ kind *builtin.Kind }

func (b builtinStrategy) setDefaults(typed runtime.Object) {
	if old, ok := typed.(*autoscalingv1.HorizontalPodAutoscaler); ok && old.Spec.MinReplicas == nil {
		old.Spec.MinReplicas = new(int32(1)) // the table's rules are those of the stored version
	}
	if r, ok := typed.(*authenticationv1.TokenRequest); ok && r.Spec.ExpirationSeconds == nil {
		r.Spec.ExpirationSeconds = new(int64(3600))
	}
	b.kind.Default(typed)
}

func (b builtinStrategy) prepare(q *request, d *draft, old *store.Object) {
	switch {
	case old == nil:
		b.kind.PrepareCreate(d.typed)
		if r, ok := d.typed.(*certificatesv1.CertificateSigningRequest); ok {
			r.Spec.Username, r.Spec.Groups, r.Spec.UID, r.Spec.Extra = q.user.Name, q.user.Groups, q.user.UID, extraAs[certificatesv1.ExtraValue](q.user)
		}
	case q.Subresource == "approval":
		builtin.PrepareApproval(d.typed.(*certificatesv1.CertificateSigningRequest), old.Typed().(*certificatesv1.CertificateSigningRequest))
	case q.Subresource == "resize" || q.Subresource == "ephemeralcontainers":
		builtin.PreparePodPart(q.Subresource, d.typed.(*corev1.Pod), old.Typed().(*corev1.Pod))
	case q.Subresource == "status":
		b.kind.PrepareStatus(d.typed, old.Typed())
	case q.Subresource == "finalize":
		d.typed.(*corev1.Namespace).Status = old.Typed().(*corev1.Namespace).Status
	default:
		b.kind.PrepareUpdate(d.typed, old.Typed())
	}
}

func (b builtinStrategy) validate(q *request, next, old *store.Object, metadata field.ErrorList) field.ErrorList {
	var errs field.ErrorList
	var before runtime.Object
	switch {
	case old == nil:
		if errs = b.kind.ValidateCreate(next.Typed()); len(errs) > 0 && b.kind.MetadataLast {
			metadata = nil
		}
	case q.Subresource == "resize" || q.Subresource == "ephemeralcontainers":
		return append(metadata, builtin.ValidatePodPart(q.Subresource, next.Typed().(*corev1.Pod), old.Typed().(*corev1.Pod))...)
	case q.Subresource == "status" || q.Subresource == "approval":
		return append(metadata, inFixedOrder(b.kind.ValidateStatus(next.Typed(), old.Typed()))...)
	case q.Subresource == "finalize":
		for i, name := range next.Typed().(*corev1.Namespace).Spec.Finalizers {
			errs = append(errs, validateFinalizer(string(name), field.NewPath("spec", "finalizers").Index(i))...)
		}
	default:
		before = old.Typed()
		errs = b.kind.ValidateUpdate(next.Typed(), before)
	}
	if event, ok := next.Typed().(*corev1.Event); ok && q.resource.gvk.Group == newEventKind.Group {
		for _, err := range errs {
			err.Field = strings.Replace(err.Field, "reportingComponent", "reportingController", 1)
		}
		was, _ := before.(*corev1.Event)
		errs = append(errs, builtin.ValidateStrictEvent(event, was)...)
	}
	if len(metadata)+len(errs) == 0 {
		q.warn(b.kind.Warnings(next.Typed(), before)...)
	}
	return append(metadata, inFixedOrder(errs)...)
}

func (b builtinStrategy) ignored(subresource string) [][]string {
	return b.kind.ResetFields(subresource)
}

func (b builtinStrategy) fields(o *store.Object) fields.Set { return b.kind.Fields(o.Typed()) }

// resourceOf returns the resource of a typed object.
func resourceOf(typed runtime.Object) (*resource, error) {
	builtins()
	if t := reflect.TypeOf(typed); t != nil && t.Kind() == reflect.Pointer {
		if r := builtinCatalog.byType[t.Elem()]; r != nil {
			return r, nil
		}
	}
	return nil, fmt.Errorf("%T is not a built-in kind: pass it as *unstructured.Unstructured", typed)
}
