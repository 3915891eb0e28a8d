package catalogue

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// LeakAfterCrash knows a cloud disk only by the ID in its status. If it dies before it has
// saved that, it makes a second disk. Its twin asks the cloud for the disk by a tag.
var LeakAfterCrash = Pair[CloudSetup]{
	Buggy: provisioning(func(_ context.Context, _ Cloud, disk *cataloguev1.Disk) (string, error) {
		return disk.Status.ID, nil
	}),
	Fixed: provisioning(func(ctx context.Context, cloud Cloud, disk *cataloguev1.Disk) (string, error) {
		return cloud.findDisk(ctx, diskTag(disk))
	}),
}

const diskFinalizer = "catalogue.reconsim.dev/disk"

func diskTag(disk *cataloguev1.Disk) string { return disk.Namespace + "." + disk.Name }

type provisioner struct {
	client.Client
	cloud Cloud
	// find gives the ID of a Disk's disk, or "" if it has none.
	find func(context.Context, Cloud, *cataloguev1.Disk) (string, error)
}

func provisioning(find func(context.Context, Cloud, *cataloguev1.Disk) (string, error)) CloudSetup {
	return func(mgr ctrl.Manager, cloud Cloud) error {
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Disk{}).
			Complete(reconcile.AsReconciler(mgr.GetClient(), &provisioner{mgr.GetClient(), cloud, find}))
	}
}

func (p *provisioner) Reconcile(ctx context.Context, disk *cataloguev1.Disk) (ctrl.Result, error) {
	if disk.DeletionTimestamp != nil {
		return ctrl.Result{}, p.release(ctx, disk)
	}
	if controllerutil.AddFinalizer(disk, diskFinalizer) {
		return ctrl.Result{}, p.Update(ctx, disk)
	}
	id, err := p.find(ctx, p.cloud, disk)
	if err == nil && id == "" {
		id, err = p.cloud.createDisk(ctx, diskTag(disk))
	}
	if err != nil || id == disk.Status.ID {
		return ctrl.Result{}, err
	}
	disk.Status.ID = id
	return ctrl.Result{}, p.Status().Update(ctx, disk)
}

func (p *provisioner) release(ctx context.Context, disk *cataloguev1.Disk) error {
	id, err := p.find(ctx, p.cloud, disk)
	if err == nil && id != "" {
		err = p.cloud.deleteDisk(ctx, id)
	}
	if err != nil || !controllerutil.RemoveFinalizer(disk, diskFinalizer) {
		return err
	}
	return client.IgnoreNotFound(p.Update(ctx, disk))
}
