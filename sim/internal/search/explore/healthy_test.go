package explore_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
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
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

const finalizer = "example.com/clean-up"

// healthy are operators with no bug, each with habits that could be mistaken for one.
var healthy = []shape{
	{name: "conditions-and-history", quick: true, program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &appsv1.Deployment{}, &corev1.Service{}).Watches(&corev1.Secret{}, everyWidget(mgr)).Complete(wanted(reporting).in(mgr))
	}), options: []sim.Option{credentials, sample("web", "replicas: 2, secretName: login, monitoring: true, every: 30s")}},

	// Only its pod reads the Secret, which a copy needs too, and which an edit may fail to name.
	{name: "job-that-runs-once", quick: true, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		job := jobOf(w)
		job.Spec.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: cmp.Or(w.Spec.SecretName, "login")}}}}
		if err := c.Get(ctx, client.ObjectKeyFromObject(job), job); apierrors.IsNotFound(err) {
			return client.IgnoreAlreadyExists(c.Create(ctx, job))
		} else if err == nil && job.Status.Succeeded == 0 && job.Spec.Template.Spec.Containers[0].Image != w.Spec.Image {
			return client.IgnoreNotFound(c.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground), client.Preconditions{UID: &job.UID}))
		} else if err != nil || job.Status.Succeeded == 0 || w.Status.ID != "" {
			return err
		}
		w.Status.ID = "done"
		return c.Status().Update(ctx, w)
	}), &batchv1.Job{}), options: only(16, "copies spec", "secretName: login", credentials)},

	// Each tick sets off steps that wake one another after a pause. A forced reconcile may fall among those.
	{name: "steps-on-a-schedule", quick: true, program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]
		soon := func(q queue, w client.Object) {
			q.AddAfter(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(w)}, 50*time.Millisecond)
		}
		return ctrl.NewControllerManagedBy(mgr).Named("widget").Watches(&Widget{}, handler.Funcs{
			CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { soon(q, e.Object) },
			UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { soon(q, e.ObjectNew) },
		}).Complete(pass(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
			const every = 3 * time.Minute
			if err := mgr.GetAPIReader().Get(ctx, client.ObjectKeyFromObject(w), w); err != nil {
				return ctrl.Result{}, client.IgnoreNotFound(err)
			}
			if next := map[string]string{"fetch": "build", "build": "test", "test": "ship", "ship": "idle"}[w.Status.ID]; next != "" {
				w.Status.ID = next
			} else if w.Status.Checked == nil || time.Since(w.Status.Checked.Time) >= every {
				w.Status.ID, w.Status.Checked = "fetch", new(metav1.Now())
			} else {
				return ctrl.Result{RequeueAfter: every - time.Since(w.Status.Checked.Time)}, nil
			}
			return ctrl.Result{}, c.Status().Update(ctx, w)
		}).in(mgr))
	}), options: only(6, "forced errors", "")},

	{name: "password-made-once", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		secret := &corev1.Secret{ObjectMeta: named(w)}
		err := ensure(ctx, c, w, secret, func() {
			if len(secret.Data["password"]) == 0 {
				secret.Data = map[string][]byte{"password": []byte(rand.Text())}
			}
		})
		if err != nil {
			return err
		}
		set := &appsv1.StatefulSet{ObjectMeta: owned(w), Spec: appsv1.StatefulSetSpec{Selector: deployment(w).Spec.Selector, Template: template(w)}}
		set.Spec.Template.Annotations = map[string]string{"checksum": fmt.Sprintf("%x", sha256.Sum256(secret.Data["password"]))}
		return apply(ctx, c, set)
	}), &corev1.Secret{}, &appsv1.StatefulSet{})},

	{name: "job-for-each-generation", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.ObservedGeneration == w.Generation {
			return nil
		}
		job := jobOf(w)
		job.Name = fmt.Sprint(w.Name, "-", w.Generation)
		if err := c.Get(ctx, client.ObjectKeyFromObject(job), job); apierrors.IsNotFound(err) {
			return client.IgnoreAlreadyExists(c.Create(ctx, job))
		} else if err != nil || job.Status.Succeeded == 0 {
			return err
		}
		w.Status.ObservedGeneration, w.Status.ID = w.Generation, job.Name
		return c.Status().Update(ctx, w)
	}), &batchv1.Job{})},

	{name: "parent-waits-for-its-users", quick: true, program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr).Watches(&Widget{}, everyWidget(mgr)).Complete(pass(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
			var all WidgetList
			if err := c.List(ctx, &all, client.InNamespace(w.Namespace)); err != nil {
				return ctrl.Result{}, err
			}
			return guard(ctx, c, w, func() (bool, error) {
				return !slices.ContainsFunc(all.Items, func(user Widget) bool { return user.Spec.Parent == w.Name }), nil
			})
		}).in(mgr))
	}), options: []sim.Option{sample("base", ""), sample("web", "parent: base")}},

	{name: "cloud-found-by-tag", program: operator(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		id, err := cloud.find(ctx, client.ObjectKeyFromObject(w).String())
		if err != nil {
			return ctrl.Result{}, err
		}
		if w.DeletionTimestamp != nil || !controllerutil.ContainsFinalizer(w, finalizer) {
			return guard(ctx, c, w, func() (bool, error) { return true, cloud.remove(ctx, id) })
		}
		if id == "" {
			id, err = cloud.create(ctx, client.ObjectKeyFromObject(w).String())
		}
		if err == nil && w.Status.ID != id {
			w.Status.ID = id
			err = c.Status().Update(ctx, w)
		}
		return ctrl.Result{}, err
	}), options: []sim.Option{withCloud, sample("web", ""), sample("db", "")}},

	{name: "heartbeat", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return ctrl.NewControllerManagedBy(mgr).For(&Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
			Complete(pass(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
				config := &corev1.ConfigMap{ObjectMeta: named(w)}
				if err := ensure(ctx, c, w, config, func() { config.Data = map[string]string{"image": w.Spec.Image} }); err != nil {
					return ctrl.Result{}, err
				}
				patch := client.MergeFrom(clone(w))
				w.Status.Checked = ptr.To(metav1.Now())
				if err := c.Status().Patch(ctx, w, patch); err != nil {
					return ctrl.Result{}, err
				}
				return ctrl.Result{RequeueAfter: 2 * time.Minute}, nil
			}).in(mgr))
	})},

	{name: "cluster-scoped", scope: "Cluster", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		role := &rbacv1.ClusterRole{ObjectMeta: named(w)}
		space := &corev1.Namespace{ObjectMeta: named(w)}
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Name, Name: "runner"}}
		return errors.Join(ensure(ctx, c, w, role, func() { role.Rules = readPods }),
			ensure(ctx, c, w, space, func() { metav1.SetMetaDataLabel(&space.ObjectMeta, "tenant", w.Name) }), ensure(ctx, c, w, account, func() {}))
	}), &rbacv1.ClusterRole{}, &corev1.Namespace{}, &corev1.ServiceAccount{})},

	{name: "pods-counted-live", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &corev1.Pod{}).Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
			return fill(ctx, c, mgr.GetAPIReader(), w)
		}).in(mgr))
	}), options: []sim.Option{sample("web", "replicas: 2")}},

	{name: "generation-in-a-child", quick: true, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return apply(ctx, c, &corev1.ConfigMap{ObjectMeta: owned(w), Data: map[string]string{"image": w.Spec.Image, "configVersion": fmt.Sprint(w.Generation)}})
	}), &corev1.ConfigMap{}), options: []sim.Option{sample("web", ""), sim.Families("spec"), sim.Runs(5)}},

	{name: "change-openly-refused", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.Image == "" || w.Status.Image == w.Spec.Image {
			if err := configure(ctx, c, w); err != nil {
				return err
			}
			w.Status.Image = w.Spec.Image
		}
		return setReady(ctx, c, w, w.Status.Image == w.Spec.Image)
	}), &corev1.ConfigMap{}), options: []sim.Option{sample("web", ""), sim.Families("spec")}},

	{name: "paused-under-another-name", program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Spec.Hold {
			return nil
		}
		if err := configure(ctx, c, w); err != nil {
			return err
		}
		return setReady(ctx, c, w, true)
	}), &corev1.ConfigMap{}), options: []sim.Option{sample("web", "hold: false"), sim.Families("spec")}},

	{name: "waits-in-silence-for-a-parent", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &corev1.ConfigMap{}, &corev1.Service{}).Watches(&corev1.Secret{}, everyWidget(mgr)).
			Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				if err := configure(ctx, c, w); err != nil {
					return err
				}
				if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: cmp.Or(w.Spec.Parent, "login")}, &corev1.Secret{}); err != nil {
					return client.IgnoreNotFound(err)
				}
				return apply(ctx, c, serviceOf(w))
			}).in(mgr))
	}), options: []sim.Option{credentials, sample("web", "parent: login"), sim.Families("spec")}},

	{name: "elected-in-the-samples-namespace", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &corev1.ConfigMap{}).Complete(wanted(configure).in(mgr))
	}, func(o *ctrl.Options) {
		o.LeaderElection, o.LeaderElectionID, o.LeaderElectionNamespace = true, "widgets", "shop"
	}), options: []sim.Option{sim.Families("deletions"),
		sim.YAML("{apiVersion: example.com/v1, kind: Widget, metadata: {name: web, namespace: shop}, spec: {image: 'web:1'}}")}},

	{name: "replicas-left-to-autoscaler", program: operator(autoscaled(nil), &appsv1.Deployment{}, &autoscalingv2.HorizontalPodAutoscaler{})},
	{name: "client-go", program: plain{sync: keepService(false)}.run},

	{name: "elected", program: sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &corev1.ConfigMap{}).Complete(wanted(configure).in(mgr))
	}, func(o *ctrl.Options) {
		o.LeaderElection, o.LeaderElectionID, o.LeaderElectionReleaseOnCancel = true, "widgets", true
	}), options: []sim.Option{sample("web", ""), sim.As(sim.Process{Replicas: 2})}},
}

