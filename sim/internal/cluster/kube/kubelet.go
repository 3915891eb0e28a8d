package kube

import (
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var kubeletRole = role{name: "kubelet", manager: "kubelet", watch: watchKubelets, sync: syncKubelet}

const (
	// startup is the time from a pod's arrival on a node to its first container. It counts
	// from the pod's startTime, which is rounded down to a second.
	startup = 2 * time.Second
	// A container uses all of its grace period, up to longestStop. Some pods ask for days.
	longestStop = 2 * time.Minute
)

func watchKubelets(w waker, ch change) {
	switch {
	case pods.is(ch.key):
		// A reconcile leaves nothing undone, so its own write calls for no other.
		if pod := pods.of(ch.object); ch.author != w.actor && (pod.Spec.NodeName != "" || pod.DeletionTimestamp != nil) {
			w.wake(ch.key)
		}
	case nodes.is(ch.key):
		ready := nodeReadiness(nodes.of(ch.new))
		if ch.new != nil && ready == "" {
			w.wake(ch.key)
		}
		if ready != nodeReadiness(nodes.of(ch.old)) {
			w.wake(w.keys(onNode(ch.Name))...)
		}
	case secrets.is(ch.key), configMaps.is(ch.key), claims.is(ch.key):
		w.wake(filter(w.keys(needing(ch.key)), pods.is)...)
	}
}

// A podRun is one reconcile of a kubelet over a pod.
type podRun struct {
	*reconcile
	pod  *corev1.Pod
	node *corev1.Node
	// status is what will be written.
	status *corev1.PodStatus
}

func syncKubelet(p *reconcile, key Key) error {
	if nodes.is(key) {
		p.nodeName = key.Name
		return p.registerNode(nodes.get(p.Cluster, "", key.Name))
	}
	pod := pods.get(p.Cluster, key.Namespace, key.Name)
	if pod == nil {
		return nil
	}
	node := nodes.get(p.Cluster, "", pod.Spec.NodeName)
	p.nodeName = pod.Spec.NodeName
	// A kubelet that says that it is not ready still ends pods. One that is silent does nothing.
	attended := nodeReadiness(node) == corev1.ConditionTrue || p.assumed[nodes.key("", pod.Spec.NodeName)] ||
		nodeReadiness(node) == corev1.ConditionFalse && pod.DeletionTimestamp != nil
	var err error
	switch {
	case podFinished(pod):
	case attended:
		pod, err = pods.edit(p, "status", pod, func(pod *corev1.Pod) {
			(&podRun{reconcile: p, pod: pod, node: node, status: &pod.Status}).advance()
		})
	case pod.Spec.NodeName == "" && pod.DeletionTimestamp != nil:
		// In a real cluster the pod collector does this, for a Job that waits to count the pod.
		pod, err = pods.edit(p, "status", pod, func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodFailed })
	}
	if err != nil || pod.DeletionTimestamp == nil || !podFinished(pod) {
		return ignoreNotFound(err)
	}
	return p.removePod(pod)
}

func (r *podRun) advance() {
	s := r.status
	if s.StartTime == nil {
		s.StartTime = new(r.stamp())
	}
	if address := nodeAddress(r.node); s.HostIP == "" && address != "" {
		s.HostIP, s.HostIPs = address, []corev1.HostIP{{IP: address}}
	}
	s.ObservedGeneration = r.pod.Generation
	s.InitContainerStatuses = r.statusesOf(r.pod.Spec.InitContainers, s.InitContainerStatuses)
	s.ContainerStatuses = r.statusesOf(r.pod.Spec.Containers, s.ContainerStatuses)

	switch {
	case r.pod.DeletionTimestamp != nil:
		r.terminate()
	case r.pastDeadline():
		r.killAll()
		s.Reason, s.Message = "DeadlineExceeded", "Pod was active on the node longer than the specified deadline"
	case s.PodIP != "" || r.prepare():
		r.runDebuggers()
		r.runContainers()
	}
	r.reportConditions()
	describeContainers(r.pod.Spec.InitContainers, s.InitContainerStatuses)
	describeContainers(r.pod.Spec.Containers, s.ContainerStatuses)
	slices.SortFunc(s.ContainerStatuses, byContainerName)
}

func byContainerName(a, b corev1.ContainerStatus) int { return strings.Compare(a.Name, b.Name) }

