package runner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// crossedSelectors finds a Service of a resource's own that also sends its traffic to the pods of a copy.
func (r *run) crossedSelectors() []trace.Condition {
	i := slices.IndexFunc(r.plan.Edits, func(e plan.Edit) bool { return e.Action == plan.Copy && e.Copied().Name != e.Name })
	if i < 0 {
		return nil
	}
	e := r.plan.Edits[i]
	for cluster, objects := range r.outcome.Objects {
		byUID := map[types.UID]*unstructured.Unstructured{}
		resource := &unstructured.Unstructured{}
		var services, pods []*unstructured.Unstructured
		for _, fields := range objects {
			o := &unstructured.Unstructured{Object: fields}
			if byUID[o.GetUID()] = o; o.GetKind() == "Service" && strings.Contains(o.GetName(), e.Name) {
				services = append(services, o)
			} else if o.GetKind() == "Pod" {
				pods = append(pods, o)
			} else if o.GetKind() == e.Object().Kind && o.GetName() == e.Name {
				resource = o
			}
		}
		belongs := func(o *unstructured.Unstructured, name string) bool {
			// Owners may form a cycle.
			for depth := 0; o != nil && depth < len(objects); depth++ {
				owner := metav1.GetControllerOf(o)
				if owner == nil || owner.Kind == e.Object().Kind {
					return owner != nil && owner.Name == name
				}
				o = byUID[owner.UID]
			}
			return false
		}
		for _, service := range services {
			selector, _, _ := unstructured.NestedStringMap(service.Object, "spec", "selector")
			if len(selector) > 0 && belongs(service, e.Name) && !givesSelector(resource, selector) &&
				slices.ContainsFunc(pods, func(pod *unstructured.Unstructured) bool {
					return pod.GetNamespace() == service.GetNamespace() && belongs(pod, e.Copied().Name) && labels.SelectorFromSet(selector).Matches(labels.Set(pod.GetLabels()))
				}) {
				ref := trace.Ref{Cluster: cluster, Kind: "Service", Namespace: service.GetNamespace(), Name: service.GetName()}
				return []trace.Condition{{Kind: check.Diverged, Object: ref, Fields: []trace.Field{{Path: "spec.selector"}},
					Detail: fmt.Sprintf("%s also selects the pods of %s, since its selector is the same for both", ref, e.Copied().Object())}}
			}
		}
	}
	return nil
}

// givesSelector reports whether a resource's spec holds one of a selector's values, so that it is for its writer to tell two apart.
func givesSelector(resource *unstructured.Unstructured, selector map[string]string) bool {
	spec := string(content.Marshal(resource.Object["spec"]))
	for _, value := range selector {
		if strings.Contains(spec, strconv.Quote(value)) {
			return true
		}
	}
	return false
}
