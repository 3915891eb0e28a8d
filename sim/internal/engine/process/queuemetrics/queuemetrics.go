// Package queuemetrics turns off the metrics of client-go's work queues. A named queue
// wakes twice a second to update them, which would be most of the cost of an idle run.
//
// It imports nothing else, so that Go initialises it before the packages that set a provider.
package queuemetrics

import (
	_ "unsafe" // for linkname

	"k8s.io/client-go/util/workqueue"
)

//go:linkname provider k8s.io/client-go/util/workqueue.globalMetricsProvider
var provider workqueue.MetricsProvider

// none is client-go's initial provider, the only one with which queues start no ticker.
var none = provider

// Suspend keeps new queues from having metrics, until resume is called.
func Suspend() (resume func()) {
	usual := provider
	provider = none
	return func() { provider = usual }
}