// describeContainers repeats in each status what the container was given. A resize thus takes effect at once.
func describeContainers(containers []corev1.Container, statuses []corev1.ContainerStatus) {
	for i, c := range containers {
		s := &statuses[i]
		if s.ContainerID != "" {
			s.Resources, s.AllocatedResources = c.Resources.DeepCopy(), c.Resources.Requests.DeepCopy()
		}
		s.VolumeMounts = nil
		for _, m := range c.VolumeMounts {
			mount := corev1.VolumeMountStatus{Name: m.Name, MountPath: m.MountPath, ReadOnly: m.ReadOnly}
			if m.ReadOnly {
				mount.RecursiveReadOnly = new(corev1.RecursiveReadOnlyDisabled)
			}
			s.VolumeMounts = append(s.VolumeMounts, mount)
		}
	}
}

// runDebuggers starts the ephemeral containers, which run for as long as the pod does.
func (r *podRun) runDebuggers() {
	s := r.status
	for _, c := range r.pod.Spec.EphemeralContainers {
		if !slices.ContainsFunc(s.EphemeralContainerStatuses, func(known corev1.ContainerStatus) bool { return known.Name == c.Name }) {
			s.EphemeralContainerStatuses = append(s.EphemeralContainerStatuses, corev1.ContainerStatus{
				Name: c.Name, Image: c.Image, ImageID: imageID(c.Image), State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: r.stamp()}},
			})
		}
	}
	slices.SortFunc(s.EphemeralContainerStatuses, byContainerName)
}

// statusesOf gives one status for each container, in their order.
func (r *podRun) statusesOf(containers []corev1.Container, known []corev1.ContainerStatus) (statuses []corev1.ContainerStatus) {
	reason := containerCreating
	if len(r.pod.Spec.InitContainers) > 0 {
		reason = podInitializing
	}
	for _, c := range containers {
		if i := slices.IndexFunc(known, func(s corev1.ContainerStatus) bool { return s.Name == c.Name }); i >= 0 {
			statuses = append(statuses, known[i])
		} else {
			statuses = append(statuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, Started: new(false), State: waiting(reason, "")})
		}
	}
	return statuses
}

// prepare mounts the volumes and gives the pod its address, and reports whether that is done.
func (r *podRun) prepare() bool {
	for _, n := range podNeeds(r.pod) {
		if n.volume == "" {
			continue
		}
		if lack := r.lacks(n); lack != "" {
			r.warn(r.work.key, "FailedMount", fmt.Sprintf("MountVolume.SetUp failed for volume %q : %s", n.volume, lack))
			return false
		}
	}
	if at := r.status.StartTime.Add(startup); !r.reached(at) {
		r.await(at, "is starting")
		return false
	}
	r.status.PodIP = r.status.HostIP
	if !r.pod.Spec.HostNetwork || r.status.PodIP == "" {
		r.status.PodIP = r.freeAddress(podRange, r.work.key)
	}
	r.status.PodIPs = []corev1.PodIP{{IP: r.status.PodIP}}
	return true
}

func (r *podRun) pastDeadline() bool {
	if r.pod.Spec.ActiveDeadlineSeconds == nil {
		return false
	}
	at := r.status.StartTime.Add(seconds(*r.pod.Spec.ActiveDeadlineSeconds))
	if !r.reached(at) {
		r.schedule(at)
	}
	return r.reached(at)
}

func (r *podRun) terminate() {
	grace := seconds(valueOr(r.pod.DeletionGracePeriodSeconds, 0))
	at := r.pod.DeletionTimestamp.Add(min(grace, longestStop) - grace)
	running := slices.ContainsFunc(slices.Concat(r.status.InitContainerStatuses, r.status.ContainerStatuses), func(s corev1.ContainerStatus) bool {
		return s.State.Running != nil
	})
	if running && !r.reached(at) {
		r.await(at, "is terminating")
		return
	}
	r.killAll()
}

func (r *podRun) killAll() {
	r.status.Phase = corev1.PodFailed
	r.stopRunning(r.status.InitContainerStatuses, exitKilled)
	r.stopRunning(r.status.ContainerStatuses, exitKilled)
	r.stopRunning(r.status.EphemeralContainerStatuses, exitKilled)
}

