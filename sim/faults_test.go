package sim_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

func TestWhatAWriterSees(t *testing.T) {
	is := func(target error) func(error) bool { return func(err error) bool { return errors.Is(err, target) } }
	forbid := func(action clienttesting.Action) (bool, runtime.Object, error) {
		update, ok := action.(clienttesting.UpdateAction)
		return ok && update.GetObject().(*corev1.ConfigMap).Data["count"] == "1", nil, apierrors.NewForbidden(action.GetResource().GroupResource(), "a", errors.New("quota"))
	}
	for _, c := range []struct {
		fault fault.Fault
		err   func(error) bool
		took  time.Duration
		lands bool
	}{
		{fault.Fault{Type: fault.Conflict}, apierrors.IsConflict, 0, false},
		{fault.Fault{Type: fault.Error, Verb: "update"}, apierrors.IsInternalError, 0, false},
		{fault.Fault{Type: fault.Error, Verb: fault.Write, Code: 503}, apierrors.IsServiceUnavailable, 0, false},
		{fault.Fault{Type: fault.Error, Verb: "update", Code: 429, Delay: 3 * time.Second, Times: 2}, is(nil), 6 * time.Second, true},
		{fault.Fault{Type: fault.Timeout, Verb: "update"}, apierrors.IsTimeout, time.Minute, false},
		{fault.Fault{Type: fault.LostReply, Kind: "ConfigMap", Nth: 2}, is(syscall.ECONNRESET), 0, true},
		{fault.Fault{Type: fault.Latency, Name: "a*", From: time.Second, Delay: 7 * time.Second}, is(nil), 7 * time.Second, true},
		{fault.Fault{Type: fault.Outage, From: time.Second, Until: time.Minute}, is(syscall.ECONNREFUSED), 0, false},
		{fault.Fault{Type: fault.Partition, From: time.Second, Until: time.Minute}, func(err error) bool { return strings.Contains(fmt.Sprint(err), "i/o timeout") }, 30 * time.Second, false},
		{fault.Fault{Type: fault.Edit, Kind: "ConfigMap", Name: "a", From: time.Second}, apierrors.IsConflict, 0, false},
		{fault.Fault{Type: fault.Delete, Kind: "ConfigMap", Name: "a", From: time.Second}, func(err error) bool { return apierrors.IsNotFound(err) || apierrors.IsConflict(err) }, 0, false},
		{fault.Fault{Type: fault.Reactor, React: forbid}, apierrors.IsForbidden, 0, false},
	} {
		t.Run(c.fault.String(), func(t *testing.T) {
			var err error
			var took time.Duration
			var after *corev1.ConfigMap
			sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				w.Start(probe(func(ctx context.Context, _ *sim.Env, maps typedcorev1.ConfigMapInterface) {
					cm, _ := maps.Get(ctx, "a", metav1.GetOptions{})
					time.Sleep(2 * time.Second)
					step(cm, 1)
					began := time.Now()
					_, err = maps.Update(ctx, cm, metav1.UpdateOptions{})
					took = time.Since(began).Round(time.Second)
				}))
				w.Settle()
				after = stored(w, "a")
			}, sim.Faults(c.fault))
			if landed := after != nil && after.Data["count"] == "1"; !c.err(err) || took != c.took || landed != c.lands {
				t.Errorf("got %v after %v, and landed is %v", err, took, landed)
			}
			if c.fault.Type == fault.Conflict && after.Annotations[fault.Annotation] == "" {
				t.Error("no one else wrote")
			}
		})
	}
}

