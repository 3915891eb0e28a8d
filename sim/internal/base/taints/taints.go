// Package taints matches tolerations. Kubernetes' own functions for that change their
// signatures within the range of versions that users may build with.
package taints

import corev1 "k8s.io/api/core/v1"

// Toleration gives the pod's first toleration of taint, or nil.
func Toleration(pod *corev1.PodSpec, taint corev1.Taint) *corev1.Toleration {
	for _, t := range pod.Tolerations {
		if (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) &&
			(t.Operator == corev1.TolerationOpExists || t.Value == taint.Value) {
			return &t
		}
	}
	return nil
}