var readPods = []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}}}

func everyWidget(mgr ctrl.Manager) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, _ client.Object) (requests []ctrl.Request) {
		var all WidgetList
		_ = mgr.GetClient().List(ctx, &all)
		for _, w := range all.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&w)})
		}
		return requests
	})
}

// reporting turns bad specs down, keeps a Degraded condition once it has had one, and counts its rollouts.
func reporting(ctx context.Context, c client.Client, w *Widget) error {
	before := clone(w)
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Waiting"}
	err := func() error {
		if !strings.HasSuffix(w.Spec.Image, ":1") && ptr.Deref(w.Spec.Replicas, 1) > 1 {
			return reconcile.TerminalError(errors.New("only release 1 has replicas"))
		}
		if name := w.Spec.SecretName; name != "" {
			if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: name}, &corev1.Secret{}); err != nil {
				return client.IgnoreNotFound(err)
			}
		}
		d := deployment(w)
		if err := apply(ctx, c, d); err != nil {
			return err
		}
		if rolledOut(d) {
			ready.Status, ready.Reason = metav1.ConditionTrue, "Running"
		}
		if w.Status.ObservedGeneration != w.Generation {
			w.Status.ObservedGeneration, w.Status.Revision = w.Generation, w.Status.Revision+1
		}
		if w.Spec.Monitoring {
			return apply(ctx, c, serviceOf(w))
		}
		return client.IgnoreNotFound(c.Delete(ctx, serviceOf(w)))
	}()
	meta.SetStatusCondition(&w.Status.Conditions, ready)
	if err != nil {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Degraded", Status: metav1.ConditionTrue, Reason: "Failed"})
	} else if meta.FindStatusCondition(w.Status.Conditions, "Degraded") != nil {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Degraded", Status: metav1.ConditionFalse, Reason: "Recovered"})
	}
	if statusErr := c.Status().Patch(ctx, w, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); statusErr != nil {
		return statusErr
	}
	return err
}

