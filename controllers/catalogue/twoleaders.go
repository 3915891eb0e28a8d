package catalogue

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// An Elected program is one of several replicas, of which only the leader should work.
type Elected = func(ctx context.Context, config *rest.Config, identity string, cloud Cloud) error

// TwoLeaders runs its work under the context of the process, not that of its term. After it
// has lost the Lease, the work goes on for as long as the shutdown takes.
var TwoLeaders = Pair[Elected]{
	Buggy: routing(func(process, _ context.Context) context.Context { return process }),
	Fixed: routing(func(_, term context.Context) context.Context { return term }),
}

const (
	routePeriod = 5 * time.Second
	// drainTime is how long the process goes on serving its open connections before it exits.
	drainTime = 25 * time.Second
)

// routing keeps a route in the cloud, under the context that lifetime picks.
func routing(lifetime func(process, term context.Context) context.Context) Elected {
	return func(ctx context.Context, config *rest.Config, identity string, cloud Cloud) error {
		clients, err := kubernetes.NewForConfig(config)
		if err != nil {
			return err
		}
		process, exit := context.WithCancel(ctx)
		defer exit()
		elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
			Lock: &resourcelock.LeaseLock{
				LeaseMeta:  metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "router"},
				Client:     clients.CoordinationV1(),
				LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
			},
			LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: func(term context.Context) {
					wait.UntilWithContext(lifetime(process, term), func(ctx context.Context) {
						utilruntime.HandleError(cloud.setRoute(ctx, "default"))
					}, routePeriod)
				},
				OnStoppedLeading: func() {},
			},
		})
		if err != nil {
			return err
		}
		elector.Run(process)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(drainTime):
			return errors.New("lost the Lease")
		}
	}
}
