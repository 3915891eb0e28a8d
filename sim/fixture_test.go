package sim_test

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/trace"
)

// The controllers in these tests work on the ConfigMaps of the namespace "work".
const work = "work"

type reconciler func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error)

func operator(do reconciler, adjust ...func(*manager.Options)) sim.Process {
	setup := func(mgr manager.Manager) error {
		return builder.ControllerManagedBy(mgr).For(&corev1.ConfigMap{}).WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
			Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
				var cm corev1.ConfigMap
				if err := mgr.GetClient().Get(ctx, request.NamespacedName, &cm); err != nil || cm.Namespace != work {
					return reconcile.Result{}, client.IgnoreNotFound(err)
				}
				return do(ctx, mgr.GetClient(), &cm)
			}))
	}
	return sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, setup, adjust...)}
}

// countTo takes one self-triggered step in each reconcile.
func countTo(limit int) reconciler {
	return func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		if !step(cm, limit) {
			return reconcile.Result{}, nil
		}
		return reconcile.Result{}, c.Update(ctx, cm)
	}
}

func step(cm *corev1.ConfigMap, limit int) bool {
	count, _ := strconv.Atoi(cm.Data["count"])
	cm.Data = map[string]string{"count": strconv.Itoa(count + 1)}
	return count < limit
}

// plainOperator is a client-go controller with three workers and an unnamed queue.
func plainOperator(sync func(context.Context, typedcorev1.ConfigMapInterface, *corev1.ConfigMap) error) sim.Process {
	return sim.Process{Name: "operator", Program: func(ctx context.Context, env *sim.Env) error {
		clients := kubernetes.NewForConfigOrDie(env.Config)
		factory := informers.NewSharedInformerFactoryWithOptions(clients, 0, informers.WithNamespace(work))
		maps := factory.Core().V1().ConfigMaps()
		queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
		defer queue.ShutDown()
		add := func(o any) {
			if name := o.(*corev1.ConfigMap).Name; name != "kube-root-ca.crt" {
				queue.Add(name)
			}
		}
		if _, err := maps.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: add, UpdateFunc: func(_, o any) { add(o) }}); err != nil {
			return err
		}
		factory.Start(ctx.Done())
		factory.WaitForCacheSync(ctx.Done())
		for range 3 {
			go func() {
				for name, done := queue.Get(); !done; name, done = queue.Get() {
					cm, err := maps.Lister().ConfigMaps(work).Get(name)
					if err == nil && sync(ctx, clients.CoreV1().ConfigMaps(work), cm.DeepCopy()) != nil {
						queue.AddRateLimited(name)
					} else {
						queue.Forget(name)
					}
					queue.Done(name)
				}
			}()
		}
		<-ctx.Done()
		return nil
	}}
}

// probe runs do once, with a client that has no rate limit, then stays up.
func probe(do func(context.Context, *sim.Env, typedcorev1.ConfigMapInterface)) sim.Process {
	return sim.Process{Name: "probe", QPS: -1, Program: func(ctx context.Context, env *sim.Env) error {
		do(ctx, env, kubernetes.NewForConfigOrDie(env.Config).CoreV1().ConfigMaps(work))
		<-ctx.Done()
		return nil
	}}
}

func named(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: work, Name: name}}
}

func addMaps(w *sim.World, names ...string) {
	for _, name := range names {
		w.ApplyYAML(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s}}", work, name))
	}
}

// stored returns a ConfigMap, or nil.
func stored(w *sim.World, name string) *corev1.ConfigMap {
	cm := named(name)
	if w.Client(nil).Get(context.Background(), client.ObjectKeyFromObject(cm), cm) != nil {
		return nil
	}
	return cm
}

type records []*trace.Record

func (all *records) Observe(r *trace.Record) { *all = append(*all, r) }

// turns lists the processes' records as "1 started 0s".
func (all records) turns() string {
	var turns []string
	for _, r := range all {
		if r.Process != nil {
			turns = append(turns, fmt.Sprintf("%d %s %v", r.Process.Instance, r.Process.Event, r.At.Truncate(time.Second)))
		}
	}
	return strings.Join(turns, ", ")
}

// failureOf returns what play reports to its test.
func failureOf(t *testing.T, play func(testing.TB)) string {
	spy, done := &spyT{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		play(spy)
	}()
	<-done
	return spy.text.String()
}

type spyT struct {
	testing.TB
	text strings.Builder
}

func (s *spyT) Errorf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

func (s *spyT) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}