func setReady(ctx context.Context, c client.Client, w *Widget, is bool) error {
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked"}
	if !is {
		ready.Status = metav1.ConditionFalse
	}
	if !meta.SetStatusCondition(&w.Status.Conditions, ready) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// guard keeps a finalizer on w, and lets go once cleanUp is done.
func guard(ctx context.Context, c client.Client, w *Widget, cleanUp func() (bool, error)) (ctrl.Result, error) {
	if w.DeletionTimestamp == nil {
		if controllerutil.AddFinalizer(w, finalizer) {
			return ctrl.Result{}, c.Update(ctx, w)
		}
		return ctrl.Result{}, nil
	}
	if done, err := cleanUp(); !done || err != nil || !controllerutil.RemoveFinalizer(w, finalizer) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreNotFound(c.Update(ctx, w))
}

func configure(ctx context.Context, c client.Client, w *Widget) error {
	return apply(ctx, c, &corev1.ConfigMap{ObjectMeta: owned(w), Data: map[string]string{"image": w.Spec.Image}})
}

func jobOf(w *Widget) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: owned(w), Spec: batchv1.JobSpec{Template: template(w)}}
	job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return job
}

func serviceOf(w *Widget) *corev1.Service {
	return &corev1.Service{ObjectMeta: owned(w), Spec: corev1.ServiceSpec{Selector: labelsOf(w), Ports: []corev1.ServicePort{{Name: "http", Port: 80}}}}
}

