package sound

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type volume = resource[volumeSpec]

type volumeSpec struct {
	Size int `json:"size"`
}

// A Disk is what a cloud knows of a Volume.
type Disk struct {
	ID     string `json:"id"`
	Size   int    `json:"size"`
	Online bool   `json:"-"`
}

// A Cloud makes disks, which take a while to come online.
type Cloud interface {
	// Find gives nil if no disk has the tag.
	Find(ctx context.Context, tag string) (*Disk, error)
	Create(ctx context.Context, tag string, size int) error
	Update(ctx context.Context, id string, size int) error
	Delete(ctx context.Context, id string) error
}

const (
	volumeFinalizer = "sound.reconsim.dev/disk"
	pollInterval    = 10 * time.Second
)

// Volumes keeps a disk in the cloud for each Volume, and publishes its ID in a Secret.
func Volumes(mgr ctrl.Manager, cloud Cloud) error {
	return ctrl.NewControllerManagedBy(mgr).Named("volume").For(&volume{}).
		Owns(&corev1.Secret{}).
		Complete(volumeReconciler{mgr.GetClient(), cloud})
}

type volumeReconciler struct {
	client.Client
	cloud Cloud
}

func (r volumeReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	v := &volume{}
	if err := r.Get(ctx, req.NamespacedName, v); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	disk, err := r.cloud.Find(ctx, req.String())
	if err != nil {
		return ctrl.Result{}, err
	}
	if v.DeletionTimestamp != nil {
		return ctrl.Result{}, r.release(ctx, v, disk)
	}
	if controllerutil.AddFinalizer(v, volumeFinalizer) {
		if err := r.Update(ctx, v); err != nil {
			return ctrl.Result{}, err
		}
	}
	if disk == nil {
		if err := r.cloud.Create(ctx, req.String(), v.Spec.Size); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: pollInterval}, nil
	}
	if !disk.Online {
		if err := r.report(ctx, v, disk); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: pollInterval}, nil
	}
	if disk.Size != v.Spec.Size {
		if err := r.cloud.Update(ctx, disk.ID, v.Spec.Size); err != nil {
			return ctrl.Result{}, err
		}
	}
	if err := r.publish(ctx, v, disk); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.report(ctx, v, disk)
}

func (r volumeReconciler) release(ctx context.Context, v *volume, disk *Disk) error {
	if disk != nil {
		if err := r.cloud.Delete(ctx, disk.ID); err != nil {
			return err
		}
	}
	if controllerutil.RemoveFinalizer(v, volumeFinalizer) {
		return client.IgnoreNotFound(r.Update(ctx, v))
	}
	return nil
}

func (r volumeReconciler) publish(ctx context.Context, v *volume, disk *Disk) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: v.Namespace, Name: v.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, secret, func() error {
		secret.Data = map[string][]byte{"address": []byte("iscsi://" + v.Name + ".disks.example.com")}
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, "disk", disk.ID)
		return ctrl.SetControllerReference(v, secret, r.Scheme())
	})
	return err
}

func (r volumeReconciler) report(ctx context.Context, v *volume, disk *Disk) error {
	changed := meta.SetStatusCondition(&v.Status.Conditions, readiness(disk.Online, "Found"))
	if !changed && v.Status.ID == disk.ID {
		return nil
	}
	v.Status.ID = disk.ID
	return r.Status().Update(ctx, v)
}
