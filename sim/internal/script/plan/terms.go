package plan

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

// A Likeness says how much of a fresh install's end a run must share.
type Likeness int

// The likenesses, from the most to the least.
const (
	// Whole is all of it.
	Whole Likeness = iota
	// Leftovers allows for further objects, which an earlier resource or a copy may leave behind on purpose.
	Leftovers
	// Unowned also allows for children that have lost their owner, and are not adopted.
	Unowned
	// Health is only what each status says of its object's health.
	Health
)

// Likeness gives what [Plan.LikeFresh] asks of p. It follows from the edits, so it stays fair when some are dropped.
func (p Plan) Likeness() Likeness {
	likeness := Whole
	for _, e := range p.Edits {
		switch {
		case e.Action == Inject, e.Action == Add && !p.deletes(e), e.Action == Copy && !p.deletes(e.Copied()):
			likeness = Health
		case e.Action == Restore, e.Orphan:
			likeness = max(likeness, Unowned)
		case e.Action == Remake, e.Action == Copy:
			likeness = max(likeness, Leftovers)
		}
	}
	return likeness
}

// Has reports whether one of the edits does one of the actions.
func (p Plan) Has(actions ...Action) bool {
	return slices.ContainsFunc(p.Edits, func(e Edit) bool { return slices.Contains(actions, e.Action) })
}

func (p Plan) deletes(made Edit) bool {
	return slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Action == Delete && e.Object() == made.Object() })
}

// Rename gives the edit that applies an object under another name, if there is one.
func (p Plan) Rename() (Edit, bool) {
	i := slices.IndexFunc(p.Edits, func(e Edit) bool { return e.Action == Set && e.Field == "/metadata/name" })
	if i < 0 {
		return Edit{}, false
	}
	return p.Edits[i], true
}

// Intrudes reports whether a controller may be unable to finish: someone else's object has the
// name of a child, or a resource has a name that some kinds cannot take.
func (p Plan) Intrudes() bool {
	rename, _ := p.Rename()
	return rename.Reckless || slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Action == Add && e.Reckless })
}

// Sabotages reports whether Jobs are made to fail.
func (p Plan) Sabotages() bool {
	return slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Action == Inject && e.choice() == FailingJobs })
}

// Recasts reports whether there are other resources than the script's author named.
func (p Plan) Recasts() bool {
	_, renames := p.Rename()
	return renames || p.Has(Copy)
}

// Obstructs reports whether a child's name may be taken or be invalid. A controller may then go on failing, if it says why.
func (p Plan) Obstructs() bool {
	return p.Recasts() || p.Intrudes() || slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Action == Restore || e.Orphan })
}

// Stages reports whether the plan does more to the world than to set, delete or hold back objects.
func (p Plan) Stages() bool {
	return p.UpgradeAfter > 0 || p.Recasts() || p.Has(Remake, Restore, Add, Keep, Inject, Refuse, Drain) ||
		slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Held || strings.Contains(string(e.Value), kube.MistypedRegistry) })
}

// lasting gives the edits without each Set that a later [Remake] undoes.
func lasting(edits []Edit) []Edit {
	var kept []Edit
	for _, e := range edits {
		if e.Action == Remake {
			kept = slices.DeleteFunc(kept, func(earlier Edit) bool { return earlier.Object() == e.Object() })
		}
		kept = append(kept, e)
	}
	return kept
}
