package fault

import (
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Edit has someone else apply Patch to the matching objects, at From.
const Edit Type = "edit"

var edit = faultdef.Definition{
	Help:       "Someone else applies patch to the matching objects",
	NeedsKind:  true,
	TakesPatch: true,
	Begin: func(w faultdef.World, s faultdef.Settings) func() {
		for object := range w.Objects() {
			w.Fire(trace.Fault{Object: object})
			w.Patch(object, s.Subresource, s.Patch)
		}
		return nil
	},
	Tell: func(s faultdef.Strike) string {
		return "someone else edits " + s.Object.String()
	},
}
