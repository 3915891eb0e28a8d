package kube

import registrationv1 "k8s.io/api/admissionregistration/v1"

var policyStatusRole = role{
	name: "policy-status", manager: "validatingadmissionpolicy-status", sync: syncPolicyStatus,
	watch: func(w waker, ch change) {
		if policies.is(ch.key) {
			w.wake(ch.key)
		}
	},
}

// syncPolicyStatus tells that a ValidatingAdmissionPolicy has been seen. It does not check the expressions' types.
func syncPolicyStatus(p *reconcile, key Key) error {
	policy := policies.get(p.Cluster, "", key.Name)
	if policy == nil || policy.Generation <= policy.Status.ObservedGeneration {
		return nil
	}
	return policies.apply(p, policy.Name, "status", "status", registrationv1.ValidatingAdmissionPolicyStatus{
		ObservedGeneration: policy.Generation, TypeChecking: &registrationv1.TypeChecking{},
	})
}
