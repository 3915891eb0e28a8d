package sim_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

var packageLevel = make(chan struct{})

func TestWhatCannotWorkIsDiagnosed(t *testing.T) {
	var contacts atomic.Int32
	real := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { contacts.Add(1) }))
	defer real.Close()
	closed := httptest.NewServer(nil)
	closed.Close()
	kubeconfig := filepath.Join(t.TempDir(), "config")
	text := "{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: '" + real.URL + "'}}]}"
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBECONFIG", kubeconfig)
	t.Setenv("RECONSIM_WATCHDOG", "4s")

	for want, do := range map[string]func() error{
		"use mgr.GetConfig() or Env.Config": func() error {
			_, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
			return err
		},
		"sets up a signal handler": func() error { return ctrl.SetupSignalHandler().Err() },
		"give the run a service for the host 127.0.0.1": func() error {
			_, err := kubernetes.NewForConfigOrDie(&rest.Config{Host: real.URL}).ServerVersion()
			return err
		},
		"through a transport of its own": func() error {
			own := &http.Client{Transport: http.DefaultTransport.(*http.Transport).Clone()}
			_, err := own.Get(real.URL)
			return err
		},
		"looks up a host's address": func() error {
			_, err := net.Dial("tcp", "db.invalid:5432")
			return err
		},
		"dials " + closed.Listener.Addr().String(): func() error {
			_, err := net.Dial("tcp", closed.Listener.Addr().String())
			return err
		},
		"dials " + real.Listener.Addr().String(): func() error {
			own := &http.Client{Transport: &http.Transport{DialContext: new(net.Dialer).DialContext}}
			_, _ = own.Get(real.URL)
			return nil
		},
		"channel made outside the run": func() error {
			<-packageLevel
			return nil
		},
	} {
		wantText(t, failureOf(t, func(t testing.TB) {
			sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				w.Start(operator(func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
					return reconcile.Result{}, do()
				}))
			})
		}), want, "_test.go:")
	}
	if contacts.Load() > 0 {
		t.Error("the server in KUBECONFIG was contacted")
	}
}

func TestWhatAnEarlierStartRegistered(t *testing.T) {
	restart := func(t testing.TB, register func()) {
		sim.Run(t, func(w *sim.World) {
			w.Start(probe(func(context.Context, *sim.Env, typedcorev1.ConfigMapInterface) { register() }))
			w.Kill("probe")
		})
	}
	restart(t, func() {
		metrics.Registry.MustRegister(prometheus.NewCounter(prometheus.CounterOpts{Name: "widgets_total"}))
		prometheus.MustRegister(prometheus.NewCounter(prometheus.CounterOpts{Name: "widgets_total"}))
	})
	mux := http.NewServeMux()
	wantText(t, failureOf(t, func(t testing.TB) { restart(t, func() { mux.Handle("/", mux) }) }), "a second time", "sync.Once", "diagnose_test.go:")
}
