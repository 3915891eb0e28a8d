package sim_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

func elect(o *manager.Options) { o.LeaderElection, o.LeaderElectionID = true, "operator" }

func TestNothingOfAKilledProcessTakesEffect(t *testing.T) {
	for kill, want := range map[fault.Type]string{fault.KillBefore: "one", fault.KillAfter: "one two"} {
		var got []string
		sim.Run(t, func(w *sim.World) {
			addMaps(w, "a")
			w.Start(probe(func(_ context.Context, env *sim.Env, maps typedcorev1.ConfigMapInterface) {
				if env.Identity != "probe-1" {
					return
				}
				create := func(name string) error {
					_, err := maps.Create(context.Background(), named(name), metav1.CreateOptions{})
					return err
				}
				defer func() {
					_ = create("deferred")
					_ = sim.Call(context.Background(), "cloud", "clean up", func() error {
						got = append(got, "a call")
						return nil
					})
				}()
				for _, name := range []string{"one", "two", "three"} {
					for create(name) != nil {
						klog.Info("Trying again")
					}
				}
			}))
			w.Settle()
			for _, name := range []string{"one", "two", "three", "deferred"} {
				if stored(w, name) != nil {
					got = append(got, name)
				}
			}
		}, sim.Faults(fault.Fault{Type: kill, Name: "two"}))
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", kill, got)
		}
	}
}

func TestPanicsAndFatalExits(t *testing.T) {
	explode := func(_ context.Context, _ client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		cm.Data["key"] = "value"
		return reconcile.Result{}, nil
	}
	background := func(do func()) sim.Process {
		return probe(func(context.Context, *sim.Env, typedcorev1.ConfigMapInterface) { go wait.Forever(do, time.Hour) })
	}
	const crashLoop = "1 started 0s, 1 crashed 0s, 2 started 1s, 2 crashed 1s, 3 started 11s, 3 crashed 11s, 4 started 31s, 4 crashed 31s"
	for name, c := range map[string]struct {
		process      sim.Process
		value, turns string
	}{
		"recovered":     {operator(explode), "nil map", "1 started 0s"},
		"not recovered": {operator(explode, func(o *manager.Options) { o.Controller.RecoverPanic = ptr.To(false) }), "nil map", crashLoop},
		"in a worker":   {background(func() { panic("no luck") }), "no luck", crashLoop},
		"klog.Fatal":    {background(func() { klog.Fatal("no luck") }), "no luck", crashLoop},
	} {
		t.Run(name, func(t *testing.T) {
			var all records
			result := sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				w.Start(c.process)
				w.Run(time.Minute)
			}, sim.Expect(check.Panic), sim.Trace(&all))
			if got := all.turns(); got != c.turns || len(result.Findings) != 1 {
				t.Fatalf("got %s and %+v", got, result.Findings)
			}
			wantText(t, result.Findings[0].Message, c.value)
			wantText(t, result.Findings[0].Stack[0].File, "process_test.go")
		})
	}
}

// writers lists the instances that changed ConfigMaps, in turn.
func (all records) writers() (instances []int) {
	for _, r := range all {
		if r.Change != nil && r.Change.Role == trace.RoleController && r.Change.Object.Kind == "ConfigMap" {
			instances = append(instances, r.Change.Instance)
		}
	}
	return slices.Compact(instances)
}

func TestAStandbyTakesOver(t *testing.T) {
	for _, trouble := range []fault.Type{fault.Kill, fault.Partition, fault.LoseLease} {
		t.Run(string(trouble), func(t *testing.T) {
			var all records
			sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				process := operator(countTo(2), elect)
				process.Replicas = 2
				w.Start(process)
				w.Settle()
				w.Inject(fault.Fault{Type: trouble})
				w.Run(12 * time.Second)
				addMaps(w, "b")
				w.Goal("b is done", func() bool { return stored(w, "b").Data["count"] == "2" })
			}, sim.Trace(&all))
			if writers := all.writers(); len(writers) != 2 || !strings.Contains(all.turns(), "3 started") {
				t.Errorf("the writers were %v: %s", writers, all.turns())
			}
		})
	}
}

