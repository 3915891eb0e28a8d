package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// A tally is what an exploration has to show for a pass.
type tally struct {
	// plain is the evidence of the run without faults.
	plain *evidence.Evidence
	// faults and edits count the runs in which one took effect and the end was judged.
	faults, edits int
	// hidden counts the runs that a waiver kept from being judged.
	hidden int
	// changed is set once a controller's write has changed something.
	changed bool
}

// count adds a run to the tally.
func (e *explorer) count(p plan.Plan, a runner.Answer) {
	t, totals := &e.tally, a.Result.Totals
	if t.plain == nil {
		t.plain = a.Evidence
	}
	t.changed = t.changed || len(p.Edits) > 0 && !p.HasFaults() && totals.Writes > totals.NoopWrites+totals.Conflicts
	e.Result.UnusedWaivers = slices.DeleteFunc(slices.Clone(e.Result.UnusedWaivers), func(w check.Waiver) bool { return !slices.Contains(a.Result.UnusedWaivers, w) })
	switch {
	case a.HiddenByWaiver:
		t.hidden++
	case a.Inapplicable == "":
		t.faults += min(len(a.Struck), len(p.Faults), 1)
		t.edits += min(len(p.Edits), 1)
	}
}

// demandEvidence keeps an exploration that found nothing from passing, unless it has earned that.
func (e *explorer) demandEvidence() {
	t := e.tally
	if t.hidden > 0 {
		e.Result.Notes = append(e.Result.Notes, "a waived finding kept "+phrase.Count(t.hidden, "run")+" from rest, so nothing else was checked there")
	}
	if t.plain == nil || len(e.Found)+len(e.Result.CannotJudge) > 0 {
		return
	}
	for _, gap := range t.plain.Gaps {
		e.cannotJudge(gap)
	}
	if t.plain.Idle != "" && !t.changed {
		e.cannotJudge(t.plain.Idle)
	}
	if len(e.Result.CannotJudge) > 0 {
		return
	}
	// A shard, or a choice of families, is meant to be only a part. And a script may give no occasion for an edit.
	c, part := e.coverage(), e.options.Shards > 1 || len(e.options.Families) > 0
	none, lopsided := t.faults+t.edits == 0, min(t.faults, t.edits) == 0 && c.EssentialTried < c.Essential
	if none && t.hidden > 0 || !part && (none || lopsided) {
		e.cannotJudge(fmt.Sprintf("too little was tried: %s and %s were judged, in %d of %d plans. Give it more runs or time, or narrower waivers",
			phrase.Count(t.faults, "fault"), phrase.Count(t.edits, "edit"), c.Tried, c.Planned))
	}
	if t.plain.Doubt != "" {
		e.Result.Notes = append(e.Result.Notes, "warning: "+t.plain.Doubt)
	}
}

// blameInput turns a failure that comes of a missing CRD, or of an incomplete sample, into a run that cannot be judged.
func (e *explorer) blameInput(plain *runner.Answer) {
	if plain.Evidence == nil {
		return
	}
	stalls := func(f check.Finding) bool {
		return slices.Contains([]string{check.Panic, check.ErrorLoop, check.NoConvergence}, f.Check) && !e.declared(f)
	}
	if r, kinds := &plain.Result, plain.Evidence.Unserved; len(kinds) > 0 && !r.Converged && slices.ContainsFunc(r.Findings, stalls) {
		r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), stalls)
		r.CannotJudge = append(r.CannotJudge, fmt.Sprintf("the operator cannot do without %s, which the cluster does not serve. Give the CRDs, as with --crds", strings.Join(kinds, ", ")))
	}
	for _, lack := range plain.Evidence.Lacks {
		r := &plain.Result
		if i := slices.IndexFunc(r.Findings, func(f check.Finding) bool {
			return f.Check == check.ErrorLoop && f.Object == lack.Sample && !e.declared(f)
		}); i >= 0 {
			r.Findings = slices.Delete(slices.Clone(r.Findings), i, i+1)
			r.CannotJudge = append(r.CannotJudge, fmt.Sprintf("the sample %s %s, so its controller fails without end. Add that to the samples", lack.Sample, lack.Why))
		}
	}
}
