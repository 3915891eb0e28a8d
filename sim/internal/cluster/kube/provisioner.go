package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The provisioner stands in for every storage driver: it makes, grows and deletes volumes at once.
var provisionerRole = role{name: "provisioner", manager: "csi-provisioner", watch: watchProvisioning, sync: syncProvisioning}

// ownProvisioner, set to "true" on a StorageClass, leaves its volumes to a process of the run, or to nobody.
const ownProvisioner = "reconsim.dev/own-provisioner"

func watchProvisioning(w waker, ch change) {
	claim, volume := claims.of(ch.new), volumes.of(ch.new)
	switch {
	case claim != nil && (claim.Annotations[storageProvisioner] != "" || claim.Spec.VolumeName != ""),
		volume != nil && volume.Status.Phase == corev1.VolumeReleased:
		w.wake(ch.key)
	case storageClasses.is(ch.key):
		w.wake(w.keys(inPhase(claims.Kind, string(corev1.ClaimPending)))...)
	}
}

func (c *Cluster) provisions(class string) bool {
	stored := storageClasses.get(c, "", class)
	return stored == nil || stored.Annotations[ownProvisioner] != "true"
}

func syncProvisioning(p *reconcile, key Key) error {
	if volume := volumes.of(p.objects[key]); volume != nil {
		if volume.Status.Phase != corev1.VolumeReleased || volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete ||
			volume.DeletionTimestamp != nil || !p.provisions(volume.Spec.StorageClassName) {
			return nil
		}
		return volumes.delete(p, volume)
	}
	claim := claims.of(p.objects[key])
	if claim == nil || claim.DeletionTimestamp != nil || !p.provisions(valueOr(classNameOf(claim), "")) {
		return nil
	}
	if claim.Spec.VolumeName == "" {
		return p.provision(claim)
	}
	volume, wanted := volumes.get(p.Cluster, "", claim.Spec.VolumeName), claim.Spec.Resources.Requests.Storage()
	if volume == nil || !reservedFor(volume, claim) || volume.Annotations[provisionedBy] == "" || wanted.Cmp(*volume.Spec.Capacity.Storage()) <= 0 {
		return nil
	}
	_, err := volumes.edit(p, "", volume, func(volume *corev1.PersistentVolume) {
		volume.Spec.Capacity = corev1.ResourceList{corev1.ResourceStorage: *wanted}
	})
	return err
}

func (p *reconcile) provision(claim *corev1.PersistentVolumeClaim) error {
	provisioner, name := p.provisionerOf(claim), "pvc-"+string(claim.UID)
	if provisioner == "" || claim.Annotations[storageProvisioner] == "" || p.reservedVolume(claim) != nil || volumes.get(p.Cluster, "", name) != nil {
		return nil
	}
	spec := claim.Spec.DeepCopy()
	volume := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{provisionedBy: provisioner}},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:    corev1.ResourceList{corev1.ResourceStorage: *spec.Resources.Requests.Storage()},
			AccessModes: spec.AccessModes, VolumeMode: spec.VolumeMode, ClaimRef: claimRef(claim),
			PersistentVolumeSource:        corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: builtInProvisioner, VolumeHandle: name}},
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
		},
	}
	if class := p.classOf(claim).DeepCopy(); class != nil {
		volume.Spec.StorageClassName, volume.Spec.MountOptions = class.Name, class.MountOptions
		volume.Spec.PersistentVolumeReclaimPolicy = valueOr(class.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
	}
	_, err := volumes.create(p, volume)
	return p.reportFailure(err, "ProvisioningFailed", "failed to provision volume: ")
}
