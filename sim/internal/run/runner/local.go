package runner

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script/story"
	"github.com/reconsim/reconsim/sim/trace"
)

// Local does jobs in this process, where debuggers and coverage see them.
type Local struct {
	stories Stories

	mu         sync.Mutex
	references map[string]*reference
}

// NewLocal returns a [Runner] that starts no process.
func NewLocal(stories Stories) *Local {
	return &Local{stories: stories, references: map[string]*reference{}}
}

// Size is 1: client-go's globals allow one run at a time.
func (l *Local) Size() int { return 1 }

// Do does a job.
func (l *Local) Do(ctx context.Context, job Job) (Answer, error) {
	if err := ctx.Err(); err != nil {
		return Answer{}, err
	}
	answer, _, err := l.Run(job, nil)
	return answer, err
}

// A Watcher gives a further sink for a job's own run, but not for those that it is
// compared with. live gives the world once it exists, and nil before.
type Watcher func(live func() *world.World) trace.Sink

// Run does a job, and also gives the end state. watch may be nil.
func (l *Local) Run(job Job, watch Watcher) (Answer, world.Outcome, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	collectIfDue()
	began := time.Now()
	written, err := l.stories(job.Subject)
	if err == nil {
		err = job.Validate()
	}
	if err != nil {
		return Answer{}, world.Outcome{}, err
	}
	r := newRun(job.Story(written), job.Plan)
	if watch != nil {
		r.sinks = append(r.sinks, watch(func() *world.World { return r.world }))
	}
	var files *report.Run
	if job.Out != "" {
		job.Report.Title, job.Report.Description = written.Title, written.Description
		if files, err = report.Begin(job.Out, job.Report); err != nil {
			return Answer{}, world.Outcome{}, err
		}
		defer files.Abandon()
		r.sinks = append(r.sinks, files)
	}
	answer, err := l.judge(job, written, r)
	if stall := (*kernel.Stall)(nil); errors.As(err, &stall) {
		// The run's goroutines are still there, so nothing that they share can be read.
		answer = Answer{Spoilt: true, Result: blank(written, job)}
		answer.Result.CannotJudge, answer.Result.WallSeconds = []string{stall.Error()}, time.Since(began).Seconds()
		if job.Out != "" {
			files.Abandon()
			return answer, world.Outcome{}, report.Save(job.Out, reported(job, answer), nil)
		}
		return answer, world.Outcome{}, nil
	}
	if err != nil {
		return Answer{}, world.Outcome{}, err
	}
	answer.Result.WallSeconds = time.Since(began).Seconds()
	if files != nil {
		err = files.Finish(reported(job, answer), r.outcome.Objects, r.outcome.Scrub)
	}
	return answer, r.outcome, err
}

// judge plays r, compares it with what it should end like, and fills in the answer.
func (l *Local) judge(job Job, written *story.Story, r *run) (Answer, error) {
	var (
		behaviours survey.Behaviours
		surveyor   = survey.NewRecorder()
		events     eventLog
	)
	r.add(job.Probes > 0, &behaviours)
	r.add(job.Survey, surveyor)
	r.add(job.Events, &events)
	r.add(job.Explain, r.account)
	r.add(job.Probes > 0 || written.LikeVariant != "", r.recorder)
	if err := r.play(); err != nil {
		return Answer{}, err
	}
	result, err := l.verdict(job, written, r)
	if err != nil {
		return Answer{}, err
	}
	if job.Explain {
		if err := explain(&result, job, written, r); err != nil {
			return Answer{}, err
		}
	}
	result.TraceHash = r.outcome.TraceHash
	result.Notes = slices.Concat(written.Notes, result.Notes)
	scrubResult(&result, r.scrub)
	grade(&result, written, job)

	answer := Answer{Result: result, Inapplicable: r.scrub(r.inapplicable), Struck: r.outcome.Struck,
		Records: int(r.last.ID), CutShort: r.cutShort, AtRest: r.atRest, EditedRestless: r.editedRestless,
		Behaviours: behaviours.Digests(), Events: events.lines(r.scrub)}
	for _, f := range slices.Concat(job.Faults, job.Lasting) {
		if slices.ContainsFunc(r.outcome.Unused, func(unused fault.Fault) bool { return unused.String() == f.String() }) {
			answer.Unused = append(answer.Unused, f)
		}
	}
	job.Recorded.compare(&answer)
	if job.Survey {
		answer.Survey = surveyor.Survey(r.outcome.Objects, r.scrub)
	}
	return answer, nil
}

// blank is the result of a run that left no trace.
func blank(s *story.Story, job Job) check.Result {
	return check.Result{Format: check.ResultFormat, Scenario: s.World.Scenario, Variant: s.World.Variant,
		Seed: job.Seed, Parameters: s.Parameters, Findings: []check.Finding{}}
}

// grade holds a plain run to the story's "expect". A probing run may give any of the
// declared findings, and need give none: an exploration as a whole answers for them.
func grade(result *check.Result, s *story.Story, job Job) {
	result.Parameters = s.Parameters
	for i := range result.Findings {
		result.Findings[i].Repeat = job.Repeat
	}
	if job.Probes > 0 {
		story.Grade(result, nil, slices.Concat(s.Expect, s.Explore))
	} else {
		story.Grade(result, s.Expect, nil)
	}
}

func reported(job Job, answer Answer) check.Result {
	if job.Verdict != nil {
		return *job.Verdict
	}
	return answer.Result
}

// scrubResult removes the Secret values that a run met only after their text was traced.
func scrubResult(result *check.Result, scrub func(string) string) {
	for _, texts := range [][]string{result.CannotJudge, result.Notes} {
		for i := range texts {
			texts[i] = scrub(texts[i])
		}
	}
	for _, findings := range [][]check.Finding{result.Findings, result.Waived} {
		for i := range findings {
			f := &findings[i]
			f.Message, f.Story = scrub(f.Message), slices.Clone(f.Story)
			for j := range f.Story {
				beat := &f.Story[j]
				beat.Text, beat.Fields = scrub(beat.Text), slices.Clone(beat.Fields)
				for k, field := range beat.Fields {
					beat.Fields[k].Old, beat.Fields[k].New = scrub(field.Old), scrub(field.New)
					beat.Fields[k].OldPart, beat.Fields[k].NewPart = scrub(field.OldPart), scrub(field.NewPart)
				}
			}
		}
	}
}
