package scripts

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube/kubetest"
)

// TestSimulated holds the actors to the recorded transcripts.
func TestSimulated(t *testing.T) {
	all := loadScripts(t)
	if len(all) < 60 {
		t.Fatalf("found only %d scripts", len(all))
	}
	for _, s := range all {
		t.Run(s.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				on := simulatedStage(t)
				addSharedNodes(t, on)
				got, err := s.play(on)
				if err != nil {
					t.Fatal(err)
				}
				compare(t, got, s.recorded)
			})
		})
	}
}

func simulatedStage(t *testing.T) stage {
	server, host := apiserver.New(apiserver.Options{Seed: 1}), &kubetest.Host{}
	cluster, err := kube.Start(server, host, kube.Options{
		Nodes:  []kube.Node{},
		Images: []kube.Image{{Name: crashingImage, Behaviour: kube.Crash}, {Name: unreadyImage, Behaviour: kube.NeverReady}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return stage{
		client: dynamic.NewForConfigOrDie(&rest.Config{Host: "http://cluster", Transport: inMemory{server}, QPS: -1, WarningHandler: quiet{}}),
		list: func(k kind, namespace string) (objects []map[string]any) {
			if k.clusterScoped {
				namespace = ""
			}
			for _, o := range server.List(k.gvk().GroupKind(), namespace) {
				objects = append(objects, o.Content)
			}
			return objects
		},
		settle: func(atLeast time.Duration, view func() string, _ func(string) bool) string {
			host.Run(atLeast)
			if busy := host.Settle(cluster); busy != "" {
				t.Fatalf("not at rest after a day: %s", busy)
			}
			return view()
		},
	}
}

type inMemory struct{ http.Handler }

func (m inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	m.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}
