package judge_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// A mechanism is a controller of the ConfigMaps work/a and work/b that is not in the catalogue.
// It is run under controller-runtime, where reconciles are observed, and under client-go, where they are inferred.
type mechanism struct {
	name      string
	reconcile func(context.Context, client.Client, *corev1.ConfigMap) (ctrl.Result, error)
	// owns has Secrets wake all their owners.
	owns   bool
	script func(*sim.World)
	// want is the one check that fails, and words of its message.
	want, says string
	// inferred is the check that fails where keys cannot be seen, if that is another.
	inferred string
}

func (m mechanism) reconciler(c client.Client) reconcile.Func {
	return func(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
		var owner corev1.ConfigMap
		if request.Namespace != "work" || len(request.Name) > 1 {
			return ctrl.Result{}, nil
		}
		if err := c.Get(ctx, request.NamespacedName, &owner); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return m.reconcile(ctx, c, &owner)
	}
}

func (m mechanism) managed() sim.Program {
	return sim.Manager(scheme.Scheme, func(mgr ctrl.Manager) error {
		b := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{})
		if m.owns {
			b = b.Watches(&corev1.Secret{}, handler.EnqueueRequestForOwner(scheme.Scheme, mgr.GetRESTMapper(), &corev1.ConfigMap{}))
		}
		return b.Complete(m.reconciler(mgr.GetClient()))
	})
}

func (m mechanism) plain(ctx context.Context, env *sim.Env) error {
	c, err := client.New(env.Config, client.Options{})
	if err != nil {
		return err
	}
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	defer queue.ShutDown()
	enqueue := func(object any) {
		if secret, ok := object.(*corev1.Secret); ok {
			for _, owner := range secret.OwnerReferences {
				queue.Add(owner.Name)
			}
		} else if owner, ok := object.(*corev1.ConfigMap); ok {
			queue.Add(owner.Name)
		}
	}
	factory := informers.NewSharedInformerFactoryWithOptions(kubernetes.NewForConfigOrDie(env.Config), 0, informers.WithNamespace("work"))
	watched := []cache.SharedIndexInformer{factory.Core().V1().ConfigMaps().Informer()}
	if m.owns {
		watched = append(watched, factory.Core().V1().Secrets().Informer())
	}
	for _, informer := range watched {
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, o any) { enqueue(o) }, DeleteFunc: enqueue}); err != nil {
			return err
		}
	}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	for range 2 {
		go func() {
			for name, done := queue.Get(); !done; name, done = queue.Get() {
				result, err := m.reconciler(c)(ctx, ctrl.Request{NamespacedName: types.NamespacedName{Namespace: "work", Name: name}})
				if err != nil {
					queue.AddRateLimited(name)
				} else if queue.Forget(name); result.RequeueAfter > 0 {
					queue.AddAfter(name, result.RequeueAfter)
				}
				queue.Done(name)
			}
		}()
	}
	<-ctx.Done()
	return nil
}

func secretNamed(name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "work", Name: name}}
}

func keepSecret(ctx context.Context, c client.Client, owner *corev1.ConfigMap, name string, set func(*corev1.Secret)) (ctrl.Result, error) {
	secret := secretNamed(name)
	_, err := controllerutil.CreateOrUpdate(ctx, c, secret, func() error {
		set(secret)
		return controllerutil.SetOwnerReference(owner, secret, c.Scheme())
	})
	return ctrl.Result{}, err
}

func note(ctx context.Context, c client.Client, owner *corev1.ConfigMap, text string) error {
	if owner.Data["note"] == text {
		return nil
	}
	owner.Data = map[string]string{"note": text}
	return c.Update(ctx, owner)
}

func briefly(w *sim.World) { w.Run(20 * time.Second) }

func forceTwice(w *sim.World) {
	for range 2 {
		w.Settle()
		w.ForcePasses()
	}
	w.Settle()
}

