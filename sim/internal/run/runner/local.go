package runner

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// Local does jobs in this process, where debuggers and coverage see them.
type Local struct {
	scripts Scripts

	mu         sync.Mutex
	references map[string]*reference
}

// NewLocal returns a [Runner] that starts no process.
func NewLocal(scripts Scripts) *Local {
	return &Local{scripts: scripts, references: map[string]*reference{}}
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
	for {
		answer, outcome, err := l.run(job, watch)
		if !job.Share || !binary.Misled() {
			return answer, outcome, err
		}
		clear(l.references)
	}
}

func (l *Local) run(job Job, watch Watcher) (Answer, world.Outcome, error) {
	collectIfDue()
	began := time.Now()
	written, err := l.scripts(job.Subject)
	if err == nil {
		err = job.Validate()
	}
	if err != nil {
		return Answer{}, world.Outcome{}, err
	}
	r := newRun(job.Script(written), job.Plan)
	r.real, r.share = job.Real, job.Share
	if watch != nil {
		r.sinks = append(r.sinks, watch(func() *world.World { return r.world }))
	}
	var files *report.Run
	job.Report.Billing = course.Billing{Title: written.Title, About: written.About, Rank: written.Rank}
	if job.Report.Description = written.Description; job.Out != "" {
		if files, err = report.Begin(job.Out, job.Report); err != nil {
			return Answer{}, world.Outcome{}, err
		}
		defer files.Abandon()
		r.sinks, r.sketch = append(r.sinks, files), files.Sketch
	} else if job.Course {
		r.sketch = report.NewSketch(job.Report)
		r.sinks = append(r.sinks, r.sketch)
	}
	answer, err := l.judge(job, written, r)
	if stall := (*kernel.Stall)(nil); errors.As(err, &stall) {
		// The run's goroutines are still there, so nothing that they share can be read.
		answer = Answer{Aborted: true, Result: check.Result{CannotJudge: []string{stall.Error()}, WallSeconds: time.Since(began).Seconds()}}
		if files != nil {
			files.Abandon()
		}
		err = Conclude(job, written, &answer, r.scrub)
		return answer, world.Outcome{}, err
	}
	if err != nil {
		return Answer{}, world.Outcome{}, err
	}
	answer.Result.WallSeconds = time.Since(began).Seconds()
	if files != nil {
		files.Verdict = job.Verdict
		err = files.Finish(answer.Result, r.outcome.Objects, r.outcome.Scrub)
	} else if job.Course {
		answer.Course, err = r.sketch.Course(answer.Result, r.scrub)
	}
	return answer, r.outcome, err
}

// judge plays r, compares it with what it should end like, and fills in the answer.
func (l *Local) judge(job Job, written *script.Script, r *run) (Answer, error) {
	var (
		behaviours survey.Behaviours
		surveyor   = survey.NewRecorder()
		gatherer   = evidence.NewRecorder()
		events     eventLog
	)
	r.add(job.Probes > 0, &behaviours)
	r.add(job.Survey, surveyor)
	r.add(job.Survey, gatherer)
	r.watchesGoal = job.Survey
	r.add(job.Events, &events)
	r.add(job.UntilCrashLoop, r.untilCrashLoop())
	r.add(job.Explain, r.account)
	r.add(job.Probes > 0 || written.LikeVariant != "", r.recorder)
	r.add(job.Obstructs(), &r.obstacle)
	r.add(job.Has(plan.Restore) && len(job.Edits) == 1 && !job.HasFaults(), &r.rekeying)
	counted := cover.Watch()
	err := r.play()
	reached := append(counted(), r.outcome.Reached...)
	if err != nil {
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

	answer := Answer{Result: result, Reached: reached, Executables: r.outcome.Executables,
		Inapplicable: r.scrub(r.inapplicable), Struck: r.outcome.Struck,
		Records: int(r.last.ID), CutShort: r.cutShort, AtRest: r.atRest, EditedRestless: r.editedRestless, Unmoved: r.edited && !r.moved,
		HiddenByWaiver: r.hiddenByWaiver(result), Behaviours: behaviours.Digests(), Events: events.lines(r.scrub)}
	for _, f := range slices.Concat(job.Faults, job.Lasting) {
		if slices.ContainsFunc(r.outcome.Unused, func(unused fault.Fault) bool { return unused.String() == f.String() }) {
			answer.Unused = append(answer.Unused, f)
		}
	}
	conclude(job, written, &answer, true, r.scrub)
	if job.Survey {
		answer.Survey = surveyor.Survey(r.outcome.Objects, r.scrub)
		answer.Evidence = gatherer.Evidence(evidence.End{HasGoal: len(r.script.Goal) > 0, Objects: r.outcome.Objects, Services: r.outcome.Services,
			Controllers: r.outcome.Controllers, GoalEarned: r.goalEarned, Scrub: r.scrub})
	}
	return answer, nil
}
