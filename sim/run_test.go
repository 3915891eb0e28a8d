package sim_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

func TestTraceLinksEachStepToItsCause(t *testing.T) {
	var all records
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(countTo(3)))
	}, sim.Trace(&all))
	var chain []string
	var last *trace.Record
	for _, r := range all {
		if r.Pass != nil && r.Pass.Key.Name == "a" {
			last = r
		}
	}
	for r := last; ; {
		pass := r.Pass
		chain = append(chain, fmt.Sprint(pass.Trigger, " ", pass.Key))
		if len(pass.Causes) == 0 {
			break
		}
		change := all[all[pass.Causes[0]-1].Delivery.Change-1].Change
		for _, field := range change.Fields {
			chain = append(chain, fmt.Sprintf("{%s %s %s}", field.Path, field.Old, field.New))
		}
		r = all[all[change.Request-1].Request.Pass-1]
	}
	want := `[event ConfigMap work/a {data.count "2" "3"} event ConfigMap work/a {data.count "1" "2"} ` +
		`event ConfigMap work/a {data.count  "1"} list ConfigMap work/a]`
	if got := fmt.Sprint(chain); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLatenciesAddUp(t *testing.T) {
	var writes []time.Duration
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(countTo(3)))
	}, sim.Latency{Request: 10 * time.Millisecond, Reply: time.Millisecond, Watch: 300 * time.Millisecond},
		sim.Trace(trace.SinkFunc(func(r *trace.Record) {
			if r.Change != nil && r.Change.Role == trace.RoleController {
				writes = append(writes, r.At)
			}
		})))
	if len(writes) != 3 || writes[2]-writes[1] != 310*time.Millisecond {
		t.Errorf("wrote at %v", writes)
	}
}

func plainCountTo(limit int) sim.Process {
	return plainOperator(func(ctx context.Context, maps typedcorev1.ConfigMapInterface, cm *corev1.ConfigMap) error {
		if !step(cm, limit) {
			return nil
		}
		_, err := maps.Update(ctx, cm, metav1.UpdateOptions{})
		return err
	})
}

func TestOnlyAnEndlessChainIsALoop(t *testing.T) {
	for name, counter := range map[string]func(int) sim.Process{
		"manager": func(limit int) sim.Process { return operator(countTo(limit)) },
		"plain":   plainCountTo,
	} {
		t.Run(name, func(t *testing.T) {
			healthy := sim.Run(t, func(w *sim.World) {
				addMaps(w, "a")
				w.Start(counter(500))
				w.Goal("counted", func() bool { return stored(w, "a").Data["count"] == "500" })
			})
			if !healthy.Converged || healthy.Totals.Writes < 500 {
				t.Errorf("got %+v", healthy)
			}
			endless := sim.Run(t, func(w *sim.World) {
				addMaps(w, "a", "b")
				w.Start(counter(math.MaxInt))
			}, sim.Expect(check.HotLoop))
			if endless.Converged || len(endless.Findings) != 1 {
				t.Fatalf("got %+v", endless)
			}
			wantText(t, endless.Findings[0].Message, "data.count")
		})
	}
}

func TestAChainThatATimerBeganIsFollowedPastTheEnd(t *testing.T) {
	play := func(limit int, options ...sim.Option) check.Result {
		return sim.Run(t, func(w *sim.World) {
			begin := time.Now().Add(time.Minute)
			addMaps(w, "a")
			w.Start(operator(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
				if wait := time.Until(begin); wait > 0 {
					return reconcile.Result{RequeueAfter: wait}, nil
				}
				time.Sleep(time.Second)
				return countTo(limit)(ctx, c, cm)
			}))
			w.Run(70 * time.Second)
		}, options...)
	}
	if !play(20).Converged || play(math.MaxInt, sim.Expect(check.HotLoop)).Converged {
		t.Error("only the chain that ends converges")
	}
}

func TestALoopIsFoundHoweverSlowItIs(t *testing.T) {
	for name, c := range map[string]struct {
		sleep time.Duration
		maps  []string
	}{
		"a short sleep": {900 * time.Millisecond, []string{"a"}},
		"a long sleep":  {time.Minute, []string{"a"}},
		"a backlog":     {10 * time.Second, []string{"a", "b", "c", "d", "e", "f", "g"}},
	} {
		t.Run(name, func(t *testing.T) {
			play := func(limit int, options ...sim.Option) check.Result {
				return sim.Run(t, func(w *sim.World) {
					addMaps(w, c.maps...)
					w.Start(plainOperator(func(ctx context.Context, maps typedcorev1.ConfigMapInterface, cm *corev1.ConfigMap) error {
						if time.Sleep(c.sleep); !step(cm, limit) {
							return nil
						}
						_, err := maps.Update(ctx, cm, metav1.UpdateOptions{})
						return err
					}))
				}, options...)
			}
			if !play(20).Converged || play(math.MaxInt, sim.Expect(check.HotLoop)).Converged {
				t.Error("only the chain that ends converges")
			}
		})
	}
}

