package kube

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Why a container waits.
const (
	containerCreating = "ContainerCreating"
	podInitializing   = "PodInitializing"
	pullFailed        = "ErrImagePull"
	pullBackOff       = "ImagePullBackOff"
	configError       = "CreateContainerConfigError"
	crashBackOff      = "CrashLoopBackOff"
)

const (
	exitCrashed     = 1
	exitKilled      = 137
	exitWrongFormat = 255

	// The wait before a crashed container restarts doubles from the first to the last.
	firstCrashBackoff, lastCrashBackoff = 10 * time.Second, 5 * time.Minute
)

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

// runContainer takes a container as far as it gets by now.
func (r *podRun) runContainer(c corev1.Container, s *corev1.ContainerStatus, init bool) {
	if ended := s.State.Terminated; ended != nil {
		// Only a restored or edited status shows an ended container that is due to restart.
		if !r.restarts(c, init, ended.ExitCode) {
			return
		}
		s.LastTerminationState, s.State, s.Ready = s.State, waiting(containerCreating, ""), false
	}
	// A restored status names the image as its runtime did, so only our own IDs tell of a change.
	if s.Image != c.Image && (s.ImageID == "" || s.ImageID == imageID(s.Image)) {
		if s.State.Running != nil {
			r.stop(s, 0, "")
			s.LastTerminationState = s.State
		}
		s.Image, s.ImageID, s.State = c.Image, "", waiting(containerCreating, "")
	}
	if s.State.Running == nil && !r.start(c, s) {
		return
	}
	started := s.State.Running.StartedAt
	if init && !isSidecar(c) {
		r.stop(s, 0, "")
		s.Ready = true
		return
	}
	if !init && r.completes(c) {
		end := started.Add(r.options.JobDuration)
		if r.reached(end) {
			r.stop(s, 0, "")
			return
		}
		r.await(end, "is running its task")
	}
	delay := int32(0)
	for _, probe := range []*corev1.Probe{c.StartupProbe, c.ReadinessProbe} {
		if probe != nil {
			delay = max(delay, probe.InitialDelaySeconds)
		}
	}
	switch at := started.Add(seconds(delay)); {
	case r.image(c.Image).Behaviour == NeverReady:
	case s.Ready || r.reached(at):
		s.Ready = r.passesProbe(c)
	default:
		r.await(at, "waits for its first probe")
	}
}

func (r *podRun) passesProbe(c corev1.Container) bool {
	if c.ReadinessProbe == nil || r.options.Probe == nil {
		return true
	}
	passes, answered := r.options.Probe(r.pod, c.Name)
	return passes || !answered
}

// ProbeAgain has the kubelets repeat the readiness probes of all running pods.
func (c *Cluster) ProbeAgain() {
	i := slices.IndexFunc(c.actors, func(a *actor) bool { return a.name == kubeletRole.name })
	if i < 0 {
		return
	}
	for _, pod := range pods.all(c) {
		if pod.Status.Phase == corev1.PodRunning {
			c.actors[i].enqueue(pods.key(pod.Namespace, pod.Name), false)
		}
	}
}