func (r *podRun) runContainers() {
	s, spec := r.status, r.pod.Spec
	for i, c := range spec.InitContainers {
		status := &s.InitContainerStatuses[i]
		r.runContainer(c, status, true)
		if ended := status.State.Terminated; ended != nil && ended.ExitCode != 0 {
			r.killAll()
		}
		if !initialized(c, *status) && s.Phase != corev1.PodRunning {
			return
		}
	}
	for i, c := range spec.Containers {
		r.runContainer(c, &s.ContainerStatuses[i], false)
	}
	all := func(holds func(corev1.ContainerStatus) bool) bool {
		return int(count(s.ContainerStatuses, holds)) == len(spec.Containers)
	}
	switch {
	case all(func(c corev1.ContainerStatus) bool { return c.State.Terminated != nil }):
		s.Phase = corev1.PodFailed
		if all(func(c corev1.ContainerStatus) bool { return c.State.Terminated.ExitCode == 0 }) {
			s.Phase = corev1.PodSucceeded
		}
		r.stopRunning(s.InitContainerStatuses, 0)
		r.stopRunning(s.EphemeralContainerStatuses, 0)
	case all(func(c corev1.ContainerStatus) bool {
		return c.State.Waiting == nil || c.LastTerminationState.Terminated != nil
	}):
		s.Phase = corev1.PodRunning
	}
}

func isSidecar(c corev1.Container) bool {
	return valueOr(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

// initialized reports whether an init container lets the next one start.
func initialized(c corev1.Container, s corev1.ContainerStatus) bool {
	return s.State.Terminated != nil && s.State.Terminated.ExitCode == 0 || isSidecar(c) && s.State.Running != nil
}

func (r *podRun) reportConditions() {
	s := r.status
	var incomplete, unready, ungated []string
	for i, c := range r.pod.Spec.InitContainers {
		if !initialized(c, s.InitContainerStatuses[i]) && !podHas(*s, corev1.PodInitialized) {
			incomplete = append(incomplete, c.Name)
		}
		if isSidecar(c) && !s.InitContainerStatuses[i].Ready {
			unready = append(unready, c.Name)
		}
	}
	for _, c := range s.ContainerStatuses {
		if !c.Ready {
			unready = append(unready, c.Name)
		}
	}
	for _, gate := range r.pod.Spec.ReadinessGates {
		if c := podCondition(*s, gate.ConditionType); c == nil {
			ungated = append(ungated, fmt.Sprintf("corresponding condition of pod readiness gate %q does not exist.", gate.ConditionType))
		} else if c.Status != corev1.ConditionTrue {
			ungated = append(ungated, fmt.Sprintf("the status of pod readiness gate %q is not \"True\", but %s", gate.ConditionType, c.Status))
		}
	}

	set := func(kind corev1.PodConditionType, holds bool, reason, message string) {
		if holds {
			reason, message = "", ""
		}
		r.setPodCondition(s, kind, holds, reason, message)
		podCondition(*s, kind).ObservedGeneration = r.pod.Generation
	}
	reason, message := "ContainersNotReady", fmt.Sprintf("containers with unready status: %s", unready)
	switch s.Phase {
	case corev1.PodSucceeded:
		reason, message = "PodCompleted", ""
	case corev1.PodFailed:
		reason, message = "PodFailed", ""
	}
	set(corev1.PodReadyToStartContainers, s.PodIP != "" && !podFinished(r.pod), "", "")
	set(corev1.PodInitialized, len(incomplete) == 0, "ContainersNotInitialized", fmt.Sprintf("containers with incomplete status: %s", incomplete))
	if s.Phase == corev1.PodSucceeded {
		podCondition(*s, corev1.PodInitialized).Reason = reason
	}
	if len(unready) > 0 {
		set(corev1.PodReady, false, reason, message)
	} else {
		set(corev1.PodReady, len(ungated) == 0, "ReadinessGatesNotReady", strings.Join(ungated, ", "))
	}
	set(corev1.ContainersReady, len(unready) == 0, reason, message)
	set(corev1.PodScheduled, true, "", "")
}

// completes reports whether a container ends by itself. Containers do not run, so unless the image's behaviour says,
// the spec must: a pod that is not restarted does one task, unless it is a bare pod that serves.
func (r *podRun) completes(c corev1.Container) bool {
	switch behaviour := r.image(c.Image).Behaviour; {
	case r.pod.Spec.RestartPolicy == corev1.RestartPolicyAlways, behaviour == NeverReady, behaviour == KeepsRunning:
		return false
	case behaviour == Completes, r.ofJob():
		return true
	}
	return !slices.ContainsFunc(r.pod.Spec.Containers, func(c corev1.Container) bool {
		return len(c.Ports) > 0 || c.ReadinessProbe != nil || c.LivenessProbe != nil
	})
}

func (r *podRun) ofJob() bool {
	return r.pod.Spec.RestartPolicy != corev1.RestartPolicyAlways &&
		(jobs.refersTo(metav1.GetControllerOfNoCopy(r.pod)) || r.pod.Labels[batchv1.JobNameLabel] != "")
}
