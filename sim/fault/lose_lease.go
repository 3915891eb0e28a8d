package fault

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// LoseLease has someone else take over the Leases that the process holds, at From.
const LoseLease Type = "lose-lease"

var loseLease = faultdef.Definition{
	Help:    "Someone else takes over the leader's Leases, and never renews them",
	Deposes: true,
	Begin: func(w faultdef.World, _ faultdef.Settings) func() {
		leader := w.Leader()
		if leader == nil {
			return nil
		}
		now := time.Now().UTC().Format(metav1.RFC3339Micro)
		for _, lease := range leader.TakeLeases() {
			w.Fire(trace.Fault{Process: leader.Process, Object: lease})
			w.Patch(lease, "", fmt.Appendf(nil, `{"spec":{"holderIdentity":"someone-else","acquireTime":%q,"renewTime":%q}}`, now, now))
		}
		return nil
	},
	Tell: func(s faultdef.Strike) string {
		return fmt.Sprintf("someone else takes %s from %s", s.Object, s.Process)
	},
	Explore: func(s faultdef.Site) []faultdef.Try {
		return faultdef.When(s.Place == faultdef.HandOver, faultdef.Try{})
	},
}
