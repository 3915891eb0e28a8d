package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:        check.UnreportedFailure,
		Finds:       "a Job that fails while its resource goes on waiting for it",
		Fix:         "look for the Job's Failed condition as well as Complete, and say so in the status",
		Explores:    true,
		start:       func(j *Judge) fold { return &unreportedFailures{course: j.course, terms: &j.terms} },
		identity:    byAuthor | byKind,
		survives:    Sabotaged,
		explainedBy: func(_, cause *candidate) bool { return cause.lasting },
	})
}

// silentAttempts is how many Jobs must fail in a row, if each is made again, before the silence counts.
const silentAttempts = 5

// unreportedFailures follows the Jobs whose pods fail, for as long as no controller does more about it than to make them again.
type unreportedFailures struct {
	*course
	terms   *Terms
	failing []*failingJob
}

type failingJob struct {
	job, resource *object
	// failed is the last write that gave the Job up, and attempts counts those.
	failed   *write
	attempts int
}

func (c *unreportedFailures) observe(e event) {
	w := e.write
	switch {
	case w != nil && w.object.Group == "batch" && w.object.Kind == "Job" && c.objects[w.object].created.Role == trace.RoleController:
		c.jobChanged(w, c.objects[w.object])
	case e.Change != nil && e.Change.Role == trace.RoleController && (!e.Change.Object.Chatter() || e.Change.Warns()),
		e.Call != nil && e.Call.Role == trace.RoleController && e.Call.Mutating,
		e.PassEnd != nil && e.PassEnd.Error != "" && e.reconcile != nil && e.reconcile.Role == trace.RoleController:
		c.failing = nil
	}
}

func (c *unreportedFailures) jobChanged(w *write, job *object) {
	i := slices.IndexFunc(c.failing, func(f *failingJob) bool { return f.job == job })
	for _, f := range w.fields {
		switch {
		case f.Path == "status.failed" && f.Old == "" && i < 0:
			if resource := c.resourceOf(job, job.created); resource != nil {
				i, c.failing = len(c.failing), append(c.failing, &failingJob{job: job, resource: resource})
			}
		case i >= 0 && strings.HasPrefix(f.Path, "status.conditions") && strings.Contains(f.Path+f.New, "Failed") && c.failing[i].failed != w:
			c.failing[i].failed = w
			c.failing[i].attempts++
		}
	}
}

// candidates needs a plan that makes Jobs fail, since only that is known to concern a status which follows its Jobs.
func (c *unreportedFailures) candidates() []*candidate {
	var found ledger
	for _, f := range c.failing {
		givenUp := c.end != nil && c.end.AtRest && f.failed != nil && !f.job.gone && f.job.created.id < f.failed.id
		// A status that says nothing claims nothing that is not so.
		s := f.resource.status
		waits := s.text("status.phase")+s.text("status.state") != "" || len(s.conditions()) > 0
		if c.terms.Upsets&Sabotaged == 0 || f.resource.gone || !waits || !givenUp && f.attempts < silentAttempts {
			continue
		}
		made := f.job.created
		found.add(candidate{Finding: check.Finding{
			Check: check.UnreportedFailure, Process: made.Process, Controller: made.controller(), Object: f.resource.ref, AtSeconds: f.failed.at.Seconds(),
		}}, func(told *candidate) {
			told.Message = fmt.Sprintf("%s has failed for good, and %s neither says so nor tries again", f.job.ref, made.author())
			if f.attempts >= silentAttempts {
				told.Message = fmt.Sprintf("%s fails %d times, and %s makes it again each time without a word", f.job.ref, f.attempts, made.author())
			}
			if phase := f.resource.status.text("status.phase"); phase != "" {
				told.Message += fmt.Sprintf("; %s stays %s", f.resource.ref, phase)
			}
			var story explanation
			story.write(made)
			story.write(f.failed)
			told.Story = story.inOrder()
		})
	}
	return found.candidates
}
