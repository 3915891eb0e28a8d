package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

// isSidecar reports whether the named init container runs for the life of its pod.
func hasSidecar(p *corev1.Pod, name string) bool {
	return slices.ContainsFunc(p.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == name && ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
	})
}

func podReady(p *corev1.Pod) string {
	ready, all := 0, len(p.Spec.Containers)
	for _, c := range p.Spec.InitContainers {
		if hasSidecar(p, c.Name) {
			all++
		}
	}
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if c.Ready && c.State.Running != nil {
			ready++
		}
	}
	return fmt.Sprintf("%d/%d", ready, all)
}

// trouble says why a container is not running, or returns "".
func trouble(c corev1.ContainerStatus) string {
	switch state := c.State; {
	case state.Waiting != nil:
		return state.Waiting.Reason
	case state.Terminated != nil:
		return cmp.Or(state.Terminated.Reason, fmt.Sprint("ExitCode:", state.Terminated.ExitCode))
	}
	return ""
}

func podStatus(p *corev1.Pod) string {
	if p.DeletionTimestamp != nil && p.Status.Phase != corev1.PodSucceeded && p.Status.Phase != corev1.PodFailed {
		return "Terminating"
	}
	for i, c := range p.Status.InitContainerStatuses {
		done := c.State.Terminated != nil && c.State.Terminated.ExitCode == 0
		switch why := trouble(c); {
		case done || hasSidecar(p, c.Name) && ptr.Deref(c.Started, false):
		case why != "" && why != "PodInitializing":
			return "Init:" + why
		default:
			return fmt.Sprintf("Init:%d/%d", i, len(p.Spec.InitContainers))
		}
	}
	running := slices.ContainsFunc(p.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.Ready && c.State.Running != nil })
	for _, c := range p.Status.ContainerStatuses {
		if why := trouble(c); why != "" && (why != "Completed" || !running) {
			return why
		}
	}
	if slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonSchedulingGated }) {
		return corev1.PodReasonSchedulingGated
	}
	return cmp.Or(p.Status.Reason, string(p.Status.Phase))
}

func podRestarts(p *corev1.Pod) string {
	var restarts int32
	var last time.Time
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		restarts += c.RestartCount
		if ended := c.LastTerminationState.Terminated; ended != nil && ended.FinishedAt.After(last) {
			last = ended.FinishedAt.Time
		}
	}
	if restarts == 0 || last.IsZero() {
		return fmt.Sprint(restarts)
	}
	return fmt.Sprintf("%d (%s ago)", restarts, duration.HumanDuration(time.Since(last)))
}

func podGates(p *corev1.Pod) string {
	if len(p.Spec.ReadinessGates) == 0 {
		return table.None
	}
	open := 0
	for _, c := range p.Status.Conditions {
		if c.Status == corev1.ConditionTrue && slices.Contains(p.Spec.ReadinessGates, corev1.PodReadinessGate{ConditionType: c.Type}) {
			open++
		}
	}
	return fmt.Sprintf("%d/%d", open, len(p.Spec.ReadinessGates))
}
