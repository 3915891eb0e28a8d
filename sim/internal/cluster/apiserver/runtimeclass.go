package apiserver

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var runtimeClassKind = schema.GroupKind{Group: nodev1.GroupName, Kind: "RuntimeClass"}

// useRuntimeClass gives a pod the overhead and the placement of its class.
func useRuntimeClass(q *request, pod *corev1.Pod) error {
	spec, class := &pod.Spec, &nodev1.RuntimeClass{}
	if spec.RuntimeClassName != nil {
		// The real plugin's client refuses to ask for such a name.
		if name, problems := *spec.RuntimeClassName, path.IsValidPathSegmentName(*spec.RuntimeClassName); name == "" || len(problems) > 0 {
			return apierrors.NewInternalError(fmt.Errorf("invalid resource name %q: %v", name, problems))
		}
		o := q.server.Get(runtimeClassKind, "", *spec.RuntimeClassName)
		if o == nil {
			return q.forbidden(&pod.ObjectMeta, "pod rejected: RuntimeClass %q not found", *spec.RuntimeClassName)
		}
		class = o.Typed().(*nodev1.RuntimeClass).DeepCopy()
	}
	switch {
	case class.Overhead == nil:
	case len(spec.Overhead) > 0 && !equality.Semantic.DeepEqual(spec.Overhead, class.Overhead.PodFixed):
		return q.forbidden(&pod.ObjectMeta, "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead")
	default:
		spec.Overhead = class.Overhead.PodFixed
	}
	if class.Scheduling == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(class.Scheduling.NodeSelector)) {
		wanted := class.Scheduling.NodeSelector[key]
		if own, set := spec.NodeSelector[key]; set && own != wanted {
			return q.forbidden(&pod.ObjectMeta, "conflict: runtimeClass.scheduling.nodeSelector[%s] = %s; pod.spec.nodeSelector[%[1]s] = %[3]s", key, wanted, own)
		}
		spec.NodeSelector = labels.Merge(spec.NodeSelector, labels.Set{key: wanted})
	}
	for _, wanted := range class.Scheduling.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&wanted) }) {
			spec.Tolerations = append(spec.Tolerations, wanted)
		}
	}
	return nil
}

// checkOverhead refuses a new pod whose overhead is not from its class.
func checkOverhead(q *request, next, old *store.Object) error {
	pod := next.Typed().(*corev1.Pod)
	if old != nil || pod.Spec.Overhead == nil {
		return nil
	}
	if class := q.server.Get(runtimeClassKind, "", ptr.Deref(pod.Spec.RuntimeClassName, "")); class != nil && class.Content["overhead"] != nil {
		return nil
	}
	return q.forbidden(&pod.ObjectMeta, "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead")
}
