package apiserver

import (
	"context"
	"fmt"
	"math"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// scalePaths say where an object keeps what its Scale shows.
type scalePaths struct{ spec, status, selector []string }

var builtinScale = &scalePaths{
	spec: []string{"spec", "replicas"}, status: []string{"status", "replicas"}, selector: []string{"spec", "selector"},
}

// unsetReplicas stands in a Scale for a count that the object lacks, until a patch sets it.
const unsetReplicas = math.MinInt32

// inForm returns an object as the request's body and reply show it: itself, or its Scale.
func (q *request) inForm(o *store.Object) (*store.Object, error) {
	if q.Subresource != "scale" || o == nil {
		return o, nil
	}
	scale := q.resource.scaleOf(o)
	entries, err := q.resource.scaleHandler(o).ToSubresource()
	if err != nil {
		return nil, err
	}
	scale.ManagedFields = entries
	return q.form.wrap(scale), nil
}

// scaleReply returns the Scale that a client sees.
func (q *request) scaleReply(o *store.Object) (*store.Object, error) {
	scale := q.resource.scaleOf(o)
	if scale.Spec.Replicas == unsetReplicas {
		return nil, apierrors.NewInternalError(fmt.Errorf("the spec replicas field %q does not exist", "."+strings.Join(q.resource.scale.spec, ".")))
	}
	return q.form.wrap(scale), nil
}

func (r *resource) scaleOf(o *store.Object) *autoscalingv1.Scale {
	meta := o.Meta()
	scale := &autoscalingv1.Scale{ObjectMeta: metav1.ObjectMeta{
		Name: meta.Name, Namespace: meta.Namespace, UID: meta.UID,
		ResourceVersion: meta.ResourceVersion, CreationTimestamp: meta.CreationTimestamp,
	}}
	wanted, found := content.Get(o.Content, r.scale.spec...).(int64)
	if !found {
		wanted = unsetReplicas
	}
	present, _ := content.Get(o.Content, r.scale.status...).(int64)
	scale.Spec.Replicas, scale.Status.Replicas = int32(wanted), int32(present)
	if r.goType == nil {
		scale.Status.Selector = content.String(o.Content, r.scale.selector...)
		return scale
	}
	selector, labels := &metav1.LabelSelector{}, content.Map(o.Content, r.scale.selector...)
	if r.gvk.Group == "" { // a ReplicationController's selector is a bare map
		labels = map[string]any{"matchLabels": labels}
	}
	content.ToTyped(labels, selector)
	if parsed, err := metav1.LabelSelectorAsSelector(selector); err == nil {
		scale.Status.Selector = parsed.String()
	}
	return scale
}

func (r *resource) scaleHandler(o *store.Object) *managedfields.ScaleHandler {
	paths := managedfields.ResourcePathMappings{}
	for _, v := range r.versions {
		paths[v.apiVersion] = nil
		if v.scale != nil {
			for i := range v.scale.spec {
				paths[v.apiVersion] = append(paths[v.apiVersion], fieldpath.PathElement{FieldName: &v.scale.spec[i]})
			}
		}
	}
	return managedfields.NewScaleHandler(fullMeta(o).ManagedFields, r.gvk.GroupVersion(), paths)
}

// scaled returns old with the count, the version and the owners of a written Scale.
func (r *resource) scaled(old *store.Object, written *draft) (*draft, error) {
	scale := written.typed.(*autoscalingv1.Scale)
	if scale.Spec.Replicas == unsetReplicas {
		return nil, badRequest("the spec replicas field %q cannot be empty", "."+strings.Join(r.scale.spec, "."))
	}
	if errs := apivalidation.ValidateNonnegativeField(int64(scale.Spec.Replicas), field.NewPath("spec", "replicas")); len(errs) > 0 && r.goType != nil {
		return nil, apierrors.NewInvalid(written.resource.home, scale.Name, errs)
	}
	entries, err := r.scaleHandler(old).ToParent(typedEntries(written.managed, nil))
	if err != nil {
		return nil, err
	}
	body := content.With(old.Content, int64(scale.Spec.Replicas), r.scale.spec...)
	result := r.fromContent(content.CloneMap(content.With(body, nil, "metadata", "managedFields")), nil)
	if result.err != nil {
		return nil, result.err
	}
	result.meta.ResourceVersion, result.meta.ManagedFields = scale.ResourceVersion, entries
	result.meet(old)
	return result.draft, nil
}

// Scale returns what an object's scale subresource shows.
func (s *Server) Scale(kind schema.GroupKind, namespace, name string) (*autoscalingv1.Scale, error) {
	q, err := s.named(context.Background(), "get", s.byKind(kind), kind, namespace, name, "scale")
	var o *store.Object
	if err == nil {
		_, o, err = q.current()
	}
	if err == nil {
		o, err = q.scaleReply(o)
	}
	if err != nil {
		return nil, err
	}
	return o.Typed().(*autoscalingv1.Scale), nil
}
