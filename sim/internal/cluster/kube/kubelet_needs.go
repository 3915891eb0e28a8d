package kube

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
)

// A need is a Secret, a ConfigMap or a claim without which a pod cannot start.
type need struct {
	object Key
	// keys must be in the object.
	keys []string
	// volume is "" if a container's environment has the need.
	volume string
}

type needs []need

func (list *needs) add(object Key, optional *bool, volume string, keys ...string) {
	// The root certificate counts as present, so that a pod can start with its publisher turned off.
	if !isTrue(optional) && (!configMaps.is(object) || object.Name != standard.RootCertificate) {
		*list = append(*list, need{object, keys, volume})
	}
}

func itemKeys(items []corev1.KeyToPath) (keys []string) {
	for _, item := range items {
		keys = append(keys, item.Key)
	}
	return keys
}

func podNeeds(pod *corev1.Pod) needs {
	var list needs
	ns := pod.Namespace
	for _, v := range pod.Spec.Volumes {
		switch {
		case v.Secret != nil:
			list.add(secrets.key(ns, v.Secret.SecretName), v.Secret.Optional, v.Name, itemKeys(v.Secret.Items)...)
		case v.ConfigMap != nil:
			list.add(configMaps.key(ns, v.ConfigMap.Name), v.ConfigMap.Optional, v.Name, itemKeys(v.ConfigMap.Items)...)
		case v.PersistentVolumeClaim != nil:
			list.add(claims.key(ns, v.PersistentVolumeClaim.ClaimName), nil, v.Name)
		case v.Projected != nil:
			for _, source := range v.Projected.Sources {
				if s := source.Secret; s != nil {
					list.add(secrets.key(ns, s.Name), s.Optional, v.Name, itemKeys(s.Items)...)
				}
				if m := source.ConfigMap; m != nil {
					list.add(configMaps.key(ns, m.Name), m.Optional, v.Name, itemKeys(m.Items)...)
				}
			}
		}
	}
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		list = append(list, containerNeeds(ns, c)...)
	}
	return list
}

func containerNeeds(ns string, c corev1.Container) needs {
	var list needs
	for _, from := range c.EnvFrom {
		if ref := from.SecretRef; ref != nil {
			list.add(secrets.key(ns, ref.Name), ref.Optional, "")
		}
		if ref := from.ConfigMapRef; ref != nil {
			list.add(configMaps.key(ns, ref.Name), ref.Optional, "")
		}
	}
	for _, variable := range c.Env {
		from := valueOr(variable.ValueFrom, corev1.EnvVarSource{})
		if ref := from.SecretKeyRef; ref != nil {
			list.add(secrets.key(ns, ref.Name), ref.Optional, "", ref.Key)
		}
		if ref := from.ConfigMapKeyRef; ref != nil {
			list.add(configMaps.key(ns, ref.Name), ref.Optional, "", ref.Key)
		}
	}
	return list
}

// lacks says, as a kubelet would, what is missing of a need, or gives "".
func (c *Cluster) lacks(n need) string {
	o := c.lookUp(n.object)
	if o == nil {
		return fmt.Sprintf("%s %q not found", strings.ToLower(n.object.Kind), n.object.Name)
	}
	if claim := claims.of(o); claim != nil && claim.Status.Phase != corev1.ClaimBound {
		return "PVC is not bound"
	}
	data, _ := o.Content["data"].(map[string]any)
	binary, _ := o.Content["binaryData"].(map[string]any)
	for _, key := range n.keys {
		_, isText := data[key]
		_, isBinary := binary[key]
		switch {
		case isText || isBinary:
		case n.volume == "":
			return fmt.Sprintf("couldn't find key %s in %s %s/%s", key, o.Kind, o.Namespace, o.Name)
		case secrets.is(n.object):
			return "references non-existent secret key: " + key
		default:
			return "configmap references non-existent config key: " + key
		}
	}
	return ""
}