func TestAPlainPollerThatWatchesItsOwnWritesIsNoLoop(t *testing.T) {
	for _, jitter := range []float64{0, 0.25} {
		poller := plainOperator(func(context.Context, typedcorev1.ConfigMapInterface, *corev1.ConfigMap) error { return nil })
		watch := poller.Program
		poller.Program = func(ctx context.Context, env *sim.Env) error {
			go func() { _ = watch(ctx, env) }()
			return probe(func(ctx context.Context, _ *sim.Env, maps typedcorev1.ConfigMapInterface) {
				for ; ctx.Err() == nil; time.Sleep(5 * time.Second) {
					for _, cm := range []*corev1.ConfigMap{named("a"), named("b")} {
						cm.Data = map[string]string{"at": time.Now().String()}
						_, _ = maps.Update(ctx, cm, metav1.UpdateOptions{})
					}
				}
			}).Program(ctx, env)
		}
		latency := sim.Latency{Request: 2 * time.Millisecond, Reply: 2 * time.Millisecond, Watch: 3 * time.Millisecond, Jitter: jitter}
		if result := sim.Run(t, func(w *sim.World) { addMaps(w, "a", "b"); w.Start(poller) }, latency); !result.Converged {
			t.Errorf("got %+v", result)
		}
	}
}

func TestTimersAreNoLoop(t *testing.T) {
	poll := func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
		return reconcile.Result{RequeueAfter: 10 * time.Second}, nil
	}
	heartbeat := probe(func(ctx context.Context, _ *sim.Env, maps typedcorev1.ConfigMapInterface) {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Second) {
			cm := named("a")
			cm.Data = map[string]string{"at": time.Now().String()}
			_, _ = maps.Update(ctx, cm, metav1.UpdateOptions{})
		}
	})
	for _, process := range []sim.Process{operator(poll), heartbeat} {
		result := sim.Run(t, func(w *sim.World) {
			addMaps(w, "a")
			w.Start(process)
		})
		if !result.Converged || *result.ConvergedAfterSeconds > 1 || result.VirtualSeconds > 700 || result.Totals.Reconciles < 20 {
			t.Errorf("%s: got %+v", process.Name, result)
		}
	}
}

func TestSettleWaitsForASlowTimer(t *testing.T) {
	late := func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		if wait := 20*time.Minute - time.Since(cm.CreationTimestamp.Time); wait > 0 {
			return reconcile.Result{RequeueAfter: wait}, nil
		}
		return countTo(1)(ctx, c, cm)
	}
	result := sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(late))
	})
	if !result.Converged || int(*result.ConvergedAfterSeconds) != 1200 {
		t.Errorf("got %+v", result)
	}
}

func TestTwoTimedStepsCountTowardsConvergence(t *testing.T) {
	stages := func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		age := time.Since(cm.CreationTimestamp.Time)
		if due := strconv.Itoa(min(int(age.Minutes()), 2)); cm.Data["stage"] != due {
			cm.Data = map[string]string{"stage": due}
			return reconcile.Result{}, c.Update(ctx, cm)
		}
		return reconcile.Result{RequeueAfter: time.Minute}, nil
	}
	result := sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(stages))
		w.Run(150 * time.Second)
	})
	if !result.Converged || int(*result.ConvergedAfterSeconds) != 120 {
		t.Errorf("got %+v", result)
	}
}

func TestOneSeedGivesOneRun(t *testing.T) {
	stamp := func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		var all corev1.ConfigMapList
		if err := c.List(ctx, &all); err != nil {
			return reconcile.Result{}, err
		}
		cm.Annotations = map[string]string{"id": string(uuid.NewUUID()), "first": all.Items[0].Name}
		return countTo(4)(ctx, c, cm)
	}
	var all records
	hash := func(seed uint64) string {
		all = nil
		return sim.Run(t, func(w *sim.World) {
			addMaps(w, "a", "b", "c", "d", "e", "f")
			process := operator(stamp, elect)
			process.Replicas, process.QPS = 2, 20
			w.Start(process)
			w.Run(time.Minute)
			w.Upgrade(sim.Upgrade{Name: "operator", Version: "2", Overlap: time.Second})
			addMaps(w, "g")
			w.Run(time.Minute)
		}, sim.Seed(seed), sim.Trace(&all), sim.Faults(fault.Fault{Type: fault.Conflict, Probability: 0.3}, fault.Fault{Type: fault.KillAfter, Verb: fault.Write, Nth: 5})).TraceHash
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	first := hash(7)
	reference := all
	for n := range 20 {
		runtime.GOMAXPROCS(1 + n%2)
		if again := hash(7); again != first {
			t.Fatalf("run %d went another way:\n%s", n, firstDifference(reference, all))
		}
	}
	if hash(8) == first {
		t.Error("another seed gave the same run")
	}
}

