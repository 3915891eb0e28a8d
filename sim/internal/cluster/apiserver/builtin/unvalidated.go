package builtin

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The kinds here get their defaults, which decide whether an operator sees drift, but are not validated.

var csiDriverKind = define(Kind{
	Resource: "csidrivers", NeedsVersion: true, ReturnsDeleted: true,
}, rulesOf[*storagev1.CSIDriver]{
	defaults: func(d *storagev1.CSIDriver) {
		s := &d.Spec
		fillPointer(&s.AttachRequired, true)
		fillPointer(&s.PodInfoOnMount, false)
		fillPointer(&s.StorageCapacity, false)
		fillPointer(&s.RequiresRepublish, false)
		fillPointer(&s.SELinuxMount, false)
		fillPointer(&s.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
		if len(s.VolumeLifecycleModes) == 0 {
			s.VolumeLifecycleModes = []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}
		}
	},
})

var validatingAdmissionPolicyKind = define(Kind{
	Resource:   "validatingadmissionpolicies",
	Categories: []string{"api-extensions"}, Subresources: []string{"status"}, NeedsVersion: true,
	generation: onSpec,
}, rulesOf[*admissionv1.ValidatingAdmissionPolicy]{
	defaults: func(p *admissionv1.ValidatingAdmissionPolicy) {
		fillPointer(&p.Spec.FailurePolicy, admissionv1.Fail)
		defaultMatchResources(p.Spec.MatchConstraints)
	},
})

var validatingAdmissionPolicyBindingKind = define(Kind{
	Resource:   "validatingadmissionpolicybindings",
	Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onSpec,
}, rulesOf[*admissionv1.ValidatingAdmissionPolicyBinding]{
	defaults: func(b *admissionv1.ValidatingAdmissionPolicyBinding) { defaultMatchResources(b.Spec.MatchResources) },
})

func defaultMatchResources(m *admissionv1.MatchResources) {
	if m == nil {
		return
	}
	fillPointer(&m.MatchPolicy, admissionv1.Equivalent)
	fillPointer(&m.NamespaceSelector, metav1.LabelSelector{})
	fillPointer(&m.ObjectSelector, metav1.LabelSelector{})
	for _, rules := range [][]admissionv1.NamedRuleWithOperations{m.ResourceRules, m.ExcludeResourceRules} {
		for i := range rules {
			fillPointer(&rules[i].Scope, admissionv1.AllScopes)
		}
	}
}
