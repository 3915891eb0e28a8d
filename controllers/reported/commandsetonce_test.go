package reported

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
)

// argoproj-labs/argocd-operator#220: the command line is set only when the Deployment is made, so a later change of the field
// behind it does nothing.
func init() {
	add(Case{
		Name: "CommandSetOnce", Set: "A", About: `command|insecure`,
		Fields: `insecure: {type: boolean}`,
		Owns:   owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			return r.serve(ctx, app, func(d *appsv1.Deployment) {
				if r.fixed || d.ResourceVersion == "" {
					d.Spec.Template.Spec.Containers[0].Command = []string{"server", fmt.Sprint("--insecure=", app.Spec.Insecure)}
				}
			})
		},
	})
}
