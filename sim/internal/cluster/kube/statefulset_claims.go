package kube

import (
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (s *statefulReconcile) createClaims(pod string) error {
	for _, template := range s.set.Spec.VolumeClaimTemplates {
		name := template.Name + "-" + pod
		if claims.get(s.Cluster, s.set.Namespace, name) != nil {
			continue
		}
		claim := template.DeepCopy()
		claim.Namespace, claim.Name, claim.ResourceVersion = s.set.Namespace, name, ""
		if claim.Labels == nil {
			claim.Labels = map[string]string{}
		}
		maps.Copy(claim.Labels, s.set.Spec.Selector.MatchLabels)
		if _, err := claims.create(s.reconcile, claim); err != nil {
			return s.reportFailure(err, "FailedCreate", fmt.Sprintf("create Claim %s for Pod %s in StatefulSet %s failed error: ", name, pod, s.set.Name))
		}
	}
	return nil
}

// hasStaleClaim reports whether a claim of an absent pod is on its way out, so that a
// new pod of that name must wait for a new claim.
func (s *statefulReconcile) hasStaleClaim(pod string) bool {
	return slices.ContainsFunc(s.set.Spec.VolumeClaimTemplates, func(template corev1.PersistentVolumeClaim) bool {
		claim := claims.get(s.Cluster, s.set.Namespace, template.Name+"-"+pod)
		return claim != nil && (claim.DeletionTimestamp != nil || pods.refersTo(metav1.GetControllerOfNoCopy(claim)))
	})
}

// settleClaimOwners leaves the retention policy to the garbage collector: a claim that is
// to go with the set, or with a surplus pod, is given that owner.
func (s *statefulReconcile) settleClaimOwners(pod *corev1.Pod, ordinal int) error {
	var wanted []metav1.OwnerReference
	policy := valueOr(s.set.Spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	if policy.WhenScaled == appsv1.DeletePersistentVolumeClaimRetentionPolicyType && !s.wants(ordinal) {
		wanted = pods.ref(pod)
	} else if policy.WhenDeleted == appsv1.DeletePersistentVolumeClaimRetentionPolicyType {
		wanted = statefulSets.ref(s.set)
	}
	for _, template := range s.set.Spec.VolumeClaimTemplates {
		claim := s.objects[claims.key(pod.Namespace, template.Name+"-"+pod.Name)]
		if claim == nil {
			continue
		}
		owners := filter(claim.owners, func(ref metav1.OwnerReference) bool { return ref.UID != s.set.UID && ref.UID != pod.UID })
		// A claim that something else manages is not the set's to delete.
		if !slices.ContainsFunc(owners, func(ref metav1.OwnerReference) bool { return isTrue(ref.Controller) }) {
			owners = append(owners, wanted...)
		}
		if len(owners) == len(claim.owners) && !slices.ContainsFunc(owners, func(ref metav1.OwnerReference) bool {
			return !slices.ContainsFunc(claim.owners, func(had metav1.OwnerReference) bool { return had.UID == ref.UID })
		}) {
			continue
		}
		if err := s.patchMetadata(claim, metadataPatch{Owners: &owners}); err != nil {
			return err
		}
	}
	return nil
}
