package reported

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// owning gives the kinds of the children for a case that has a Deployment.
func owning(more ...client.Object) []client.Object { return append(more, &appsv1.Deployment{}) }

func controlledBy(app *App) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(app, version.WithKind("App"))}
}

func shapePods(t *corev1.PodTemplateSpec, app *App, labels map[string]string) {
	for key, value := range labels {
		metav1.SetMetaDataLabel(&t.ObjectMeta, key, value)
	}
	if len(t.Spec.Containers) == 0 {
		t.Spec.Containers = []corev1.Container{{Name: "main"}}
	}
	t.Spec.Containers[0].Image = app.Spec.Image
}

func shapeDeployment(d *appsv1.Deployment, app *App) {
	d.Spec.Replicas, d.Spec.Selector = new(*app.Spec.Replicas), &metav1.LabelSelector{MatchLabels: labelsOf(app)}
	shapePods(&d.Spec.Template, app, labelsOf(app))
}

// deploy keeps the App's Deployment, and says whether it has rolled out.
func (r *reconciler) deploy(ctx context.Context, app *App, more ...func(*appsv1.Deployment)) (bool, error) {
	d := &appsv1.Deployment{ObjectMeta: named(app, "")}
	if err := r.own(ctx, app, d, func() {
		shapeDeployment(d, app)
		for _, shape := range more {
			shape(d)
		}
	}); err != nil {
		return false, err
	}
	return rolledOut(d), nil
}

func rolledOut(d *appsv1.Deployment) bool {
	n, s := *d.Spec.Replicas, d.Status
	return s.ObservedGeneration == d.Generation && s.Replicas == n && s.UpdatedReplicas == n && s.ReadyReplicas == n
}

// serve keeps the App's Deployment and its Ready condition.
func (r *reconciler) serve(ctx context.Context, app *App, more ...func(*appsv1.Deployment)) error {
	ready, err := r.deploy(ctx, app, more...)
	if err != nil {
		return err
	}
	return r.setReady(ctx, app, ready)
}

func shapeSet(s *appsv1.StatefulSet, app *App, labels map[string]string) {
	s.Spec.Replicas, s.Spec.Selector = new(*app.Spec.Replicas), &metav1.LabelSelector{MatchLabels: labels}
	s.Spec.PodManagementPolicy = appsv1.ParallelPodManagement
	shapePods(&s.Spec.Template, app, labels)
}

// serveSet keeps the App's StatefulSet and its Ready condition.
func (r *reconciler) serveSet(ctx context.Context, app *App) error {
	set := &appsv1.StatefulSet{ObjectMeta: named(app, "")}
	if err := r.own(ctx, app, set, func() { shapeSet(set, app, labelsOf(app)) }); err != nil {
		return err
	}
	return r.setReady(ctx, app, setRolledOut(set))
}

// dependent is someone else's object that relies on the sample.
const dependent = "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: guard}, spec: {podSelector: {matchLabels: {app: shop}}}}"

func (r *reconciler) hasDependent(ctx context.Context, app *App) (bool, error) {
	var policies networkingv1.NetworkPolicyList
	err := r.List(ctx, &policies, client.InNamespace(app.Namespace))
	return slices.ContainsFunc(policies.Items, func(p networkingv1.NetworkPolicy) bool { return p.Spec.PodSelector.MatchLabels["app"] == app.Name }), err
}

func setRolledOut(set *appsv1.StatefulSet) bool {
	n, s := *set.Spec.Replicas, set.Status
	return s.ObservedGeneration == set.Generation && s.Replicas == n && s.UpdatedReplicas == n && s.ReadyReplicas == n
}

func shapeService(s *corev1.Service, selector map[string]string) {
	port := corev1.ServicePort{Name: "http", Protocol: corev1.ProtocolTCP, Port: 80, TargetPort: intstr.FromInt32(8080)}
	if s.Spec.Type == corev1.ServiceTypeLoadBalancer && len(s.Spec.Ports) > 0 {
		port.NodePort = s.Spec.Ports[0].NodePort
	}
	s.Spec.Selector, s.Spec.Ports = selector, []corev1.ServicePort{port}
}

// madeFrom is the annotation that says which spec a Job or a pod was made from.
const madeFrom = "example.com/made-from"

func newJob(app *App) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: named(app, "")}
	job.OwnerReferences = controlledBy(app)
	job.Annotations = map[string]string{madeFrom: fmt.Sprint(app.Spec.Image, " ", *app.Spec.Replicas)}
	job.Spec.Completions, job.Spec.BackoffLimit = new(*app.Spec.Replicas), new(int32(1))
	job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	shapePods(&job.Spec.Template, app, labelsOf(app))
	return job
}

func outdated(job *batchv1.Job, app *App) bool {
	return job.Annotations[madeFrom] != newJob(app).Annotations[madeFrom]
}

// runJob keeps a Job for the App's spec. It gives an empty one while it replaces an outdated one.
func (r *reconciler) runJob(ctx context.Context, app *App) (*batchv1.Job, error) {
	job := &batchv1.Job{}
	switch err := r.Get(ctx, beside(app, app.Name), job); {
	case apierrors.IsNotFound(err):
		job = newJob(app)
		return job, r.Create(ctx, job)
	case err != nil:
		return nil, err
	case outdated(job, app) || !metav1.IsControlledBy(job, app):
		r.again = time.Second
		return &batchv1.Job{}, r.remove(ctx, job)
	}
	return job, nil
}

func phaseOf(job *batchv1.Job) string {
	for _, c := range job.Status.Conditions {
		if c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) {
			return string(c.Type)
		}
	}
	return "Pending"
}

func podReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func podEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// runPods keeps the App's bare pods and its Ready condition. It makes pods in the given namespace, and replaces those that are spent.
func (r *reconciler) runPods(ctx context.Context, app *App, namespace string, spent func(*corev1.Pod) bool) error {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(app.Namespace)); err != nil {
		return err
	}
	var missing []string
	for i := range *app.Spec.Replicas {
		missing = append(missing, fmt.Sprint(app.Name, "-", i))
	}
	ready := true
	for _, pod := range pods.Items {
		if len(pod.OwnerReferences) == 0 && pod.Labels["app"] == app.Name && pod.DeletionTimestamp == nil {
			pod.OwnerReferences = controlledBy(app)
			if err := r.Update(ctx, &pod); err != nil {
				return err
			}
		}
		if !metav1.IsControlledBy(&pod, app) {
			continue
		}
		i := slices.Index(missing, pod.Name)
		if i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		}
		if i < 0 || pod.Annotations[madeFrom] != app.Spec.Image || spent(&pod) {
			ready = false
			if err := r.remove(ctx, &pod); err != nil {
				return err
			}
		}
		ready = ready && podReady(&pod)
	}
	for _, name := range missing {
		var t corev1.PodTemplateSpec
		shapePods(&t, app, labelsOf(app))
		t.Namespace, t.Name, t.OwnerReferences, t.Annotations = namespace, name, controlledBy(app), map[string]string{madeFrom: app.Spec.Image}
		if err := r.Create(ctx, &corev1.Pod{ObjectMeta: t.ObjectMeta, Spec: t.Spec}); client.IgnoreAlreadyExists(err) != nil {
			return err
		}
		ready, r.again = false, 10*time.Second
	}
	return r.setReady(ctx, app, ready)
}
