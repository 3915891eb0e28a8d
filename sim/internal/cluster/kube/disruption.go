package kube

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var disruptionRole = role{name: "disruption", manager: controllerManager, watch: watchBudgets, sync: syncBudget}

// evictionTimeout is how long a pod whose eviction was granted counts as gone, if it stays.
const evictionTimeout = 2 * time.Minute

func watchBudgets(w waker, ch change) {
	if budgets.is(ch.key) {
		w.wake(ch.key)
	}
	for _, version := range ch.versions() {
		if pod := pods.of(version); pod != nil {
			w.wake(w.selecting(scope{budgets.Kind, ch.Namespace}, pod.Labels)...)
		}
	}
}

func syncBudget(p *reconcile, key Key) error {
	pdb := budgets.get(p.Cluster, key.Namespace, key.Name)
	if pdb == nil {
		return nil
	}
	covered := pods.matching(p.Cluster, pdb.Namespace, selectorOf(pdb.Spec.Selector))
	_, err := budgets.edit(p, "status", pdb, func(pdb *policyv1.PodDisruptionBudget) {
		s := &pdb.Status
		condition := metav1.Condition{
			Type: policyv1.DisruptionAllowedCondition, Status: metav1.ConditionFalse, Reason: policyv1.InsufficientPodsReason, LastTransitionTime: p.stamp(),
		}
		if expected, desired, err := p.expectation(pdb.Spec, covered); err != nil {
			s.DisruptionsAllowed, condition.Reason, condition.Message = 0, policyv1.SyncFailedReason, err.Error()
			p.warn(key, "CalculateExpectedPodCountFailed", "Failed to calculate the number of expected pods: "+err.Error())
		} else {
			s.ObservedGeneration, s.ExpectedPods, s.DesiredHealthy = pdb.Generation, expected, desired
			p.countHealthy(s, covered)
		}
		if s.DisruptionsAllowed > 0 {
			condition.Status, condition.Reason = metav1.ConditionTrue, policyv1.SufficientPodsReason
		}
		condition.ObservedGeneration = s.ObservedGeneration
		meta.SetStatusCondition(&s.Conditions, condition)
	})
	return err
}

func (p *reconcile) countHealthy(s *policyv1.PodDisruptionBudgetStatus, covered []*corev1.Pod) {
	disrupted := map[string]metav1.Time{}
	s.CurrentHealthy = 0
	for _, pod := range covered {
		granted, evicted := s.DisruptedPods[pod.Name]
		switch {
		case pod.DeletionTimestamp != nil:
		case evicted && !p.reached(granted.Add(evictionTimeout)):
			disrupted[pod.Name] = granted
			p.schedule(granted.Add(evictionTimeout))
		case podReady(pod):
			s.CurrentHealthy++
		}
	}
	s.DisruptedPods, s.DisruptionsAllowed = disrupted, 0
	if s.ExpectedPods > 0 {
		s.DisruptionsAllowed = max(0, s.CurrentHealthy-s.DesiredHealthy)
	}
}

// expectation gives how many pods there should be, and how many of them must stay healthy.
func (c *Cluster) expectation(spec policyv1.PodDisruptionBudgetSpec, covered []*corev1.Pod) (expected, desired int32, err error) {
	if spec.MaxUnavailable == nil && spec.MinAvailable == nil {
		return 0, 0, nil
	}
	if spec.MaxUnavailable == nil && spec.MinAvailable.Type == intstr.Int {
		return int32(len(covered)), spec.MinAvailable.IntVal, nil
	}
	counted := map[types.UID]bool{}
	for _, pod := range covered {
		ref := metav1.GetControllerOfNoCopy(pod)
		if ref == nil {
			continue
		}
		owner := c.owner(pod.Namespace, *ref)
		if owner == nil {
			return 0, 0, fmt.Errorf("found no controllers for pod %q", pod.Name)
		}
		if above := owner.controller(); replicaSets.is(owner.key) && deployments.refersTo(above) && c.owner(pod.Namespace, *above) != nil {
			owner = c.owner(pod.Namespace, *above)
		}
		scale, err := c.server.Scale(owner.key.groupKind(), owner.Namespace, owner.Name)
		if err != nil {
			info, _ := c.server.Resolve(owner.key.groupKind().String())
			return 0, 0, fmt.Errorf("%s.%s does not implement the scale subresource", info.Resource, owner.Group)
		}
		if !counted[types.UID(owner.UID)] {
			counted[types.UID(owner.UID)] = true
			expected += scale.Spec.Replicas
		}
	}
	if spec.MaxUnavailable != nil {
		return expected, max(0, expected-share(spec.MaxUnavailable, expected, true)), nil
	}
	return expected, share(spec.MinAvailable, expected, true), nil
}
