package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/script/plan"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script/story"
	"github.com/reconsim/reconsim/sim/trace"
)

// inquest answers for a job whose worker died. It does the job again in a new worker that
// sends each record as it happens, and judges those here, up to the death.
func (p *Pool) inquest(ctx context.Context, job Job, first *death) (Answer, error) {
	began := time.Now()
	s, err := p.options.Stories(job.Subject)
	if err != nil {
		return Answer{}, err
	}
	var w witness
	job.Fresh = true
	answer, err := p.attempt(ctx, order{Job: job, Stream: true}, w.listen)
	second := (*death)(nil)
	switch {
	case errors.As(err, &second):
	case err != nil:
		return Answer{}, err
	case first.leftOver():
		// A new process hides the cause, but only until its second run.
		answer.Result.CannotJudge = append(answer.Result.CannotJudge, w.scrub(first.diagnose().text))
		answer.Result.AsExpected, answer.Spoilt = false, true
		return answer, nil
	case first.signalled():
		// Someone else ended the worker, and the run has now been made whole.
		return answer, nil
	}

	cause := first
	if second != nil {
		cause = second
	} else {
		w.records = w.records[:min(len(w.records), 1)]
	}
	result, err := w.judge(s, job, cause.diagnose(), func(result *check.Result) {
		replayed := Answer{Result: *result, Spoilt: true}
		job.Recorded.compare(&replayed)
		*result = replayed.Result
		result.WallSeconds = time.Since(began).Seconds()
		for i := 0; second == nil && i < len(result.Findings); i++ {
			result.Findings[i].Unrepeatable = "a second run in a new process did not panic; the likely cause is a package variable that an earlier run left, or map order"
		}
	})
	return Answer{Result: result, Spoilt: true}, err
}

// A witness keeps what a worker said before it died.
type witness struct {
	records []*trace.Record
	secrets []string
}

func (w *witness) listen(m message) {
	if m.Record != nil {
		w.records = append(w.records, m.Record)
	}
	for _, secret := range m.Secrets {
		// Shorter values would blot out ordinary words.
		if len(secret) >= 4 && !slices.Contains(w.secrets, secret) {
			w.secrets = append(w.secrets, secret)
		}
	}
}

func (w *witness) scrub(text string) string {
	slices.SortFunc(w.secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range w.secrets {
		text = strings.ReplaceAll(text, secret, "[secret]")
	}
	return text
}

// ending gives the records that close the trace: the panic, laid to whoever acted last.
func (w *witness) ending(d diagnosis) []*trace.Record {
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
		return []*trace.Record{next(trace.Record{Note: &trace.Note{CannotJudge: true, Text: w.scrub(d.text)}}), next(end)}
	}
	panicked := &trace.Panic{Source: trace.Source{Process: "a process", Role: trace.RoleController}, Value: w.scrub(d.text), Stack: d.stack}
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

// edits tells those of the plan's edits that were made, each at the last outside write to its object.
func (w *witness) edits(job Job) []check.Beat {
	var told account
	for _, e := range job.Edits {
		for _, r := range slices.Backward(w.records) {
			if c := r.Change; c != nil && c.Role == trace.RoleScenario && c.Object.Kind == e.Object().Kind && strings.HasPrefix(c.Object.Name, strings.TrimSuffix(e.Name, "*")) {
				if e.Initial || e.Action == plan.Create || c.Type != trace.Added {
					told.tell(r.At, e.String())
				}
				break
			}
		}
	}
	return told.beats
}

// judge gives the verdict on a run that died, and writes its report.
func (w *witness) judge(s *story.Story, job Job, d diagnosis, amend func(*check.Result)) (check.Result, error) {
	if len(w.records) == 0 {
		w.records = []*trace.Record{{ID: 1, Start: &trace.Start{Format: trace.Format, Scenario: s.World.Scenario, Variant: s.World.Variant, Seed: job.Seed}}}
	}
	// A run that it was compared with may be what died.
	w.records = slices.DeleteFunc(w.records, func(r *trace.Record) bool { return r.End != nil })
	records := append(w.records, w.ending(d)...)
	verdicts := judge.New(judge.Options{Waivers: s.Waivers})
	for _, r := range records {
		verdicts.Observe(r)
	}
	result := verdicts.Result()
	// The other checks would judge a story that was cut off.
	result.Findings = slices.DeleteFunc(result.Findings, func(f check.Finding) bool { return f.Check != check.Panic })
	if len(result.Findings)+len(result.CannotJudge) == 0 {
		result.CannotJudge = []string{"a waived panic ended the run: " + w.scrub(d.text)}
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		f.Story = slices.Concat(w.edits(job), f.Story)
		slices.SortStableFunc(f.Story, func(a, b check.Beat) int { return cmp.Compare(a.AtSeconds, b.AtSeconds) })
	}
	scrubResult(&result, w.scrub)
	grade(&result, s, job)
	amend(&result)
	if job.Out == "" {
		return result, nil
	}
	files, err := report.Begin(job.Out, job.Report)
	if err != nil {
		return result, err
	}
	defer files.Abandon()
	for _, r := range records {
		files.Observe(r)
	}
	return result, files.Finish(reported(job, Answer{Result: result}), nil, w.scrub)
}
