package world

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/trace"
)

// A staleServer is an API server whose watch cache has stopped at a version. It answers only
// what may come from that cache: lists at resourceVersion 0, and the watches that go on from them.
type staleServer struct {
	cluster *cluster
	version uint64
	// process reaches it with the replicas that start after the first so many.
	process *supervisor
	starts  int
	// catchesUp is 0 until the first list.
	catchesUp time.Duration
}

func (w *World) fallBehind(at aim) *staleServer {
	c, _ := w.cluster(at.object.Cluster) // The request is on its way there.
	return &staleServer{cluster: c, version: c.server.Version(), process: at.replica.supervisor, starts: at.replica.supervisor.starts}
}

// staleServer gives the one that the exchange reaches, if it is still behind, and the fault that it is of.
func (x *exchange) staleServer() (*staleServer, *armed) {
	w := x.replica.world
	for _, f := range w.faults {
		if f.definition.Tears && !x.cluster.defines(x.record.Object) {
			continue
		}
		if s := f.stale; s != nil && !f.healed && s.cluster == x.cluster && s.process == x.replica.supervisor &&
			x.replica.Source.Instance > s.starts && (s.catchesUp == 0 || w.Now() < s.catchesUp) {
			return s, f
		}
	}
	return nil, nil
}

// asServed gives the request, or if it is a list from a stale server's cache, one for the version at which that has stopped.
func (x *exchange) asServed() *http.Request {
	s, f := x.staleServer()
	if s == nil || x.record.Verb != "list" || x.request.URL.Query().Get("resourceVersion") != "0" {
		return x.request
	}
	if w := x.replica.world; s.catchesUp == 0 {
		s.catchesUp = w.Now() + w.settings(f).Delay
		w.rest.await(s.catchesUp)
	}
	request := x.request.Clone(x.request.Context())
	query := request.URL.Query()
	query.Set("resourceVersion", strconv.FormatUint(s.version, 10))
	query.Set("resourceVersionMatch", string(metav1.ResourceVersionMatchExact))
	query.Del("limit")
	request.URL.RawQuery = query.Encode()
	return request
}

// defines reports whether a kind comes from a CRD.
func (c *cluster) defines(kind trace.Ref) bool {
	return slices.ContainsFunc(c.server.List(schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}, ""), func(crd *store.Object) bool {
		return content.String(crd.Content, "spec", "group") == kind.Group && content.String(crd.Content, "spec", "names", "kind") == kind.Kind
	})
}
