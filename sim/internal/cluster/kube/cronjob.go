package kube

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // spec.timeZone must work on a machine with no zone files

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var cronJobRole = role{name: "cronjob", manager: controllerManager, watch: cronJobs.watchWith(jobs.GroupKind), sync: syncCronJob, resume: resumeCronJob}

func resumeCronJob(w waker, o *object) {
	if cj := cronJobs.of(o); cj != nil && !isTrue(cj.Spec.Suspend) {
		if schedule := scheduleOf(cj); schedule != nil {
			w.wakeAt(o.key, schedule.Next(time.Now()))
		}
	}
}

// scheduleOf gives nil for a schedule that cannot be read.
func scheduleOf(cj *batchv1.CronJob) cron.Schedule {
	spec := cj.Spec.Schedule
	if !strings.Contains(spec, "TZ") {
		spec = "TZ=" + valueOr(cj.Spec.TimeZone, "UTC") + " " + spec
	}
	if !strings.Contains(spec, " ") {
		return nil // the parser panics on a zone with nothing after it
	}
	schedule, err := cron.ParseStandard(spec)
	if err != nil {
		return nil
	}
	return schedule
}

func syncCronJob(p *reconcile, key Key) error {
	cj := cronJobs.get(p.Cluster, key.Namespace, key.Name)
	if cj == nil {
		return nil
	}
	status := *cj.Status.DeepCopy()
	status.Active = filter(status.Active, func(ref corev1.ObjectReference) bool {
		job := jobs.get(p.Cluster, cj.Namespace, ref.Name)
		return job != nil && job.UID == ref.UID && jobFinished(job) == nil
	})
	owned := jobs.controlledBy(p.Cluster, cj)
	for _, job := range owned {
		if done := job.Status.CompletionTime; done != nil && (status.LastSuccessfulTime == nil || done.After(status.LastSuccessfulTime.Time)) {
			status.LastSuccessfulTime = done.DeepCopy()
		}
	}
	failure := cmp.Or(
		p.pruneJobs(owned, batchv1.JobComplete, valueOr(cj.Spec.SuccessfulJobsHistoryLimit, 3)),
		p.pruneJobs(owned, batchv1.JobFailed, valueOr(cj.Spec.FailedJobsHistoryLimit, 1)),
		ignoreTerminating(p.startDueJob(cj, &status)),
	)
	_, err := cronJobs.edit(p, "status", cj, func(cj *batchv1.CronJob) { cj.Status = status })
	return cmp.Or(failure, err)
}

func (p *reconcile) pruneJobs(owned []*batchv1.Job, outcome batchv1.JobConditionType, keep int32) error {
	ended := filter(owned, func(job *batchv1.Job) bool { return jobCondition(job.Status, outcome) != nil })
	slices.SortFunc(ended, olderFirst)
	for _, job := range ended[:max(0, len(ended)-int(keep))] {
		if job.DeletionTimestamp == nil {
			if err := jobs.delete(p, job); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *reconcile) startDueJob(cj *batchv1.CronJob, status *batchv1.CronJobStatus) error {
	schedule := scheduleOf(cj)
	if schedule == nil || cj.DeletionTimestamp != nil || isTrue(cj.Spec.Suspend) {
		return nil
	}
	since := valueOr(status.LastScheduleTime, cj.CreationTimestamp).Time
	if deadline := cj.Spec.StartingDeadlineSeconds; deadline != nil && p.now.Add(-seconds(*deadline)).After(since) {
		since = p.now.Add(-seconds(*deadline))
	}
	due, next := lastDue(schedule, since, p.now)
	if !next.IsZero() {
		p.schedule(next)
	}
	if due.IsZero() || cj.Spec.ConcurrencyPolicy == batchv1.ForbidConcurrent && len(status.Active) > 0 {
		return nil
	}
	name := fmt.Sprintf("%s-%d", cj.Name, due.Unix()/60)
	job := jobs.get(p.Cluster, cj.Namespace, name)
	if job != nil && !metav1.IsControlledBy(job, cj) {
		return nil
	}
	if job == nil {
		for cj.Spec.ConcurrencyPolicy == batchv1.ReplaceConcurrent && len(status.Active) > 0 {
			ref := status.Active[0]
			if err := p.delete(jobs.key(cj.Namespace, ref.Name), ref.UID, propagate(metav1.DeletePropagationBackground)); err != nil {
				return err
			}
			status.Active = status.Active[1:]
		}
		template := cj.Spec.JobTemplate.DeepCopy()
		var err error
		job, err = jobs.create(p, &batchv1.Job{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: cj.Namespace, Name: name, OwnerReferences: cronJobs.ref(cj), Labels: template.Labels,
				Annotations: withEntry(template.Annotations, batchv1.CronJobScheduledTimestampAnnotation, due.In(zoneOf(schedule)).Format(time.RFC3339)),
			},
			Spec: template.Spec,
		})
		if err != nil {
			return p.reportFailure(err, "FailedCreate", "Error creating job: ")
		}
	}
	if !slices.ContainsFunc(status.Active, func(ref corev1.ObjectReference) bool { return ref.UID == job.UID }) {
		status.Active = append(status.Active, corev1.ObjectReference{
			APIVersion: "batch/v1", Kind: jobs.Kind, Namespace: job.Namespace, Name: job.Name, UID: job.UID, ResourceVersion: job.ResourceVersion,
		})
	}
	status.LastScheduleTime = new(metav1.NewTime(due))
	return nil
}

func zoneOf(schedule cron.Schedule) *time.Location {
	if spec, ok := schedule.(*cron.SpecSchedule); ok {
		return spec.Location
	}
	return time.UTC
}

// lastDue gives the last time of the schedule after since and up to now, and the first
// after now. Either is zero if there is none.
func lastDue(schedule cron.Schedule, since, now time.Time) (due, next time.Time) {
	// Look at the recent past first: years of missed minutes need not be counted.
	for window := time.Hour; window < now.Sub(since)/32; window *= 32 {
		if t := schedule.Next(now.Add(-window)); !t.IsZero() && !t.After(now) {
			since = now.Add(-window)
			break
		}
	}
	for next = schedule.Next(since); !next.IsZero() && !next.After(now); next = schedule.Next(next) {
		due = next
	}
	return due, next
}
