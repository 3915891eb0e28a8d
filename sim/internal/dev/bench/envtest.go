package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	"github.com/reconsim/reconsim/sim/internal/dev/bench/work"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"
)

// patience is used up only when something is wrong.
const patience = 3 * time.Minute

// envtestProbe does the reference work twice. First is the start, the first round and the
// stop; Seconds is the second round alone. Clearing up in between counts for neither.
func envtestProbe(_ int, watch *stopwatch) (r reading, err error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return r, errors.New("envtest needs etcd and kube-apiserver: use `make bench`, or set KUBEBUILDER_ASSETS")
	}
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	env, err := newEnvironment()
	if err != nil {
		return r, err
	}
	defer func() {
		stopping, stopErr := watch.time(env.Stop)
		r.First, err = r.First+stopping, errors.Join(err, stopErr)
	}()
	var server realServer
	r.First, err = watch.time(func() (err error) {
		if server.config, err = env.Start(); err != nil {
			return err
		}
		if server.WithWatch, err = client.NewWithWatch(server.config, client.Options{Scheme: work.Scheme()}); err != nil {
			return err
		}
		return server.work()
	})
	if err == nil {
		err = server.clear()
	}
	if err != nil {
		return r, err
	}
	server.requests.Store(0)
	r.Seconds, err = watch.time(server.work)
	r.Requests = float64(server.requests.Load())
	return r, err
}

func newEnvironment() (*envtest.Environment, error) {
	manifests, err := readCRDs()
	if err != nil {
		return nil, err
	}
	env := &envtest.Environment{UseExistingCluster: new(false), ControlPlaneStartTimeout: patience, ControlPlaneStopTimeout: patience}
	for _, manifest := range manifests {
		crd := new(apiextensionsv1.CustomResourceDefinition)
		if err := yaml.Unmarshal(manifest, crd); err != nil {
			return nil, err
		}
		env.CRDs = append(env.CRDs, crd)
	}
	return env, nil
}

type realServer struct {
	client.WithWatch
	config   *rest.Config
	requests atomic.Int64
}

// work starts a manager, and stops it as soon as a watch shows every Machine running.
func (s *realServer) work() error {
	counted := rest.CopyConfig(s.config)
	counted.QPS = -1
	counted.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			s.requests.Add(1)
			return next.RoundTrip(r)
		})
	})
	mgr, err := manager.New(counted, manager.Options{
		Scheme: s.Scheme(), Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return err
	}
	if err := work.AddControllers(mgr); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(ctx) }()
	err = s.bringUp(ctx)
	cancel()
	return errors.Join(err, <-stopped)
}

func (s *realServer) bringUp(ctx context.Context) error {
	changes, err := s.Watch(ctx, &machinev1.MachineList{}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	if err != nil {
		return err
	}
	defer changes.Stop()
	if err := s.Create(ctx, newMachineSet(referenceMachines)); err != nil {
		return err
	}
	running := map[string]bool{}
	for change := range changes.ResultChan() {
		if m, ok := change.Object.(*machinev1.Machine); ok && ptr.Deref(m.Status.Phase, "") == machinev1.PhaseRunning {
			running[m.Name] = true
		}
		if len(running) == referenceMachines {
			return nil
		}
	}
	return fmt.Errorf("only %d Machines came to run", len(running))
}

// clear removes what a round made, and returns once the server's watch cache has seen that.
func (s *realServer) clear() error {
	ctx := context.Background()
	var machines machinev1.MachineList
	err := s.List(ctx, &machines)
	for i := range machines.Items {
		err = errors.Join(err, s.Patch(ctx, &machines.Items[i], client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))))
	}
	for _, kind := range []client.Object{&machinev1.MachineSet{}, &machinev1.Machine{}, &corev1.Node{}} {
		err = errors.Join(err, s.DeleteAllOf(ctx, kind, client.InNamespace(metav1.NamespaceDefault)))
	}
	for err == nil && len(machines.Items) > 0 {
		err = s.List(ctx, &machines, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	}
	return err
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
