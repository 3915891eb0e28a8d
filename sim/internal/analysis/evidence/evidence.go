// Package evidence says whether a run shows an operator at work. That no check objects proves
// nothing of an operator that never ran, so an exploration passes only on this evidence too.
//
// A [Recorder] follows the run without faults (recorder.go). Its samples are the objects that the
// script applies, of the kinds that CRDs define. status.go reads how each one ended.
package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// Evidence is what one run shows of the controllers' work. It holds no Secret value.
type Evidence struct {
	// Gaps say why the run shows too little to earn a pass.
	Gaps []string `json:"gaps,omitempty"`
	// Lacks is empty if a goal says what a good end is.
	Lacks []Lack `json:"lacks,omitempty"`
	// Failing holds "Kind name" for each sample whose last reconcile failed with an error. No sample excuses a panic.
	Failing []string `json:"failing,omitempty"`
	// StorageClasses are those that claims wait for, and that do not exist.
	StorageClasses []string `json:"storageClasses,omitempty"`
	// Unserved are the kinds that the controllers keep asking for, and that no CRD defines.
	Unserved []string `json:"unserved,omitempty"`
	// Idle says why, if the controllers changed nothing at all. They may yet do so after an edit.
	Idle string `json:"idle,omitempty"`
	// Doubt is set when nothing says whether the samples got as far as they should.
	Doubt string `json:"doubt,omitempty"`
	// Samples say how the first few ended, and Unwoken names the controllers that reconciled nothing.
	Samples []string `json:"samples,omitempty"`
	Unwoken []string `json:"unwoken,omitempty"`
	// Effects counts each kind of thing that the controllers did, such as "creates a Pod".
	Effects map[string]int `json:"effects,omitempty"`
}

// An End is what is known of a run besides its trace.
type End struct {
	// Objects is the end state by cluster, and Services that of each service which shows one.
	Objects  map[string][]map[string]any
	Services map[string]any
	// Controllers are those that were set up, as "process/name".
	Controllers []string
	HasGoal     bool
	// GoalEarned is set if the script has a goal that did not hold all along. It then says
	// what a good end is, in place of the samples' status.
	GoalEarned bool
	// Scrub removes Secret values.
	Scrub func(string) string
}

// Evidence weighs the run, after its last record.
func (r *Recorder) Evidence(end End) *Evidence {
	const described = 8
	e := &Evidence{Effects: r.effectsWith(end), Idle: r.idle(end), Unserved: r.unserved.needed(), StorageClasses: missingClasses(end)}
	for _, name := range end.Controllers {
		if !r.woken[name] {
			e.Unwoken = append(e.Unwoken, name)
		}
	}
	if !end.HasGoal {
		e.Lacks = r.lacks(end)
	}
	var gaps gaps
	statuses := r.statuses(end)
	var live []*sample
	ready := map[trace.Ref]bool{}
	for _, s := range r.order {
		if status, exists := statuses[s.ref]; exists && r.samples[s.ref] == s {
			if gaps.add(s.ref, r.neglect(s)); s.reconciled || s.actedOn {
				live = append(live, s)
				ready[kindOf(s.ref)] = ready[kindOf(s.ref)] || s.statusWritten && status.ready
			}
		}
	}
	for _, s := range live {
		status := statuses[s.ref]
		if s.failure != "" && s.down == "" && !strings.HasPrefix(s.failure, "panic: ") {
			e.Failing = append(e.Failing, s.ref.Kind+" "+s.ref.Name)
		}
		if len(e.Samples) < described {
			e.Samples = append(e.Samples, phrase.Line(fmt.Sprintf("%s ends with %s", s.ref, status.text)))
		}
		const remedy = ", so the operator's later steps were not checked. Supply what it waits for, or say in a goal what a good end is"
		switch {
		case end.GoalEarned || ready[kindOf(s.ref)] || s.restored:
		case s.down != "":
			gaps.add(s.ref, "waits for "+s.down+", which is down"+remedy)
		case s.statusWritten && status.unready:
			gaps.add(s.ref, "never becomes ready ("+status.text+")"+remedy)
		case !s.statusWritten && !s.madeSomething && s.awaited.Name != "":
			gaps.add(s.ref, fmt.Sprintf("gets no further than a look for %s, which does not exist%s", s.awaited, remedy))
		}
	}
	if e.Gaps = gaps.sentences(end.Scrub); len(e.Gaps) == 0 && len(live) > 0 && !end.GoalEarned && !slices.Contains(slices.Collect(maps.Values(ready)), true) {
		e.Doubt = "no sample says whether it is ready, so its later steps are known to be checked only if a goal says what a good end is"
	}
	if len(e.Gaps) > 0 && len(e.StorageClasses) > 0 {
		e.Gaps = append(e.Gaps, fmt.Sprintf("a claim waits for the StorageClass %s, which does not exist. Add that to the samples", e.StorageClasses[0]))
	}
	return e
}

// neglect says what the controllers failed to do with a sample, or is empty.
func (r *Recorder) neglect(s *sample) string {
	switch {
	case s.actedOn, r.watchedByPlainClient(s.ref):
		return ""
	case s.reconciled && s.failure != "":
		return "is reconciled, but nothing is ever done for it: " + s.failure
	case s.reconciled && (s.cameWithStatus || s.announced):
		// There may have been nothing left to do.
		return ""
	case s.reconciled:
		return "is reconciled, but nothing is ever done for it. If the operator is right to pass it over, leave it out of the samples"
	case s.restored && !r.keyKinds[kindOf(s.ref)], !r.keyKinds[kindOf(s.ref)] && r.wasRead(s.ref):
		// It is part of the setting.
		return ""
	}
	return "is never reconciled. Is its controller set up, and does that take in its namespace and labels? If it needs none, leave it out of the samples"
}

func (r *Recorder) idle(end End) string {
	switch {
	case r.requests == 0:
		return "the operator never sends a request. Does it set up a controller, and keep running?"
	case len(r.woken) == 0 && (len(end.Controllers) > 0 || !r.acted):
		return "nothing is ever reconciled. Do the files hold a sample, in a namespace that the operator watches?"
	case !r.acted:
		return "no controller ever changes anything. Do the files hold a sample that gives it work?"
	}
	return ""
}

// gaps joins the samples of one kind that fall short in one way.
type gaps []gap

type gap struct {
	first  trace.Ref
	others int
	text   string
}

func (g *gaps) add(sample trace.Ref, text string) {
	const most = 10
	i := slices.IndexFunc(*g, func(known gap) bool { return known.text == text && kindOf(known.first) == kindOf(sample) })
	if i >= 0 {
		(*g)[i].others++
	} else if text != "" && len(*g) < most {
		*g = append(*g, gap{first: sample, text: text})
	}
}

func (g gaps) sentences(scrub func(string) string) (all []string) {
	for _, gap := range g {
		subject := "the sample " + gap.first.String()
		if gap.others > 0 {
			subject += fmt.Sprintf(" (and %d more)", gap.others)
		}
		all = append(all, phrase.Cut(strings.Join(strings.Fields(scrub(subject+" "+gap.text)), " "), 1000))
	}
	return all
}
