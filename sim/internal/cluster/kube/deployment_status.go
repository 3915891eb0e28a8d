package kube

import (
	"fmt"
	"math"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// Reasons of the Progressing condition that later reconciles go by.
const (
	rolledOut = "NewReplicaSetAvailable"
	timedOut  = "ProgressDeadlineExceeded"
	paused    = "DeploymentPaused"
)

func (r *rollout) condition(kind appsv1.DeploymentConditionType) *appsv1.DeploymentCondition {
	for _, c := range r.d.Status.Conditions {
		if c.Type == kind {
			return &c
		}
	}
	return nil
}

func (r *rollout) dropCondition(kind appsv1.DeploymentConditionType) {
	r.d.Status.Conditions = filter(r.d.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type != kind })
}

// setCondition leaves alone a condition whose status and reason stand, even if its message differs.
func (r *rollout) setCondition(kind appsv1.DeploymentConditionType, status corev1.ConditionStatus, reason, message string) {
	if old := r.condition(kind); old == nil || old.Status != status || old.Reason != reason {
		r.renewCondition(kind, status, reason, message)
	}
}

func (r *rollout) renewCondition(kind appsv1.DeploymentConditionType, status corev1.ConditionStatus, reason, message string) {
	c := appsv1.DeploymentCondition{
		Type: kind, Status: status, Reason: reason, Message: message, LastUpdateTime: r.stamp(), LastTransitionTime: r.stamp(),
	}
	if old := r.condition(kind); old != nil && old.Status == status {
		c.LastTransitionTime = old.LastTransitionTime
	}
	r.dropCondition(kind)
	r.d.Status.Conditions = append(r.d.Status.Conditions, c)
}

func (r *rollout) hasDeadline() bool {
	return valueOr(r.d.Spec.ProgressDeadlineSeconds, math.MaxInt32) != math.MaxInt32
}

func (r *rollout) setProgress(status corev1.ConditionStatus, reason, message string) {
	if r.hasDeadline() {
		r.setCondition(appsv1.DeploymentProgressing, status, reason, message)
	}
}

func (r *rollout) progressReason() string {
	if c := r.condition(appsv1.DeploymentProgressing); c != nil {
		return c.Reason
	}
	return ""
}

func (r *rollout) notePause() {
	switch reason := r.progressReason(); {
	case reason == timedOut:
	case r.d.Spec.Paused:
		r.setProgress(corev1.ConditionUnknown, paused, "Deployment is paused")
	case reason == paused:
		r.setProgress(corev1.ConditionUnknown, "DeploymentResumed", "Deployment is resumed")
	}
}

func (r *rollout) countReplicas() {
	s := &r.d.Status
	*s = appsv1.DeploymentStatus{ObservedGeneration: r.d.Generation, Conditions: s.Conditions, CollisionCount: s.CollisionCount}
	for _, rs := range r.all() {
		s.Replicas += rs.Status.Replicas
		s.ReadyReplicas += rs.Status.ReadyReplicas
		s.AvailableReplicas += rs.Status.AvailableReplicas
	}
	if r.current != nil {
		s.UpdatedReplicas = r.current.Status.Replicas
	}
	s.UnavailableReplicas = max(0, totalSize(r.all())-s.AvailableReplicas)
	if s.AvailableReplicas >= r.floor() {
		r.setCondition(appsv1.DeploymentAvailable, corev1.ConditionTrue, "MinimumReplicasAvailable", "Deployment has minimum availability.")
	} else {
		r.setCondition(appsv1.DeploymentAvailable, corev1.ConditionFalse, "MinimumReplicasUnavailable", "Deployment does not have minimum availability.")
	}
}

func (r *rollout) complete() bool {
	s, n := r.d.Status, r.wanted()
	return s.UpdatedReplicas == n && s.Replicas == n && s.AvailableReplicas == n
}

func (r *rollout) reportProgress(before appsv1.DeploymentStatus) {
	defer r.reportReplicaFailure()
	s := r.d.Status
	if !r.hasDeadline() {
		r.dropCondition(appsv1.DeploymentProgressing)
		return
	}
	// Pods that fail after a rollout has ended do not count against its progress deadline.
	if s.Replicas == s.UpdatedReplicas && r.progressReason() == rolledOut {
		return
	}
	subject := fmt.Sprintf("Deployment %q", r.d.Name)
	if r.current != nil {
		subject = fmt.Sprintf("ReplicaSet %q", r.current.Name)
	}
	if r.complete() {
		r.setProgress(corev1.ConditionTrue, rolledOut, subject+" has successfully progressed.")
		return
	}
	if s.UpdatedReplicas > before.UpdatedReplicas || s.Replicas-s.UpdatedReplicas < before.Replicas-before.UpdatedReplicas ||
		s.ReadyReplicas > before.ReadyReplicas || s.AvailableReplicas > before.AvailableReplicas {
		r.renewCondition(appsv1.DeploymentProgressing, corev1.ConditionTrue, "ReplicaSetUpdated", subject+" is progressing.")
	}
	c := r.condition(appsv1.DeploymentProgressing)
	if c == nil || c.Reason == rolledOut || c.Reason == timedOut {
		return
	}
	// The stored time is rounded down, so a second more never ends the wait early.
	if deadline := c.LastUpdateTime.Add(seconds(*r.d.Spec.ProgressDeadlineSeconds) + time.Second); r.reached(deadline) {
		r.setProgress(corev1.ConditionFalse, timedOut, subject+" has timed out progressing.")
	} else {
		r.schedule(deadline)
	}
}

func (r *rollout) reportReplicaFailure() {
	for _, rs := range slices.Backward(r.all()) {
		if i := slices.IndexFunc(rs.Status.Conditions, isReplicaFailure); i >= 0 {
			c := rs.Status.Conditions[i]
			r.setCondition(appsv1.DeploymentReplicaFailure, c.Status, c.Reason, c.Message)
			return
		}
	}
	r.dropCondition(appsv1.DeploymentReplicaFailure)
}
