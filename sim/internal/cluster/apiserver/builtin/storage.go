package builtin

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var storageClassKind = define(Kind{
	Resource: "storageclasses", ShortNames: []string{"sc"}, ReturnsDeleted: true,
	Columns: []table.Column{
		table.Name, table.Text("Provisioner", "provisioner", ""), table.Text("ReclaimPolicy", "reclaimPolicy", "Delete"),
		table.Text("VolumeBindingMode", "volumeBindingMode", "Immediate"), table.Typed("string", table.Flag("AllowVolumeExpansion", "allowVolumeExpansion")), table.Age,
	},
}, rulesOf[*storagev1.StorageClass]{
	defaults: func(c *storagev1.StorageClass) {
		fillPointer(&c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
		fillPointer(&c.VolumeBindingMode, storagev1.VolumeBindingImmediate)
	},
	validate: func(p place, c *storagev1.StorageClass) {
		validateStorageClass(p, c)
	},
	validateUpdate: func(p place, c, old *storagev1.StorageClass) {
		validateStorageClass(p, c)
		keep := func(name string, kept bool) {
			if !kept {
				p.at(name).forbidden("updates to " + name + " are forbidden.")
			}
		}
		keep("parameters", same(c.Parameters, old.Parameters))
		keep("provisioner", c.Provisioner == old.Provisioner)
		keep("reclaimPolicy", same(c.ReclaimPolicy, old.ReclaimPolicy))
		immutable(p.at("volumeBindingMode"), c.VolumeBindingMode, old.VolumeBindingMode)
	},
})

func validateStorageClass(p place, c *storagev1.StorageClass) {
	if p.at("provisioner").present(c.Provisioner) {
		p.at("provisioner").qualifiedName(strings.ToLower(c.Provisioner))
	}
	if _, unnamed := c.Parameters[""]; unnamed {
		p.at("parameters").invalid("", "field can not be empty.")
	}
	if *c.ReclaimPolicy != "" {
		oneOf(p.at("reclaimPolicy"), *c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete, corev1.PersistentVolumeReclaimRetain)
	}
	optionalOneOf(p.at("volumeBindingMode"), c.VolumeBindingMode, storagev1.VolumeBindingImmediate, storagev1.VolumeBindingWaitForFirstConsumer)
	for i, term := range c.AllowedTopologies {
		// The real server takes an empty term for a repeat.
		if len(term.MatchLabelExpressions) == 0 || slices.ContainsFunc(c.AllowedTopologies[:i], func(earlier corev1.TopologySelectorTerm) bool { return same(earlier, term) }) {
			p.at("allowedTopologies").index(i).at("matchLabelExpressions").duplicate("")
		}
		keys := seen[string]{}
		for j, e := range term.MatchLabelExpressions {
			p := p.at("allowedTopologies").index(i).at("matchLabelExpressions").index(j)
			if len(e.Values) == 0 {
				p.at("values").required("")
			}
			for k, value := range e.Values {
				if slices.Contains(e.Values[:k], value) {
					p.at("values").index(k).duplicate(value)
				}
			}
			if p.at("key").qualifiedName(e.Key); keys.again(e.Key) {
				p.at("key").duplicate(e.Key)
			}
		}
	}
}

var persistentVolumeKind = define(Kind{
	Resource: "persistentvolumes", ShortNames: []string{"pv"},
	Subresources: []string{"status"}, ReturnsDeleted: true,
	Columns: []table.Column{
		table.Name, table.Text("Capacity", "spec.capacity.storage", ""), table.AccessModes("spec"), table.Text("Reclaim Policy", "spec.persistentVolumeReclaimPolicy", ""),
		table.Phase, table.Pair("Claim", "spec.claimRef.namespace", "spec.claimRef.name"), table.Text("StorageClass", "spec.storageClassName", ""),
		table.Text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>"), table.Text("Reason", "status.reason", ""),
		table.Age, table.Wide(table.Text("VolumeMode", "spec.volumeMode", "<unset>")),
	},
}, rulesOf[*corev1.PersistentVolume]{
	defaults: func(v *corev1.PersistentVolume) {
		fill(&v.Status.Phase, corev1.VolumePending)
		fill(&v.Spec.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
		fillPointer(&v.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
		roundUp(v.Spec.Capacity)
		if v.Spec.HostPath != nil {
			fillPointer(&v.Spec.HostPath.Type, corev1.HostPathUnset)
		}
	},
	prepareCreate: func(v *corev1.PersistentVolume) {
		v.Status = corev1.PersistentVolumeStatus{Phase: corev1.VolumePending, LastPhaseTransitionTime: new(now())}
	},
	prepareStatus: func(v, old *corev1.PersistentVolume) {
		switch at, was := &v.Status.LastPhaseTransitionTime, old.Status.LastPhaseTransitionTime; {
		case v.Status.Phase == old.Status.Phase:
			fill(at, was)
		case *at == nil || (*at).Equal(was):
			*at = new(now())
		}
	},
	validate: func(p place, v *corev1.PersistentVolume) {
		validatePersistentVolume(p.at("spec"), &v.Spec)
	},
	validateUpdate: func(p place, v, old *corev1.PersistentVolume) {
		validatePersistentVolume(p.at("spec"), &v.Spec)
		if source, was := &v.Spec.PersistentVolumeSource, &old.Spec.PersistentVolumeSource; !same(source, was) {
			p.at("spec", "persistentvolumesource").forbidden("spec.persistentvolumesource is immutable after creation\n" + quotedChange(was, source))
		}
		immutable(p.at("volumeMode"), v.Spec.VolumeMode, old.Spec.VolumeMode)
		if old.Spec.NodeAffinity != nil && !same(v.Spec.NodeAffinity, old.Spec.NodeAffinity) {
			p.at("nodeAffinity").invalid(v.Spec.NodeAffinity, immutableText+", except for updating from beta label to GA")
		}
	},
	warnings: func(v *corev1.PersistentVolume) []string {
		if v.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRecycle {
			return nil
		}
		return []string{"spec.persistentVolumeReclaimPolicy: The Recycle reclaim policy is deprecated. " +
			"Instead, the recommended approach is to use dynamic provisioning."}
	},
})

func validatePersistentVolume(p place, s *corev1.PersistentVolumeSpec) {
	if len(s.AccessModes) == 0 {
		p.at("accessModes").required("")
	}
	validateAccessModes(p.at("accessModes"), s.AccessModes)
	if len(s.Capacity) == 0 {
		p.at("capacity").required("")
	}
	if _, sized := s.Capacity[corev1.ResourceStorage]; !sized || len(s.Capacity) > 1 {
		p.add(field.NotSupported(p.at("capacity").path, s.Capacity, []string{"storage"}))
	}
	for _, name := range sortedKeys(s.Capacity) {
		if q := s.Capacity[name]; q.Sign() <= 0 {
			p.at("capacity").key(string(name)).invalid(q.String(), "must be greater than zero")
		}
	}
	oneOf(p.at("persistentVolumeReclaimPolicy"), s.PersistentVolumeReclaimPolicy, "Delete", "Recycle", "Retain")
	if affinity := s.NodeAffinity; affinity != nil && affinity.Required == nil {
		p.at("nodeAffinity", "required").required("must specify required node constraints")
	} else if affinity != nil {
		validateNodeSelector(p.at("nodeAffinity", "required"), affinity.Required)
	}
	validatePersistentSource(p, s)
	if s.StorageClassName != "" {
		p.at("storageClassName").subdomain(s.StorageClassName)
	}
	optionalOneOf(p.at("volumeMode"), s.VolumeMode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
	if s.VolumeAttributesClassName != nil && s.CSI == nil {
		p.at("csi").required("has to be specified when using volumeAttributesClassName")
	}
}

func validatePersistentSource(p place, s *corev1.PersistentVolumeSpec) {
	source := &union{place: p, surplus: "may not specify more than 1 volume type"}
	if source.take(s.HostPath != nil, "hostPath") {
		validateHostPath(p.at("hostPath"), s.HostPath)
	}
	if source.take(s.NFS != nil, "nfs") {
		validateNFS(p.at("nfs"), s.NFS)
	}
	if source.take(s.Local != nil, "local") {
		p.at("local", "path").present(s.Local.Path)
		if s.NodeAffinity == nil {
			p.at("nodeAffinity").required("Local volume requires node affinity")
		}
	}
	if source.take(s.CSI != nil, "csi") {
		validateCSIVolume(p.at("csi"), &corev1.CSIVolumeSource{Driver: s.CSI.Driver})
		p.at("csi", "volumeHandle").present(s.CSI.VolumeHandle)
	}
	validateVendors(source, reflect.ValueOf(s.PersistentVolumeSource))
	if s.PersistentVolumeSource == (corev1.PersistentVolumeSource{}) {
		p.required("must specify a volume type")
	}
}