func firstDifference(a, b records) string {
	isLog := func(r *trace.Record) bool { return r.Log != nil }
	a, b = slices.DeleteFunc(a, isLog), slices.DeleteFunc(b, isLog)
	for n := range min(len(a), len(b)) {
		one, _ := json.Marshal(a[n])
		other, _ := json.Marshal(b[n])
		if !bytes.Equal(one, other) {
			return fmt.Sprintf("%s\n%s", one, other)
		}
	}
	return "one is longer"
}

func TestLogsCarryVirtualTimeAndTheirPass(t *testing.T) {
	var all records
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
			time.Sleep(time.Minute)
			klog.ErrorS(errors.New("no luck"), "Slept", "minutes", 1)
			return reconcile.Result{}, nil
		}))
	}, sim.Trace(&all))
	for _, r := range all {
		if r.Log != nil && r.Log.IsError && r.Log.Text == `Slept error="no luck" minutes=1` && r.Log.Pass != 0 && r.At-all[r.Log.Pass-1].At == time.Minute {
			return
		}
	}
	t.Error("the line is not in the trace")
}

func TestARunThatCannotBeJudgedFails(t *testing.T) {
	spin := func(context.Context, client.Client, *corev1.ConfigMap) (reconcile.Result, error) {
		return reconcile.Result{RequeueAfter: time.Nanosecond}, nil
	}
	for want, script := range map[string]func(*sim.World){
		"the run spins": func(w *sim.World) {
			addMaps(w, "a")
			w.Start(operator(spin))
		},
		"never fired": func(w *sim.World) { w.Inject(fault.Fault{Type: fault.Error, Kind: "Pod"}) },
		"give the run a service for the host example.invalid": func(w *sim.World) {
			w.Start(probe(func(_ context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
				_, _ = env.HTTP.Get("https://example.invalid/")
			}))
		},
		"Run takes a duration from 0 to 50 years": func(w *sim.World) { w.Run(math.MaxInt64) },
		`unknown process "nobody"`:                func(w *sim.World) { w.Kill("nobody") },
		`ApplyYAML:1: ConfigMap a: `: func(w *sim.World) {
			w.ApplyYAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}")
		},
		"apps/v1 has no kind Deploymnt": func(w *sim.World) { w.ApplyYAML("{apiVersion: apps/v1, kind: Deploymnt, metadata: {name: a}}") },
	} {
		wantText(t, failureOf(t, func(t testing.TB) { sim.Run(t, script) }), want)
	}
}

func TestAMissingOrUnexpectedFindingFails(t *testing.T) {
	wantText(t, failureOf(t, func(t testing.TB) { sim.Run(t, func(*sim.World) {}, sim.Expect(check.Panic)) }), "panic")
	wantText(t, failureOf(t, func(t testing.TB) {
		sim.Run(t, func(w *sim.World) {
			w.Always("there is no b", func() bool { return stored(w, "b") == nil })
			addMaps(w, "a", "b")
			w.WaitFor("there is a c", time.Minute, func() bool { return stored(w, "c") != nil })
			w.Goal("there is a d", func() bool { return stored(w, "d") != nil })
		})
	}), "there is no b", "there is a c", "there is a d")
}

func TestApplyKeepsWhatOthersAdded(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {namespace: new, name: a, labels: {%s: x}}, spec: {containers: [{name: a, image: a}]}}"
	sim.Run(t, func(w *sim.World) {
		w.ApplyYAML(fmt.Sprintf(pod, "old"))
		w.Settle()
		w.ApplyYAML(fmt.Sprintf(pod, "new"))
		var got corev1.Pod
		err := w.Client(nil).Get(context.Background(), client.ObjectKey{Namespace: "new", Name: "a"}, &got)
		if err != nil || fmt.Sprint(got.Labels) != "map[new:x]" || len(got.Spec.Containers[0].VolumeMounts) != 1 {
			t.Errorf("got %v, %v", got, err)
		}
	})
}
