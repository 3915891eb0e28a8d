package kube

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

var replicaSetRole = role{name: "replicaset", manager: controllerManager, watch: replicaSets.watchWith(pods.GroupKind), sync: syncReplicaSet}

// burst bounds the pods that one reconcile creates or deletes, as in the real controllers.
const burst = 500

func syncReplicaSet(p *reconcile, key Key) error {
	rs := replicaSets.get(p.Cluster, key.Namespace, key.Name)
	if rs == nil || p.tooLarge(replicas(rs.Spec.Replicas)) {
		return nil
	}
	owned, err := pods.claim(p, rs, replicaSets.ref(rs), rs.Spec.Selector, nil)
	if err != nil {
		return err
	}
	active := filter(owned, podActive)
	var failure error
	reason := "FailedCreate"
	if surplus := len(active) - int(replicas(rs.Spec.Replicas)); surplus != 0 && rs.DeletionTimestamp == nil {
		if surplus > 0 {
			sortByExpendability(active)
			reason, failure = "FailedDelete", p.deletePods(active[:min(surplus, burst)])
		}
		for i := 0; i < min(-surplus, burst) && failure == nil; i++ {
			failure = p.createPod(newPod(&rs.Spec.Template, rs.Namespace, replicaSets.ref(rs)))
		}
		failure = ignoreTerminating(failure)
		active = filter(pods.controlledBy(p.Cluster, rs), podActive)
	}

	template := labels.SelectorFromValidatedSet(rs.Spec.Template.Labels)
	status := appsv1.ReplicaSetStatus{
		ObservedGeneration:   rs.Generation,
		Replicas:             int32(len(active)),
		FullyLabeledReplicas: count(active, func(pod *corev1.Pod) bool { return template.Matches(labels.Set(pod.Labels)) }),
		ReadyReplicas:        count(active, podReady),
		AvailableReplicas:    count(active, func(pod *corev1.Pod) bool { return p.available(pod, rs.Spec.MinReadySeconds) }),
		Conditions:           slices.Clone(rs.Status.Conditions),
	}
	if failure == nil {
		status.Conditions = slices.DeleteFunc(status.Conditions, isReplicaFailure)
	} else if !slices.ContainsFunc(status.Conditions, isReplicaFailure) {
		status.Conditions = append(status.Conditions, appsv1.ReplicaSetCondition{
			Type: appsv1.ReplicaSetReplicaFailure, Status: corev1.ConditionTrue,
			Reason: reason, Message: failure.Error(), LastTransitionTime: p.stamp(),
		})
	}
	if !identical(&status, &rs.Status) {
		rs = rs.DeepCopy()
		rs.Status = status
		_, err = replicaSets.update(p, "status", rs)
	}
	return cmp.Or(failure, err)
}

func isReplicaFailure(c appsv1.ReplicaSetCondition) bool {
	return c.Type == appsv1.ReplicaSetReplicaFailure
}

// replicas reads a count whose default is one.
func replicas(n *int32) int32 { return valueOr(n, 1) }

func valueOr[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}
