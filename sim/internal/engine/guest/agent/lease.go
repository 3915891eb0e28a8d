package agent

import "github.com/reconsim/reconsim/sim/internal/engine/guest/wire"

// contested is nil unless renewals are being left out. It is closed when they are to go on.
var contested chan struct{}

func spareRenewals(m *wire.Spare) {
	if m.Renewals {
		contested = make(chan struct{})
	} else {
		close(contested)
		contested = nil
	}
}

// Renewing is called by a leader before each renewal of its Lease. It waits while that could change nothing.
func Renewing(done <-chan struct{}) {
	if contested != nil {
		select {
		case <-contested:
		case <-done:
		}
	}
}

// SparesRenewals reports whether a leader's last renewal may rightly be long ago.
func SparesRenewals() bool { return contested != nil }
