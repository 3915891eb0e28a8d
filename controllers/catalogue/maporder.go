package catalogue

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// MapOrder lists environment variables in the order of a Go map, so that each reconcile rolls the Deployment.
var MapOrder = Pair[Setup]{
	Buggy: deploying(func(app *cataloguev1.App, deployment *appsv1.Deployment) {
		setServer(app, deployment)
		var env []corev1.EnvVar
		for name, value := range app.Spec.Env {
			env = append(env, corev1.EnvVar{Name: name, Value: value})
		}
		container(&deployment.Spec.Template.Spec.Containers, "server").Env = env
	}),
	Fixed: deploying(setServer),
}
