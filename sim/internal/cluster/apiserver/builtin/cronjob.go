package builtin

import (
	"strings"
	"time"
	_ "time/tzdata" // A time zone is valid or not whatever the host has installed.

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var cronJobKind = define(Kind{
	Resource: "cronjobs", Namespaced: true, ShortNames: []string{"cj"},
	Categories: []string{"all"}, Subresources: []string{"status"}, generation: onSpec,
	Columns: table.Workload("spec.jobTemplate.spec", table.Text("Schedule", "spec.schedule", ""), table.Text("Timezone", "spec.timeZone", table.None),
		table.Typed("boolean", table.Computed("Suspend", suspended)), table.Typed("integer", table.Count("Active", "status.active")), table.Ago("Last Schedule", table.None, "status.lastScheduleTime")),
}, rulesOf[*batchv1.CronJob]{
	defaults: func(c *batchv1.CronJob) {
		s := &c.Spec
		fill(&s.ConcurrencyPolicy, batchv1.AllowConcurrent)
		fillPointer(&s.Suspend, false)
		fillPointer(&s.SuccessfulJobsHistoryLimit, 3)
		fillPointer(&s.FailedJobsHistoryLimit, 1)
		defaultJobTemplate(&s.JobTemplate.Spec)
	},
	prepareCreate: func(c *batchv1.CronJob) { dropGatedFields(&c.Spec.JobTemplate.Spec.Template.Spec) },
	prepareUpdate: func(c, _ *batchv1.CronJob) { dropGatedFields(&c.Spec.JobTemplate.Spec.Template.Spec) },
	validate: func(p place, c *batchv1.CronJob) {
		validateCronJob(p.at("spec"), &c.Spec)
		// A Job's name is the CronJob's and 11 more characters, and must fit in a label.
		if len(c.Name) > 52 {
			p.at("metadata", "name").invalid(c.Name, "must be no more than 52 characters")
		}
	},
	validateUpdate: func(p place, c, _ *batchv1.CronJob) {
		validateCronJob(p.at("spec"), &c.Spec)
	},
	warnings: func(c *batchv1.CronJob) []string {
		t := &c.Spec.JobTemplate.Spec.Template
		return podWarnings(field.NewPath("spec", "jobTemplate", "spec", "template"), t.Annotations, &t.Spec)
	},
	nameUse: podNames,
})

func validateCronJob(p place, s *batchv1.CronJobSpec) {
	if p.at("schedule").present(s.Schedule) {
		validateSchedule(p.at("schedule"), s.Schedule)
	}
	nonNegative(p.at("startingDeadlineSeconds"), s.StartingDeadlineSeconds)
	if s.TimeZone != nil {
		validateTimeZone(p.at("timeZone"), *s.TimeZone)
	}
	oneOf(p.at("concurrencyPolicy"), s.ConcurrencyPolicy, batchv1.AllowConcurrent, batchv1.ForbidConcurrent, batchv1.ReplaceConcurrent)
	job := &s.JobTemplate.Spec
	validateJobSpec(p.at("jobTemplate", "spec"), job)
	if job.Selector != nil {
		p.at("jobTemplate", "spec", "selector").invalid(job.Selector, "`selector` will be auto-generated")
	}
	if ptr.Deref(job.ManualSelector, false) {
		p.add(field.NotSupported(p.at("jobTemplate", "spec", "manualSelector").path, true, []string{"nil", "false"}))
	}
	nonNegative(p.at("successfulJobsHistoryLimit"), s.SuccessfulJobsHistoryLimit)
	nonNegative(p.at("failedJobsHistoryLimit"), s.FailedJobsHistoryLimit)
}

func validateSchedule(p place, schedule string) {
	zoned := strings.Contains(schedule, "TZ")
	// The parser panics on a time zone with nothing after it.
	if !zoned || strings.Contains(schedule, " ") {
		if _, err := cron.ParseStandard(schedule); err != nil {
			p.invalid(schedule, err.Error())
		}
	}
	if zoned {
		p.invalid(schedule, "cannot use TZ or CRON_TZ in schedule, use timeZone field instead")
	}
}

func validateTimeZone(p place, zone string) {
	switch _, err := time.LoadLocation(zone); {
	case zone == "":
		p.invalid(zone, "timeZone must be nil or non-empty string")
	case strings.EqualFold(zone, "Local"):
		p.invalid(zone, "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones")
	case err != nil:
		p.invalid(zone, "unknown time zone "+zone)
	}
}
