// Package realcluster gives a test the real Kubernetes control plane on loopback, to hold the simulator
// to it. The programs come from the folder named by KUBEBUILDER_ASSETS.
package realcluster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/cluster/controlplane"
)

// ServiceRange is where the API server allocates cluster IPs.
const ServiceRange = controlplane.ServiceRange

// Options choose what runs beside etcd and kube-apiserver.
type Options struct {
	ControllerManager bool
	Scheduler         bool
	// APIServerFlags and ControllerManagerFlags come after the defaults, and so override them.
	APIServerFlags         []string
	ControllerManagerFlags []string
}

// Cluster is a running control plane. With no controller manager, a Pod needs its ServiceAccount to be made first.
type Cluster = controlplane.Plane

// Program returns the path of one of the real programs. It skips the test if KUBEBUILDER_ASSETS is not set.
func Program(t testing.TB, name string) string {
	t.Helper()
	assets := os.Getenv(controlplane.AssetsVariable)
	if assets == "" {
		t.Skip("needs the real Kubernetes programs: run `make conformance`, or set KUBEBUILDER_ASSETS")
	}
	path := filepath.Join(assets, name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("KUBEBUILDER_ASSETS has no %s: %v", name, err)
	}
	return path
}

// Start returns a ready cluster, and stops it when the test ends. It skips the test if KUBEBUILDER_ASSETS is not set.
func Start(t testing.TB, o Options) *Cluster {
	t.Helper()
	assets := filepath.Dir(Program(t, controlplane.Etcd))
	c, err := controlplane.Start(t.Context(), controlplane.Options{Assets: assets, Dir: t.TempDir(), APIServerFlags: o.APIServerFlags})
	must(t, err)
	t.Cleanup(c.Stop)
	if o.Scheduler {
		must(t, c.StartScheduler())
	}
	if o.ControllerManager {
		must(t, c.StartControllerManager(o.ControllerManagerFlags...))
		if !strings.Contains(strings.Join(o.ControllerManagerFlags, " "), "--controllers") {
			must(t, c.Await(t.Context(), "/api/v1/namespaces/default/serviceaccounts/default"))
		}
	}
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
