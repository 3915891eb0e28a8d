package explore_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// A twin is an operator that goes wrong on its way, unless it is fixed.
type twin struct {
	shape
	// reconcile is made anew at each start of the operator.
	reconcile func(live client.Reader, fixed bool) pass
	watches   []client.Object
}

func (tw twin) with(fixed bool) shape {
	s := tw.shape
	s.program = sim.Manager(scheme, func(mgr ctrl.Manager) error {
		b := controller(mgr)
		for _, kind := range tw.watches {
			b = b.Watches(kind, everyWidget(mgr))
		}
		return b.Complete(tw.reconcile(mgr.GetAPIReader(), fixed).in(mgr))
	})
	return s
}

func TestOperatorsThatGoWrongOnTheWay(t *testing.T) {
	for _, tw := range twins {
		if !tw.quick && !*everything {
			continue
		}
		t.Run(tw.name+"/buggy", func(t *testing.T) { tw.with(false).mustBeCaught(t) })
		t.Run(tw.name+"/fixed", func(t *testing.T) { tw.with(true).mustPass(t) })
	}
}

var (
	deployments = []client.Object{&appsv1.Deployment{}}
	stateful    = []client.Object{&appsv1.StatefulSet{}, &corev1.Pod{}, &corev1.PersistentVolumeClaim{}}
	storage     = sim.YAML(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: disks.example.com, allowVolumeExpansion: true,
  metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}`)
)

// only gives the options for one sample, and for so many runs of some families.
func only(runs int, families, spec string, more ...sim.Option) []sim.Option {
	return append(more, sample("web", spec), sim.Runs(runs), sim.Families(strings.Fields(families)...))
}

var twins = []twin{
	// openstack-k8s-operators/neutron-operator#335
	{shape{name: "ready-by-the-old-pods", quick: true, check: check.EarlyReady, says: "before Deployment default/web has the pods", options: only(4, "spec", "replicas: 2")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				d, err := serve(ctx, c, w, func(*corev1.PodTemplateSpec) {})
				if err != nil {
					return err
				}
				return report(ctx, c, w, "Ready", rolledOut(d) || !fixed && d.Status.ReadyReplicas >= *d.Spec.Replicas)
			})
		}, deployments},

	// arangodb/arangodb-docker#53
	{shape{name: "toleration-left-out", quick: true, check: check.NeverRuns, says: "do not tolerate the taint example.com/arm", options: only(2, "forced", "prefix: example.com/arm",
		sim.Cluster{Name: "main", Nodes: []sim.Node{{Name: "arm", Taints: []corev1.Taint{{Key: "example.com/arm", Effect: corev1.TaintEffectNoSchedule}}}}})},
		func(_ client.Reader, fixed bool) pass {
			return deploying(func(w *Widget, pod *corev1.PodTemplateSpec) {
				if fixed {
					pod.Spec.Tolerations = []corev1.Toleration{{Key: w.Spec.Prefix, Operator: corev1.TolerationOpExists}}
				}
			})
		}, deployments},

	// The twin's pods do not run either, but for want of a Secret that the spec names.
	{shape{name: "secret-that-nobody-makes", check: check.NeverRuns, says: `secret "web-tls" not found`, options: only(2, "forced", "secretName: absent")},
		func(_ client.Reader, fixed bool) pass {
			return deploying(func(w *Widget, pod *corev1.PodTemplateSpec) {
				name := map[bool]string{false: w.Name + "-tls", true: w.Spec.SecretName}[fixed]
				pod.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}}}}
			})
		}, deployments},

	{shape{name: "rollout-with-no-room", check: check.NeverRuns, says: "anti-affinity", options: only(12, "spec", "replicas: 3")},
		func(_ client.Reader, fixed bool) pass {
			return deploying(func(w *Widget, pod *corev1.PodTemplateSpec) {
				apart := corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: labelsOf(w)}}
				if fixed {
					apart.MatchLabelKeys = []string{appsv1.DefaultDeploymentUniqueLabelKey}
				}
				pod.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{apart}}}
			})
		}, deployments},

	{shape{name: "degraded-by-a-conflict", check: check.FalseAlarm, says: "Degraded=True on Widget default/web over a conflict", options: only(16, "spec competing", "")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				_, err := serve(ctx, c, w, func(*corev1.PodTemplateSpec) {})
				if fixed && apierrors.IsConflict(err) {
					return err
				}
				return errors.Join(err, report(ctx, c, w, "Degraded", err != nil))
			})
		}, deployments},

	{shape{name: "degraded-by-one-failed-read", check: check.FalseAlarm, says: "over one failed read", options: only(6, "errors", "", credentials)},
		func(live client.Reader, fixed bool) pass {
			failures := 0
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				err := client.IgnoreNotFound(live.List(ctx, &corev1.SecretList{}))
				if failures++; err == nil {
					failures = 0
				}
				return errors.Join(err, report(ctx, c, w, "Degraded", failures > 2 || !fixed && failures > 0))
			})
		}, nil},

	// The twin says Degraded only while pods are missing, which is so.
	{shape{name: "degraded-by-a-rollout", check: check.FalseAlarm, says: "a rollout in which no pod is missing", options: only(5, "spec", "replicas: 2")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				d, err := serve(ctx, c, w, func(*corev1.PodTemplateSpec) {})
				if err != nil {
					return err
				}
				return report(ctx, c, w, "Degraded", d.Status.ReadyReplicas < *d.Spec.Replicas || !fixed && d.Status.UnavailableReplicas > 0)
			})
		}, deployments},

	{shape{name: "unready-at-each-start", check: check.FalseAlarm, says: "Ready=False on Widget default/web over its own restart", options: only(8, "kills", "")},
		func(_ client.Reader, fixed bool) pass {
			seen := fixed
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				defer func() { seen = true }()
				return report(ctx, c, w, "Ready", seen)
			})
		}, nil},

	{shape{name: "account-replaced-at-each-start", check: check.ErasedField, says: "of ServiceAccount default/web", options: only(8, "lasting", "")},
		func(_ client.Reader, fixed bool) pass {
			seen := fixed
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				account := &corev1.ServiceAccount{ObjectMeta: named(w)}
				defer func() { seen = true }()
				return ensure(ctx, c, w, account, func() {
					if !seen {
						account.ImagePullSecrets = nil
					}
				})
			})
		}, []client.Object{&corev1.ServiceAccount{}}},

	{shape{name: "settings-replaced-at-each-edit", check: check.ErasedField, says: "of ConfigMap default/web", options: only(24, "lasting spec", "")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				config := &corev1.ConfigMap{ObjectMeta: named(w)}
				return ensure(ctx, c, w, config, func() {
					if !fixed && config.Data["image"] != w.Spec.Image {
						config.Annotations = nil
					}
					config.Data = map[string]string{"image": w.Spec.Image}
				})
			})
		}, []client.Object{&corev1.ConfigMap{}}},

	{shape{name: "pods-rolled-at-each-start", check: check.Disruption, says: "stops running pods, for no change of the spec", options: only(8, "kills", "")},
		func(_ client.Reader, fixed bool) pass {
			salt := map[bool]string{false: rand.Text()}[fixed]
			return deploying(func(_ *Widget, pod *corev1.PodTemplateSpec) {
				metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "checksum", "of "+salt)
			})
		}, deployments},

	{shape{name: "password-made-anew-after-a-failed-read", check: check.Disruption, says: "data.password of Secret default/web, which loses what it held", options: only(10, "errors", "")},
		func(live client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				err := live.Get(ctx, client.ObjectKeyFromObject(w), &corev1.Secret{})
				if err == nil || fixed && !apierrors.IsNotFound(err) {
					return err
				}
				return apply(ctx, c, &corev1.Secret{ObjectMeta: owned(w), Data: map[string][]byte{"password": []byte(rand.Text())}})
			})
		}, []client.Object{&corev1.Secret{}}},

	// konpyutaika/nifikop#49
	{shape{name: "restart-that-only-a-write-sets-off", quick: true, check: check.StaleConfig, says: "changes ConfigMap default/web, and leaves Pod default/web running", options: only(16, "spec kills", "prefix: one")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				config, outdated := &corev1.ConfigMap{ObjectMeta: named(w)}, false
				err := own(ctx, c, w, config, func() {
					outdated = config.ResourceVersion != "" && config.Data["prefix"] != w.Spec.Prefix
					config.Data = map[string]string{"prefix": w.Spec.Prefix}
				})
				if err != nil {
					return err
				}
				pod := &corev1.Pod{ObjectMeta: owned(w), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "server", Image: "web:1",
					EnvFrom: []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: w.Name}}}}}}}}
				if fixed {
					pod.Annotations = config.Data
				}
				if err := c.Get(ctx, client.ObjectKeyFromObject(w), pod); apierrors.IsNotFound(err) {
					return client.IgnoreAlreadyExists(c.Create(ctx, pod))
				}
				if pod.DeletionTimestamp == nil && (!fixed && outdated || fixed && pod.Annotations["prefix"] != w.Spec.Prefix) {
					return c.Delete(ctx, pod, client.Preconditions{UID: &pod.UID})
				}
				return nil
			})
		}, []client.Object{&corev1.ConfigMap{}, &corev1.Pod{}}},

	// percona-server-mongodb-operator, K8SPSMDB-578
	{shape{name: "two-secrets-behind-one-test", check: check.Diverged, says: "missing: default/web-tls-internal", options: only(8, "kills", "")},
		func(live client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				for _, purpose := range []string{"-users", "-key", "-tls", "-tls-internal"} {
					secret := &corev1.Secret{ObjectMeta: owned(w)}
					secret.Name += purpose
					err := live.Get(ctx, client.ObjectKeyFromObject(secret), secret)
					if err == nil && purpose == "-tls" && !fixed {
						return nil
					} else if apierrors.IsNotFound(err) {
						err = c.Create(ctx, secret)
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		}, []client.Object{&corev1.Secret{}}},

	// instaclustr/cassandra-operator#398
	{shape{name: "claim-freed-only-while-its-pod-stops", check: check.Diverged, says: "2 PersistentVolumeClaim objects, where the fault-free run has 1; extra: default/data-web-1",
		options: only(40, "spec watches", "replicas: 2", storage)},
		func(_ client.Reader, fixed bool) pass {
			return freeingClaims(func(ctx context.Context, c client.Client, claim *corev1.PersistentVolumeClaim) error {
				pod := &corev1.Pod{}
				err := c.Get(ctx, client.ObjectKey{Namespace: claim.Namespace, Name: strings.TrimPrefix(claim.Name, "data-")}, pod)
				if pod.DeletionTimestamp != nil || fixed && apierrors.IsNotFound(err) {
					return c.Delete(ctx, claim, client.Preconditions{UID: &claim.UID})
				}
				return err
			})
		}, stateful},

	{shape{name: "claim-freed-by-its-name", check: check.Disruption, says: "an API server that has fallen behind", options: only(40, "spec watches", "replicas: 2", storage)},
		func(_ client.Reader, fixed bool) pass {
			return freeingClaims(func(ctx context.Context, c client.Client, claim *corev1.PersistentVolumeClaim) error {
				if fixed {
					return c.Delete(ctx, claim, client.Preconditions{UID: &claim.UID})
				}
				return c.Delete(ctx, claim)
			})
		}, stateful},

	// Either version notes that its Job has begun only if it sees that. The buggy one then also fails to report the end.
	{shape{name: "job-that-must-be-seen-running", quick: true, check: check.Diverged, says: "status.conditions[type=", options: only(30, "watches", "")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				job := jobOf(w)
				switch err := c.Get(ctx, client.ObjectKeyFromObject(job), job); {
				case apierrors.IsNotFound(err):
					return client.IgnoreAlreadyExists(c.Create(ctx, job))
				case ptr.Deref(job.Status.Ready, 0) > 0:
					return report(ctx, c, w, "Begun", true)
				case job.Status.Succeeded > 0 && (fixed || meta.IsStatusConditionTrue(w.Status.Conditions, "Begun")):
					return report(ctx, c, w, "Succeeded", true)
				default:
					return err
				}
			})
		}, []client.Object{&batchv1.Job{}}},

	// konpyutaika/nifikop#79
	{shape{name: "two-status-writes-behind-one-test", check: check.Diverged, says: "status.id", options: only(7, "kills", "")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				if err := report(ctx, c, w, "Seen", true); err != nil || w.Status.Image != "" && (!fixed || w.Status.ID != "") {
					return err
				}
				w.Status.Image = "web:1"
				if err := c.Status().Update(ctx, w); err != nil {
					return err
				}
				w.Status.ID = w.Name
				return c.Status().Update(ctx, w)
			})
		}, nil},

	// percona-server-mongodb-operator, K8SPSMDB-433.
	// Its ConfigMap meets a conflict first, unless only the Widget is out of date.
	{shape{name: "part-switched-off-by-its-name", quick: true, check: check.Disruption, says: "deletes StatefulSet default/web", options: only(24, "spec watches", "monitoring: true", storage,
		sim.Waive(check.Waiver{Check: check.WastedWrites, Reason: "It stands for an operator that updates blindly"}))},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				config := &corev1.ConfigMap{ObjectMeta: named(w)}
				if err := own(ctx, c, w, config, func() { config.Data = map[string]string{"monitoring": strconv.FormatBool(w.Spec.Monitoring)} }); err != nil {
					return err
				}
				if err := c.Update(ctx, config); err != nil {
					return err
				}
				if w.Spec.Monitoring {
					_, err := keepSet(ctx, c, w, 1, resource.MustParse("1Gi"), nil)
					return err
				}
				set := &appsv1.StatefulSet{ObjectMeta: named(w)}
				if !fixed {
					return client.IgnoreNotFound(c.Delete(ctx, set))
				} else if err := c.Get(ctx, client.ObjectKeyFromObject(w), set); err != nil {
					return client.IgnoreNotFound(err)
				}
				return client.IgnoreNotFound(c.Delete(ctx, set, client.Preconditions{UID: &set.UID}))
			})
		}, []client.Object{&appsv1.StatefulSet{}, &corev1.ConfigMap{}}},

	// percona-server-mongodb-operator, K8SPSMDB-590
	{shape{name: "work-that-goes-on-after-the-clean-up", quick: true, check: check.LateChild, says: "in the same reconcile creates ConfigMap default/web", options: only(3, "deletions", "")},
		func(live client.Reader, fixed bool) pass {
			return func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
				config := &corev1.ConfigMap{ObjectMeta: owned(w)}
				_, err := guard(ctx, c, w, func() (bool, error) { return true, client.IgnoreNotFound(c.Delete(ctx, config)) })
				if err != nil || fixed && w.DeletionTimestamp != nil || live.Get(ctx, client.ObjectKeyFromObject(w), &corev1.ConfigMap{}) == nil {
					return ctrl.Result{}, err
				}
				return ctrl.Result{}, client.IgnoreAlreadyExists(c.Create(ctx, config))
			}
		}, nil},

	// instaclustr/cassandra-operator#410
	{shape{name: "member-that-is-not-taken-back", quick: true, check: check.NeverRuns, says: "ends with 1 of its 2 pods ready", options: only(24, "spec", "replicas: 2")},
		func(_ client.Reader, fixed bool) pass { return retiringMembers(fixed) }, stateful[:2]},

	// Orange-OpenSource/casskop#316
	{shape{name: "clean-up-of-a-namesake", check: check.Disruption, says: "deletes PersistentVolumeClaim default/data-web-0", options: only(24, "deletions watches", "", storage)},
		func(live client.Reader, fixed bool) pass {
			return func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
				ours := labelsOf(w)
				if fixed {
					ours["owner"] = string(w.UID)
				}
				if w.DeletionTimestamp == nil && controllerutil.ContainsFinalizer(w, finalizer) {
					_, err := keepSet(ctx, c, w, 1, resource.MustParse("1Gi"), ours)
					return ctrl.Result{}, err
				}
				return guard(ctx, c, w, func() (bool, error) {
					var claims corev1.PersistentVolumeClaimList
					err := live.List(ctx, &claims, client.InNamespace(w.Namespace), client.MatchingLabels(ours))
					for _, claim := range claims.Items {
						err = errors.Join(err, client.IgnoreNotFound(c.Delete(ctx, &claim, client.Preconditions{UID: &claim.UID})))
					}
					return true, err
				})
			}
		}, stateful[:1]},

	{shape{name: "image-that-reaches-no-pod", check: check.Diverged, says: "spec.containers[name=server].image", options: only(12, "spec", "")},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				pod := &corev1.Pod{ObjectMeta: named(w), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "server", Image: w.Spec.Image}}}}
				return ensure(ctx, c, w, pod, func() {
					if fixed {
						pod.Spec.Containers[0].Image = w.Spec.Image
					}
				})
			})
		}, []client.Object{&corev1.Pod{}}},

	// Here replicas is the size of the one claim.
	{shape{name: "size-that-reaches-no-claim", check: check.Diverged, says: "spec.resources.requests.storage", options: only(8, "spec", "replicas: 2", storage)},
		func(_ client.Reader, fixed bool) pass {
			return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
				size := resource.MustParse(fmt.Sprint(max(ptr.Deref(w.Spec.Replicas, 1), 1), "Gi"))
				set, err := keepSet(ctx, c, w, 1, size, nil)
				if err == nil && !size.Equal(*set.Spec.VolumeClaimTemplates[0].Spec.Resources.Requests.Storage()) {
					return c.Delete(ctx, set, client.PropagationPolicy(metav1.DeletePropagationOrphan), client.Preconditions{UID: &set.UID})
				}
				claim := &corev1.PersistentVolumeClaim{}
				if err != nil || !fixed || c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "data-" + w.Name + "-0"}, claim) != nil || size.Cmp(*claim.Spec.Resources.Requests.Storage()) <= 0 {
					return err
				}
				claim.Spec.Resources.Requests[corev1.ResourceStorage] = size
				return c.Update(ctx, claim)
			})
		}, stateful},
}

func TestAnUpgradeMayRollPodsOnlyForSomethingNew(t *testing.T) {
	release := func(checksum, argument string) sim.Program {
		return operator(deploying(func(_ *Widget, pod *corev1.PodTemplateSpec) {
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "checksum", checksum)
			pod.Spec.Containers[0].Args = []string{argument}
		}), deployments...)
	}
	upgrade := func(to sim.Program) shape {
		return shape{program: release("a", "a"), check: check.Disruption, says: "an upgrade that changes nothing",
			options: only(2, "forced", "", sim.UpgradeTo(sim.Upgrade{Program: to}))}
	}
	t.Run("buggy", upgrade(release("b", "a")).mustBeCaught)
	t.Run("fixed", upgrade(release("b", "b")).mustPass)
}

func rolledOut(d *appsv1.Deployment) bool {
	n, s := *d.Spec.Replicas, d.Status
	return s.ObservedGeneration == d.Generation && s.Replicas == n && s.UpdatedReplicas == n && s.ReadyReplicas == n
}

// own is ensure by an update, which can conflict.
func own(ctx context.Context, c client.Client, w *Widget, child client.Object, set func()) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, child, func() error {
		set()
		return ctrl.SetControllerReference(w, child, scheme)
	})
	return err
}

func setPods(w *Widget, pod *corev1.PodTemplateSpec) {
	if len(pod.Spec.Containers) == 0 {
		pod.Labels, pod.Spec.Containers = labelsOf(w), []corev1.Container{{Name: "server"}}
	}
	pod.Spec.Containers[0].Image = w.Spec.Image
}

func serve(ctx context.Context, c client.Client, w *Widget, shape func(*corev1.PodTemplateSpec)) (*appsv1.Deployment, error) {
	d := &appsv1.Deployment{ObjectMeta: named(w)}
	return d, own(ctx, c, w, d, func() {
		d.Spec.Replicas, d.Spec.Selector = ptr.To(ptr.Deref(w.Spec.Replicas, 1)), deployment(w).Spec.Selector
		setPods(w, &d.Spec.Template)
		shape(&d.Spec.Template)
	})
}

func deploying(shape func(*Widget, *corev1.PodTemplateSpec)) pass {
	return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		_, err := serve(ctx, c, w, func(pod *corev1.PodTemplateSpec) { shape(w, pod) })
		return err
	})
}

// report sets a condition, and the generation that it is about.
func report(ctx context.Context, c client.Client, w *Widget, name string, holds bool) error {
	status := map[bool]metav1.ConditionStatus{true: metav1.ConditionTrue, false: metav1.ConditionFalse}[holds]
	// The message is long enough to be cut short in a trace.
	if !meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: name, Status: status, Reason: "Seen", Message: strings.Repeat("seen ", 40), ObservedGeneration: w.Generation}) {
		return nil
	}
	return client.IgnoreNotFound(c.Status().Update(ctx, w))
}

func keepSet(ctx context.Context, c client.Client, w *Widget, replicas int32, size resource.Quantity, claimLabels map[string]string) (*appsv1.StatefulSet, error) {
	set := &appsv1.StatefulSet{ObjectMeta: named(w)}
	return set, own(ctx, c, w, set, func() {
		if set.ResourceVersion == "" {
			set.Spec.Selector, set.Spec.PodManagementPolicy = deployment(w).Spec.Selector, appsv1.ParallelPodManagement
			set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: "data", Labels: claimLabels}, Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}}}}}
		}
		set.Spec.Replicas = &replicas
		setPods(w, &set.Spec.Template)
	})
}

// freeingClaims keeps a StatefulSet, and gives free each claim that it has been scaled down from.
func freeingClaims(free func(context.Context, client.Client, *corev1.PersistentVolumeClaim) error) pass {
	return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		set, err := keepSet(ctx, c, w, ptr.Deref(w.Spec.Replicas, 1), resource.MustParse("1Gi"), nil)
		if err != nil {
			return err
		}
		var claims corev1.PersistentVolumeClaimList
		err = c.List(ctx, &claims, client.InNamespace(w.Namespace), client.MatchingLabels(labelsOf(w)))
		for _, claim := range claims.Items {
			if ordinal, _ := strconv.Atoi(claim.Name[strings.LastIndexByte(claim.Name, '-')+1:]); ordinal >= int(*set.Spec.Replicas) && claim.DeletionTimestamp == nil {
				err = errors.Join(err, client.IgnoreNotFound(free(ctx, c, &claim)))
			}
		}
		return err
	})
}

// retiringMembers opens a readiness gate on each pod. It closes that of a pod which is to go, and scales down once the pod has drained.
func retiringMembers(takesBack bool) pass {
	const gate = "example.com/member"
	return wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		var pods corev1.PodList
		if err := c.List(ctx, &pods, client.InNamespace(w.Namespace), client.MatchingLabels(labelsOf(w))); err != nil {
			return err
		}
		size := ptr.Deref(w.Spec.Replicas, 1)
		for _, pod := range pods.Items {
			ordinal, _ := strconv.Atoi(pod.Name[strings.LastIndexByte(pod.Name, '-')+1:])
			stays := ordinal < int(size)
			want := corev1.PodCondition{Type: gate, Status: map[bool]corev1.ConditionStatus{true: corev1.ConditionTrue, false: corev1.ConditionFalse}[stays]}
			switch i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == gate }); {
			case i < 0:
				pod.Status.Conditions = append(pod.Status.Conditions, want)
			case pod.Status.Conditions[i].Status == want.Status || stays && !takesBack:
				continue
			default:
				pod.Status.Conditions[i] = want
			}
			if err := c.Status().Update(ctx, &pod); err != nil || !stays {
				time.Sleep(time.Second)
				return client.IgnoreNotFound(err)
			}
		}
		set := &appsv1.StatefulSet{ObjectMeta: named(w)}
		return own(ctx, c, w, set, func() {
			set.Spec.Replicas, set.Spec.Selector, set.Spec.PodManagementPolicy = &size, deployment(w).Spec.Selector, appsv1.ParallelPodManagement
			setPods(w, &set.Spec.Template)
			set.Spec.Template.Spec.ReadinessGates = []corev1.PodReadinessGate{{ConditionType: gate}}
		})
	})
}
