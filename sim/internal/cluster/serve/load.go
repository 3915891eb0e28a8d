package serve

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/apply"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// manager is kubectl's own, so that applying a changed manifest later meets no conflict.
const manager = "kubectl"

// load restores the objects that came from a cluster, and applies the others.
func load(api *apiserver.Server, cluster *kube.Cluster, set *manifest.Set, notice func(string)) (err error) {
	for _, warning := range set.Warnings {
		notice(warning)
	}
	applier := &apply.Applier{
		Server: api, Actors: cluster, Manager: manager,
		Serve: func(r *http.Request, body []byte) (int, []byte) {
			reply := serveWhole(api, r, body)
			return reply.Code, reply.Body.Bytes()
		},
		Restore: func(o *unstructured.Unstructured) error {
			warnings, err := api.Restore(context.Background(), o)
			for _, warning := range warnings {
				notice(warning)
			}
			return err
		},
	}
	for _, o := range manifest.InstallOrder(set.Objects) {
		if o.GetUID() != "" {
			cluster.Restored(func() { err = applier.Restore(o.DeepCopy()) })
		} else {
			err = applier.Apply(o.Unstructured, "")
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", o.Place(), o.Title(), err)
		}
	}
	return nil
}
