package script

import (
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// A Step is an action and its place in the script.
type Step struct {
	// Number counts from 1, and counts steps that "when" skipped.
	Number int
	// Place is "file:line", or empty.
	Place  string
	Action Action
}

// An Action is what a step does. Its error means bad input. This file has those that
// other packages make or rewrite; the rest stand with their YAML form in package scenariofile.
type Action interface {
	Do(*world.World) error
}

// A Role says what exploring may assume of an action.
type Role int

// The roles.
const (
	// Changing actions may be left out when a failure is shrunk.
	Changing Role = iota
	// Waiting actions let time pass, so an edit can be put after them.
	Waiting
	// Looking actions only check something, and are never left out.
	Looking
)

// RoleOf gives what an action's own Role method says. Without one, it is Changing.
func RoleOf(a Action) Role {
	if declared, ok := a.(interface{ Role() Role }); ok {
		return declared.Role()
	}
	return Changing
}

// Waits reports whether an action lets time pass.
func Waits(a Action) bool { return RoleOf(a) == Waiting }

// Apply creates or updates objects.
type Apply struct {
	Cluster, Namespace string
	Objects            []manifest.Object
}

func (a Apply) Do(w *world.World) error { return w.Apply(a.Cluster, a.Namespace, copies(a.Objects)) }

// copies keeps a run from changing the objects that later runs start from.
func copies(objects []manifest.Object) []manifest.Object {
	copied := make([]manifest.Object, len(objects))
	for i, o := range objects {
		o.Unstructured = o.DeepCopy()
		copied[i] = o
	}
	return copied
}

// Restore loads objects as they are.
type Restore struct {
	Cluster string
	Set     manifest.Set
}

func (r Restore) Do(w *world.World) error {
	r.Set.Objects = copies(r.Set.Objects)
	return w.Restore(r.Cluster, &r.Set)
}

// Patch merge-patches an object.
type Patch struct {
	world.Target
	Subresource string
	Merge       []byte
}

func (p Patch) Do(w *world.World) error { return w.Patch(p.Target, p.Subresource, p.Merge) }

// Delete deletes an object.
type Delete struct {
	world.Target
	Propagation string
}

func (d Delete) Do(w *world.World) error { return w.Delete(d.Target, d.Propagation) }

// Start starts a process.
type Start world.Process

func (s Start) Do(w *world.World) error { return w.Start(world.Process(s)) }

// Upgrade replaces a process.
type Upgrade world.Upgrade

func (u Upgrade) Do(w *world.World) error {
	u.Objects = copies(u.Objects)
	return w.Upgrade(world.Upgrade(u))
}

// Inject adds a fault.
type Inject fault.Fault

func (i Inject) Do(w *world.World) error { return w.Inject(fault.Fault(i)) }

// Run lets time pass.
type Run time.Duration

func (Run) Role() Role { return Waiting }

func (r Run) Do(w *world.World) error { w.Run(time.Duration(r)); return nil }

// Settle lets time pass until the world is at rest. A zero Timeout is the world's default.
type Settle struct{ Timeout time.Duration }

func (Settle) Role() Role { return Waiting }

func (s Settle) Do(w *world.World) error { w.Settle(s.Timeout); return nil }
