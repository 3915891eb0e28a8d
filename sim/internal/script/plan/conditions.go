package plan

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/script"
)

// keepsConditions reports whether the script's goals and its Always still say something. They do
// under edits, but not once the plan takes away what they speak of, or the nodes that it runs on.
func (p Plan) keepsConditions(s *script.Script) bool {
	edits, recasts := p.Edits, p.Recasts()
	p.Edits = nil
	return !recasts && !p.Rewrites() && !slices.ContainsFunc(edits, func(e Edit) bool {
		if e.Kind == "Node" || e.Kind == "Namespace" {
			return true
		}
		return e.Action != Set && e.Action != Create && (e.Action != Delete || e.OnInput(s))
	})
}

// OnInput reports whether the edit is to one of the script's own objects, and not to a child.
func (e Edit) OnInput(s *script.Script) bool {
	return slices.ContainsFunc(s.Steps, func(step script.Step) bool { return Touches(s, step.Action, e.Object()) })
}
