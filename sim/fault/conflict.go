package fault

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// Conflict has someone else write the object just before a write arrives.
const Conflict Type = "conflict"

var conflict = faultdef.Definition{
	Help:       "Someone else patches the object just before the write arrives",
	TakesPatch: true,
	Races:      true,
	BeforeWrite: func(w faultdef.World, s faultdef.Settings, object trace.Ref) {
		w.Patch(object, "", s.Patch)
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("someone else writes first, just ahead of %s's %s", s.Process, s.Request)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		if s.Place != faultdef.Write || s.IsCall || s.Verb == "create" || s.Verb == "deletecollection" {
			return nil
		}
		// Children are updated only after an edit, and a conflict there is the commonest error of all.
		tries := []faultdef.Try{{Family: faultdef.Competing, Later: s.AfterEdit, Essential: s.AfterEdit > 0 && s.Verb == "update"}}
		if s.Finalizers != nil {
			// Only a change to the same list shows a write that replaces it blindly. Texts always encode.
			patch, _ := json.Marshal(map[string]map[string][]string{"metadata": {"finalizers": append(slices.Clip(s.Finalizers), competingFinalizer)}})
			tries = append(tries, faultdef.Try{Family: faultdef.Competing, Patch: string(patch)})
		}
		return tries
	},
}

const competingFinalizer = "reconsim.dev/competing"
