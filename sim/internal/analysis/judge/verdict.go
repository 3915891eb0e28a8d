package judge

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// A candidate is a finding before waivers, and before those with one cause are joined.
type candidate struct {
	check.Finding
	// objects are those that it concerns in the same way, Finding.Object included.
	objects map[trace.Ref]bool
	// repeats are later findings that it stands for, which differ in their object or their fields.
	repeats []check.Finding
	// involves are further objects that it explains: the key of the reconcile, or the rest of a cycle.
	involves []trace.Ref
	// rivals are further processes whose part in it is explained.
	rivals []string
	// lasting is set when it was still going on at the end, which keeps the world from its goal.
	lasting bool
	// shortfall is set on a no-convergence that is more than restlessness.
	shortfall bool
	// variant tells apart two findings of one run that have one identity.
	variant string
	// unless, if set, has it count only if the run is compared with others, and none of those has this habit.
	unless Habit
}

const objectsPerFinding = 10000

// A ledger holds one candidate for each cause, so that a flaw which recurs costs no more memory.
type ledger struct {
	candidates []*candidate
	byCause    map[ledgerKey]*candidate
}

type ledgerKey struct {
	Identity
	variant string
	unless  Habit
}

// add files c under its cause. If it is the first, tell is called to give it a message and a story.
func (l *ledger) add(c candidate, tell func(*candidate)) *candidate {
	const causes = 200
	cause := ledgerKey{Identify(c.Finding), c.variant, c.unless}
	first := l.byCause[cause]
	if first == nil {
		first = &c
		first.objects = map[trace.Ref]bool{}
		if len(l.candidates) == causes {
			return first
		}
		if l.byCause == nil {
			l.byCause = map[ledgerKey]*candidate{}
		}
		l.byCause[cause], l.candidates = first, append(l.candidates, first)
		if tell != nil {
			tell(first)
		}
	}
	if first != &c {
		first.repeat(c.Finding)
	}
	if c.Object.Name != "" && len(first.objects) < objectsPerFinding {
		first.objects[c.Object] = true
	}
	return first
}

// repeat keeps enough of f to tell whether a waiver covers it too.
func (c *candidate) repeat(f check.Finding) {
	const most = 100
	if len(f.Fields) == 0 {
		f.Fields = c.Fields
	}
	alike := func(g check.Finding) bool {
		return g.Object == f.Object && g.Controller == f.Controller && slices.Equal(g.Fields, f.Fields)
	}
	if len(c.repeats) < most && !alike(c.Finding) && !slices.ContainsFunc(c.repeats, alike) {
		c.repeats = append(c.repeats, f)
	}
}

// waive sets c aside only if all that it stands for is covered.
func (c *candidate) waive(waivers Waivers) {
	inForce := waivers.InForce()
	c.Waived, _ = waive(inForce, c.Finding)
	for _, f := range c.repeats {
		if _, covered := waive(inForce, f); !covered && c.Waived != "" {
			c.Waived = ""
			c.Message += "; that is waived, but the same on " + strings.TrimSuffix(f.Object.String()+", at "+series(f.Fields), ", at ") + " is not"
		}
	}
	if c.Waived == "" {
		c.Waiver = waivers.narrowest(append([]check.Finding{c.Finding}, c.repeats...))
	}
}

func (c *candidate) concerns(ref trace.Ref) bool {
	return ref.Kind != "" && (c.objects[ref] || slices.ContainsFunc(c.involves, func(key trace.Ref) bool { return names(key, ref) }))
}

func (c *candidate) meets(other *candidate) bool {
	return c.concerns(other.Object) || other.concerns(c.Object) || slices.ContainsFunc(other.involves, c.concerns)
}

func (c *candidate) is(checks ...string) bool { return slices.Contains(checks, c.Check) }

// accompanies reports whether the two concern one object and one process.
func (c *candidate) accompanies(effect *candidate) bool {
	return c.meets(effect) && (c.Process == effect.Process || slices.Contains(c.rivals, effect.Process))
}

func loopOnSameObject(effect, cause *candidate) bool {
	return cause.is(check.HotLoop, check.ConflictStorm, check.Fight, check.ErrorLoop) && cause.accompanies(effect)
}

// explains reports whether effect only follows from c.
func (c *candidate) explains(effect *candidate) bool {
	explainedBy := Lookup(effect.Check).explainedBy
	return explainedBy != nil && explainedBy(effect, c)
}

// decide applies the waivers, and folds each effect into the finding that explains it.
func decide(candidates []*candidate, waivers Waivers, terms Terms) (findings, waived []check.Finding) {
	precedence := check.Names()
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return slices.Index(precedence, a.Check) - slices.Index(precedence, b.Check)
	})
	for _, c := range candidates {
		c.waive(waivers)
		if others := len(c.objects) - 1; others > 0 {
			c.Message += "; likewise " + phrase.Count(others, "more object")
		}
	}
	var kept []*candidate
	for _, c := range withoutCascade(candidates) {
		if Lookup(c.Check).Explores && slices.ContainsFunc(kept, func(k *candidate) bool { return Same(k.Finding, c.Finding) && k.Waived == c.Waived }) {
			// It has come again in a later stretch of the run.
			continue
		}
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
		} else if terms.counts(c.Finding) {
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
