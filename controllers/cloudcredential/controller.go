// Package cloudcredential models OpenShift's cloud-credential-operator for GCP. It has no faulty
// version: what failed was a manifest, after the cloud changed. See docs/cases/gcp-missing-credentials.md.
package cloudcredential

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/cloudcredential/credentialsv1"
	"github.com/reconsim/reconsim/controllers/gcp"
)

// requestAnnotation names the request that a Secret was made for, as namespace/name.
const requestAnnotation = "cloudcredential.openshift.io/credentials-request"

// Add adds the controller that meets requests from project, and the one that sums up their failures.
func Add(mgr manager.Manager, project cloud.Client) error {
	if err := addStatus(mgr); err != nil {
		return err
	}
	r := &minter{client: mgr.GetClient(), live: mgr.GetAPIReader(), iam: iam{project}}
	return builder.ControllerManagedBy(mgr).Named("credentialsrequest").
		For(&credentialsv1.CredentialsRequest{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(requestOf)).
		WithOptions(controller.Options{
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](2*time.Second, 1000*time.Second),
		}).
		Complete(reconcile.AsReconciler(r.client, r))
}

func requestOf(_ context.Context, secret client.Object) []reconcile.Request {
	namespace, name, ours := strings.Cut(secret.GetAnnotations()[requestAnnotation], "/")
	if !ours {
		return nil
	}
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: namespace, Name: name}}}
}

type minter struct {
	client client.Client
	live   client.Reader
	iam    iam
}

func (m *minter) Reconcile(ctx context.Context, request *credentialsv1.CredentialsRequest) (reconcile.Result, error) {
	before := request.Status.DeepCopy()
	failure := m.provision(ctx, request)
	request.Status.Provisioned = failure == nil
	if failure == nil {
		request.Status.LastSyncGeneration = request.Generation
		meta.RemoveStatusCondition(&request.Status.Conditions, credentialsv1.ProvisionFailure)
	} else {
		meta.SetStatusCondition(&request.Status.Conditions, metav1.Condition{
			Type: credentialsv1.ProvisionFailure, Status: metav1.ConditionTrue, Reason: credentialsv1.ProvisionFailure, Message: failure.Error(),
		})
	}
	if equality.Semantic.DeepEqual(before, &request.Status) {
		return reconcile.Result{}, failure
	}
	return reconcile.Result{}, errors.Join(failure, m.client.Status().Update(ctx, request))
}

func (m *minter) provision(ctx context.Context, request *credentialsv1.CredentialsRequest) error {
	// A stale "not found" from a cache would revoke the key that the Secret holds.
	target := client.ObjectKey{Namespace: request.Spec.SecretRef.Namespace, Name: request.Spec.SecretRef.Name}
	err := m.live.Get(ctx, target, &corev1.Secret{})
	missing := apierrors.IsNotFound(err)
	if err != nil && !missing {
		return err
	}
	if !missing && request.Status.LastSyncGeneration == request.Generation {
		return nil
	}

	wanted := request.Spec.ProviderSpec
	services, err := m.iam.servicesOf(ctx, wanted.PredefinedRoles)
	if err != nil {
		return err
	}
	if !wanted.SkipServiceCheck {
		if err := m.iam.checkEnabled(ctx, services); err != nil {
			return err
		}
	}
	if err := m.iam.ensureAccount(ctx, request.Name, wanted.PredefinedRoles); err != nil || !missing {
		return err
	}
	key, err := m.iam.replaceKeys(ctx, request.Name)
	if err != nil {
		return err
	}
	if err := m.client.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: target.Namespace, Name: target.Name,
			Annotations: map[string]string{requestAnnotation: client.ObjectKeyFromObject(request).String()},
		},
		Data: map[string][]byte{gcp.KeyField: []byte(key)},
	}); err != nil {
		return fmt.Errorf("writing Secret %s: %w", target, err)
	}
	return nil
}