// fill keeps as many pods as w asks for, by what reader shows.
func fill(ctx context.Context, c client.Client, reader client.Reader, w *Widget) error {
	var pods corev1.PodList
	if err := reader.List(ctx, &pods, client.InNamespace(w.Namespace), client.MatchingLabels(labelsOf(w))); err != nil {
		return err
	}
	live := slices.DeleteFunc(pods.Items, func(p corev1.Pod) bool { return p.DeletionTimestamp != nil })
	want := int(ptr.Deref(w.Spec.Replicas, 1))
	for range want - len(live) {
		pod := &corev1.Pod{ObjectMeta: owned(w), Spec: template(w).Spec}
		pod.Name, pod.GenerateName, pod.Labels = "", w.Name+"-", labelsOf(w)
		if err := c.Create(ctx, pod); err != nil {
			return err
		}
	}
	for _, pod := range live[min(want, len(live)):] {
		if err := c.Delete(ctx, &pod); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func autoscaled(replicas *int32) pass {
	return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		d := deployment(w)
		d.Spec.Replicas = replicas
		return errors.Join(apply(ctx, c, d), apply(ctx, c, &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: owned(w), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			MaxReplicas: 3, ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: w.Name}}}))
	})
}

// keepService mends a Service's port, or if always is set sends the ports regardless.
func keepService(always bool) func(context.Context, kubernetes.Interface, corelisters.ServiceNamespaceLister, *Widget) error {
	return func(ctx context.Context, clients kubernetes.Interface, cached corelisters.ServiceNamespaceLister, w *Widget) error {
		live, want := clients.CoreV1().Services(w.Namespace), serviceOf(w)
		have, err := cached.Get(w.Name)
		if err != nil {
			_, err = live.Create(ctx, want, metav1.CreateOptions{})
		} else if always || have.Spec.Ports[0].Port != 80 {
			have = have.DeepCopy()
			have.Spec.Ports = want.Spec.Ports
			_, err = live.Update(ctx, have, metav1.UpdateOptions{})
		}
		return err
	}
}
