package kube

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

var volumeRole = role{name: "volume-binder", manager: controllerManager, watch: watchVolumes, sync: syncStorage}

const (
	claimProtection      = "kubernetes.io/pvc-protection"
	attributesProtection = "kubernetes.io/vac-protection"
	volumeProtection     = "kubernetes.io/pv-protection"

	bindCompleted          = "pv.kubernetes.io/bind-completed"
	boundByController      = "pv.kubernetes.io/bound-by-controller"
	provisionedBy          = "pv.kubernetes.io/provisioned-by"
	storageProvisioner     = "volume.kubernetes.io/storage-provisioner"
	betaStorageProvisioner = "volume.beta.kubernetes.io/storage-provisioner"
	betaDefaultClass       = "storageclass.beta.kubernetes.io/is-default-class"
	selectedNode           = "volume.kubernetes.io/selected-node"
	defaultClass           = "storageclass.kubernetes.io/is-default-class"

	noProvisioner = "kubernetes.io/no-provisioner"
	// builtInProvisioner serves the claims that name no class, in a cluster with no default one.
	builtInProvisioner = "storage.reconsim.io"
)

func watchVolumes(w waker, ch change) {
	pending := inPhase(claims.Kind, string(corev1.ClaimPending))
	if claims.is(ch.key) || volumes.is(ch.key) || attributeClasses.is(ch.key) {
		w.wake(filter(w.keys(ofKind(attributeClasses.GroupKind, "")), func(key Key) bool { return w.objects[key].deleting })...)
	}
	switch {
	case claims.is(ch.key):
		w.wake(ch.key)
		w.wake(filter(w.keys(needing(ch.key)), volumes.is)...)
	case volumes.is(ch.key):
		w.wake(ch.key)
		if ref := volumes.of(ch.object).Spec.ClaimRef; ref != nil {
			w.wake(claims.key(ref.Namespace, ref.Name))
		} else {
			w.wake(w.keys(pending)...)
		}
	case storageClasses.is(ch.key):
		w.wake(w.keys(pending)...)
	case pods.is(ch.key):
		pod := pods.of(ch.object)
		if ch.old == nil && slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Ephemeral != nil }) {
			w.wake(ch.key)
		}
		for _, name := range podClaims(pod) {
			if claim := w.objects[claims.key(ch.Namespace, name)]; claim != nil && claim.deleting {
				w.wake(claim.key)
			}
		}
	}
}

func podClaims(pod *corev1.Pod) (names []string) {
	for _, v := range pod.Spec.Volumes {
		if v.PersistentVolumeClaim != nil {
			names = append(names, v.PersistentVolumeClaim.ClaimName)
		} else if v.Ephemeral != nil {
			names = append(names, pod.Name+"-"+v.Name)
		}
	}
	return names
}

func syncStorage(p *reconcile, key Key) error {
	o := p.objects[key]
	if claim := claims.of(o); claim != nil {
		return p.syncClaim(claim)
	}
	if volume := volumes.of(o); volume != nil {
		return p.syncVolume(volume)
	}
	if pod := pods.of(o); pod != nil && podActive(pod) {
		return ignoreTerminating(p.createEphemeralClaims(pod))
	}
	if attributeClasses.of(o) != nil && o.deleting && !p.usesAttributes(key.Name) {
		return p.dropFinalizer(key, attributesProtection)
	}
	return nil
}

// usesAttributes reports whether a claim or a volume names a VolumeAttributesClass.
func (c *Cluster) usesAttributes(class string) bool {
	return slices.ContainsFunc(claims.all(c), func(claim *corev1.PersistentVolumeClaim) bool {
		return valueOr(claim.Spec.VolumeAttributesClassName, "") == class
	}) || slices.ContainsFunc(volumes.all(c), func(volume *corev1.PersistentVolume) bool {
		return valueOr(volume.Spec.VolumeAttributesClassName, "") == class
	})
}

func (p *reconcile) createEphemeralClaims(pod *corev1.Pod) error {
	for _, v := range pod.Spec.Volumes {
		name := pod.Name + "-" + v.Name
		if v.Ephemeral == nil || v.Ephemeral.VolumeClaimTemplate == nil || claims.get(p.Cluster, pod.Namespace, name) != nil {
			continue
		}
		template := v.Ephemeral.VolumeClaimTemplate.DeepCopy()
		if _, err := claims.create(p, &corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: pod.Namespace, Name: name, OwnerReferences: pods.ref(pod), Labels: template.Labels, Annotations: template.Annotations,
			},
			Spec: template.Spec,
		}); err != nil {
			return err
		}
	}
	return nil
}

