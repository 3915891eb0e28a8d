package kube

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// A pod is counted once, whatever write fails on the way: its UID goes into the Job's
// status, then it loses its finalizer, then the UID gives way to a counter.

func tracked(pod *corev1.Pod) bool {
	return slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer)
}

func (j *jobReconcile) podFailed(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || podTerminating(pod) && !j.replacesOnlyFailed()
}

// tally enters the pods that have ended in the status, and returns those whose finalizer can then go.
func (j *jobReconcile) tally() (release []*corev1.Pod) {
	s, limit := &j.status, int(valueOr(j.job.Spec.Completions, 0))
	if s.UncountedTerminatedPods == nil {
		s.UncountedTerminatedPods = &batchv1.UncountedTerminatedPods{}
	}
	uncounted := s.UncountedTerminatedPods
	j.done, j.lost = parseIndexes(s.CompletedIndexes, limit), parseIndexes(valueOr(s.FailedIndexes, ""), limit)
	run := j.failures[j.work.key]
	if run.job != j.job.UID {
		run = failureRun{job: j.job.UID}
	}
	for _, pod := range filter(j.owned, tracked) {
		index := j.indexOf(pod)
		switch {
		case slices.Contains(uncounted.Succeeded, pod.UID), slices.Contains(uncounted.Failed, pod.UID), j.indexed() && index < 0:
		case pod.Status.Phase == corev1.PodSucceeded:
			run.length = 0
			if !j.indexed() {
				uncounted.Succeeded = append(uncounted.Succeeded, pod.UID)
			} else if !j.lost[index] {
				j.done[index] = true
			}
		case j.verdict != nil && j.verdict.Type == batchv1.JobSuccessCriteriaMet: // stopped as no longer needed
		case j.podFailed(pod):
			run.length, run.last = run.length+1, finishedAt(pod)
			action, why := j.failureAction(pod)
			if action != batchv1.PodFailurePolicyActionIgnore {
				uncounted.Failed = append(uncounted.Failed, pod.UID)
			}
			if action == batchv1.PodFailurePolicyActionFailJob {
				j.decide(batchv1.JobFailureTarget, batchv1.JobReasonPodFailurePolicy, why)
			}
			if perIndex := j.job.Spec.BackoffLimitPerIndex; perIndex != nil && !j.done[index] &&
				(action == batchv1.PodFailurePolicyActionFailIndex || j.indexFailures(pod) > int(*perIndex)) {
				j.lost[index] = true
			}
		case j.verdict != nil:
			uncounted.Failed = append(uncounted.Failed, pod.UID)
		case j.job.DeletionTimestamp == nil:
			continue
		}
		release = append(release, pod)
	}
	j.failures[j.work.key] = run
	if j.indexed() {
		s.Succeeded, s.CompletedIndexes = int32(len(j.done)), formatIndexes(j.done)
	}
	if j.job.Spec.BackoffLimitPerIndex != nil {
		s.FailedIndexes = new(formatIndexes(j.lost))
	}
	j.succeeded, j.failed = s.Succeeded+int32(len(uncounted.Succeeded)), s.Failed+int32(len(uncounted.Failed))
	return release
}

// record writes the status, and releases the pods that it has taken note of.
func (j *jobReconcile) record(release []*corev1.Pod) (err error) {
	save := func() {
		j.job, err = jobs.edit(j.reconcile, "status", j.job, func(job *batchv1.Job) { job.Status = *j.status.DeepCopy() })
	}
	j.owned = pods.controlledBy(j.Cluster, j.job)
	active := filter(j.owned, podActive)
	s := &j.status
	s.Active, s.Ready, s.Terminating = int32(len(active)), new(count(active, podReady)), new(count(j.owned, podTerminating))
	if len(release) > 0 {
		if save(); err != nil {
			return err
		}
	}
	for _, pod := range release {
		if err := j.dropFinalizer(pods.keyOf(pod), batchv1.JobTrackingFinalizer); err != nil {
			return err
		}
	}
	s.Succeeded, s.Failed, s.UncountedTerminatedPods = j.succeeded, j.failed, &batchv1.UncountedTerminatedPods{}
	s.Terminating = new(count(pods.controlledBy(j.Cluster, j.job), podTerminating))

	if v := j.verdict; v != nil && s.Active == 0 && *s.Terminating == 0 {
		if v.Type == batchv1.JobFailureTarget {
			j.setCondition(batchv1.JobFailed, true, v.Reason, v.Message)
		} else {
			j.setCondition(batchv1.JobComplete, true, v.Reason, v.Message)
			s.CompletionTime = new(j.stamp())
		}
	}
	save()
	return err
}

// indexOf gives the completion index of pod, or -1 if it has none that the Job wants.
func (j *jobReconcile) indexOf(pod *corev1.Pod) int {
	index, err := strconv.Atoi(pod.Annotations[batchv1.JobCompletionIndexAnnotation])
	if err != nil || index < 0 || index >= int(valueOr(j.job.Spec.Completions, 0)) {
		return -1
	}
	return index
}

// indexFailures gives how often the index of a failed pod has failed, that pod included.
func (j *jobReconcile) indexFailures(pod *corev1.Pod) int {
	n, _ := strconv.Atoi(pod.Annotations[batchv1.JobIndexFailureCountAnnotation])
	if action, _ := j.failureAction(pod); action == batchv1.PodFailurePolicyActionIgnore {
		return n
	}
	return n + 1
}

// lastFailures gives the latest failed pod of each index.
func (j *jobReconcile) lastFailures() map[int]*corev1.Pod {
	last := map[int]*corev1.Pod{}
	for _, pod := range filter(j.owned, j.podFailed) {
		if index := j.indexOf(pod); last[index] == nil || j.indexFailures(pod) > j.indexFailures(last[index]) {
			last[index] = pod
		}
	}
	return last
}

// finishedAt gives when a pod ended, or was told to.
func finishedAt(pod *corev1.Pod) time.Time {
	at := pod.CreationTimestamp.Time
	if pod.DeletionTimestamp != nil {
		at = pod.DeletionTimestamp.Add(-seconds(valueOr(pod.DeletionGracePeriodSeconds, 0)))
	}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if ended := status.State.Terminated; ended != nil && ended.FinishedAt.After(at) {
			at = ended.FinishedAt.Time
		}
	}
	return at
}

// parseIndexes reads a list like "1,3-5", without the indexes from limit up.
func parseIndexes(text string, limit int) map[int]bool {
	set := map[int]bool{}
	for interval := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(interval, "-")
		first, err := strconv.Atoi(from)
		last := first
		if isRange && err == nil {
			last, err = strconv.Atoi(to)
		}
		for i := first; err == nil && i <= last && i < limit; i++ {
			set[i] = true
		}
	}
	return set
}

func formatIndexes(set map[int]bool) string {
	var intervals []string
	for _, first := range slices.Sorted(maps.Keys(set)) {
		if set[first-1] {
			continue
		}
		last := first
		for set[last+1] {
			last++
		}
		switch last - first {
		case 0:
			intervals = append(intervals, strconv.Itoa(first))
		case 1:
			intervals = append(intervals, fmt.Sprintf("%d,%d", first, last))
		default:
			intervals = append(intervals, fmt.Sprintf("%d-%d", first, last))
		}
	}
	return strings.Join(intervals, ",")
}
