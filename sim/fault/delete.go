package fault

import (
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Delete has someone else delete the matching objects, at From.
const Delete Type = "delete"

var deleteFault = faultdef.Definition{
	Help:      "Someone else deletes the matching objects",
	NeedsKind: true,
	Deposes:   true,
	Begin: func(w faultdef.World, _ faultdef.Settings) func() {
		for object := range w.Objects() {
			w.Fire(trace.Fault{Object: object})
			w.Delete(object)
		}
		return nil
	},
	Tell: func(s faultdef.Strike) string {
		return "someone else deletes " + s.Object.String()
	},
}
