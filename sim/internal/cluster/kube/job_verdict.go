package kube

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// decide gives the Job a verdict, unless it has one.
func (j *jobReconcile) decide(kind batchv1.JobConditionType, reason, message string) {
	if j.standingVerdict() == nil {
		j.setCondition(kind, true, reason, message)
	}
	j.verdict = j.standingVerdict()
}

func (j *jobReconcile) standingVerdict() *batchv1.JobCondition {
	return cmp.Or(jobCondition(j.status, batchv1.JobSuccessCriteriaMet), jobCondition(j.status, batchv1.JobFailureTarget))
}

// judge decides whether the Job has succeeded or failed. It ends only once its pods have.
func (j *jobReconcile) judge() {
	spec := j.job.Spec
	j.verdict = j.standingVerdict()
	if limit := valueOr(spec.BackoffLimit, 6); j.failed > limit || j.restarts() >= max(limit, 1) {
		j.decide(batchv1.JobFailureTarget, batchv1.JobReasonBackoffLimitExceeded, "Job has reached the specified backoff limit")
	}
	if spec.ActiveDeadlineSeconds != nil && j.status.StartTime != nil && !isTrue(spec.Suspend) && j.verdict == nil {
		if deadline := j.status.StartTime.Add(seconds(*spec.ActiveDeadlineSeconds)); j.reached(deadline) {
			j.decide(batchv1.JobFailureTarget, batchv1.JobReasonDeadlineExceeded, "Job was active longer than specified deadline")
		} else {
			j.schedule(deadline)
		}
	}
	if spec.MaxFailedIndexes != nil && len(j.lost) > int(*spec.MaxFailedIndexes) {
		j.decide(batchv1.JobFailureTarget, batchv1.JobReasonMaxFailedIndexesExceeded, "Job has exceeded the specified maximal number of failed indexes")
	}
	if len(j.lost) > 0 && len(j.lost)+len(j.done) >= int(valueOr(spec.Completions, 0)) {
		j.decide(batchv1.JobFailureTarget, batchv1.JobReasonFailedIndexes, "Job has failed indexes")
	}
	if spec.SuccessPolicy != nil {
		if i := slices.IndexFunc(spec.SuccessPolicy.Rules, j.meets); i >= 0 {
			j.decide(batchv1.JobSuccessCriteriaMet, batchv1.JobReasonSuccessPolicy, fmt.Sprintf("Matched rules at index %d", i))
		}
	}
	if j.succeeded >= valueOr(spec.Completions, 1) && !slices.ContainsFunc(j.owned, podActive) {
		j.decide(batchv1.JobSuccessCriteriaMet, batchv1.JobReasonCompletionsReached, "Reached expected number of succeeded pods")
	}
}

// restarts counts the failures of pods that restart in place.
func (j *jobReconcile) restarts() (n int32) {
	for _, pod := range j.owned {
		if pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && !podFinished(pod) {
			n += podRestarts(pod)
		}
	}
	return n
}

func (j *jobReconcile) meets(rule batchv1.SuccessPolicyRule) bool {
	if rule.SucceededIndexes == nil {
		return len(j.done) > 0 && len(j.done) >= int(valueOr(rule.SucceededCount, 0))
	}
	listed := parseIndexes(*rule.SucceededIndexes, int(valueOr(j.job.Spec.Completions, 0)))
	n := int32(0)
	for index := range listed {
		if j.done[index] {
			n++
		}
	}
	return n > 0 && n >= valueOr(rule.SucceededCount, int32(len(listed)))
}

// failureAction gives what the pod failure policy makes of a failed pod, and why.
func (j *jobReconcile) failureAction(pod *corev1.Pod) (batchv1.PodFailurePolicyAction, string) {
	for i, rule := range valueOr(j.job.Spec.PodFailurePolicy, batchv1.PodFailurePolicy{}).Rules {
		if codes := rule.OnExitCodes; codes != nil {
			for _, c := range slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses) {
				ended := c.State.Terminated
				if ended != nil && ended.ExitCode != 0 && valueOr(codes.ContainerName, c.Name) == c.Name &&
					slices.Contains(codes.Values, ended.ExitCode) == (codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn) {
					return rule.Action, fmt.Sprintf("Container %s for pod %s/%s failed with exit code %d matching %s rule at index %d",
						c.Name, pod.Namespace, pod.Name, ended.ExitCode, rule.Action, i)
				}
			}
		}
		for _, pattern := range rule.OnPodConditions {
			if c := podCondition(pod.Status, pattern.Type); c != nil && c.Status == pattern.Status {
				return rule.Action, fmt.Sprintf("Pod %s/%s has condition %s matching %s rule at index %d", pod.Namespace, pod.Name, c.Type, rule.Action, i)
			}
		}
	}
	return batchv1.PodFailurePolicyActionCount, ""
}
