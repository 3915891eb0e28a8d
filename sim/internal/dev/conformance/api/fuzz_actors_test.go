package api

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube/kubetest"
	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

// TestRealActors fuzzes the actors against the controller manager. Neither side has a node, so pods stay pending.
func TestRealActors(t *testing.T) {
	t.Parallel()
	cluster := realcluster.Start(t, realcluster.Options{ControllerManager: true})
	transport, err := rest.TransportFor(cluster.Config)
	must(t, err)
	fuzz(t, func(namespace string) *session {
		return &session{server: httpServer{cluster.Config.Host, transport}, namespace: namespace, hook: "https://hooks.test", ca: anyCertificate()}
	}, managed, true, 2*len(managed))
}

// observeActors plays a trial on the simulator, in virtual time.
func observeActors(namespace string, tr trial) (seen []observation, err error) {
	// A bare T serves, since nothing reports through it.
	synctest.Test(new(testing.T), func(*testing.T) {
		s, host := simulatorSession(namespace), new(kubetest.Host)
		server := s.server.(httpServer).transport.(inMemory).server
		if _, err = kube.Start(server, host, kube.Options{Nodes: []kube.Node{}, Off: []string{"scheduler", "kubelet", "load-balancer", "volume-binder"}}); err != nil {
			return
		}
		seen, err = observe(context.Background(), s, tr, func() object {
			host.Run(2 * time.Second)
			return view(context.Background(), s, tr.sample)
		})
	})
	return seen, err
}

// awaitView gives the real server's view once it is the expected one, or has stayed another for long.
func awaitView(ctx context.Context, s *session, sample string, expected object) object {
	const rest = 30 * time.Second
	var last object
	for since, pause := time.Now(), 100*time.Millisecond; ; pause = min(2*pause, rest/4) {
		time.Sleep(pause)
		now := view(ctx, s, sample)
		if encode(now) != encode(last) {
			last, since = now, time.Now()
		}
		if encode(now) == encode(expected) || time.Since(since) > rest {
			return now
		}
	}
}

var (
	// made are the kinds that the actor of each sample makes.
	made = map[string][]string{
		"deployment": {"replicaset", "pod"}, "replicaset": {"pod"}, "statefulset": {"revision", "pvc", "pod"}, "job": {"pod"}, "service": {"endpoints", "endpointslice"},
	}
	generatedName = regexp.MustCompile(`\ba(-\d{1,4})?(-[a-z0-9]{5,10})+\b`)
)

// view gives the objects of a sample's kind and those that they lead to, without what chance or a race decides.
func view(ctx context.Context, s *session, sample string) object {
	names, kinds := s.canonical(), object{}
	names.passing = true
	for _, kind := range append([]string{sample}, made[sample]...) {
		// An error leaves the list empty, which then differs.
		a, _ := s.send(ctx, step{verb: "get", target: kind})
		items, _ := lookup(a.Body, "items").([]any)
		kinds[kind] = steady(names.value("", mapStrings(items, func(text string) string { return generatedName.ReplaceAllString(text, "a$1-*") })))
	}
	return object{"makes": kinds}
}

func steady(value any) any {
	switch value := value.(type) {
	case object:
		// The endpoint controllers stamp their objects for a latency metric, if they saw the change themselves.
		if annotations, ok := value["annotations"].(object); ok {
			if delete(annotations, "endpoints.kubernetes.io/last-change-trigger-time"); len(annotations) == 0 {
				delete(value, "annotations")
			}
		}
		// Which step of a rollout that is under way was noted last is a race.
		if value["type"] == "Progressing" && value["status"] == "True" && value["reason"] != "NewReplicaSetAvailable" {
			delete(value, "reason")
			delete(value, "message")
		}
		for key := range value {
			value[key] = steady(value[key])
			if slices.Contains([]string{"managedFields", "resourceVersion", "generation", "observedGeneration"}, key) || strings.HasSuffix(key, "hash") {
				delete(value, key)
			}
		}
	case []any:
		for i := range value {
			value[i] = steady(value[i])
		}
		slices.SortFunc(value, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
	}
	return value
}