func (p *reconcile) syncClaim(claim *corev1.PersistentVolumeClaim) error {
	key := claims.keyOf(claim)
	if claim.DeletionTimestamp != nil {
		if slices.ContainsFunc(pods.tagged(p.Cluster, needing(key)), func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" }) {
			return nil
		}
		return p.dropFinalizer(key, claimProtection)
	}
	if claim.Spec.VolumeName != "" {
		volume := volumes.get(p.Cluster, "", claim.Spec.VolumeName)
		if volume != nil && (reservedFor(volume, claim) || volume.Spec.ClaimRef == nil && suits(volume, claim)) {
			return p.bind(claim, volume)
		}
		if volume != nil && claim.Status.Phase == corev1.ClaimPending {
			if volume.Spec.ClaimRef == nil {
				p.warn(key, "VolumeMismatch", fmt.Sprintf("Cannot bind to requested volume %q: it does not match the claim", volume.Name))
			} else {
				p.warn(key, "FailedBinding", fmt.Sprintf("volume %q already bound to a different claim.", volume.Name))
			}
		}
		if claim.Status.Phase != corev1.ClaimBound || p.assumed[volumes.key("", claim.Spec.VolumeName)] {
			return nil
		}
		p.warn(key, "ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!")
		_, err := claims.edit(p, "status", claim, func(claim *corev1.PersistentVolumeClaim) {
			claim.Status = corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimLost}
		})
		return err
	}
	if class := p.defaultStorageClass(); classNameOf(claim) == nil && class != nil {
		_, err := claims.edit(p, "", claim, func(claim *corev1.PersistentVolumeClaim) { claim.Spec.StorageClassName = new(class.Name) })
		return err
	}
	if volume := p.reservedVolume(claim); volume != nil {
		return p.bind(claim, volume)
	}
	node := nodes.get(p.Cluster, "", claim.Annotations[selectedNode])
	if p.waitsForConsumer(claim) && node == nil {
		return nil
	}
	if volume := p.freeVolume(claim, node); volume != nil {
		return p.bind(claim, volume)
	}
	return p.askForVolume(claim)
}

// classNameOf is nil for a claim that names no class. The old annotation comes before the field.
func classNameOf(claim *corev1.PersistentVolumeClaim) *string {
	if name, set := claim.Annotations[corev1.BetaStorageClassAnnotation]; set {
		return &name
	}
	return claim.Spec.StorageClassName
}

func (c *Cluster) classOf(claim *corev1.PersistentVolumeClaim) *storagev1.StorageClass {
	return storageClasses.get(c, "", valueOr(classNameOf(claim), ""))
}

func (c *Cluster) defaultStorageClass() *storagev1.StorageClass {
	defaults := filter(storageClasses.all(c), func(class *storagev1.StorageClass) bool {
		return class.Annotations[defaultClass] == "true" || class.Annotations[betaDefaultClass] == "true"
	})
	if len(defaults) == 0 {
		return nil
	}
	return slices.MaxFunc(defaults, func(a, b *storagev1.StorageClass) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
}

func (c *Cluster) waitsForConsumer(claim *corev1.PersistentVolumeClaim) bool {
	class := c.classOf(claim)
	return class != nil && valueOr(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
}

// provisionerOf gives "" if nothing would make a volume for claim.
func (c *Cluster) provisionerOf(claim *corev1.PersistentVolumeClaim) string {
	switch class := c.classOf(claim); {
	case claim.Spec.Selector != nil:
	case classNameOf(claim) == nil:
		return builtInProvisioner
	case class != nil && class.Provisioner != noProvisioner:
		return class.Provisioner
	}
	return ""
}

func reservedFor(volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim) bool {
	ref := volume.Spec.ClaimRef
	return ref != nil && ref.Namespace == claim.Namespace && ref.Name == claim.Name && (ref.UID == "" || ref.UID == claim.UID)
}

func suits(volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim) bool {
	return volume.DeletionTimestamp == nil &&
		cmp.Or(volume.Annotations[corev1.BetaStorageClassAnnotation], volume.Spec.StorageClassName) == valueOr(classNameOf(claim), "") &&
		valueOr(volume.Spec.VolumeAttributesClassName, "") == valueOr(claim.Spec.VolumeAttributesClassName, "") &&
		volume.Spec.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) >= 0 &&
		valueOr(volume.Spec.VolumeMode, corev1.PersistentVolumeFilesystem) == valueOr(claim.Spec.VolumeMode, corev1.PersistentVolumeFilesystem) &&
		!slices.ContainsFunc(claim.Spec.AccessModes, func(mode corev1.PersistentVolumeAccessMode) bool {
			return !slices.Contains(volume.Spec.AccessModes, mode)
		})
}

func (c *Cluster) reservedVolume(claim *corev1.PersistentVolumeClaim) *corev1.PersistentVolume {
	for _, volume := range volumes.tagged(c, needing(claims.keyOf(claim))) {
		if reservedFor(volume, claim) && volume.DeletionTimestamp == nil {
			return volume
		}
	}
	return nil
}

// freeVolume gives the smallest unclaimed volume that suits claim and, unless it is nil, node.
func (c *Cluster) freeVolume(claim *corev1.PersistentVolumeClaim, node *corev1.Node) *corev1.PersistentVolume {
	free := filter(volumes.tagged(c, freeVolumes), func(volume *corev1.PersistentVolume) bool {
		return suits(volume, claim) && (node == nil || reachable(volume, node)) &&
			(claim.Spec.Selector == nil || selectorOf(claim.Spec.Selector).Matches(labels.Set(volume.Labels)))
	})
	if len(free) == 0 {
		return nil
	}
	return slices.MinFunc(free, func(a, b *corev1.PersistentVolume) int {
		return cmp.Or(cmp.Compare(len(a.Spec.AccessModes), len(b.Spec.AccessModes)), a.Spec.Capacity.Storage().Cmp(*b.Spec.Capacity.Storage()))
	})
}

func claimRef(claim *corev1.PersistentVolumeClaim) *corev1.ObjectReference {
	return &corev1.ObjectReference{
		APIVersion: "v1", Kind: claims.Kind, Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID, ResourceVersion: claim.ResourceVersion,
	}
}

func reserve(volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim) {
	if volume.Spec.ClaimRef == nil {
		metav1.SetMetaDataAnnotation(&volume.ObjectMeta, boundByController, "yes")
	}
	if volume.Spec.ClaimRef == nil || volume.Spec.ClaimRef.UID == "" {
		volume.Spec.ClaimRef = claimRef(claim)
	}
}

// askForVolume marks a claim for its class's provisioner, and leaves it Pending.
func (p *reconcile) askForVolume(claim *corev1.PersistentVolumeClaim) error {
	name, class := valueOr(classNameOf(claim), ""), p.classOf(claim)
	provisioner := p.provisionerOf(claim)
	switch {
	case class == nil && name != "":
		p.warn(claims.keyOf(claim), "ProvisioningFailed", fmt.Sprintf("storageclass.storage.k8s.io %q not found", name))
	case class != nil && class.Provisioner == noProvisioner:
		p.warn(claims.keyOf(claim), "ProvisioningFailed", "no volume plugin matched name: "+noProvisioner)
	case class != nil:
		provisioner = class.Provisioner
	}
	if provisioner == "" {
		return nil
	}
	_, err := claims.edit(p, "", claim, func(claim *corev1.PersistentVolumeClaim) {
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storageProvisioner, provisioner)
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, betaStorageProvisioner, provisioner)
	})
	return err
}

