package sound

import (
	"context"
	"crypto/sha256"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

type site = resource[siteSpec]

type siteSpec struct {
	Image      string `json:"image"`
	Replicas   int32  `json:"replicas"`
	Greeting   string `json:"greeting,omitempty"`
	SecretName string `json:"secretName"`
	Exposed    bool   `json:"exposed,omitempty"`
}

// Sites keeps a ConfigMap, a Deployment and perhaps a Service for each Site, and rolls the
// Deployment when the Site's Secret changes.
func Sites(mgr ctrl.Manager) error {
	r := siteReconciler{mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).Named("site").For(&site{}).
		Owns(&corev1.ConfigMap{}).
		Owns(&appsv1.Deployment{}).
		Owns(&corev1.Service{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.usersOf)).
		Complete(r)
}

type siteReconciler struct{ client.Client }

func (r siteReconciler) usersOf(ctx context.Context, secret client.Object) (requests []ctrl.Request) {
	var sites list[siteSpec]
	// A list from a cache that is full does not fail.
	_ = r.List(ctx, &sites, client.InNamespace(secret.GetNamespace()))
	for _, s := range sites.Items {
		if s.Spec.SecretName == secret.GetName() {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&s)})
		}
	}
	return requests
}

func (r siteReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	s := &site{}
	if err := r.Get(ctx, req.NamespacedName, s); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if s.DeletionTimestamp != nil {
		return ctrl.Result{}, nil
	}
	before := clone(s)
	if err := r.deploy(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	if equality.Semantic.DeepEqual(before.Status, s.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, s)
}

func (r siteReconciler) deploy(ctx context.Context, s *site) error {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: s.Namespace, Name: s.Spec.SecretName}, secret); apierrors.IsNotFound(err) {
		meta.SetStatusCondition(&s.Status.Conditions, readiness(false, "NoSecret"))
		return nil
	} else if err != nil {
		return err
	}
	named, labels := metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name}, map[string]string{"site": s.Name}

	config := &corev1.ConfigMap{ObjectMeta: named}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, config, func() error {
		config.Data = map[string]string{"greeting": s.Spec.Greeting}
		return ctrl.SetControllerReference(s, config, r.Scheme())
	}); err != nil {
		return err
	}

	d := &appsv1.Deployment{ObjectMeta: named}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, d, func() error {
		pod := &d.Spec.Template
		if len(pod.Spec.Containers) == 0 {
			d.Spec.Selector, pod.Labels = &metav1.LabelSelector{MatchLabels: labels}, labels
			pod.Spec.Containers = []corev1.Container{{Name: "server"}}
		}
		d.Spec.Replicas, pod.Spec.Containers[0].Image = &s.Spec.Replicas, s.Spec.Image
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "checksum", fmt.Sprintf("%x", sha256.Sum256(secret.Data["password"])))
		return ctrl.SetControllerReference(s, d, r.Scheme())
	}); err != nil {
		return err
	}
	s.Status.Replicas = d.Status.ReadyReplicas
	meta.SetStatusCondition(&s.Status.Conditions, readiness(d.Status.ReadyReplicas == s.Spec.Replicas, "Deployed"))
	return r.expose(ctx, s, &corev1.Service{ObjectMeta: named}, labels)
}

func (r siteReconciler) expose(ctx context.Context, s *site, service *corev1.Service, labels map[string]string) error {
	if !s.Spec.Exposed {
		if err := r.Get(ctx, client.ObjectKeyFromObject(service), service); err != nil {
			return client.IgnoreNotFound(err)
		}
		return client.IgnoreNotFound(r.Delete(ctx, service))
	}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		if len(service.Spec.Ports) == 0 {
			service.Spec.Ports = []corev1.ServicePort{{Name: "http"}}
		}
		service.Spec.Selector, service.Spec.Ports[0].Port = labels, 80
		return ctrl.SetControllerReference(s, service, r.Scheme())
	})
	return err
}
