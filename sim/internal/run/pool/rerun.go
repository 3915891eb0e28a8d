package pool

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/run/runner"

	"github.com/reconsim/reconsim/sim/trace"
)

// rerun answers for a job whose worker died. It does the job again in a new worker that sends
// each record as it happens, and has those judged, up to the death.
func (p *Pool) rerun(ctx context.Context, job runner.Job, first *death) (runner.Answer, error) {
	began := time.Now()
	s, err := p.options.Scripts(job.Subject)
	if err != nil {
		return runner.Answer{}, err
	}
	var w transcript
	job.Fresh = true
	answer, err := p.attempt(ctx, order{Job: job, Stream: true}, w.listen)
	second := (*death)(nil)
	errors.As(err, &second)
	w.hideIn(second, first)
	switch {
	case second != nil:
	case err != nil:
		return runner.Answer{}, err
	case first.leftOver():
		// A new process hides the cause, but only until its second run.
		answer.Result.CannotJudge = append(answer.Result.CannotJudge, first.diagnose().text)
		answer.Result.AsExpected, answer.Aborted = false, true
		return answer, nil
	case first.signalled():
		// Someone else ended the worker, and the run has now been made whole.
		return answer, nil
	}

	crash := runner.Crash{Began: began, Scrub: w.secrets.Hide}
	if second == nil {
		second, w.records = first, w.records[:min(len(w.records), 1)]
		crash.Unrepeatable = "a second run in a new process did not fail; the likely cause is a variable that an earlier run left, or map order"
	}
	if len(w.records) == 0 {
		w.records = []*trace.Record{{ID: 1, Start: &trace.Start{Format: trace.Format, Scenario: s.World.Scenario, Variant: s.World.Variant, Seed: job.Seed}}}
	}
	// A run that it was compared with may be what died.
	w.records = slices.DeleteFunc(w.records, func(r *trace.Record) bool { return r.End != nil })
	crash.Records = append(w.records, w.ending(second.diagnose())...)
	return crash.Judge(job, s)
}

// A transcript keeps what a worker said before it died.
type transcript struct {
	records []*trace.Record
	secrets secret.Set
}

func (w *transcript) listen(m message) {
	if m.Record != nil {
		w.records = append(w.records, m.Record)
	}
}

// hideIn takes the Secret values out of what the workers printed, before any of it is cut.
func (w *transcript) hideIn(deaths ...*death) {
	for _, r := range w.records {
		if c := r.Change; c != nil && c.Type == trace.Added && c.Role == trace.RoleScenario {
			given, _ := content.ParseMap(c.Content)
			w.secrets.Given(given)
		} else if c != nil {
			w.secrets.Made(c.Object.Name)
		}
	}
	for _, d := range deaths {
		if d == nil {
			continue
		}
		for _, value := range d.secrets {
			w.secrets.Learn(value)
		}
		d.output = w.secrets.Hide(d.output)
	}
}

// ending gives the records that close the trace: the panic, laid to whoever acted last.
func (w *transcript) ending(d diagnosis) []*trace.Record {
	last := trace.Record{}
	if len(w.records) > 0 {
		last = *w.records[len(w.records)-1]
	}
	next := func(r trace.Record) *trace.Record {
		last.ID++
		r.ID, r.At = last.ID, last.At
		return &r
	}
	end := trace.Record{End: &trace.End{RestSince: last.At, Restless: "the process running the simulation ended"}}
	if !d.isFinding {
		return []*trace.Record{next(trace.Record{Note: &trace.Note{CannotJudge: true, Text: d.text}}), next(end)}
	}
	if d.assertion {
		return []*trace.Record{next(trace.Record{Condition: &trace.Condition{Kind: check.Assertion, Detail: d.text}}), next(end)}
	}
	panicked := &trace.Panic{Source: trace.Source{Process: "a process", Role: trace.RoleController}, Value: d.text, Stack: d.stack}
	open := map[trace.ID]bool{}
	for _, r := range w.records {
		switch {
		case r.Process != nil && r.Process.Role == trace.RoleController && r.Process.Event == trace.Started:
			panicked.Source = r.Process.Source
		case r.Pass != nil && r.Pass.Role == trace.RoleController:
			panicked.Source, panicked.Pass, open[r.ID] = r.Pass.Source, r.ID, true
		case r.PassEnd != nil:
			delete(open, r.PassEnd.Pass)
		}
	}
	if !open[panicked.Pass] {
		panicked.Pass = 0
	}
	return []*trace.Record{next(trace.Record{Panic: panicked}), next(end)}
}
