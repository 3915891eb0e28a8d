package loops

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/machineapi"
	"github.com/reconsim/reconsim/controllers/ovirt"
)

const machineCount = 7

func (c cluster) ovirtLoops(t *testing.T) {
	c.startOvirt(t, "buggy", ovirt.AddBuggy)
	const rounds = 8
	began := time.Now()
	for range rounds {
		before := c.machines(t, "buggy")
		await(t, "every idle Machine's annotation to be rewritten", func() bool {
			for i, m := range c.machines(t, "buggy") {
				if m.Annotations[ovirt.InstanceStatus] == before[i].Annotations[ovirt.InstanceStatus] {
					return false
				}
			}
			return true
		})
	}
	t.Logf("%.1f reconciles a second", rounds*machineCount/time.Since(began).Seconds())
}

func (c cluster) ovirtRests(t *testing.T) {
	c.startOvirt(t, "fixed", ovirt.AddFixed).awaitSilence(t)
}

// startOvirt brings Machines up in a new namespace, and returns the meter of the provider.
func (c cluster) startOvirt(t *testing.T, namespace string, add func(manager.Manager, ovirt.Services) error) *meter {
	services := ovirt.Services{Engine: serve(t, ovirt.NewEngine(), 42*time.Millisecond), DNS: serve(t, ovirt.NewDNS(), 54*time.Millisecond)}
	provider := &meter{}
	c.startManager(t, namespace, provider, func(mgr manager.Manager) error { return add(mgr, services) })
	c.startManager(t, namespace, &meter{}, machineapi.AddSetsAndLinks)
	c.startManager(t, namespace, &meter{}, func(mgr manager.Manager) error { return machineapi.AddKubelets(mgr, services.Engine, 0) })

	must(t, c.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	spec, err := machineapi.Encode(&ovirt.ProviderSpec{TemplateName: "rhcos"})
	must(t, err)
	for i := range machineCount {
		must(t, c.Create(t.Context(), &machinev1.Machine{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: namespace, Name: fmt.Sprintf("%s-%d", namespace, i),
				Labels: map[string]string{machinev1.MachineClusterIDLabel: namespace, machineapi.RoleLabel: "worker"},
			},
			Spec: machinev1.MachineSpec{ProviderSpec: spec},
		}))
	}
	await(t, "the Machines to run", func() bool {
		return !slices.ContainsFunc(c.machines(t, namespace), func(m machinev1.Machine) bool {
			return ptr.Deref(m.Status.Phase, "") != machinev1.PhaseRunning
		})
	})
	return provider
}

func (c cluster) startManager(t *testing.T, namespace string, m *meter, add func(manager.Manager) error) {
	mgr, err := manager.New(m.attach(c.config), manager.Options{
		Scheme:     c.Scheme(),
		Cache:      cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}},
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: ptr.To(true)},
	})
	must(t, err)
	must(t, add(mgr))
	background(t, mgr.Start)
}

func (c cluster) machines(t *testing.T, namespace string) []machinev1.Machine {
	var list machinev1.MachineList
	must(t, c.List(t.Context(), &list, client.InNamespace(namespace)))
	return list.Items
}

// serve puts a model on loopback, with the latency that the scenario gives it.
func serve(t *testing.T, model http.Handler, latency time.Duration) cloud.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(latency)
		model.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return cloud.Client{HTTP: server.Client(), URL: server.URL}
}
