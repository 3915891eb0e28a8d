package explore_test

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// A mechanism is that of a bug which one family of plans finds, and its fix.
type mechanism struct {
	name, family string
	// source is the public report, if there is one.
	source      string
	check, says string
	quick       bool
	// spec is the sample's, besides its image.
	spec  string
	build func(fixed bool) (sim.Program, []sim.Option)
}

type work = func(ctx context.Context, c client.Client, w *Widget, fixed bool) error

func doing(do work, owns ...client.Object) func(bool) (sim.Program, []sim.Option) {
	return func(fixed bool) (sim.Program, []sim.Option) {
		return operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error { return do(ctx, c, w, fixed) }), owns...), nil
	}
}

func either[T any](fixed bool, buggy, mended T) T {
	if fixed {
		return mended
	}
	return buggy
}

var mechanisms = []mechanism{
	{name: "label-of-namespace-and-name", source: "open-telemetry/opentelemetry-operator#596", family: "names", check: check.ErrorLoop, says: "no more than 63", quick: true,
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			config, instance := &corev1.ConfigMap{ObjectMeta: owned(w)}, w.Namespace+"."+w.Name
			config.Labels = map[string]string{"instance": either(fixed, instance, fmt.Sprintf("%.8x", sha256.Sum256([]byte(instance))))}
			return apply(ctx, c, config)
		}, &corev1.ConfigMap{})},

	{name: "failed-job-unseen", source: "keptn/lifecycle-toolkit#380", family: "others", check: check.UnreportedFailure, says: "neither says so", quick: true,
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			job := &batchv1.Job{ObjectMeta: owned(w), Spec: batchv1.JobSpec{BackoffLimit: ptr.To[int32](1), Template: template(w)}}
			job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
			if err := c.Get(ctx, client.ObjectKeyFromObject(job), job); apierrors.IsNotFound(err) {
				return client.IgnoreAlreadyExists(c.Create(ctx, job))
			}
			ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Waiting"}
			if job.Status.CompletionTime != nil {
				ready.Status, ready.Reason = metav1.ConditionTrue, "Done"
			} else if fixed && job.Status.Failed > 1 {
				ready.Reason = "JobFailed"
			}
			if !meta.SetStatusCondition(&w.Status.Conditions, ready) {
				return nil
			}
			return c.Status().Update(ctx, w)
		}, &batchv1.Job{})},

	{name: "name-cut-at-a-hyphen", family: "names", check: check.ErrorLoop, says: "metadata.labels",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			config, cut := &corev1.ConfigMap{ObjectMeta: owned(w)}, w.Name[:min(len(w.Name), 63)]
			config.Labels = map[string]string{"instance": either(fixed, cut, strings.TrimRight(cut, "-."))}
			return apply(ctx, c, config)
		}, &corev1.ConfigMap{})},

	{name: "binding-named-without-its-namespace", source: "open-telemetry/opentelemetry-operator#2862", family: "copies", check: check.NotIdempotent, says: "ClusterRoleBinding", quick: true,
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			return apply(ctx, c, &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: either(fixed, w.Name, w.Namespace+"."+w.Name)},
				RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "view"},
				Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: w.Namespace, Name: "default"}}})
		})},

	{name: "shared-account-owned-by-the-first", source: "kubevirtbmc/kubevirtbmc#116", family: "copies", check: check.LostWakeup, says: "ServiceAccount",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			account := &corev1.ServiceAccount{ObjectMeta: owned(w)}
			account.Name = either(fixed, "runner", w.Name)
			if err := c.Get(ctx, client.ObjectKeyFromObject(account), account); apierrors.IsNotFound(err) {
				return client.IgnoreAlreadyExists(c.Create(ctx, account))
			}
			return configure(ctx, c, w)
		}, &corev1.ServiceAccount{}, &corev1.ConfigMap{})},

	{name: "selector-without-the-name", family: "copies", check: check.Diverged, says: "also selects the pods",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			d, service := deployment(w), serviceOf(w)
			d.Spec.Template.Labels["role"] = "server"
			service.Spec.Selector = either(fixed, map[string]string{"role": "server"}, labelsOf(w))
			return errors.Join(apply(ctx, c, d), apply(ctx, c, service))
		}, &appsv1.Deployment{}, &corev1.Service{})},

	{name: "deep-field-never-taken-out", source: "k8ssandra/cass-operator#330", family: "spec", check: check.Diverged, says: "metadata.labels",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			config := &corev1.ConfigMap{ObjectMeta: named(w)}
			return ensure(ctx, c, w, config, func() {
				if fixed {
					delete(config.Labels, "issuer")
				}
				if tls := w.Spec.TLS; tls != nil && tls.Issuer != nil && tls.Issuer.Name != "" {
					metav1.SetMetaDataLabel(&config.ObjectMeta, "issuer", tls.Issuer.Name)
				}
			})
		}, &corev1.ConfigMap{})},

	{name: "quantity-compared-as-text", source: "elastic/cloud-on-k8s#336", family: "spec", check: check.NotIdempotent + " " + check.HotLoop, says: "LimitRange", spec: "prefix: 1Gi",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			memory, err := resource.ParseQuantity(w.Spec.Prefix)
			if err != nil {
				memory = resource.MustParse("1Gi")
			}
			limits := &corev1.LimitRange{ObjectMeta: owned(w), Spec: corev1.LimitRangeSpec{
				Limits: []corev1.LimitRangeItem{{Type: corev1.LimitTypePod, Max: corev1.ResourceList{"memory": memory}}}}}
			if have := (&corev1.LimitRange{}); err == nil && !fixed && c.Get(ctx, client.ObjectKeyFromObject(w), have) == nil &&
				have.Spec.Limits[0].Max.Memory().String() != w.Spec.Prefix {
				if err := c.Delete(ctx, have); err != nil {
					return err
				}
			}
			return apply(ctx, c, limits)
		})},

	{name: "remembered-by-name", source: "istio/istio#21019", family: "past", check: check.Diverged, says: "ConfigMap", quick: true,
		build: func(fixed bool) (sim.Program, []sim.Option) {
			return sim.Manager(scheme, func(mgr ctrl.Manager) error {
				applied := map[string]int64{}
				return controller(mgr).Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) (err error) {
					if key := either(fixed, w.Namespace+"/"+w.Name, string(w.UID)); applied[key] != w.Generation {
						if err = configure(ctx, c, w); err == nil {
							applied[key] = w.Generation
						}
					}
					return err
				}).in(mgr))
			}), nil
		}},

	{name: "password-made-again-after-a-restore", source: "clastix/kamaji#271", family: "past", check: check.Diverged, says: "replaced after the restore",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			secret := &corev1.Secret{ObjectMeta: named(w)}
			return ensure(ctx, c, w, secret, func() {
				if len(secret.Data) == 0 || !fixed && !metav1.IsControlledBy(secret, w) {
					secret.Data = map[string][]byte{"password": []byte(rand.Text())}
				}
			})
		}, &corev1.Secret{})},

	{name: "existing-child-has-no-annotations", source: "noobaa/noobaa-operator#128", family: "past", check: check.Panic, says: "nil map",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			account := &corev1.ServiceAccount{ObjectMeta: named(w)}
			return ensure(ctx, c, w, account, func() {
				if account.UID == "" || fixed && account.Annotations == nil {
					account.Annotations = map[string]string{}
				}
				account.Annotations["image"] = w.Spec.Image
			})
		}, &corev1.ServiceAccount{})},

	{name: "pod-compared-with-the-spec", source: "operator-framework/operator-lifecycle-manager#2986", family: "others", check: check.HotLoop, says: "recreates Pod",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			pod := &corev1.Pod{ObjectMeta: owned(w), Spec: template(w).Spec}
			pod.Annotations = map[string]string{"image": w.Spec.Image}
			have := &corev1.Pod{}
			if err := c.Get(ctx, client.ObjectKeyFromObject(w), have); err != nil {
				return client.IgnoreAlreadyExists(c.Create(ctx, pod))
			}
			if have.DeletionTimestamp == nil && either(fixed, have.Spec.Containers[0].Image, have.Annotations["image"]) != w.Spec.Image {
				return client.IgnoreNotFound(c.Delete(ctx, have, client.Preconditions{UID: &have.UID}))
			}
			return nil
		}, &corev1.Pod{})},

	{name: "ca-bundle-erased", source: "istio-ecosystem/sail-operator#1651", family: "others", check: check.NotIdempotent, says: "caBundle",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			hooks := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: w.Namespace + "." + w.Name}}
			_, err := controllerutil.CreateOrPatch(ctx, c, hooks, func() error {
				if len(hooks.Webhooks) == 0 {
					hooks.Webhooks = []admissionv1.ValidatingWebhook{{Name: "web.example.com", AdmissionReviewVersions: []string{"v1"}, SideEffects: ptr.To(admissionv1.SideEffectClassNone)}}
				}
				config := &hooks.Webhooks[0].ClientConfig
				*config = admissionv1.WebhookClientConfig{URL: ptr.To("https://web.example.com/"), CABundle: either(fixed, nil, config.CABundle)}
				return nil
			})
			return err
		})},

	{name: "refusal-taken-for-final", family: "others", check: check.Diverged, says: "ConfigMap",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			if !fixed && meta.IsStatusConditionFalse(w.Status.Conditions, "Ready") {
				return nil
			}
			err := configure(ctx, c, w)
			if err != nil && !apierrors.IsForbidden(err) {
				return err
			}
			return errors.Join(err, setReady(ctx, c, w, err == nil))
		}, &corev1.ConfigMap{})},

	{name: "budget-blocks-the-drain", source: "nais/naiserator#290", family: "nodes", check: check.NoConvergence, says: "PodDisruptionBudget",
		build: doing(func(ctx context.Context, c client.Client, w *Widget, fixed bool) error {
			d, one := deployment(w), ptr.To(intstr.FromInt32(1))
			budget := policyv1.PodDisruptionBudgetSpec{Selector: d.Spec.Selector, MinAvailable: either(fixed, one, nil), MaxUnavailable: either(fixed, nil, one)}
			return errors.Join(apply(ctx, c, d), apply(ctx, c, &policyv1.PodDisruptionBudget{ObjectMeta: owned(w), Spec: budget}))
		}, &appsv1.Deployment{}, &policyv1.PodDisruptionBudget{})},

	{name: "old-condition-left-true", source: "openshift/cluster-kube-scheduler-operator#142", family: "upgrades", check: check.Diverged, says: "OperandDegraded",
		build: func(fixed bool) (sim.Program, []sim.Option) {
			release := func(condition, retired string) sim.Program {
				return operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
					d := deployment(w)
					if err := apply(ctx, c, d); err != nil {
						return err
					}
					short := metav1.Condition{Type: condition, Reason: "Counted", Status: either(d.Status.ReadyReplicas < *d.Spec.Replicas, metav1.ConditionFalse, metav1.ConditionTrue)}
					if removed := meta.RemoveStatusCondition(&w.Status.Conditions, retired); meta.SetStatusCondition(&w.Status.Conditions, short) || removed {
						return c.Status().Update(ctx, w)
					}
					return nil
				}), &appsv1.Deployment{})
			}
			return release("OperandDegraded", ""), []sim.Option{sim.UpgradeTo(sim.Upgrade{Program: release("WorkloadDegraded", either(fixed, "", "OperandDegraded"))})}
		}},
}

