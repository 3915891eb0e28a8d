package world

import (
	"context"
	"net/http"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/cluster/apply"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Apply creates or updates objects as kubectl apply does, then sets the status of those
// that have one. namespace is for those that name none, and is created if it is missing.
func (w *World) Apply(cluster, namespace string, objects []manifest.Object) error {
	c, err := w.cluster(cluster)
	if err != nil || !w.step("apply", summary(objects)) {
		return err
	}
	for _, o := range manifest.InstallOrder(objects) {
		if err := w.persist(func() error { return c.apply(o.Unstructured, namespace) }); err != nil {
			return refused(o, err)
		}
	}
	return nil
}

func (c *cluster) apply(o *unstructured.Unstructured, namespace string) error {
	if o.GetKind() == "Secret" {
		c.world.trace.secrets.LearnSecret(o.Object)
	}
	return c.applier.Apply(o, namespace)
}

// newApplier returns an applier whose writes are in the trace, as the scenario's.
func (c *cluster) newApplier() *apply.Applier {
	return &apply.Applier{
		Server: c.server, Actors: c.actors, Manager: byScenario.Process, Restore: c.restore,
		Serve: func(r *http.Request, body []byte) (int, []byte) {
			reply, _ := c.serveScript(r, body)
			return reply.code, reply.body
		},
		CreateCRD: func(o *unstructured.Unstructured) error {
			return c.direct(context.Background(), byScenario, "create", c.refOf(o), "", func(ctx context.Context) error {
				_, err := c.server.Create(ctx, byScenario.Process, o)
				return err
			})
		},
	}
}
