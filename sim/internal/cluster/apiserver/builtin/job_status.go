package builtin

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

// jobState is which of a Job's conditions are true.
type jobState struct{ complete, failed, failing, succeeding bool }

func stateOf(j *batchv1.Job) jobState {
	is := func(t batchv1.JobConditionType) bool {
		return slices.ContainsFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == t && c.Status == corev1.ConditionTrue })
	}
	return jobState{is(batchv1.JobComplete), is(batchv1.JobFailed), is(batchv1.JobFailureTarget), is(batchv1.JobSuccessCriteriaMet)}
}

func (s jobState) finished() bool { return s.complete || s.failed }

func validateJobStatus(p place, j, oldJob *batchv1.Job) {
	s, old := &j.Status, &oldJob.Status
	validateCounts(p, count{"active", s.Active}, count{"succeeded", s.Succeeded}, count{"failed", s.Failed})
	nonNegative(p.at("ready"), s.Ready)
	nonNegative(p.at("terminating"), s.Terminating)
	if u := s.UncountedTerminatedPods; u != nil {
		pods := seen[types.UID]{}
		validateUncounted(p.at("uncountedTerminatedPods", "succeeded"), u.Succeeded, pods)
		validateUncounted(p.at("uncountedTerminatedPods", "failed"), u.Failed, pods)
	}
	state, was := stateOf(j), stateOf(oldJob)
	validateJobConditions(p.at("conditions"), state, was, j.Spec.SuccessPolicy != nil)

	// A rule that the old status already broke is applied only if one of its fields changes.
	ended := state.finished() != was.finished()
	if state.complete != was.complete || !same(s.CompletionTime, old.CompletionTime) {
		if s.CompletionTime != nil && !state.complete {
			p.at("completionTime").invalid(s.CompletionTime, "cannot set completionTime when there is no Complete=True condition")
		}
		if s.CompletionTime == nil && state.complete {
			p.at("completionTime").required("completionTime is required for Complete jobs")
		}
	}
	if s.StartTime != nil && s.CompletionTime != nil && s.CompletionTime.Before(s.StartTime) {
		p.at("completionTime").invalid(s.CompletionTime, "must be equal to or after `startTime`")
	}
	if state.finished() {
		if s.Active > 0 && (ended || s.Active != old.Active) {
			p.at("active").invalid(s.Active, "active>0 is invalid for finished job")
		}
		idle := ptr.Deref(j.Spec.Suspend, false) && ptr.Deref(j.Spec.Completions, 1) == 0
		if s.StartTime == nil && !idle && (ended || old.StartTime != nil) {
			p.at("startTime").required("startTime is required for finished job")
		}
		if u := s.UncountedTerminatedPods; u != nil && len(u.Failed)+len(u.Succeeded) > 0 {
			p.at("uncountedTerminatedPods").invalid(u, "must be empty for finished job")
		}
		if ptr.Deref(s.Terminating, 0) > 0 && (ended || !same(s.Terminating, old.Terminating)) {
			p.at("terminating").invalid(s.Terminating, "terminating>0 is invalid for finished job")
		}
	}
	if s.CompletedIndexes != "" && !isIndexed(&j.Spec) {
		p.at("completedIndexes").invalid(s.CompletedIndexes, "cannot set non-empty completedIndexes when non-indexed completion mode")
	}
	for _, list := range [][3]string{{"completedIndexes", s.CompletedIndexes, old.CompletedIndexes}, {"failedIndexes", ptr.Deref(s.FailedIndexes, ""), ptr.Deref(old.FailedIndexes, "")}} {
		if _, err := countIndexes(list[1], int(ptr.Deref(j.Spec.Completions, 0))); err != nil && list[1] != list[2] && isIndexed(&j.Spec) {
			p.at(list[0]).invalid(list[1], "error parsing "+list[0]+": "+err.Error())
		}
	}
	if s.FailedIndexes != nil && j.Spec.BackoffLimitPerIndex == nil {
		p.at("failedIndexes").invalid(*s.FailedIndexes, "cannot set non-null failedIndexes when backoffLimitPerIndex is null")
	}
	if s.Ready != nil && *s.Ready > s.Active && (!same(s.Ready, old.Ready) || s.Active != old.Active) {
		p.at("ready").invalid(*s.Ready, "cannot set more ready pods than active")
	}
	if s.Failed < old.Failed {
		p.at("failed").invalid(s.Failed, "cannot decrease the failed counter")
	}
	if elastic := isIndexed(&j.Spec) && same(j.Spec.Completions, j.Spec.Parallelism); s.Succeeded < old.Succeeded && !elastic {
		p.at("succeeded").invalid(s.Succeeded, "cannot decrease the succeeded counter")
	}
	if old.CompletionTime != nil {
		immutable(p.at("completionTime"), s.CompletionTime, old.CompletionTime)
	}
	if old.StartTime != nil && !same(s.StartTime, old.StartTime) && !ptr.Deref(j.Spec.Suspend, false) {
		p.at("startTime").required("startTime cannot be removed for unsuspended job")
	}
}

func validateJobConditions(p place, is, was jobState, hasSuccessPolicy bool) {
	if is == was {
		return
	}
	for _, rule := range []struct {
		broken bool
		text   string
	}{
		{is.complete && is.failed, "cannot set Complete=True and Failed=true conditions"},
		{is.complete && is.failing, "cannot set Complete=True and FailureTarget=true conditions"},
		{is.failed && !is.failing, "cannot set Failed=True condition without the FailureTarget=true condition"},
		{is.complete && !is.succeeding, "cannot set Complete=True condition without the SuccessCriteriaMet=true condition"},
		{is.succeeding && is.failed, "cannot set SuccessCriteriaMet=True and Failed=true conditions"},
		{is.succeeding && is.failing, "cannot set SuccessCriteriaMet=True and FailureTarget=true conditions"},
		{hasSuccessPolicy && is.complete && !is.succeeding, "cannot set Complete=True for Job with SuccessPolicy unless SuccessCriteriaMet=True"},
		{was.failed && !is.failed, "cannot disable the terminal Failed=True condition"},
		{was.complete && !is.complete, "cannot disable the terminal Complete=True condition"},
		{was.failing && !is.failing, "cannot disable the terminal FailureTarget=True condition"},
		{was.succeeding && !is.succeeding, "cannot disable the SuccessCriteriaMet=True condition"},
		{was.complete && !was.succeeding && is.succeeding, "cannot set SuccessCriteriaMet=True for Job already has Complete=true conditions"},
	} {
		if rule.broken {
			p.invalid(field.OmitValueType{}, rule.text)
		}
	}
}

func validateUncounted(p place, pods []types.UID, met seen[types.UID]) {
	for i, uid := range pods {
		if uid == "" {
			p.index(i).invalid(uid, "must not be empty")
		} else if met.again(uid) {
			p.index(i).duplicate(uid)
		}
	}
}
