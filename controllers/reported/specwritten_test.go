package reported

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
)

// streamnative/pulsar-resources-operator#308: the operator writes a default into the user's spec, so a tool that keeps the spec
// as it is in Git undoes it, for ever.
func init() {
	add(Case{
		Name: "SpecWritten", Set: "A", About: `spec\.partitions`,
		Fields: `partitions: {type: integer, format: int32, minimum: 0, maximum: 100}`,
		Owns:   owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if !r.fixed && app.Spec.Partitions == nil {
				app.Spec.Partitions = new(int32(0))
				if err := r.Update(ctx, app); err != nil {
					return err
				}
			}
			return r.serve(ctx, app, func(d *appsv1.Deployment) {
				d.Spec.Template.Spec.Containers[0].Args = []string{fmt.Sprint("--partitions=", ptr.Deref(app.Spec.Partitions, 0))}
			})
		},
	})
}
