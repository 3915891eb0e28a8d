package reported

import (
	"cmp"
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// vllm-project/aibrix#2779: the clean-up finds its workloads by the spec's label in every namespace, so it deletes those of
// another resource with that label.
func init() {
	add(Case{
		Name: "EveryNamespace", Set: "A", About: `delet.*Deployment|Deployment.*delet`,
		Fields: `group: ` + word, Required: `group`, Sample: `group: web`,
		Owns: owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			return r.serve(ctx, app, func(d *appsv1.Deployment) { metav1.SetMetaDataLabel(&d.ObjectMeta, "group", app.Spec.Group) })
		},
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			var found appsv1.DeploymentList
			err := r.List(ctx, &found, client.MatchingLabels{"group": app.Spec.Group})
			for _, d := range found.Items {
				if !r.fixed || metav1.IsControlledBy(&d, app) {
					err = cmp.Or(err, r.remove(ctx, &d))
				}
			}
			return true, err
		},
	})
}
