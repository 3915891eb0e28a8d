package catalogue

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// DefaultNoop replaces a Deployment's whole pod template. That drops the server's defaults,
// so each reconcile sends an update; the server puts them back, so none is stored.
var DefaultNoop = Pair[Setup]{
	Buggy: deploying(func(app *cataloguev1.App, deployment *appsv1.Deployment) {
		deployment.Spec.Template = corev1.PodTemplateSpec{}
		setServer(app, deployment)
	}),
	Fixed: deploying(setServer),
}
