package catalogue

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// deploying keeps a Deployment for each App, as shape leaves it, and reports on it.
func deploying(shape func(*cataloguev1.App, *appsv1.Deployment)) Setup {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.App{}).Owns(&appsv1.Deployment{}).
			Complete(whileWanted(c, func(ctx context.Context, app *cataloguev1.App) error {
				return deploy(ctx, c, app, shape)
			}))
	}
}

func deploy(ctx context.Context, c client.Client, app *cataloguev1.App, shape func(*cataloguev1.App, *appsv1.Deployment)) error {
	deployment := &appsv1.Deployment{ObjectMeta: namedAfter(app)}
	if err := ensure(ctx, c, app, deployment, func() { shape(app, deployment) }); err != nil {
		return err
	}
	return reportReady(ctx, c, app, deployment.Status.ReadyReplicas)
}

func reportReady(ctx context.Context, c client.Client, app *cataloguev1.App, ready int32) error {
	if app.Status.ReadyReplicas == ready {
		return nil
	}
	app.Status.ReadyReplicas = ready
	return c.Status().Update(ctx, app)
}

// setServer sets the fields of a Deployment that the App decides, and leaves the rest alone.
func setServer(app *cataloguev1.App, deployment *appsv1.Deployment) {
	deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: appLabels(app)}
	setTemplate(app, &deployment.Spec.Template)
}

func setTemplate(app *cataloguev1.App, template *corev1.PodTemplateSpec) {
	metav1.SetMetaDataLabel(&template.ObjectMeta, "app", app.Name)
	server := container(&template.Spec.Containers, "server")
	server.Image, server.Env = app.Spec.Image, nil
	for _, name := range slices.Sorted(maps.Keys(app.Spec.Env)) {
		server.Env = append(server.Env, corev1.EnvVar{Name: name, Value: app.Spec.Env[name]})
	}
}

func appLabels(app *cataloguev1.App) map[string]string { return map[string]string{"app": app.Name} }

// container finds the named container, or adds it.
func container(containers *[]corev1.Container, name string) *corev1.Container {
	i := slices.IndexFunc(*containers, func(c corev1.Container) bool { return c.Name == name })
	if i < 0 {
		i, *containers = len(*containers), append(*containers, corev1.Container{Name: name})
	}
	return &(*containers)[i]
}
