package catalogue

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// FirstRelease is what [SelectorUpgrade] is an upgrade of.
var FirstRelease = deploying(setServer)

// SelectorUpgrade is a release that adds a label to a Deployment's selector, which cannot be
// changed. Its twin replaces the Deployment.
var SelectorUpgrade = Pair[Setup]{
	Buggy: deploying(setComponent),
	Fixed: func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.App{}).Owns(&appsv1.Deployment{}).
			Complete(whileWanted(c, func(ctx context.Context, app *cataloguev1.App) error {
				var old appsv1.Deployment
				err := c.Get(ctx, client.ObjectKeyFromObject(app), &old)
				if client.IgnoreNotFound(err) != nil {
					return err
				}
				if err == nil && old.Spec.Selector.MatchLabels["component"] == "" {
					return client.IgnoreNotFound(c.Delete(ctx, &old, client.Preconditions{UID: &old.UID}))
				}
				return deploy(ctx, c, app, setComponent)
			}))
	},
}

func setComponent(app *cataloguev1.App, deployment *appsv1.Deployment) {
	setServer(app, deployment)
	deployment.Spec.Selector.MatchLabels["component"] = "server"
	deployment.Spec.Template.Labels["component"] = "server"
}
