// Package clusterapi runs Cluster API's core controllers and webhooks, unchanged, in a simulation.
package clusterapi

import (
	"context"
	"errors"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	toolscache "k8s.io/client-go/tools/cache"
	clusterv1beta1 "sigs.k8s.io/cluster-api/api/core/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controllers/clustercache"
	"sigs.k8s.io/cluster-api/core/reconcilers/cluster"
	"sigs.k8s.io/cluster-api/core/reconcilers/machine"
	"sigs.k8s.io/cluster-api/core/reconcilers/machinedeployment"
	"sigs.k8s.io/cluster-api/core/reconcilers/machineset"
	"sigs.k8s.io/cluster-api/core/setup"
	"sigs.k8s.io/cluster-api/core/webhooks/admission"
	"sigs.k8s.io/cluster-api/util/index"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/sim"
)

const name = "cluster-api-controller-manager"

// Scheme knows the built-in kinds and Cluster API's.
var Scheme = runtime.NewScheme()

func init() {
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, clusterv1beta1.AddToScheme, clusterv1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(Scheme))
}

// Program does what Cluster API's main does for these four kinds, with its default settings.
func Program() sim.Program {
	return sim.Manager(Scheme, setUp, func(o *manager.Options) {
		// Each start claims the same name for its informers.
		toolscache.ResetInformerNamesForTesting()
		o.Cache = setup.ManagerCacheOptions(Scheme, name, "", 10*time.Minute)
		o.Client = setup.ManagerClientOptions()
	})
}

func setUp(mgr manager.Manager) error {
	ctx, workers := context.Background(), controller.Options{MaxConcurrentReconciles: 10}
	if err := index.AddDefaultIndexes(ctx, mgr); err != nil {
		return err
	}
	secrets, err := setup.CreateSecretCachingClient(mgr)
	if err != nil {
		return err
	}
	clusters, err := clustercache.SetupWithManager(ctx, mgr, clustercache.Options{
		SecretClient: secrets, Cache: setup.ClusterCacheCacheOptions(), Client: setup.ClusterCacheClientOptions(name, 20, 30),
	}, workers)
	if err != nil {
		return err
	}
	cached, live := mgr.GetClient(), mgr.GetAPIReader()
	return errors.Join(
		(&cluster.Reconciler{Client: cached, APIReader: live, ClusterCache: clusters, RemoteConnectionGracePeriod: 50 * time.Second}).SetupWithManager(ctx, mgr, workers),
		(&machine.Reconciler{Client: cached, APIReader: live, ClusterCache: clusters, RemoteConditionsGracePeriod: 5 * time.Minute}).SetupWithManager(ctx, mgr, workers),
		(&machineset.Reconciler{Client: cached, APIReader: live, ClusterCache: clusters}).SetupWithManager(ctx, mgr, workers),
		(&machinedeployment.Reconciler{Client: cached, APIReader: live}).SetupWithManager(ctx, mgr, workers),
		(&admission.Cluster{Client: cached, ClusterCacheReader: clusters}).SetupWebhookWithManager(mgr),
		(&admission.Machine{}).SetupWebhookWithManager(mgr),
		(&admission.MachineSet{}).SetupWebhookWithManager(mgr),
		(&admission.MachineDeployment{}).SetupWebhookWithManager(mgr),
	)
}