var mechanisms = []mechanism{
	{name: "a password made on each reconcile", want: check.NotIdempotent, says: "data.password", script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, owner.Name, func(s *corev1.Secret) { s.Data = map[string][]byte{"password": []byte(rand.String(12))} })
		}},
	{name: "a password made once", owns: true, script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, owner.Name, func(s *corev1.Secret) {
				if s.Data == nil {
					s.Data = map[string][]byte{"password": []byte(rand.String(12))}
				}
			})
		}},
	{name: "an input that comes late and is not watched", want: check.LostWakeup, says: "creates Secret work/input",
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			if err := c.Get(ctx, client.ObjectKey{Namespace: "work", Name: "input"}, &corev1.Secret{}); err != nil {
				return ctrl.Result{}, client.IgnoreNotFound(err)
			}
			return ctrl.Result{}, note(ctx, c, owner, "ready")
		},
		script: func(w *sim.World) {
			w.Settle()
			w.ApplyYAML("{apiVersion: v1, kind: Secret, metadata: {namespace: work, name: input}}")
			forceTwice(w)
		}},
	{name: "a child that is deleted and not watched", want: check.LostWakeup, says: "deletes Secret work/a",
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, owner.Name, func(*corev1.Secret) {})
		},
		script: func(w *sim.World) {
			w.Settle()
			_ = w.Client(nil).Delete(context.Background(), secretNamed("a"))
			forceTwice(w)
		}},
	{name: "a phase that is reset on each reconcile", want: check.HotLoop, says: "data.note", script: briefly,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return ctrl.Result{}, errors.Join(note(ctx, c, owner, "working"), note(ctx, c, owner, "ready"))
		}},
	{name: "an error's text that bypasses the back-off", want: check.HotLoop, says: "data.note", script: briefly,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			err := fmt.Errorf("denied, request %s", rand.String(8))
			return ctrl.Result{}, errors.Join(err, note(ctx, c, owner, err.Error()))
		}},
	{name: "a child under a new name on each reconcile", owns: true, want: check.HotLoop, says: "creates Secret",
		script: func(w *sim.World) { w.Run(70 * time.Second) },
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, owner.Name+rand.String(8), func(*corev1.Secret) {})
		}},
	{name: "two owners of one child", owns: true, want: check.Fight, inferred: check.HotLoop, says: "metadata.labels[for]", script: briefly,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, "shared", func(s *corev1.Secret) { s.Labels = map[string]string{"for": owner.Name} })
		}},
	{name: "a change to an immutable child", want: check.ErrorLoop, says: "immutable",
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			return keepSecret(ctx, c, owner, owner.Name, func(s *corev1.Secret) {
				s.Immutable, s.Data = ptr.To(true), map[string][]byte{"version": []byte("v" + owner.Data["version"])}
			})
		},
		script: func(w *sim.World) {
			w.Settle()
			w.ApplyYAML(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}, data: {version: "2"}}`)
		}},
	{name: "a second write from the first copy", want: check.ConflictStorm, says: "update ConfigMap", script: briefly,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			patch := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"reconcile":"`+rand.String(8)+`"}}}`))
			return ctrl.Result{}, errors.Join(c.Patch(ctx, owner.DeepCopy(), patch), note(ctx, c, owner, "ready"))
		}},
	{name: "an update that is always sent", owns: true, want: check.WastedWrites, says: "update Secret work/",
		script: func(w *sim.World) { w.Run(5 * time.Minute) },
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			_, err := keepSecret(ctx, c, owner, owner.Name, func(s *corev1.Secret) { s.Type = "" })
			return ctrl.Result{RequeueAfter: time.Minute}, err
		}},
	{name: "a finalizer that is never removed", want: check.StuckDeletion, says: "example.com/keep",
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			if controllerutil.AddFinalizer(owner, "example.com/keep") {
				return ctrl.Result{}, c.Update(ctx, owner)
			}
			return ctrl.Result{}, nil
		},
		script: func(w *sim.World) {
			w.Settle()
			_ = w.Client(nil).Delete(context.Background(), &corev1.ConfigMap{ObjectMeta: secretNamed("a").ObjectMeta})
		}},
	{name: "a hundred steps", script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			step, _ := strconv.Atoi(owner.Data["note"])
			return ctrl.Result{}, note(ctx, c, owner, strconv.Itoa(min(step+1, 100)))
		}},
	{name: "a clock that is wound every minute", script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			minute := time.Now().Truncate(time.Minute)
			return ctrl.Result{RequeueAfter: time.Until(minute.Add(time.Minute))}, note(ctx, c, owner, minute.String())
		}},
	{name: "a poll for something that need not exist", script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, _ *corev1.ConfigMap) (ctrl.Result, error) {
			return ctrl.Result{RequeueAfter: time.Minute}, client.IgnoreNotFound(c.Delete(ctx, secretNamed("legacy")))
		}},
	{name: "creating what may exist", script: forceTwice,
		reconcile: func(ctx context.Context, c client.Client, owner *corev1.ConfigMap) (ctrl.Result, error) {
			if err := c.Create(ctx, secretNamed(owner.Name)); err != nil && !apierrors.IsAlreadyExists(err) {
				return ctrl.Result{}, err
			}
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}},
}

func TestMechanismsOutsideTheCatalogue(t *testing.T) {
	for _, m := range mechanisms {
		for style, program := range map[string]sim.Program{"controller-runtime": m.managed(), "client-go": m.plain} {
			t.Run(m.name+"/"+style, func(t *testing.T) {
				want := slices.DeleteFunc([]string{m.want}, func(name string) bool { return name == "" })
				if style == "client-go" && m.inferred != "" {
					want = []string{m.inferred}
				}
				result := sim.Run(t, func(w *sim.World) {
					w.Start(sim.Process{Name: "operator", Program: program, QPS: 10, Burst: 10})
					w.ApplyYAML("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}}\n---\n" +
						"{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: b}}")
					m.script(w)
				}, sim.Expect(want...))
				if len(result.Findings) != len(want) || len(want) == 1 && !strings.Contains(result.Findings[0].Message, m.says) {
					t.Errorf("want %q saying %q, got %+v", want, m.says, result.Findings)
				}
			})
		}
	}
}

func TestAMissingPermissionIsOneErrorLoop(t *testing.T) {
	for style, program := range map[string]sim.Program{"controller-runtime": mechanisms[0].managed(), "client-go": mechanisms[0].plain} {
		t.Run(style, func(t *testing.T) {
			result := sim.Run(t, func(w *sim.World) {
				w.Start(sim.Process{Name: "operator", Program: program, ServiceAccount: "default"})
				w.Run(20 * time.Minute)
			}, sim.Expect(check.ErrorLoop))
			if len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Message, "forbidden") {
				t.Errorf("got %+v", result.Findings)
			}
		})
	}
}
