package plan

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// Fresh gives the script of a fresh install of what p ends with: its objects have the
// edited values from the start, and its processes start at their last versions.
func (p Plan) Fresh(s *script.Script) *script.Script {
	edits := lasting(p.Edits)
	p.Edits, p.UpgradeAfter = nil, 0
	fresh := p.WithoutFaults().Script(s)
	fresh.Always = nil
	var steps []script.Step
	for i, step := range fresh.Steps {
		switch a := step.Action.(type) {
		case script.Start:
			for _, later := range fresh.Steps[i:] {
				if u, ok := later.Action.(script.Upgrade); ok && u.Name == a.Name {
					a = upgraded(a, u)
					steps = append(steps, script.Step{Action: script.Apply{Cluster: u.Cluster, Objects: u.Objects}})
				}
			}
			step.Action = a
		case script.Upgrade:
			// Again, in case a step since the start has put the old manifests back.
			step.Action = script.Apply{Cluster: a.Cluster, Objects: a.Objects}
		}
		steps = append(steps, step)
	}
	fresh.Steps = nil
	for _, step := range steps {
		if a, ok := step.Action.(script.Apply); ok {
			step.Action = edited(s, a, edits)
		}
		fresh.Steps = append(fresh.Steps, step)
		for _, e := range edits {
			if a, ok := step.Action.(script.Patch); ok && e.Action == Set && Targets(s, a.Target, e.Object()) {
				fresh.Steps = append(fresh.Steps, script.Step{Action: atOnce(e)})
			}
		}
	}
	return fresh
}

func upgraded(s script.Start, u script.Upgrade) script.Start {
	if u.Program != nil {
		s.Program = u.Program
	}
	if u.Args != nil {
		s.Args = u.Args
	}
	if u.Env != nil {
		s.Env = u.Env
	}
	s.Version, s.ServiceAccount, s.Replicas = cmp.Or(u.Version, s.Version), cmp.Or(u.ServiceAccount, s.ServiceAccount), cmp.Or(u.Replicas, s.Replicas)
	return s
}

func edited(s *script.Script, a script.Apply, edits []Edit) script.Action {
	if len(edits) == 0 {
		return a
	}
	a.Objects = slices.Clone(a.Objects)
	for i, o := range a.Objects {
		for _, e := range edits {
			if e.Action != Set || !Applies(s, a, o, e.Object()) {
				continue
			}
			a.Objects[i].Unstructured = a.Objects[i].DeepCopy()
			if err := e.setIn(a.Objects[i].Object); err != nil {
				return failing{err}
			}
		}
	}
	return a
}

// atOnce is an edit that does not wait.
type atOnce Edit

func (e atOnce) Do(w *world.World) error { return Edit(e).change(w) }

// failing is a step that cannot be taken.
type failing struct{ error }

func (f failing) Do(*world.World) error { return f.error }