func TestMechanismsAreFoundAndTheirFixesPass(t *testing.T) {
	for _, m := range mechanisms {
		if !m.quick && !*everything {
			continue
		}
		t.Run(m.name, func(t *testing.T) {
			explore := func(t *testing.T, fixed bool) (check.Result, string) {
				program, options := m.build(fixed)
				if *runs != 0 {
					// A budget in runs is for the family alone. The default has to find it among all.
					options = append(options, sim.Families(m.family))
				}
				return shape{program: program, check: m.check, options: append(options, sample("web", m.spec))}.explore(t)
			}
			t.Run("buggy", func(t *testing.T) {
				if result, told := explore(t, false); !slices.ContainsFunc(result.Findings, func(f check.Finding) bool {
					return slices.Contains(strings.Fields(m.check), f.Check) && strings.Contains(f.Message, m.says)
				}) {
					t.Errorf("no %s finding says %q, as in %s\n%s", m.check, m.says, m.source, told)
				}
			})
			t.Run("fixed", func(t *testing.T) {
				if result, told := explore(t, true); !result.AsExpected {
					t.Error(told)
				}
			})
		})
	}
}

func TestALongNameMayBeRefusedOpenly(t *testing.T) {
	failing := func(tells bool) sim.Program {
		return operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
			service := serviceOf(w)
			service.Name += "-headless-peers"
			err := apply(ctx, c, service)
			if apierrors.IsInvalid(err) && tells && meta.SetStatusCondition(&w.Status.Conditions,
				metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Refused", Message: err.Error()}) {
				return errors.Join(err, c.Status().Update(ctx, w))
			}
			return err
		}), &corev1.Service{})
	}
	for _, tells := range []bool{true, false} {
		if result, told := (shape{program: failing(tells), check: check.ErrorLoop}).explore(t, sim.Families("names"), sim.Runs(2)); result.AsExpected != tells {
			t.Errorf("it tells of the refusal: %t\n%s", tells, told)
		}
	}
}

func TestAMissingCRDIsNoFinding(t *testing.T) {
	gadget := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "other.example/v1", "kind": "Gadget"}}
	program := operator(wanted(func(context.Context, client.Client, *Widget) error { return nil }), gadget)
	if result, told := (shape{program: program, check: check.Panic}).explore(t); len(result.Findings) > 0 || !strings.Contains(told, "cannot do without Gadget.other.example") {
		t.Error(told)
	}
}
