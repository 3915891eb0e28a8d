package builtin

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
)

// The kinds here get their defaults, which decide whether an operator sees drift, but are not validated.

var endpointsRules = rulesOf[*corev1.Endpoints]{
	defaults: func(e *corev1.Endpoints) {
		for _, subset := range e.Subsets {
			for i := range subset.Ports {
				fill(&subset.Ports[i].Protocol, corev1.ProtocolTCP)
			}
		}
	},
}

var endpointSliceRules = rulesOf[*discoveryv1.EndpointSlice]{
	defaults: func(s *discoveryv1.EndpointSlice) {
		for i := range s.Ports {
			fillPointer(&s.Ports[i].Name, "")
			fillPointer(&s.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	},
}

var limitRangeRules = rulesOf[*corev1.LimitRange]{
	defaults: func(r *corev1.LimitRange) {
		for i := range r.Spec.Limits {
			if limit := &r.Spec.Limits[i]; limit.Type == corev1.LimitTypeContainer {
				fillQuantities(&limit.Default, limit.Max)
				fillQuantities(&limit.DefaultRequest, limit.Default)
				fillQuantities(&limit.DefaultRequest, limit.Min)
			}
		}
	},
}

var storageClassRules = rulesOf[*storagev1.StorageClass]{
	defaults: func(c *storagev1.StorageClass) {
		fillPointer(&c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
		fillPointer(&c.VolumeBindingMode, storagev1.VolumeBindingImmediate)
	},
}

var csiDriverRules = rulesOf[*storagev1.CSIDriver]{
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
}

var priorityClassRules = rulesOf[*schedulingv1.PriorityClass]{
	defaults:      func(c *schedulingv1.PriorityClass) { fillPointer(&c.PreemptionPolicy, corev1.PreemptLowerPriority) },
	prepareCreate: func(c *schedulingv1.PriorityClass) { c.Generation = 1 }, // It never rises.
}

var certificateSigningRequestRules = rulesOf[*certificatesv1.CertificateSigningRequest]{
	fields: func(r *certificatesv1.CertificateSigningRequest) fields.Set {
		return fields.Set{"spec.signerName": r.Spec.SignerName}
	},
}

var validatingWebhookConfigurationRules = rulesOf[*admissionv1.ValidatingWebhookConfiguration]{
	defaults: func(c *admissionv1.ValidatingWebhookConfiguration) {
		for i := range c.Webhooks {
			w := &c.Webhooks[i]
			fillPointer(&w.FailurePolicy, admissionv1.Fail)
			fillPointer(&w.MatchPolicy, admissionv1.Equivalent)
			fillPointer(&w.NamespaceSelector, metav1.LabelSelector{})
			fillPointer(&w.ObjectSelector, metav1.LabelSelector{})
			fillPointer(&w.TimeoutSeconds, 10)
			defaultWebhookTarget(w.ClientConfig.Service, w.Rules)
		}
	},
}

var mutatingWebhookConfigurationRules = rulesOf[*admissionv1.MutatingWebhookConfiguration]{
	defaults: func(c *admissionv1.MutatingWebhookConfiguration) {
		for i := range c.Webhooks {
			w := &c.Webhooks[i]
			fillPointer(&w.FailurePolicy, admissionv1.Fail)
			fillPointer(&w.MatchPolicy, admissionv1.Equivalent)
			fillPointer(&w.NamespaceSelector, metav1.LabelSelector{})
			fillPointer(&w.ObjectSelector, metav1.LabelSelector{})
			fillPointer(&w.TimeoutSeconds, 10)
			fillPointer(&w.ReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
			defaultWebhookTarget(w.ClientConfig.Service, w.Rules)
		}
	},
}

var validatingAdmissionPolicyRules = rulesOf[*admissionv1.ValidatingAdmissionPolicy]{
	defaults: func(p *admissionv1.ValidatingAdmissionPolicy) {
		fillPointer(&p.Spec.FailurePolicy, admissionv1.Fail)
		defaultMatchResources(p.Spec.MatchConstraints)
	},
}

var validatingAdmissionPolicyBindingRules = rulesOf[*admissionv1.ValidatingAdmissionPolicyBinding]{
	defaults: func(b *admissionv1.ValidatingAdmissionPolicyBinding) { defaultMatchResources(b.Spec.MatchResources) },
}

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

func defaultWebhookTarget(service *admissionv1.ServiceReference, rules []admissionv1.RuleWithOperations) {
	if service != nil {
		fillPointer(&service.Port, 443)
	}
	for i := range rules {
		fillPointer(&rules[i].Scope, admissionv1.AllScopes)
	}
}
