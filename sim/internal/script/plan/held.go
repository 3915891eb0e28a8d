package plan

import (
	"encoding/json"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

const holdingFinalizer = "reconsim.dev/held"

// Held gives p's script with each deletion held up by someone else's finalizer until the world
// is at rest. A controller then sees the deletion coming, even if it has no finalizer of its own.
func (p Plan) Held(s *script.Script) *script.Script {
	held := p.Script(s)
	for i, step := range held.Steps {
		if e, ok := step.Action.(editing); ok && e.Action == Delete {
			held.Steps[i].Action = heldDeletion(e.Edit)
		}
	}
	return held
}

type heldDeletion Edit

func (h heldDeletion) Do(w *world.World) error {
	w.Settle(0)
	if err := h.hold(w); err != nil {
		return err
	}
	if err := (editing{Edit: Edit(h)}).Do(w); err != nil {
		return err
	}
	w.Settle(0)
	return h.setFinalizers(w, func(all []string) []string {
		return slices.DeleteFunc(all, func(name string) bool { return name == holdingFinalizer })
	})
}

func (h heldDeletion) hold(w *world.World) error {
	return h.setFinalizers(w, func(all []string) []string { return append(all, holdingFinalizer) })
}

func (h heldDeletion) setFinalizers(w *world.World, change func([]string) []string) error {
	e := Edit(h)
	object, err := e.find(w)
	if err != nil {
		return err
	}
	e.Action, e.Field = Set, Pointer("metadata", "finalizers")
	if e.Value, err = json.Marshal(change(object.GetFinalizers())); err != nil {
		return err
	}
	return e.change(w)
}
