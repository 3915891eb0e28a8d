package story

import (
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// A Step is an action and its place in the story.
type Step struct {
	// Number counts from 1, and counts steps that "when" skipped.
	Number int
	// Place is "file:line", or empty.
	Place  string
	Action Action
}

// An Action is one of the types in this file. Its error means bad input.
type Action interface {
	Do(*world.World) error
}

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

// Stop stops the named process for good.
type Stop string

func (s Stop) Do(w *world.World) error { return w.Stop(string(s)) }

// Kill kills the named process, and lets it restart.
type Kill string

func (k Kill) Do(w *world.World) error { return w.Kill(string(k)) }

// Upgrade replaces a process.
type Upgrade world.Upgrade

func (u Upgrade) Do(w *world.World) error {
	u.Objects = copies(u.Objects)
	return w.Upgrade(world.Upgrade(u))
}

// Inject adds a fault.
type Inject fault.Fault

func (i Inject) Do(w *world.World) error { return w.Inject(fault.Fault(i)) }

// Heal ends every fault.
type Heal struct{}

func (Heal) Do(w *world.World) error { w.Heal(); return nil }

// Call calls a service.
type Call struct {
	Service, Method, Path string
	Body                  []byte
}

func (c Call) Do(w *world.World) error { return w.Call(c.Service, c.Method, c.Path, c.Body) }

// Run lets time pass.
type Run time.Duration

func (r Run) Do(w *world.World) error { w.Run(time.Duration(r)); return nil }

// Settle lets time pass until the world is at rest. A zero Timeout is the world's default.
type Settle struct{ Timeout time.Duration }

func (s Settle) Do(w *world.World) error { w.Settle(s.Timeout); return nil }

// WaitFor lets time pass until a condition holds.
type WaitFor struct {
	Condition
	Timeout time.Duration
}

func (f WaitFor) Do(w *world.World) error { w.WaitFor(f.In(w), f.Timeout); return nil }

// ForcePasses makes every controller reconcile all that it has seen.
type ForcePasses struct{}

func (ForcePasses) Do(w *world.World) error { w.ForcePasses(); return nil }

// Expect checks a condition now.
type Expect struct{ Condition }

func (e Expect) Do(w *world.World) error { w.Expect(e.In(w)); return nil }

// Waits reports whether an action lets time pass.
func Waits(a Action) bool {
	switch a.(type) {
	case Run, Settle, WaitFor:
		return true
	}
	return false
}
