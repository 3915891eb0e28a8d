// Package cloudcredential models OpenShift's cloud-credential-operator for GCP. It has no faulty
// version: what failed was a manifest, after the cloud changed. See docs/cases/gcp-missing-credentials.md.
package cloudcredential

import (
	"cmp"
	"context"
	"crypto/sha256"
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
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/cloudcredential/credentialsv1"
	"github.com/reconsim/reconsim/controllers/gcp"
)

const (
	// requestAnnotation names the request that a Secret was made for, as namespace/name.
	requestAnnotation = "cloudcredential.openshift.io/credentials-request"
	// digestAnnotation holds the SHA-256 of the key that was put in a Secret.
	digestAnnotation = "cloudcredential.openshift.io/key-digest"
)

// Add adds the controller that meets requests from project, and the one that sums up their failures.
func Add(mgr manager.Manager, project cloud.Client) error {
	if err := addStatus(mgr); err != nil {
		return err
	}
	r := &minter{client: mgr.GetClient(), live: mgr.GetAPIReader(), iam: iam{project}}
	return builder.ControllerManagedBy(mgr).Named("credentialsrequest").
		For(&credentialsv1.CredentialsRequest{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(requestOf)).
		Watches(&corev1.Namespace{}, handler.EnqueueRequestsFromMapFunc(r.requestsFor)).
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

func (m *minter) requestsFor(ctx context.Context, namespace client.Object) []reconcile.Request {
	var all credentialsv1.CredentialsRequestList
	if err := m.client.List(ctx, &all); err != nil {
		log.FromContext(ctx).Error(err, "Cannot list CredentialsRequests")
	}
	var requests []reconcile.Request
	for _, request := range all.Items {
		if request.Spec.SecretRef.Namespace == namespace.GetName() {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&request)})
		}
	}
	return requests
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
	// A failure may be terminal, and must not keep the status from being retried.
	return reconcile.Result{}, cmp.Or(m.client.Status().Update(ctx, request), failure)
}

func (m *minter) provision(ctx context.Context, request *credentialsv1.CredentialsRequest) error {
	target := client.ObjectKey{Namespace: request.Spec.SecretRef.Namespace, Name: request.Spec.SecretRef.Name}
	if err := m.deleteFormerSecrets(ctx, request, target); err != nil {
		return err
	}
	// A stale "not found" from a cache would revoke the key that the Secret holds.
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: target.Namespace, Name: target.Name}}
	if err := m.live.Get(ctx, target, secret); client.IgnoreNotFound(err) != nil {
		return err
	}
	intact := secret.Annotations[digestAnnotation] == digest(secret.Data[gcp.KeyField])
	if intact && request.Status.LastSyncGeneration == request.Generation {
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
	if err := m.iam.ensureAccount(ctx, request.Name, wanted.PredefinedRoles); err != nil || intact {
		return err
	}
	key, err := m.iam.replaceKeys(ctx, request.Name)
	if err != nil {
		return err
	}
	secret.Data = map[string][]byte{gcp.KeyField: []byte(key)}
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, requestAnnotation, client.ObjectKeyFromObject(request).String())
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, digestAnnotation, digest([]byte(key)))
	if secret.ResourceVersion == "" {
		err = m.client.Create(ctx, secret)
		if apierrors.IsNotFound(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			// The namespace's return brings another reconcile.
			err = reconcile.TerminalError(err)
		}
	} else {
		err = m.client.Update(ctx, secret)
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", target, err)
	}
	return nil
}

// deleteFormerSecrets deletes those that the request named before target, whose keys are revoked.
func (m *minter) deleteFormerSecrets(ctx context.Context, request *credentialsv1.CredentialsRequest, target client.ObjectKey) error {
	var secrets corev1.SecretList
	if err := m.client.List(ctx, &secrets); err != nil {
		return err
	}
	for _, secret := range secrets.Items {
		if secret.Annotations[requestAnnotation] == client.ObjectKeyFromObject(request).String() && client.ObjectKeyFromObject(&secret) != target {
			if err := m.client.Delete(ctx, &secret); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	return nil
}

func digest(key []byte) string { return fmt.Sprintf("%x", sha256.Sum256(key)) }
