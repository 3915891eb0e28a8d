package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// Cause is equal for findings that have one cause, within a run or across runs: it leaves
// out the object's name, times and counts.
func Cause(f check.Finding) string {
	parts := []string{f.Check, f.Process, f.Controller, f.Object.Group, f.Object.Kind}
	switch f.Check {
	case check.Panic:
		// A line panics for the same reason whichever object, known or not, led to it.
		at := culprit(f.Stack)
		return fmt.Sprint(f.Check, "|", f.Process, "|", at.Function, "|", at.Line)
	case check.Always, check.Expect, check.OverBudget, check.NoConvergence, check.Diverged:
		// These are told apart by a name that their message begins with.
		subject, _, _ := strings.Cut(f.Message, ": ")
		return strings.Join([]string{f.Check, shapeOutsideQuotes(subject)}, "|")
	case check.HotLoop, check.NotIdempotent, check.LostWakeup:
		// The other fields that these writes carry along vary with the timing.
		return strings.Join(parts, "|")
	}
	return strings.Join(append(parts, f.Fields...), "|")
}

func shapeOutsideQuotes(text string) string {
	parts := strings.Split(text, `"`)
	for i := 0; i < len(parts); i += 2 {
		parts[i] = shape(parts[i])
	}
	return strings.Join(parts, `"`)
}

// A candidate is a finding before waivers, and before those with one cause are joined.
type candidate struct {
	check.Finding
	// objects are those that it concerns in the same way, Finding.Object included.
	objects map[trace.Ref]bool
	// involves are further objects that it explains: the key of the pass, or the rest of a cycle.
	involves []trace.Ref
	// rivals are further processes whose part in it is explained.
	rivals []string
	// lasting is set when it was still going on at the end, which keeps the world from its goal.
	lasting bool
	// shortfall is set on a no-convergence that is more than restlessness.
	shortfall bool
	// variant tells apart two findings that Cause does not, such as two errors of one controller.
	variant string
}

const objectsPerFinding = 10000

// A ledger holds one candidate for each cause, so that a flaw which recurs costs no more memory.
type ledger struct {
	candidates []*candidate
	byCause    map[string]*candidate
}

// add files c under its cause. If it is the first, tell is called to give it a message and a story.
func (l *ledger) add(c candidate, tell func(*candidate)) *candidate {
	const causes = 200
	cause := Cause(c.Finding) + "|" + c.variant
	first := l.byCause[cause]
	if first == nil {
		first = &c
		first.objects = map[trace.Ref]bool{}
		if len(l.candidates) == causes {
			return first
		}
		if l.byCause == nil {
			l.byCause = map[string]*candidate{}
		}
		l.byCause[cause], l.candidates = first, append(l.candidates, first)
		if tell != nil {
			tell(first)
		}
	}
	if c.Object.Name != "" && len(first.objects) < objectsPerFinding {
		first.objects[c.Object] = true
	}
	return first
}

func (c *candidate) concerns(ref trace.Ref) bool {
	return ref.Kind != "" && (c.objects[ref] || slices.ContainsFunc(c.involves, func(key trace.Ref) bool { return names(key, ref) }))
}

func (c *candidate) meets(other *candidate) bool {
	return c.concerns(other.Object) || other.concerns(c.Object) || slices.ContainsFunc(other.involves, c.concerns)
}

// explains reports whether effect is only another face of c.
func (c *candidate) explains(effect *candidate) bool {
	together := c.meets(effect) && (c.Process == effect.Process || slices.Contains(c.rivals, effect.Process))
	is := func(checks ...string) bool { return slices.Contains(checks, c.Check) }
	// A waiver accepts a flaw and the noise that it makes, but not a world that ends up wrong.
	accepted := c.Waived != ""
	switch effect.Check {
	case check.HotLoop:
		return together && is(check.Fight, check.ConflictStorm)
	case check.ErrorLoop:
		return together && is(check.HotLoop, check.ConflictStorm, check.StuckDeletion) || !accepted && SameError(c.Finding, effect.Finding)
	case check.ConflictStorm:
		return together && is(check.Fight, check.StuckDeletion)
	case check.WastedWrites, check.NotIdempotent, check.LostWakeup:
		return together && is(check.HotLoop, check.ConflictStorm, check.Fight, check.ErrorLoop)
	case check.LostUpdate:
		return together && is(check.Fight)
	case check.StuckDeletion:
		return !accepted && c.meets(effect) && c.lasting && is(check.Panic)
	case check.NoConvergence:
		return c.lasting && (!accepted || !effect.shortfall)
	case check.Diverged:
		return !accepted && (c.lasting || c.concerns(effect.Object) && is(check.LostUpdate, check.LostWakeup, check.NotIdempotent))
	}
	return false
}

// precedence lists the checks with causes ahead of their effects.
var precedence = []string{check.Panic, check.SplitBrain, check.ArchMismatch, check.Fight, check.StuckDeletion, check.ConflictStorm, check.HotLoop, check.ErrorLoop,
	check.LostUpdate, check.LostWakeup, check.NotIdempotent, check.WastedWrites, check.NoConvergence, check.Diverged, check.Always, check.Expect, check.OverBudget}

const likewise = "; likewise "

// WithoutCount drops the end of a message that counts the other objects.
func WithoutCount(message string) string {
	message, _, _ = strings.Cut(message, likewise)
	return message
}

// decide applies the waivers, and folds each effect into the finding that explains it.
func decide(candidates []*candidate, waivers []check.Waiver) (findings, waived []check.Finding) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return slices.Index(precedence, a.Check) - slices.Index(precedence, b.Check)
	})
	for _, c := range candidates {
		c.Waived, _ = waive(waivers, c.Finding)
		if others := len(c.objects) - 1; others > 0 {
			c.Message += likewise + phrase.Count(others, "more object")
		}
	}
	var kept []*candidate
	for _, c := range withoutCascade(candidates) {
		i := slices.IndexFunc(kept, func(k *candidate) bool { return k.Waived == "" && k.explains(c) })
		if i < 0 {
			i = slices.IndexFunc(kept, func(k *candidate) bool { return k.explains(c) })
		}
		if i < 0 {
			kept = append(kept, c)
		} else {
			kept[i].absorb(c)
		}
	}
	for _, c := range kept {
		if c.Waived != "" {
			waived = append(waived, c.Finding)
		} else {
			findings = append(findings, c.Finding)
		}
	}
	return findings, waived
}

func (c *candidate) absorb(effect *candidate) {
	// These would only say again what the story has told.
	if effect.Check == check.NoConvergence && !effect.shortfall || effect.Check == check.ErrorLoop && c.Check == check.StuckDeletion {
		return
	}
	c.Story = append(slices.Clip(c.Story), check.Beat{AtSeconds: effect.AtSeconds, Text: "with it (" + effect.Check + "): " + effect.Message})
	if effect.Check == check.HotLoop && c.Check != check.Fight {
		c.Story = append(c.Story, effect.Story...)
	}
}

// withoutCascade drops the error loops when several controllers fail and a goal is unmet.
// The story of no-convergence tells them all, and which waits for which.
func withoutCascade(candidates []*candidate) []*candidate {
	looping := func(c *candidate) bool { return c.Check == check.ErrorLoop && c.Waived == "" }
	controllers := map[string]bool{}
	shortfall := false
	for _, c := range candidates {
		if looping(c) {
			controllers[who(c.Process, c.Controller)] = true
		}
		shortfall = shortfall || c.shortfall && c.Waived == ""
	}
	if !shortfall || len(controllers) < 2 {
		return candidates
	}
	return slices.DeleteFunc(candidates, looping)
}
