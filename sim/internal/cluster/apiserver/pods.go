package apiserver

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var budgetKind = schema.GroupKind{Group: policyv1.GroupName, Kind: "PodDisruptionBudget"}

// act carries out the creation of something that is not stored. A nil answer is a plain success.
func (q *request) act(d *draft) (answer runtime.Object, err error) {
	if err := q.place(d.meta); err != nil {
		return nil, err
	}
	q.track(d, nil)
	if d, err = q.mutate(d, nil); err == nil {
		err = q.approve(d.object(nil), nil)
	}
	if err != nil {
		return nil, err
	}
	switch typed := d.typed.(type) {
	case *corev1.Binding:
		return nil, q.bind(typed)
	case *policyv1.Eviction:
		return nil, q.evict(typed)
	}
	return q.review(d.typed)
}

func setPodCondition(pod *corev1.Pod, wanted corev1.PodCondition) {
	wanted.LastTransitionTime = now()
	conditions := slices.Clone(pod.Status.Conditions)
	if i := slices.IndexFunc(conditions, func(c corev1.PodCondition) bool { return c.Type == wanted.Type }); i < 0 {
		conditions = append(conditions, wanted)
	} else {
		if conditions[i].Status == wanted.Status {
			wanted.LastTransitionTime = conditions[i].LastTransitionTime
		}
		conditions[i] = wanted
	}
	pod.Status.Conditions = conditions
}

func (q *request) bind(b *corev1.Binding) error {
	if q.Subresource != "" && b.Name != q.Name {
		return badRequest("name in URL does not match name in Binding object")
	}
	var errs field.ErrorList
	if b.Target.Kind != "" && b.Target.Kind != "Node" {
		errs = append(errs, field.NotSupported(field.NewPath("target", "kind"), b.Target.Kind, []string{"Node", "<empty>"}))
	}
	if b.Target.Name == "" {
		errs = append(errs, field.Required(field.NewPath("target", "name"), ""))
	}
	if len(errs) > 0 {
		return errs.ToAggregate()
	}
	own := q.consequence("update", builtins().byKind[podKind], q.Namespace, b.Name, "")
	o, err := own.rewrite(func(d *draft, old *store.Object) error {
		pod, refusal := d.typed.(*corev1.Pod), ""
		switch {
		case b.UID != "" && b.UID != pod.UID:
			return own.wrongUID(b.UID, old)
		case b.ResourceVersion != "" && b.ResourceVersion != pod.ResourceVersion:
			return apierrors.NewConflict(own.resource.groupResource(), b.Name, errModified)
		case pod.DeletionTimestamp != nil:
			refusal = "is being deleted, cannot be assigned to a host"
		case pod.Spec.NodeName != "":
			refusal = fmt.Sprintf("is already assigned to node %q", pod.Spec.NodeName)
		case len(pod.Spec.SchedulingGates) > 0:
			refusal = "has non-empty .spec.schedulingGates"
		}
		if refusal != "" {
			return apierrors.NewConflict(schema.GroupResource{Resource: "pods/binding"}, b.Name, fmt.Errorf("pod %s %s", b.Name, refusal))
		}
		if pod.Spec.NodeName = b.Target.Name; len(b.Annotations) > 0 {
			annotations := map[string]string{}
			maps.Copy(annotations, pod.Annotations)
			maps.Copy(annotations, b.Annotations)
			pod.Annotations = annotations
		}
		setPodCondition(pod, corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue})
		return nil
	})
	if err == nil {
		_, err = q.finish(o, nil)
	}
	return err
}

func (q *request) evict(e *policyv1.Eviction) error {
	if e.Name != q.Name {
		return badRequest("name in URL does not match name in Eviction object")
	}
	options := ptr.Deref(e.DeleteOptions, metav1.DeleteOptions{})
	if q.DryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	if err := q.useDeleteOptions(&options); err != nil {
		return err
	}
	_, o, err := q.current()
	if err == nil {
		err = q.spendBudget(o.Typed().(*corev1.Pod))
	}
	if err == nil {
		err = q.checkPreconditions(options.Preconditions, o)
	}
	if err != nil {
		return err
	}
	own := q.consequence("delete", q.resource, q.Namespace, q.Name, "")
	own.admitted, options.Preconditions = true, nil
	if _, err = own.rewrite(func(d *draft, _ *store.Object) error {
		setPodCondition(d.typed.(*corev1.Pod), corev1.PodCondition{
			Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "EvictionByEvictionAPI", Message: "Eviction API: evicting",
		})
		return nil
	}); err != nil {
		return err
	}
	result, err := own.delete(&options)
	_, err = q.finish(result.object, err)
	return err
}

// spendBudget takes one disruption from the budget that covers a pod, if that is needed and allowed.
func (q *request) spendBudget(pod *corev1.Pod) error {
	phase := pod.Status.Phase
	if phase == corev1.PodSucceeded || phase == corev1.PodFailed || phase == corev1.PodPending || pod.DeletionTimestamp != nil {
		return nil
	}
	var covering []*policyv1.PodDisruptionBudget
	for _, o := range q.server.List(budgetKind, pod.Namespace) {
		b := o.Typed().(*policyv1.PodDisruptionBudget)
		if selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector); err == nil && selector.Matches(labels.Set(pod.Labels)) {
			covering = append(covering, b)
		}
	}
	if len(covering) > 1 {
		return statusError(http.StatusInternalServerError, "", "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.")
	}
	if len(covering) == 0 {
		return nil
	}
	b := covering[0]
	ready := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
	healthyEnough := b.Status.DesiredHealthy > 0 && b.Status.CurrentHealthy >= b.Status.DesiredHealthy
	if !ready && (healthyEnough || ptr.Deref(b.Spec.UnhealthyPodEvictionPolicy, "") == policyv1.AlwaysAllow) {
		return nil
	}
	own := q.consequence("update", builtins().byKind[budgetKind], pod.Namespace, b.Name, "status")
	_, err := own.rewrite(func(d *draft, old *store.Object) error {
		budget := d.typed.(*policyv1.PodDisruptionBudget)
		if err := budgetRefusal(budget); err != nil {
			return err
		}
		status := budget.Status.DeepCopy()
		if status.DisruptionsAllowed--; status.DisruptionsAllowed == 0 {
			meta.SetStatusCondition(&status.Conditions, metav1.Condition{
				Type: policyv1.DisruptionAllowedCondition, Status: metav1.ConditionFalse,
				Reason: policyv1.InsufficientPodsReason, ObservedGeneration: status.ObservedGeneration,
			})
		}
		if status.DisruptedPods == nil {
			status.DisruptedPods = map[string]metav1.Time{}
		}
		status.DisruptedPods[pod.Name] = now()
		budget.Status = *status
		own.track(d, old)
		return nil
	})
	return err
}

func budgetRefusal(b *policyv1.PodDisruptionBudget) error {
	retryAfter, cause := 0, ""
	switch {
	case b.Status.ObservedGeneration < b.Generation:
		retryAfter, cause = 10, fmt.Sprintf("The disruption budget %s is still being processed by the server.", b.Name)
	case b.Status.DisruptionsAllowed <= 0:
		cause = fmt.Sprintf("The disruption budget %s needs %d healthy pods and has %d currently", b.Name, b.Status.DesiredHealthy, b.Status.CurrentHealthy)
	default:
		return nil
	}
	err := apierrors.NewTooManyRequests("Cannot evict pod as it would violate the pod's disruption budget.", retryAfter)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: policyv1.DisruptionBudgetCause, Message: cause}}
	return err
}
