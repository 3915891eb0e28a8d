package catalogue

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// WrongArch gives each server an init container whose image is built only for amd64, and
// lets the pod go to any node.
var WrongArch = Pair[Setup]{
	Buggy: deploying(setBootstrap),
	Fixed: deploying(func(app *cataloguev1.App, deployment *appsv1.Deployment) {
		setBootstrap(app, deployment)
		deployment.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelArchStable: "amd64"}
	}),
}

func setBootstrap(app *cataloguev1.App, deployment *appsv1.Deployment) {
	setServer(app, deployment)
	container(&deployment.Spec.Template.Spec.InitContainers, "bootstrap").Image = "example.com/bootstrap:1"
}
