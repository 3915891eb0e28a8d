package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func podFinished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func podTerminating(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil && !podFinished(pod) }

func podActive(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && !podFinished(pod) }

func podReady(pod *corev1.Pod) bool { return podHas(pod.Status, corev1.PodReady) }

func podHas(status corev1.PodStatus, kind corev1.PodConditionType) bool {
	c := podCondition(status, kind)
	return c != nil && c.Status == corev1.ConditionTrue
}

func podCondition(status corev1.PodStatus, kind corev1.PodConditionType) *corev1.PodCondition {
	for i := range status.Conditions {
		if status.Conditions[i].Type == kind {
			return &status.Conditions[i]
		}
	}
	return nil
}

func (p *reconcile) setPodCondition(status *corev1.PodStatus, kind corev1.PodConditionType, holds bool, reason, message string) {
	c := podCondition(*status, kind)
	if c == nil {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: kind})
		c = &status.Conditions[len(status.Conditions)-1]
	}
	if c.Status != conditionStatus(holds) {
		c.Status, c.LastTransitionTime = conditionStatus(holds), p.stamp()
	}
	c.Reason, c.Message = reason, message
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}

// readySince is the zero time for a pod that is not ready.
func readySince(pod *corev1.Pod) time.Time {
	if !podReady(pod) {
		return time.Time{}
	}
	return podCondition(pod.Status, corev1.PodReady).LastTransitionTime.Time
}

// available reports whether pod has been ready for minReady seconds. If only time is
// lacking, it asks for a reconcile at that time.
func (p *reconcile) available(pod *corev1.Pod, minReady int32) bool {
	if !podReady(pod) {
		return false
	}
	if at := readySince(pod).Add(seconds(minReady)); minReady > 0 && !p.reached(at) {
		p.await(at, "waits for minReadySeconds")
		return false
	}
	return true
}

func podRestarts(pod *corev1.Pod) (n int32) {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		n += status.RestartCount
	}
	return n
}

func newPod(template *corev1.PodTemplateSpec, namespace string, owner []metav1.OwnerReference) *corev1.Pod {
	template = template.DeepCopy()
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, GenerateName: owner[0].Name + "-", OwnerReferences: owner,
			Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
		},
		Spec: template.Spec,
	}
}

// maxPods is the most that one workload may ask for. A generated input can ask for billions.
const maxPods = 5000

// tooLarge reports, and makes known, that the reconciled object wants more pods than it will get.
func (p *reconcile) tooLarge(wanted int32) bool {
	if wanted > maxPods && p.options.Unsupported != nil {
		p.options.Unsupported(fmt.Sprintf("more than %d pods for %s", maxPods, p.work.key))
	}
	return wanted > maxPods
}

// createPod creates a pod for the reconciled object, and records a refusal as an event on it.
func (p *reconcile) createPod(pod *corev1.Pod) error {
	_, err := pods.create(p, pod)
	return p.reportFailure(err, "FailedCreate", "Error creating: ")
}

func (p *reconcile) deletePods(list []*corev1.Pod) error {
	for _, pod := range list {
		if pod.DeletionTimestamp == nil {
			if err := pods.delete(p, pod); err != nil {
				return p.reportFailure(err, "FailedDelete", "Error deleting: ")
			}
		}
	}
	return nil
}

// sortByExpendability puts first the pods that a controller would rather lose.
func sortByExpendability(list []*corev1.Pod) {
	crowd := map[string]int{}
	for _, pod := range list {
		crowd[pod.Spec.NodeName]++
	}
	progress := map[corev1.PodPhase]int{corev1.PodUnknown: 1, corev1.PodRunning: 2}
	cost := func(pod *corev1.Pod) int {
		n, _ := strconv.Atoi(pod.Annotations[corev1.PodDeletionCost])
		return n
	}
	slices.SortStableFunc(list, func(a, b *corev1.Pod) int {
		return cmp.Or(
			falseFirst(a.Spec.NodeName != "", b.Spec.NodeName != ""),
			cmp.Compare(progress[a.Status.Phase], progress[b.Status.Phase]),
			falseFirst(podReady(a), podReady(b)),
			cmp.Compare(cost(a), cost(b)),
			cmp.Compare(crowd[b.Spec.NodeName], crowd[a.Spec.NodeName]),
			readySince(b).Compare(readySince(a)),
			cmp.Compare(podRestarts(b), podRestarts(a)),
			b.CreationTimestamp.Compare(a.CreationTimestamp.Time),
		)
	})
}

// withEntry gives a copy of m in which key has value.
func withEntry(m map[string]string, key, value string) map[string]string {
	out := make(map[string]string, len(m)+1)
	maps.Copy(out, m)
	out[key] = value
	return out
}
