package plan

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

// Fresh gives the story of a fresh install of what p ends with: its objects have the
// edited values from the start, and its processes start at their last versions.
func (p Plan) Fresh(s *story.Story) *story.Story {
	edits := p.Edits
	p.Edits = nil
	fresh := p.WithoutFaults().Story(s)
	fresh.Goal, fresh.Always = nil, nil
	var steps []story.Step
	for i, step := range fresh.Steps {
		switch a := step.Action.(type) {
		case story.Start:
			for _, later := range fresh.Steps[i:] {
				if u, ok := later.Action.(story.Upgrade); ok && u.Name == a.Name {
					a = upgraded(a, u)
					steps = append(steps, story.Step{Action: story.Apply{Cluster: u.Cluster, Objects: u.Objects}})
				}
			}
			step.Action = a
		case story.Upgrade:
			// Again, in case a step since the start has put the old manifests back.
			step.Action = story.Apply{Cluster: a.Cluster, Objects: a.Objects}
		}
		steps = append(steps, step)
	}
	fresh.Steps = nil
	for _, step := range steps {
		if a, ok := step.Action.(story.Apply); ok {
			step.Action = edited(s, a, edits)
		}
		fresh.Steps = append(fresh.Steps, step)
		for _, e := range edits {
			if a, ok := step.Action.(story.Patch); ok && e.Action == Set && Targets(s, a.Target, e.Object()) {
				fresh.Steps = append(fresh.Steps, story.Step{Action: atOnce(e)})
			}
		}
	}
	return fresh
}

func upgraded(s story.Start, u story.Upgrade) story.Start {
	if u.Program != nil {
		s.Program = u.Program
	}
	if u.Args != nil {
		s.Args = u.Args
	}
	s.Version, s.ServiceAccount, s.Replicas = cmp.Or(u.Version, s.Version), cmp.Or(u.ServiceAccount, s.ServiceAccount), cmp.Or(u.Replicas, s.Replicas)
	return s
}

func edited(s *story.Story, a story.Apply, edits []Edit) story.Action {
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
