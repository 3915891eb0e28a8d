package cloudcredential

import (
	"context"
	"fmt"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/cloudcredential/credentialsv1"
	"github.com/reconsim/reconsim/controllers/clusteroperator"
)

const operatorName = "cloud-credential"

func addStatus(mgr manager.Manager) error {
	c := mgr.GetClient()
	return builder.ControllerManagedBy(mgr).Named("credentials-status").
		Watches(&credentialsv1.CredentialsRequest{}, clusteroperator.Enqueue(operatorName)).
		Watches(&configv1.ClusterOperator{}, clusteroperator.Enqueue(operatorName), clusteroperator.Only(operatorName)).
		Complete(reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
			return reconcile.Result{}, reportFailures(ctx, c)
		}))
}

func reportFailures(ctx context.Context, c client.Client) error {
	var requests credentialsv1.CredentialsRequestList
	if err := c.List(ctx, &requests); err != nil {
		return err
	}
	failing := 0
	for _, request := range requests.Items {
		if meta.IsStatusConditionTrue(request.Status.Conditions, credentialsv1.ProvisionFailure) {
			failing++
		}
	}
	var health clusteroperator.Health
	if failing > 0 {
		health.Degraded = fmt.Sprintf("%d of %d credentials requests are failing to sync.", failing, len(requests.Items))
	}
	return clusteroperator.Report(ctx, c, operatorName, health)
}
