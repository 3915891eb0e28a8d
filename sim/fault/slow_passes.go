package fault

import "github.com/reconsim/reconsim/sim/internal/base/faultdef"

// SlowPasses makes each reconcile take Delay longer.
const SlowPasses Type = "slow-passes"

var slowPasses = faultdef.Definition{
	Help:  "Each reconcile takes delay (1s) longer",
	Slows: true,
	OnReconcile: func(s faultdef.Settings) faultdef.Hindrance {
		return faultdef.Hindrance{Delay: s.Delay}
	},
	Tell: func(s faultdef.Strike) string {
		return "each reconcile takes longer"
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.Always, faultdef.Try{Delay: faultdef.OverASecond})
	},
}
