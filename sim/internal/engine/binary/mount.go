package binary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A mount is a volume made of ConfigMaps, Secrets and the pod's own fields.
type mount struct {
	corev1.VolumeMount
	parts []corev1.VolumeProjection
	// written holds the object that each part was last written from.
	written []*store.Object
}

func (im *image) mountAll() (files, error) {
	c := im.container
	for _, m := range c.VolumeMounts {
		n := slices.IndexFunc(c.pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == m.Name })
		if n < 0 {
			return nil, fmt.Errorf("it mounts the volume %q, which its pod does not have", m.Name)
		}
		parts := partsOf(c.pod.Spec.Volumes[n].VolumeSource)
		if m.SubPath == "" || parts == nil {
			im.folders = append(im.folders, m.MountPath)
		}
		if parts != nil {
			im.mounts = append(im.mounts, &mount{VolumeMount: m, parts: parts})
		}
	}
	return im.refresh()
}

// partsOf gives a volume as a projection. Other volumes are empty folders.
func partsOf(v corev1.VolumeSource) []corev1.VolumeProjection {
	switch {
	case v.Projected != nil:
		return v.Projected.Sources
	case v.Secret != nil:
		name := corev1.LocalObjectReference{Name: v.Secret.SecretName}
		return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: name, Items: v.Secret.Items, Optional: v.Secret.Optional}}}
	case v.ConfigMap != nil:
		return []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: v.ConfigMap.LocalObjectReference, Items: v.ConfigMap.Items, Optional: v.ConfigMap.Optional}}}
	case v.DownwardAPI != nil:
		return []corev1.VolumeProjection{{DownwardAPI: &corev1.DownwardAPIProjection{Items: v.DownwardAPI.Items}}}
	}
	return nil
}

func sourceOf(part corev1.VolumeProjection) (source, []corev1.KeyToPath) {
	switch {
	case part.Secret != nil:
		return source{"Secret", part.Secret.Name, part.Secret.Optional}, part.Secret.Items
	case part.ConfigMap != nil:
		return source{"ConfigMap", part.ConfigMap.Name, part.ConfigMap.Optional}, part.ConfigMap.Items
	}
	return source{}, nil
}

// refresh gives the mounted files whose objects have changed, which a kubelet would write. Some
// operators fill their own Secret, and wait for its files.
func (im *image) refresh() (files, error) {
	changed := files{}
	for _, m := range im.mounts {
		first := m.written == nil
		if first {
			m.written = make([]*store.Object, len(m.parts))
		}
		for n, part := range m.parts {
			var o *store.Object
			if s, _ := sourceOf(part); s.kind != "" {
				o = im.container.stored(s)
			}
			if !first && (o == nil || o == m.written[n] || m.SubPath != "") {
				continue
			}
			m.written[n] = o
			entries, err := im.container.project(part)
			if err != nil {
				return nil, fmt.Errorf("the volume %s: %w", m.Name, err)
			}
			if text, there := entries[m.SubPath]; there {
				changed.add("/", map[string]string{m.MountPath: text})
			} else if m.SubPath == "" {
				changed.add(m.MountPath, entries)
			}
		}
	}
	return changed, nil
}

// project gives the files of one part of a volume.
func (c *container) project(part corev1.VolumeProjection) (map[string]string, error) {
	entries := map[string]string{}
	if token := part.ServiceAccountToken; token != nil {
		_, entries[token.Path] = c.host.Account()
	}
	if part.DownwardAPI != nil {
		for _, item := range part.DownwardAPI.Items {
			entries[item.Path], _, _ = c.value(corev1.EnvVar{ValueFrom: &corev1.EnvVarSource{FieldRef: item.FieldRef, ResourceFieldRef: item.ResourceFieldRef}})
		}
	}
	s, items := sourceOf(part)
	if s.kind == "" {
		return entries, nil
	}
	data, err := c.data(s)
	switch absent := c.stored(s) == nil; {
	case absent && s.kind == "Secret" && err != nil:
		// A Secret that the install lacks is one that cert-manager, OLM or OpenShift would issue.
		pair := servingPair()
		data = maps.Clone(pair)
		// kube-webhook-certgen has these names.
		data["ca"], data["cert"], data["key"] = pair["ca.crt"], pair["tls.crt"], pair["tls.key"]
	case absent && s.name == "kube-root-ca.crt":
		data = map[string]string{"ca.crt": servingPair()["ca.crt"]}
	case err != nil:
		return nil, err
	}
	if len(items) == 0 {
		return data, nil
	}
	for _, item := range items {
		if text, there := data[item.Key]; there {
			entries[cmp.Or(item.Path, item.Key)] = text
		}
	}
	return entries, nil
}
