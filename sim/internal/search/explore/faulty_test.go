package explore_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// faulty are operators with the catalogue's kinds of bug, each written in another way.
var faulty = []shape{
	{name: "stamp-on-one-object", check: check.HotLoop, says: "status.checked of Widget", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		patch := client.MergeFrom(clone(w))
		w.Status.Checked = ptr.To(metav1.Now())
		return c.Status().Patch(ctx, w, patch)
	}))},

	{name: "error-text-in-status", check: check.HotLoop, says: "status.conditions[type=Ready].message", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked"}
		_, err := cloud.find(ctx, w.Name)
		if err != nil {
			ready.Status, ready.Message = metav1.ConditionFalse, err.Error()
		}
		if meta.SetStatusCondition(&w.Status.Conditions, ready) {
			err = errors.Join(err, c.Status().Update(ctx, w))
		}
		return err
	})), options: []sim.Option{withCloud, sample("web", "")}},

	{name: "file-rendered-from-a-map", check: check.HotLoop + " " + check.NotIdempotent, says: "data.settings (only reordered)", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		var file strings.Builder
		for name, value := range w.Spec.Env {
			fmt.Fprintf(&file, "%s=%s\n", name, value)
		}
		return apply(ctx, c, &corev1.ConfigMap{ObjectMeta: owned(w), Data: map[string]string{"settings": file.String()}})
	}), &corev1.ConfigMap{}), options: []sim.Option{sample("web", "env: {A: a, B: b, C: c}")}},

	{name: "service-recreated-for-a-default", check: check.HotLoop, says: "spec.sessionAffinity", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		want, have := serviceOf(w), &corev1.Service{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), have); err != nil {
			return client.IgnoreAlreadyExists(c.Create(ctx, want))
		}
		if have.Spec.SessionAffinity != want.Spec.SessionAffinity {
			return client.IgnoreNotFound(c.Delete(ctx, have))
		}
		return nil
	}), &corev1.Service{})},

	{name: "client-go-drops-defaults", check: check.WastedWrites, says: "update Service", program: plain{sync: keepService(true)}.run},

	{name: "unowned-child-rewritten", check: check.WastedWrites, says: "update ClusterRole", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}, Rules: readPods}
		if err := c.Update(ctx, role); !apierrors.IsNotFound(err) {
			return err
		}
		return c.Create(ctx, role)
	}))},

	{name: "applies-replicas-under-an-autoscaler", check: check.Fight, says: "spec.replicas of Deployment",
		program: operator(autoscaled(ptr.To[int32](1)), &appsv1.Deployment{}, &autoscalingv2.HorizontalPodAutoscaler{})},

	{name: "wipes-pull-secrets", check: check.Fight, says: "imagePullSecrets", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		account := &corev1.ServiceAccount{ObjectMeta: named(w)}
		return ensure(ctx, c, w, account, func() { account.ImagePullSecrets = nil })
	}), &corev1.ServiceAccount{})},

	{name: "second-job-from-a-stale-list", quick: true, check: check.Diverged, says: "2 Job objects", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.Image != w.Spec.Image {
			w.Status.Image = w.Spec.Image
			if err := c.Status().Update(ctx, w); err != nil {
				return err
			}
		}
		var jobs batchv1.JobList
		if err := c.List(ctx, &jobs); err != nil || len(jobs.Items) > 0 {
			return err
		}
		job := jobOf(w)
		job.Name, job.GenerateName = "", w.Name+"-"
		return c.Create(ctx, job)
	}), &batchv1.Job{})},

	{name: "pods-counted-in-the-cache", check: check.Diverged, says: "Pod objects", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return fill(ctx, c, c, w)
	}), &corev1.Pod{}), options: []sim.Option{sample("web", "replicas: 3")}},

	{name: "lone-finalizer-patch", check: check.LostUpdate, says: "metadata.finalizers", scope: "Cluster", program: operator(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		patch, change := client.MergeFrom(clone(w)), controllerutil.AddFinalizer
		if w.DeletionTimestamp != nil {
			change = controllerutil.RemoveFinalizer
		}
		if !change(w, finalizer) {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, client.IgnoreNotFound(c.Patch(ctx, w, patch))
	})},

	{name: "two-controllers-patch-conditions", check: check.LostUpdate, says: "status.conditions", program: sim.Manager(scheme, func(mgr ctrl.Manager) (err error) {
		for _, name := range []string{"Routed", "Stored"} {
			err = errors.Join(err, controller(mgr).Named(name).Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				patch := client.MergeFrom(clone(w))
				if !meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: name, Status: metav1.ConditionTrue, Reason: name}) {
					return nil
				}
				return c.Status().Patch(ctx, w, patch)
			}).in(mgr)))
		}
		return err
	})},

	{name: "clean-up-needs-a-secret", check: check.StuckDeletion, says: `"login" not found`, program: operator(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		return guard(ctx, c, w, func() (bool, error) {
			return true, c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "login"}, &corev1.Secret{})
		})
	}), options: []sim.Option{credentials, sample("web", "")}},

	{name: "machine-leaks", check: check.Diverged, says: `the service "cloud"`, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) (err error) {
		if w.Status.ID != "" {
			return nil
		}
		if w.Status.ID, err = cloud.create(ctx, w.Name); err != nil {
			return err
		}
		return c.Status().Update(ctx, w)
	})), options: []sim.Option{withCloud, sample("web", "")}},

	{name: "id-kept-in-memory", check: check.Diverged, says: `the service "cloud"`, program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		ids := map[string]string{}
		return controller(mgr).Complete(pass(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
			if w.DeletionTimestamp != nil || !controllerutil.ContainsFinalizer(w, finalizer) {
				return guard(ctx, c, w, func() (bool, error) { return true, cloud.remove(ctx, ids[w.Name]) })
			}
			id, err := cloud.find(ctx, w.Name)
			if err == nil && id == "" {
				ids[w.Name], err = cloud.create(ctx, w.Name)
			}
			return ctrl.Result{}, err
		}).in(mgr))
	}), options: []sim.Option{withCloud, sample("web", ""), sim.Families("kills")}},

	{name: "last-image-kept-in-memory", check: check.Diverged, says: "data.image", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		last := map[string]string{}
		return controller(mgr, &corev1.ConfigMap{}).Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
			missing := c.Get(ctx, client.ObjectKeyFromObject(w), &corev1.ConfigMap{})
			if image, seen := last[w.Name]; missing != nil || seen && image != w.Spec.Image {
				if err := configure(ctx, c, w); err != nil {
					return err
				}
			}
			last[w.Name] = w.Spec.Image
			return nil
		}).in(mgr))
	}), options: []sim.Option{sample("web", ""), sim.Families("kills"), sim.Runs(6)}},

	{name: "prefix-heeded-once", check: check.Diverged, says: "data.prefix", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		config := &corev1.ConfigMap{ObjectMeta: named(w)}
		return ensure(ctx, c, w, config, func() {
			if config.Data == nil {
				config.Data = map[string]string{"prefix": w.Spec.Prefix}
			}
		})
	}), &corev1.ConfigMap{}), options: []sim.Option{sample("web", "prefix: web"), sim.Families("spec"), sim.Runs(5)}},

	{name: "last-image-left-behind", check: check.Diverged, says: "status.lastImage", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.LastImage != "" {
			return nil
		}
		w.Status.LastImage = w.Spec.Image
		return c.Status().Update(ctx, w)
	})), options: []sim.Option{sample("web", ""), sim.Families("spec"), sim.Runs(5)}},

	{name: "clean-up-with-no-finalizer", check: check.Diverged, says: "a finalizer holds the deletion up", program: operator(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		id, err := cloud.find(ctx, w.Name)
		if err == nil && w.DeletionTimestamp != nil {
			err = cloud.remove(ctx, id)
		} else if err == nil && id == "" {
			_, err = cloud.create(ctx, w.Name)
		}
		return ctrl.Result{}, err
	}), options: []sim.Option{withCloud, sample("web", ""), sim.Families("deletions")}},

	{name: "deployment-with-no-owner", check: check.Diverged, says: "goes on running", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		d := deployment(w)
		d.OwnerReferences = nil
		return apply(ctx, c, d)
	})), options: []sim.Option{sample("web", ""), sim.Families("deletions")}},

	{name: "deaf-to-a-role", check: check.LostWakeup, says: "of Role default/web", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &rbacv1.Role{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
			Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				return apply(ctx, c, &rbacv1.Role{ObjectMeta: owned(w), Rules: readPods})
			}).in(mgr))
	})},

	{name: "client-go-deaf-to-a-service", check: check.LostWakeup, says: "of Service default/web",
		program: plain{sync: keepService(false), hears: func(before, after metav1.Object) bool { return before.GetGeneration() != after.GetGeneration() }}.run},

	{name: "tombstone-of-a-sample", quick: true, check: check.Panic, says: "tombstone of Widget", program: plain{sync: keepService(false), deleted: func(object any) metav1.Object {
		if service, ok := object.(*corev1.Service); ok {
			return service
		} else if _, ok := unwrap(object).(*corev1.Service); ok {
			return unwrap(object)
		}
		return object.(*unstructured.Unstructured)
	}}.run},

	{name: "missing-secret-is-an-error", check: check.OverBudget, says: "back-off", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "login"}, &corev1.Secret{}); err != nil {
			return err
		}
		return configure(ctx, c, w)
	}), &corev1.ConfigMap{}), options: []sim.Option{credentials, sample("web", ""), sim.Budget(check.Budget{ConvergeWithin: 2 * time.Minute})}},

	{name: "upgrade-renames-the-governing-service", check: check.ErrorLoop, says: "StatefulSet", program: governedBy("web"),
		options: []sim.Option{sample("web", ""), sim.UpgradeTo(sim.Upgrade{Program: governedBy("web-headless")})}},

	{name: "edit-of-an-immutable-job", check: check.ErrorLoop, says: "immutable", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return apply(ctx, c, jobOf(w))
	}), &batchv1.Job{})},

	{name: "switched-off-child-stays", check: check.Diverged, says: "where a fresh install has 1; extra: default/web", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if !w.Spec.Monitoring {
			return nil
		}
		return apply(ctx, c, serviceOf(w))
	}), &corev1.Service{}), options: []sim.Option{sample("web", "monitoring: true")}},

	{name: "child-made-once-after-errors", quick: true, check: check.Diverged, says: "where a fresh install has", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if time.Since(w.CreationTimestamp.Time) < time.Second {
			return errors.New("not yet")
		}
		return client.IgnoreAlreadyExists(c.Create(ctx, deployment(w)))
	}), &appsv1.Deployment{})},

	{name: "daemon-for-one-architecture", check: check.ArchMismatch, says: "DaemonSet default/web", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return apply(ctx, c, &appsv1.DaemonSet{ObjectMeta: owned(w), Spec: appsv1.DaemonSetSpec{Selector: deployment(w).Spec.Selector, Template: template(w)}})
	}), &appsv1.DaemonSet{}), options: []sim.Option{sample("web", ""), sim.Image{Name: "web:1", Platforms: []string{"amd64"}},
		sim.Cluster{Name: "main", Nodes: []sim.Node{{Name: "intel"}, {Name: "graviton", Arch: "arm64"}}}}},

	{name: "client-go-section-without-its-part", check: check.Panic, says: "nil pointer",
		program: plain{sync: func(ctx context.Context, clients kubernetes.Interface, cached corelisters.ServiceNamespaceLister, w *Widget) error {
			if w.Spec.TLS != nil && w.Spec.TLS.Issuer.Name == "" {
				return nil
			}
			return keepService(false)(ctx, clients, cached, w)
		}}.run},

	{name: "workers-outlive-the-term", check: check.SplitBrain, says: "Lease default/widgets", program: func(ctx context.Context, env *sim.Env) error {
		leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
			Lock: &resourcelock.LeaseLock{LeaseMeta: metav1.ObjectMeta{Namespace: "default", Name: "widgets"},
				Client: kubernetes.NewForConfigOrDie(env.Config).CoordinationV1(), LockConfig: resourcelock.ResourceLockConfig{Identity: env.Identity}},
			LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: func(context.Context) { _ = plain{sync: keepService(false)}.run(ctx, env) },
				OnStoppedLeading: func() {},
			},
		})
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(30 * time.Second):
			return errors.New("lost the Lease")
		}
	}, options: []sim.Option{sample("web", ""), sim.As(sim.Process{Replicas: 2})}},
}

func governedBy(service string) sim.Program {
	return operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return apply(ctx, c, &appsv1.StatefulSet{ObjectMeta: owned(w), Spec: appsv1.StatefulSetSpec{
			ServiceName: service, Selector: deployment(w).Spec.Selector, Template: template(w)}})
	}), &appsv1.StatefulSet{})
}
