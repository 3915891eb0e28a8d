package kube

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

var jobRole = role{name: "job", manager: controllerManager, watch: watchJobs, sync: syncJobOrPod}

// The wait before a failed pod is replaced doubles from the first to the last.
const firstJobBackoff, lastJobBackoff = 10 * time.Second, 10 * time.Minute

// A failureRun is the pods of a Job that have failed since one last succeeded.
type failureRun struct {
	job    types.UID
	length int
	last   time.Time
}

func watchJobs(w waker, ch change) {
	jobs.watchWith(pods.GroupKind)(w, ch)
	switch {
	case jobs.is(ch.key) && ch.new == nil:
		w.wake(filter(w.keys(ownedBy(types.UID(ch.UID))), pods.is)...)
	case ch.new != nil && ch.hasFinalizer(batchv1.JobTrackingFinalizer) && untracked(w.Cluster, pods.of(ch.new)):
		w.wake(ch.key)
	}
}

// untracked reports whether pod has no Job left to count it.
func untracked(c *Cluster, pod *corev1.Pod) bool {
	if pod == nil {
		return false
	}
	job := jobs.controllerOf(c, pod)
	return job == nil || jobFinished(job) != nil && !managedElsewhere(job)
}

func managedElsewhere(job *batchv1.Job) bool {
	return valueOr(job.Spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName
}

// jobCondition gives the condition of that type if it holds.
func jobCondition(status batchv1.JobStatus, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for _, c := range status.Conditions {
		if c.Type == kind && c.Status == corev1.ConditionTrue {
			return &c
		}
	}
	return nil
}

func jobFinished(job *batchv1.Job) *batchv1.JobCondition {
	return cmp.Or(jobCondition(job.Status, batchv1.JobComplete), jobCondition(job.Status, batchv1.JobFailed))
}

// A jobReconcile is one reconcile over a Job.
type jobReconcile struct {
	*reconcile
	job *batchv1.Job
	// status is what will be written.
	status batchv1.JobStatus
	owned  []*corev1.Pod
	// succeeded and failed include the pods that status has yet to count.
	succeeded, failed int32
	// done and lost are the indexes that have succeeded, and failed for good.
	done, lost map[int]bool
	// verdict is the FailureTarget or SuccessCriteriaMet condition, once there is one.
	verdict *batchv1.JobCondition
}

func syncJobOrPod(p *reconcile, key Key) error {
	if pods.is(key) {
		if untracked(p.Cluster, pods.get(p.Cluster, key.Namespace, key.Name)) {
			return p.dropFinalizer(key, batchv1.JobTrackingFinalizer)
		}
		return nil
	}
	job := jobs.get(p.Cluster, key.Namespace, key.Name)
	if job == nil || jobFinished(job) != nil || managedElsewhere(job) {
		delete(p.failures, key)
		return nil
	}
	owned, err := pods.claim(p, job, jobs.ref(job), job.Spec.Selector, nil)
	if err != nil {
		return err
	}
	j := &jobReconcile{reconcile: p, job: job, status: *job.Status.DeepCopy(), owned: owned}
	j.noteSuspension()
	release := j.tally()
	j.judge()

	failure := ignoreTerminating(j.manage())
	if j.verdict != nil || job.DeletionTimestamp != nil {
		j.owned = pods.controlledBy(p.Cluster, job)
		release = append(release, j.tally()...)
	}
	err = j.record(release)
	if failed := jobCondition(j.status, batchv1.JobFailed); err == nil && failed != nil {
		p.warn(key, failed.Reason, failed.Message)
	}
	return cmp.Or(err, failure)
}

func (j *jobReconcile) indexed() bool {
	return valueOr(j.job.Spec.CompletionMode, "") == batchv1.IndexedCompletion
}

func (j *jobReconcile) setCondition(kind batchv1.JobConditionType, holds bool, reason, message string) {
	c := batchv1.JobCondition{
		Type: kind, Status: conditionStatus(holds), Reason: reason, Message: message,
		LastProbeTime: j.stamp(), LastTransitionTime: j.stamp(),
	}
	if i := slices.IndexFunc(j.status.Conditions, func(old batchv1.JobCondition) bool { return old.Type == kind }); i < 0 {
		j.status.Conditions = append(j.status.Conditions, c)
	} else if j.status.Conditions[i].Status != c.Status {
		j.status.Conditions[i] = c
	}
}

func (j *jobReconcile) noteSuspension() {
	switch {
	case isTrue(j.job.Spec.Suspend) && valueOr(j.job.Spec.Completions, 1) == 0:
		// It is complete before its suspension is looked at.
	case isTrue(j.job.Spec.Suspend):
		j.setCondition(batchv1.JobSuspended, true, "JobSuspended", "Job suspended")
	case jobCondition(j.status, batchv1.JobSuspended) != nil:
		j.setCondition(batchv1.JobSuspended, false, "JobResumed", "Job resumed")
		j.status.StartTime = new(j.stamp())
	case j.status.StartTime == nil:
		j.status.StartTime = new(j.stamp())
	}
}

// manage creates and deletes pods, so that as many run as should.
func (j *jobReconcile) manage() error {
	active := filter(j.owned, podActive)
	if j.verdict != nil {
		return j.deletePods(active)
	}
	if j.job.DeletionTimestamp != nil {
		return nil
	}
	wanted := int(replicas(j.job.Spec.Parallelism))
	switch completions := j.job.Spec.Completions; {
	case isTrue(j.job.Spec.Suspend):
		wanted = 0
	case completions != nil:
		wanted = max(0, min(wanted, int(*completions-j.succeeded)))
	case j.succeeded > 0:
		wanted = len(active)
	}
	if j.tooLarge(int32(wanted)) {
		return nil
	}
	sortByExpendability(active)
	surplus := active[:max(0, len(active)-wanted)]
	if j.indexed() {
		if outside := filter(active, func(pod *corev1.Pod) bool { return j.indexOf(pod) < 0 }); len(outside) > 0 {
			surplus = outside
		}
	}
	for _, pod := range surplus {
		// Without the finalizer, the pod does not count as a failure.
		if err := j.dropFinalizer(pods.keyOf(pod), batchv1.JobTrackingFinalizer); err != nil {
			return err
		}
	}
	if len(surplus) > 0 {
		return j.deletePods(surplus)
	}

	if j.replacesOnlyFailed() {
		active = filter(j.owned, func(pod *corev1.Pod) bool { return !podFinished(pod) })
	}
	lacking := min(wanted-len(active), burst)
	if run := j.failures[j.work.key]; lacking <= 0 ||
		j.job.Spec.BackoffLimitPerIndex == nil && run.job == j.job.UID && j.backsOff(run.length, run.last) {
		return nil
	}
	if j.indexed() {
		return j.startIndexes(active, lacking)
	}
	for range lacking {
		if err := j.createPod(j.newPod()); err != nil {
			return err
		}
	}
	return nil
}

// backsOff reports whether the wait after a number of failures is still on.
func (j *jobReconcile) backsOff(failures int, last time.Time) bool {
	at := last.Add(backoff(firstJobBackoff, lastJobBackoff, failures-1))
	if failures == 0 || j.reached(at) {
		return false
	}
	j.schedule(at)
	j.awaited = "backs off after a failed pod"
	return true
}

func (j *jobReconcile) replacesOnlyFailed() bool {
	return valueOr(j.job.Spec.PodReplacementPolicy, "") == batchv1.Failed || j.job.Spec.PodFailurePolicy != nil
}

func (j *jobReconcile) newPod() *corev1.Pod {
	pod := newPod(&j.job.Spec.Template, j.job.Namespace, jobs.ref(j.job))
	if !tracked(pod) {
		pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
	}
	return pod
}

func (j *jobReconcile) startIndexes(active []*corev1.Pod, lacking int) error {
	taken := maps.Clone(j.done)
	maps.Copy(taken, j.lost)
	for _, pod := range active {
		taken[j.indexOf(pod)] = true
	}
	failed := j.lastFailures()
	for index := 0; index < int(valueOr(j.job.Spec.Completions, 0)) && lacking > 0; index++ {
		if taken[index] {
			continue
		}
		pod, text := j.newPod(), strconv.Itoa(index)
		if j.job.Spec.BackoffLimitPerIndex != nil {
			failures := 0
			if last := failed[index]; last != nil {
				failures = j.indexFailures(last)
				if j.backsOff(failures, finishedAt(last)) {
					continue
				}
			}
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobIndexFailureCountAnnotation, strconv.Itoa(failures))
		}
		pod.GenerateName = hashedName(j.job.Name, text+"-", 58)
		pod.Spec.Hostname = j.job.Name + "-" + text
		pod.Labels = withEntry(pod.Labels, batchv1.JobCompletionIndexAnnotation, text)
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, text)
		addIndexVariable(pod.Spec.InitContainers)
		addIndexVariable(pod.Spec.Containers)
		if err := j.createPod(pod); err != nil {
			return err
		}
		lacking--
	}
	return nil
}

func addIndexVariable(containers []corev1.Container) {
	const name = "JOB_COMPLETION_INDEX"
	for i, c := range containers {
		if !slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == name }) {
			containers[i].Env = append(c.Env, corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
				FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + batchv1.JobCompletionIndexAnnotation + "']"},
			}})
		}
	}
}
