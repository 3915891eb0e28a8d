package explore

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// withoutEchoes drops each echo: a finding that is only a symptom of another one, met under a different plan.
func withoutEchoes(all []Found) []Found {
	var kept []Found
	for i, found := range all {
		echo := false
		for j, other := range all {
			mutual := echoes(other.Finding, found.Finding)
			echo = echo || i != j && echoes(found.Finding, other.Finding) && (!mutual || j < i) && !apart(found, other)
		}
		if !echo || found.Finding.Expected {
			kept = append(kept, found)
		}
	}
	return kept
}

// apart reports whether two ends differ for reasons that cannot be one: a fault alone, and an edit alone that a fresh install carries out otherwise.
func apart(a, b Found) bool {
	byFault := func(f Found) bool { return len(f.Plan.Faults) > 0 && len(f.Plan.Edits) == 0 }
	byEdit := func(f Found) bool { return f.Plan.LikeFresh && !f.Plan.HasFaults() && f.Plan.Has(plan.Set) }
	return a.Finding.Check == check.Diverged && b.Finding.Check == check.Diverged && (byFault(a) && byEdit(b) || byEdit(a) && byFault(b))
}

func echoes(effect, cause check.Finding) bool {
	sameField := effect.Object.Kind == cause.Object.Kind && (effect.Object.Kind != "" || effect.Subject == cause.Subject) && (len(effect.Fields) == 0 && len(cause.Fields) == 0 ||
		slices.ContainsFunc(effect.Fields, func(path string) bool { return slices.Contains(cause.Fields, path) }))
	switch effect.Check {
	case check.NotIdempotent:
		return sameField && cause.Check == check.HotLoop
	case check.Diverged:
		if cause.Check == check.Diverged {
			// A controller that has made a thing twice also notes another ID or count.
			inStatus := len(effect.Fields) > 0 && strings.HasPrefix(effect.Fields[0], "status.")
			elsewhere := effect.Object.Kind != cause.Object.Kind
			return sameField || inStatus && elsewhere && effect.Process == cause.Process && effect.Controller == cause.Controller
		}
		return sameField && slices.Contains([]string{check.HotLoop, check.NotIdempotent, check.LostWakeup, check.LostUpdate, check.Fight}, cause.Check)
	}
	return false
}