func TestWhatAnInformerSees(t *testing.T) {
	for _, c := range []struct {
		fault fault.Fault
		want  string
	}{
		{fault.Fault{Type: fault.WatchLag, Verb: "DELETED", Delay: 20 * time.Second}, "[deleted *v1.ConfigMap 20s added b 20s]"},
		{fault.Fault{Type: fault.CutWatch}, "[deleted *v1.ConfigMap 0s added b 0s]"},
		{fault.Fault{Type: fault.Partition, Until: 40 * time.Second}, "[deleted *v1.ConfigMap 40s added b 40s]"},
		{fault.Fault{Type: fault.Relist, Delay: 10 * time.Second}, "[deleted cache.DeletedFinalStateUnknown 10s added b 10s]"},
	} {
		t.Run(c.fault.String(), func(t *testing.T) {
			var seen []string
			var began time.Time
			var all records
			see := func(what string) {
				seen = append(seen, fmt.Sprint(what, " ", time.Since(began).Truncate(10*time.Second)))
			}
			sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				w.Start(probe(func(ctx context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
					factory := informers.NewSharedInformerFactoryWithOptions(kubernetes.NewForConfigOrDie(env.Config), 0, informers.WithNamespace(work))
					_, _ = factory.Core().V1().ConfigMaps().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
						AddFunc:    func(o any) { see("added " + o.(*corev1.ConfigMap).Name) },
						DeleteFunc: func(o any) { see(fmt.Sprintf("deleted %T", o)) },
					})
					factory.Start(ctx.Done())
				}))
				w.Run(time.Minute)
				seen, began, all = nil, time.Now(), nil
				w.Inject(c.fault, fault.Fault{Type: fault.Delete, Kind: "ConfigMap", Name: "a"})
				addMaps(w, "b")
			}, sim.Trace(&all))
			rewatched := slices.ContainsFunc(all, func(r *trace.Record) bool { return r.Request != nil && r.Request.Verb == "watch" })
			if got := fmt.Sprint(seen); got != c.want || rewatched != (c.fault.Type == fault.CutWatch || c.fault.Type == fault.Relist) {
				t.Errorf("got %s, and a new watch is %v", got, rewatched)
			}
		})
	}
}

func TestALastingFaultFiresOnlyOnceItMakesADifference(t *testing.T) {
	for _, c := range []struct {
		fault fault.Type
		maps  []string
		fires int
	}{{fault.SlowPasses, nil, 0}, {fault.SlowPasses, []string{"a"}, 1}, {fault.ShuffleLists, []string{"a"}, 0}, {fault.ShuffleLists, []string{"a", "b", "c"}, 1}} {
		var all records
		sim.Run(t, func(w *sim.World) {
			for _, name := range c.maps {
				w.ApplyYAML(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s, labels: {listed: x}}}", work, name))
			}
			w.Start(operator(func(ctx context.Context, c client.Client, _ *corev1.ConfigMap) (reconcile.Result, error) {
				return reconcile.Result{}, c.List(ctx, new(corev1.ConfigMapList), client.InNamespace(work), client.HasLabels{"listed"})
			}))
			w.Settle()
			w.Inject(fault.Fault{Type: c.fault, Optional: true})
			w.ForcePasses()
		}, sim.Trace(&all))
		if fired := len(slices.DeleteFunc(all, func(r *trace.Record) bool { return r.Fault == nil })); fired != c.fires {
			t.Errorf("%s with %d objects fired %d times, want %d", c.fault, len(c.maps), fired, c.fires)
		}
	}
}

func TestLastingConditions(t *testing.T) {
	play := func(faults ...fault.Fault) (orders map[string]bool, slowest time.Duration) {
		orders = map[string]bool{}
		var all records
		sim.Run(t, func(w *sim.World) {
			addMaps(w, "a", "b", "c", "d", "e")
			w.Start(operator(func(ctx context.Context, c client.Client, _ *corev1.ConfigMap) (reconcile.Result, error) {
				var list corev1.ConfigMapList
				err := c.List(ctx, &list, client.InNamespace(work))
				order := ""
				for _, cm := range list.Items {
					order += cm.Name
				}
				orders[order] = true
				return reconcile.Result{}, err
			}))
		}, sim.Faults(faults...), sim.Trace(&all))
		for _, r := range all {
			if r.PassEnd != nil {
				slowest = max(slowest, r.PassEnd.Took)
			}
		}
		return orders, slowest
	}
	if orders, slowest := play(); len(orders) != 1 || slowest != 0 {
		t.Errorf("with no fault: %v, %v", orders, slowest)
	}
	if orders, slowest := play(fault.Fault{Type: fault.ShuffleLists}, fault.Fault{Type: fault.SlowPasses}); len(orders) < 2 || slowest != time.Second {
		t.Errorf("got %v, %v", orders, slowest)
	}
}
