package apiserver

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// checkSecretUse keeps a mirror pod from every Secret, and any other pod from those that its ServiceAccount does not
// list, if the account asks for that.
func checkSecretUse(q *request, next, old *store.Object) error {
	if old != nil && q.Subresource == "" {
		return nil
	}
	pod := next.Typed().(*corev1.Pod)
	if _, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]; mirror {
		switch {
		case pod.Spec.ServiceAccountName != "":
			return q.forbidden(next.Meta(), "a mirror pod may not reference service accounts")
		case len(secretUses(&pod.Spec))+len(pod.Spec.ImagePullSecrets) > 0:
			return q.forbidden(next.Meta(), "a mirror pod may not reference secrets")
		}
		return nil
	}
	o := q.server.Get(serviceAccountKind, q.Namespace, pod.Spec.ServiceAccountName)
	if o == nil {
		return nil
	}
	account := o.Typed().(*corev1.ServiceAccount)
	if enforced, _ := strconv.ParseBool(account.Annotations[builtin.EnforceMountableSecrets]); !enforced {
		return nil
	}
	const refusal = "%s=%q is not allowed because service account %s does not reference that %s"
	for _, use := range secretUses(&pod.Spec) {
		if !slices.ContainsFunc(account.Secrets, func(listed corev1.ObjectReference) bool { return listed.Name == use.secret }) {
			return q.forbidden(next.Meta(), refusal, use.by, use.secret, account.Name, "secret")
		}
	}
	for i, ref := range pod.Spec.ImagePullSecrets {
		if !slices.Contains(account.ImagePullSecrets, ref) {
			return q.forbidden(next.Meta(), refusal, fmt.Sprintf("imagePullSecrets[%d].name", i), ref.Name, account.Name, "imagePullSecret")
		}
	}
	return nil
}

// A secretUse is a Secret, and the real server's words for what in a pod uses it.
type secretUse struct{ by, secret string }

func secretUses(s *corev1.PodSpec) (uses []secretUse) {
	for _, v := range s.Volumes {
		if v.Secret != nil {
			uses = append(uses, secretUse{"volume with secret.secretName", v.Secret.SecretName})
		}
	}
	add := func(sort string, c corev1.Container) {
		for _, v := range c.Env {
			if v.ValueFrom != nil && v.ValueFrom.SecretKeyRef != nil {
				uses = append(uses, secretUse{fmt.Sprintf("%s %s with envVar %s referencing secret.secretName", sort, c.Name, v.Name), v.ValueFrom.SecretKeyRef.Name})
			}
		}
		for _, from := range c.EnvFrom {
			if from.SecretRef != nil {
				uses = append(uses, secretUse{fmt.Sprintf("%s %s with envFrom referencing secret.secretName", sort, c.Name), from.SecretRef.Name})
			}
		}
	}
	for _, c := range s.InitContainers {
		add("init container", c)
	}
	for _, c := range s.Containers {
		add("container", c)
	}
	for _, c := range s.EphemeralContainers {
		add("ephemeral container", corev1.Container(c.EphemeralContainerCommon))
	}
	return uses
}
