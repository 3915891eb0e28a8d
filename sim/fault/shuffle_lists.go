package fault

import "github.com/reconsim/reconsim/sim/internal/base/faultdef"

// ShuffleLists gives each list from a cache another order.
const ShuffleLists Type = "shuffle-lists"

var shuffleLists = faultdef.Definition{
	Help:  "Each list from a cache comes in another order",
	Slows: true,
	OnReconcile: func(faultdef.Settings) faultdef.Hindrance {
		return faultdef.Hindrance{Shuffle: true}
	},
	Tell: func(s faultdef.Strike) string {
		return "each list from a cache comes in another order"
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Always, faultdef.Try{Repeated: true})
	},
}