// bind makes a claim and a volume point at each other.
func (p *reconcile) bind(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) error {
	volume, err := volumes.edit(p, "", volume, func(volume *corev1.PersistentVolume) {
		reserve(volume, claim)
	})
	if err != nil {
		return err
	}
	if volume, err = p.setVolumePhase(volume, corev1.VolumeBound); err != nil {
		return err
	}
	claim, err = claims.edit(p, "", claim, func(claim *corev1.PersistentVolumeClaim) {
		if claim.Spec.VolumeName == "" {
			claim.Spec.VolumeName = volume.Name
			metav1.SetMetaDataAnnotation(&claim.ObjectMeta, boundByController, "yes")
		}
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, bindCompleted, "yes")
	})
	if err != nil {
		return err
	}
	_, err = claims.edit(p, "status", claim, func(claim *corev1.PersistentVolumeClaim) {
		claim.Status.Phase, claim.Status.AccessModes, claim.Status.Capacity = corev1.ClaimBound, slices.Clone(volume.Spec.AccessModes), volume.Spec.Capacity.DeepCopy()
	})
	return err
}

func (p *reconcile) setVolumePhase(volume *corev1.PersistentVolume, phase corev1.PersistentVolumePhase) (*corev1.PersistentVolume, error) {
	return volumes.edit(p, "status", volume, func(volume *corev1.PersistentVolume) { volume.Status.Phase = phase })
}

func (p *reconcile) syncVolume(volume *corev1.PersistentVolume) error {
	phase := corev1.VolumeAvailable
	if ref := volume.Spec.ClaimRef; ref != nil && ref.UID != "" {
		if claim := claims.get(p.Cluster, ref.Namespace, ref.Name); claim != nil && claim.UID == ref.UID {
			return nil
		}
		phase = corev1.VolumeReleased
	}
	if phase == corev1.VolumeReleased && volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete && !deletable(volume) {
		phase = corev1.VolumeFailed
		p.warn(volumes.keyOf(volume), "VolumeFailedDelete", fmt.Sprintf("error getting deleter volume plugin for volume %q: no deletable volume plugin matched", volume.Name))
	}
	volume, err := p.setVolumePhase(volume, phase)
	switch {
	case err != nil:
		return err
	case volume.DeletionTimestamp != nil:
		return p.dropFinalizer(volumes.keyOf(volume), volumeProtection)
	}
	return nil
}

// deletable reports whether anything knows how to delete a volume.
func deletable(volume *corev1.PersistentVolume) bool {
	path := volume.Spec.HostPath
	return volume.Annotations[provisionedBy] != "" || volume.Spec.CSI != nil || path != nil && strings.HasPrefix(path.Path, "/tmp/")
}
