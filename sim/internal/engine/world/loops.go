package world

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Loop is a controller's known habit of waking itself by changing some fields of a kind. A change
// to nothing else disturbs no rest, and the reconcile that it wakes is taken for a poll.
type Loop struct {
	Kind   string   `json:"kind" yaml:"kind"`
	Fields []string `json:"fields,omitempty" yaml:"fields,omitempty,flow"`
}

// Loops are those of one run.
type Loops []Loop

// Cover reports whether all the fields, of an object of that kind, belong to the loops.
func (loops Loops) Cover(kind string, fields ...string) bool {
	var own []string
	known := false
	for _, l := range loops {
		if l.Kind == kind {
			own, known = append(own, l.Fields...), true
		}
	}
	return known && !slices.ContainsFunc(fields, func(field string) bool { return !slices.Contains(own, field) })
}

// Turn reports whether a change is only one more lap of the loops.
func (loops Loops) Turn(c *trace.Change) bool {
	return c.Role == trace.RoleController && c.Type == trace.Modified && loops.Cover(c.Object.Kind) &&
		!slices.ContainsFunc(c.Fields, func(f trace.Field) bool { return !loops.Cover(c.Object.Kind, f.Path) })
}

// sureRepeats is how many changes in a row, each deep in a chain and each made before, show that the chain goes round in a circle.
const sureRepeats = 200

// A circle follows whether a chain of writes does anything new.
type circle struct {
	seen    map[uint64]bool
	repeats int
}

func (c *circle) follow(change *trace.Change, lineage process.Lineage) {
	if lineage.Timed || lineage.Depth < deepInAChain || change.Type != trace.Modified {
		c.repeats = 0
		return
	}
	key := kernel.Key(change.UID)
	for _, f := range change.Fields {
		key = kernel.Mix(key, kernel.Key(f.Path, f.New))
	}
	if c.repeats++; !c.seen[key] {
		c.seen[key], c.repeats = true, 0
	}
}

// circles reports whether a chain only repeats itself, while no actor has work left that might end it.
func (w *World) circles() bool {
	return w.circle != nil && w.circle.repeats >= sureRepeats && !slices.ContainsFunc(w.clusters, func(c *cluster) bool { return c.actors.Busy() != "" })
}