// start tries to start a waiting container, and reports whether it runs.
func (r *podRun) start(c corev1.Container, s *corev1.ContainerStatus) bool {
	image := r.image(c.Image)
	foreign := len(image.Platforms) > 0 && !slices.Contains(image.Architectures(), archOf(r.node))
	switch {
	case image.Behaviour == PullError:
		r.failPull(c, s, fmt.Sprintf("failed to resolve reference %q: %s: not found", c.Image, c.Image))
		return false
	case foreign && len(image.Platforms) > 1:
		// A multi-platform image that lacks the node's platform fails to pull. A single-platform one is pulled, and fails to run.
		r.failPull(c, s, "no match for platform in manifest: not found")
		return false
	}
	for _, n := range containerNeeds(r.pod.Namespace, c) {
		if lack := r.lacks(n); lack != "" {
			s.State = waiting(configError, lack)
			r.warn(r.work.key, "Failed", "Error: "+lack)
			return false
		}
	}
	if last := s.LastTerminationState.Terminated; last != nil {
		if s.State.Waiting != nil && s.State.Waiting.Reason == crashBackOff && !r.restartDue(s) {
			return false
		}
		s.RestartCount++
	}
	s.ImageID = imageID(c.Image)
	s.ContainerID = fmt.Sprintf("containerd://%016x%08x", hash(string(r.pod.UID), c.Name), s.RestartCount)
	s.State, s.Started = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: r.stamp()}}, new(true)
	switch {
	case foreign:
		program := "/entrypoint"
		if len(c.Command) > 0 {
			program = c.Command[0]
		}
		r.stop(s, exitWrongFormat, "exec "+program+": exec format error")
	case image.Behaviour == Crash:
		r.stop(s, exitCrashed, "")
	default:
		return true
	}
	if r.restarts(c, false, s.State.Terminated.ExitCode) {
		s.LastTerminationState = s.State
		s.State = waiting(crashBackOff, fmt.Sprintf("back-off %s restarting failed container=%s pod=%s_%s(%s)",
			crashWait(s), c.Name, r.pod.Name, r.pod.Namespace, r.pod.UID))
		r.warn(r.work.key, "BackOff", fmt.Sprintf("Back-off restarting failed container %s in pod %s_%s(%s)", c.Name, r.pod.Name, r.pod.Namespace, r.pod.UID))
		r.restartDue(s)
	}
	return false
}

// restarts reports whether a container starts again after it has exited with code.
func (r *podRun) restarts(c corev1.Container, init bool, code int32) bool {
	policy := r.pod.Spec.RestartPolicy
	return isSidecar(c) || policy == corev1.RestartPolicyAlways && !init || policy != corev1.RestartPolicyNever && code != 0
}

func crashWait(s *corev1.ContainerStatus) time.Duration {
	return backoff(firstCrashBackoff, lastCrashBackoff, int(s.RestartCount))
}

// restartDue reports whether a crashed container's back-off is over, and if not asks for a reconcile when it is.
func (r *podRun) restartDue(s *corev1.ContainerStatus) bool {
	at := s.LastTerminationState.Terminated.FinishedAt.Add(crashWait(s))
	if r.reached(at) {
		return true
	}
	r.schedule(at)
	if r.ofJob() {
		r.awaited = "restarts until its Job gives up"
	}
	return false
}

// failPull shows the error and then stays in back-off, where a real kubelet alternates between the two.
func (r *podRun) failPull(c corev1.Container, s *corev1.ContainerStatus, cause string) {
	failure := fmt.Sprintf("failed to pull and unpack image %q: %s", c.Image, cause)
	if at := r.status.StartTime.Add(startup + firstCrashBackoff); !r.reached(at) {
		s.State = waiting(pullFailed, failure)
		r.warn(r.work.key, "Failed", fmt.Sprintf("Failed to pull image %q: %s", c.Image, failure))
		r.await(at, "cannot pull its image")
		return
	}
	s.State = waiting(pullBackOff, fmt.Sprintf("Back-off pulling image %q: %s: %s", c.Image, pullFailed, failure))
}

func (r *podRun) stop(s *corev1.ContainerStatus, code int32, message string) {
	reason := "Completed"
	if code != 0 {
		reason = "Error"
	}
	s.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
		ExitCode: code, Reason: reason, Message: message, ContainerID: s.ContainerID,
		StartedAt: s.State.Running.StartedAt, FinishedAt: r.stamp(),
	}}
	s.Ready, s.Started = false, new(false)
}

func (r *podRun) stopRunning(statuses []corev1.ContainerStatus, code int32) {
	for i := range statuses {
		if statuses[i].State.Running != nil {
			r.stop(&statuses[i], code, "")
		}
	}
}

func imageID(image string) string {
	return fmt.Sprintf("sha256:%016x%016x%016x%016x", hash(image, "1"), hash(image, "2"), hash(image, "3"), hash(image, "4"))
}
