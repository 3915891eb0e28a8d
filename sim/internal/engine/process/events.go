package process

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// newBroadcaster returns a function that starts a broadcaster like the manager's own, but one
// that ends with ctx. The manager ends its own with Shutdown, and client-go's listener then spins
// until it is preempted: on a worker's one thread, 10 ms at each kill and at the end of each run.
func newBroadcaster(ctx context.Context, mgr manager.Manager) func() record.EventBroadcaster {
	return sync.OnceValue(func() record.EventBroadcaster {
		broadcaster := record.NewBroadcaster(record.WithContext(ctx))
		// The manager has made the same client from the same config.
		client, _ := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
		broadcaster.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: client.Events("")})
		return broadcaster
	})
}

func (m *observedManager) GetEventRecorderFor(name string) record.EventRecorder {
	if m.broadcaster == nil {
		return m.Manager.GetEventRecorderFor(name)
	}
	return m.broadcaster().NewRecorder(m.GetScheme(), corev1.EventSource{Component: name})
}