func TestUpgrade(t *testing.T) {
	for overlap, want := range map[time.Duration]string{
		0:               "1 started 0s, 1 stopping 10s, 1 exited 10s, 2 started 10s",
		5 * time.Second: "1 started 0s, 2 started 10s, 1 stopping 15s, 1 exited 15s",
	} {
		var all records
		sim.Run(t, func(w *sim.World) {
			addMaps(w, "a")
			w.Start(operator(countTo(2)))
			w.Run(10 * time.Second)
			w.Upgrade(sim.Upgrade{Name: "operator", Program: operator(countTo(5)).Program, Overlap: overlap})
			w.Goal("the new version has run", func() bool { return stored(w, "a").Data["count"] == "5" })
		}, sim.Trace(&all))
		if got := all.turns(); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestARefusedManifestIsAFinding(t *testing.T) {
	file := filepath.Join(t.TempDir(), "v2.yaml")
	const sealed = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: true, data: {version: v%d}}"
	if err := os.WriteFile(file, fmt.Appendf(nil, sealed, 2), 0o600); err != nil {
		t.Fatal(err)
	}
	result := sim.Run(t, func(w *sim.World) {
		w.ApplyYAML(fmt.Sprintf(sealed, 1))
		w.Upgrade(sim.Upgrade{Files: []string{file}})
	}, sim.Expect(check.Expect))
	wantText(t, fmt.Sprint(result.Findings), "v2.yaml:1", "immutable")
}

func TestAProcessThatWillNotStopIsKilled(t *testing.T) {
	var all records
	sim.Run(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "stubborn", Program: func(context.Context, *sim.Env) error {
			time.Sleep(time.Hour)
			return errors.New("too late")
		}})
		w.Stop("stubborn")
	}, sim.Trace(&all))
	if got := all.turns(); got != "1 started 0s, 1 stopping 0s, 1 killed 30s" {
		t.Error(got)
	}
}

func TestAProcessHasItsOwnSetting(t *testing.T) {
	t.Setenv("KUBECONFIG", "real")
	var own, other error
	var variables string
	sim.Run(t, func(w *sim.World) {
		addMaps(w.Cluster("spoke"), "a")
		process := probe(func(ctx context.Context, env *sim.Env, maps typedcorev1.ConfigMapInterface) {
			variables = os.Getenv("REGION") + " " + env.Namespace
			_, own = maps.Get(ctx, "a", metav1.GetOptions{})
			_, other = kubernetes.NewForConfigOrDie(&rest.Config{Host: env.Configs["spoke"].Host}).CoreV1().ConfigMaps(work).Get(ctx, "a", metav1.GetOptions{})
		})
		process.ServiceAccount, process.Env = "system/operator", map[string]string{"REGION": "north"}
		w.Start(process)
	}, sim.Cluster{Name: "hub"}, sim.Cluster{Name: "spoke"})
	if !apierrors.IsForbidden(own) || other != nil || variables != "north system" {
		t.Errorf("got %v, %v, %s", own, other, variables)
	}
	if os.Getenv("REGION") != "" || os.Getenv("KUBECONFIG") != "real" {
		t.Error("the environment was not restored")
	}
}

func TestADeadlineIsPastWhenItsTimerFires(t *testing.T) {
	expired := false
	sim.Run(t, func(w *sim.World) {
		w.Start(operator(func(_ context.Context, _ client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
			deadline := cm.CreationTimestamp.Add(10 * time.Minute)
			expired = expired || time.Now().After(deadline)
			return reconcile.Result{RequeueAfter: max(time.Until(deadline), 0)}, nil
		}))
		addMaps(w, "a")
		w.Run(11 * time.Minute)
	})
	if !expired {
		t.Error("the controller was woken at its deadline, and not after it")
	}
}
