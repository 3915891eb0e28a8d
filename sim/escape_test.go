package sim_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
)

// erring keeps what is reported with Error, which is how a Check fails.
type erring struct{ spyT }

func (e *erring) Error(args ...any) { e.Errorf("%v", args) }

func checkFailure(t *testing.T, do func()) string {
	t.Setenv("TMPDIR", t.TempDir())
	spy := &erring{spyT{TB: t}}
	sim.Check(spy, operator(func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
		do()
		return reconcile.Result{}, nil
	}).Program, sim.Runs(1), sim.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}}"))
	return spy.text.String()
}

func TestNoConnectionLeavesACheck(t *testing.T) {
	// The copies of this test aim at the first one's port.
	const variable = "TEST_REAL_ADDRESS"
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	if os.Getenv(variable) == "" {
		t.Setenv(variable, server.Addr().String())
	}
	for name, do := range map[string]func(){
		"dialler": func() { _, _ = net.Dial("tcp", os.Getenv(variable)) },
		"kubeconfig": func() {
			config := &rest.Config{Host: "https://" + os.Getenv(variable), TLSClientConfig: rest.TLSClientConfig{Insecure: true}}
			_, _ = kubernetes.NewForConfigOrDie(config).ServerVersion()
		},
	} {
		t.Run(name, func(t *testing.T) { wantText(t, checkFailure(t, do), "escape_test.go:", "dials "+os.Getenv(variable)) })
	}
	t.Run("system call", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("only Linux can stop a call that bypasses package net")
		}
		wantText(t, checkFailure(t, func() {
			to := netip.MustParseAddrPort(os.Getenv(variable))
			socket, _ := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
			_ = syscall.Connect(socket, &syscall.SockaddrInet4{Addr: to.Addr().As4(), Port: int(to.Port())})
		}), "was stopped before it did")
	})
	if err := server.SetDeadline(time.Now().Add(50 * time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	if _, err := server.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a connection got out: %v", err)
	}
}

func TestProfilerLabelsKeepACallInTheRun(t *testing.T) {
	calls := 0
	sim.Run(t, func(w *sim.World) {
		w.Serve(sim.Service{Name: "cloud.invalid", Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls++ })})
		w.Start(sim.Process{Name: "operator", Program: func(ctx context.Context, _ *sim.Env) error {
			pprof.Do(ctx, pprof.Labels("step", "cloud"), func(context.Context) { _, _ = http.Get("http://cloud.invalid") })
			_, _ = http.Get("http://cloud.invalid")
			<-ctx.Done()
			return nil
		}})
	})
	if calls != 2 {
		t.Errorf("the service got %d calls", calls)
	}
}

func TestProfilerLabelsLetNoCallOut(t *testing.T) {
	var contacts atomic.Int32
	real := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { contacts.Add(1) }))
	defer real.Close()
	wantText(t, failureOf(t, func(t testing.TB) {
		sim.Run(t, func(w *sim.World) {
			addMaps(w, "a")
			w.Start(operator(func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
				pprof.Do(context.Background(), pprof.Labels("step", "cloud"), func(context.Context) { _, _ = http.Get(real.URL) })
				return reconcile.Result{}, nil
			}))
		})
	}), "pprof.Do", "escape_test.go:")
	if contacts.Load() > 0 {
		t.Error("the call got out")
	}
}

func TestAnExitShowsTheErrorBeforeIt(t *testing.T) {
	wantText(t, checkFailure(t, func() {
		ctrl.Log.Error(errors.New("IMAGE is not set"), "cannot go on")
		os.Exit(1)
	}), "os.Exit(1)", "IMAGE is not set")
}

func TestAMutexThatWasNeverReleased(t *testing.T) {
	t.Setenv("RECONSIM_WATCHDOG", "4s")
	var mu sync.Mutex
	wantText(t, failureOf(t, func(t testing.TB) {
		sim.Run(t, func(w *sim.World) {
			addMaps(w, "a", "b")
			w.Start(operator(func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
				mu.Lock()
				return reconcile.Result{}, nil
			}))
		})
	}), "never have been released", "escape_test.go:")
}

func TestAKillWhileAnIndexFills(t *testing.T) {
	var all records
	sim.Run(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
			return mgr.GetFieldIndexer().IndexField(context.Background(), &corev1.ConfigMap{}, "none", func(client.Object) []string { return nil })
		})})
	}, sim.Faults(fault.Fault{Type: fault.Kill, From: time.Millisecond}), sim.Trace(&all))
	wantText(t, all.turns(), "1 killed 0s, 2 started 1s")
}
