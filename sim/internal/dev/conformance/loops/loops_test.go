// Package loops runs the two looping regressions against the real kube-apiserver, in real time,
// to show that the simulator did not invent them.
package loops

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

const (
	// patience is only ever used up by a failing test.
	patience = 3 * time.Minute
	// silence is several rounds of either loop.
	silence = 3 * time.Second
)

type cluster struct {
	client.Client
	config *rest.Config
}

func TestLoops(t *testing.T) {
	config := realcluster.Start(t, realcluster.Options{}).Config
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	// All the regressions' CRDs go in, which shows that the real server accepts them.
	_, err := envtest.InstallCRDs(config, envtest.CRDInstallOptions{
		Paths: []string{"../../../../../scenarios/data/files/crds"}, ErrorIfPathMissing: true, MaxTime: patience,
	})
	must(t, err)
	scheme := runtime.NewScheme()
	types := runtime.NewSchemeBuilder(corev1.AddToScheme, machinev1.Install, mcfgv1.Install)
	must(t, types.AddToScheme(scheme))
	admin, err := client.New(config, client.Options{Scheme: scheme})
	must(t, err)
	c := cluster{Client: admin, config: config}

	t.Run("ovirt/buggy", c.ovirtLoops)
	t.Run("ovirt/fixed", c.ovirtRests)
	t.Run("kubeletconfig/buggy", c.kubeletConfigLoops)
	t.Run("kubeletconfig/fixed", c.kubeletConfigRests)
}

// A meter counts a client's writes, other than of Events, and the conflicts among them.
type meter struct {
	writes, conflicts atomic.Int64
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func (m *meter) attach(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			resp, err := next.RoundTrip(r)
			if err == nil && r.Method != http.MethodGet && !strings.Contains(r.URL.Path, "/events") {
				m.writes.Add(1)
				if resp.StatusCode == http.StatusConflict {
					m.conflicts.Add(1)
				}
			}
			return resp, err
		})
	})
	return config
}

func (m *meter) awaitSilence(t *testing.T) {
	t.Helper()
	await(t, "the writes to stop", func() bool {
		before := m.writes.Load()
		time.Sleep(silence)
		return m.writes.Load() == before
	})
}

// background runs a controller until the test ends.
func background(t *testing.T, run func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := run(ctx); err != nil {
			t.Errorf("the controller failed: %v", err)
		}
	})
	t.Cleanup(func() { cancel(); running.Wait() })
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
