package builtin

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/diff"
)

// quoted returns a bad value in the form in which the real server quotes it. The server validates private twins
// of the API types, which have no JSON tags, so a struct appears with its Go field names and its empty fields.
func quoted(value any) any {
	v := reflect.ValueOf(value)
	if !v.IsValid() || !holdsAPIStruct(v.Type()) {
		return value
	}
	var b bytes.Buffer
	writeUntagged(&b, v)
	return json.RawMessage(b.Bytes())
}

// Quoted is for the checks that lie outside this package.
func Quoted(value any) any { return quoted(value) }

func quotedChange(old, changed any) string { return diff.Diff(quoted(old), quoted(changed)) }

// asStored returns a copy that has been through protobuf, as in etcd, and so has nil for each empty list and map.
func asStored[T any, P interface {
	*T
	DeepCopy() *T
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}](value P) P {
	stored := P(new(T))
	// Encoding a quantity writes to it, and the value is shared.
	if data, err := P(value.DeepCopy()).Marshal(); err != nil || stored.Unmarshal(data) != nil {
		return value
	}
	return stored
}

func holdsAPIStruct(t reflect.Type) bool {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "k8s.io/api/")
}

func writeUntagged(b *bytes.Buffer, v reflect.Value) {
	switch {
	case !holdsAPIStruct(v.Type()) || v.Kind() != reflect.Struct && v.IsNil():
		data, _ := json.Marshal(v.Interface()) // API objects always encode.
		b.Write(data)
	case v.Kind() == reflect.Pointer:
		writeUntagged(b, v.Elem())
	case v.Kind() == reflect.Slice:
		b.WriteByte('[')
		for i := range v.Len() {
			separate(b)
			writeUntagged(b, v.Index(i))
		}
		b.WriteByte(']')
	default:
		b.WriteByte('{')
		writeFields(b, v)
		b.WriteByte('}')
	}
}

// privateLayouts are the fields of the twins that differ from their public types, in order.
var privateLayouts = map[reflect.Type]string{
	reflect.TypeFor[corev1.PodSpec](): `Volumes InitContainers Containers EphemeralContainers RestartPolicy TerminationGracePeriodSeconds
		ActiveDeadlineSeconds DNSPolicy NodeSelector ServiceAccountName AutomountServiceAccountToken NodeName SecurityContext
		ImagePullSecrets Hostname Subdomain SetHostnameAsFQDN Affinity SchedulerName Tolerations HostAliases PriorityClassName
		Priority PreemptionPolicy DNSConfig ReadinessGates RuntimeClassName Overhead EnableServiceLinks TopologySpreadConstraints
		OS SchedulingGates ResourceClaims Resources HostnameOverride`,
	reflect.TypeFor[podSecurity](): `HostNetwork HostPID HostIPC ShareProcessNamespace HostUsers SELinuxOptions WindowsOptions
		RunAsUser RunAsGroup RunAsNonRoot SupplementalGroups SupplementalGroupsPolicy FSGroup FSGroupChangePolicy Sysctls
		SeccompProfile AppArmorProfile SELinuxChangePolicy`,
	reflect.TypeFor[corev1.PersistentVolumeSource](): `GCEPersistentDisk AWSElasticBlockStore HostPath Glusterfs NFS RBD Quobyte
		ISCSI FlexVolume Cinder CephFS FC Flocker AzureFile VsphereVolume AzureDisk PhotonPersistentDisk PortworxVolume ScaleIO
		Local StorageOS CSI`,
	reflect.TypeFor[corev1.VolumeSource](): `HostPath EmptyDir GCEPersistentDisk AWSElasticBlockStore GitRepo Secret NFS ISCSI
		Glusterfs PersistentVolumeClaim RBD Quobyte FlexVolume Cinder CephFS Flocker DownwardAPI FC AzureFile ConfigMap
		VsphereVolume AzureDisk PhotonPersistentDisk Projected PortworxVolume ScaleIO StorageOS CSI Ephemeral Image`,
}

// podSecurity is the twin of a pod's security context, which also holds the spec's host settings.
type podSecurity struct {
	corev1.PodSpec
	corev1.PodSecurityContext
}

func writeLayout(b *bytes.Buffer, v reflect.Value, layout string) {
	for name := range strings.FieldsSeq(layout) {
		value := v.FieldByName(name)
		if !value.IsValid() {
			continue // A later k8s.io/api has dropped the field.
		}
		separate(b)
		b.WriteString(`"` + name + `":`)
		if security, ok := value.Interface().(*corev1.PodSecurityContext); ok && security != nil {
			b.WriteByte('{')
			writeFields(b, reflect.ValueOf(podSecurity{v.Interface().(corev1.PodSpec), *security}))
			b.WriteByte('}')
		} else {
			writeUntagged(b, value)
		}
	}
}

func writeFields(b *bytes.Buffer, v reflect.Value) {
	if layout, differs := privateLayouts[v.Type()]; differs {
		writeLayout(b, v, layout)
		return
	}
	for f, value := range v.Fields() {
		if !f.Anonymous {
			separate(b)
			b.WriteString(`"` + f.Name + `":`)
			writeUntagged(b, value)
			continue
		}
		var embedded bytes.Buffer
		writeUntagged(&embedded, value)
		if members := embedded.Bytes()[1 : embedded.Len()-1]; len(members) > 0 {
			separate(b)
			b.Write(members)
		}
	}
}

func separate(b *bytes.Buffer) {
	if last := b.Bytes()[b.Len()-1]; last != '{' && last != '[' {
		b.WriteByte(',')
	}
}
