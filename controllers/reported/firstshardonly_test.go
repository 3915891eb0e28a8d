package reported

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// prometheus-operator/prometheus-operator#3974: the loop over shards returns where it should go on, so only the first shard is
// ever made.
func init() {
	add(Case{
		Name: "FirstShardOnly", Set: "A", About: `shards`,
		Fields: `shards: {type: integer, minimum: 1, maximum: 3}`,
		Owns:   []client.Object{&appsv1.StatefulSet{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			ready := true
			for i := range 3 {
				set := &appsv1.StatefulSet{ObjectMeta: named(app, fmt.Sprint("-shard", i))}
				if i >= max(app.Spec.Shards, 1) {
					if err := r.disown(ctx, app, set); err != nil {
						return err
					}
					continue
				}
				if err := r.own(ctx, app, set, func() { shapeSet(set, app, map[string]string{"app": set.Name}) }); err != nil {
					return err
				}
				if ready = ready && setRolledOut(set); !r.fixed {
					break
				}
			}
			return r.setReady(ctx, app, ready)
		},
	})
}
