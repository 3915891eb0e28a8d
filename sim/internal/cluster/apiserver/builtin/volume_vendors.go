package builtin

import (
	"net"
	"reflect"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

// vendorVolumes gives the fields that each vendor's volume needs, in a pod and in a PersistentVolume alike.
var vendorVolumes = map[string][]string{
	"awsElasticBlockStore": {"volumeID"}, "azureDisk": {"diskName", "diskURI"}, "azureFile": {"secretName", "shareName"},
	"cephfs": {"monitors"}, "cinder": {"volumeID"}, "fc": {}, "flexVolume": {"driver"}, "flocker": {}, "gcePersistentDisk": {"pdName"},
	"gitRepo": {"repository"}, "glusterfs": {"endpoints", "path"}, "iscsi": {"targetPortal", "iqn"}, "photonPersistentDisk": {"pdID"},
	"portworxVolume": {"volumeID"}, "quobyte": {"registry", "volume"}, "rbd": {"monitors", "image"},
	"scaleIO": {"gateway", "system", "volumeName"}, "storageos": {"volumeName"}, "vsphereVolume": {"volumePath"},
}

func jsonName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return name
}

// validateVendors checks the vendors' members of a VolumeSource or a PersistentVolumeSource.
func validateVendors(source *union, members reflect.Value) {
	for member, volume := range members.Fields() {
		if volume.IsNil() {
			continue
		}
		name := jsonName(member)
		needed, isVendor := vendorVolumes[name]
		// The real server does not ask whether a PersistentVolume's flexVolume is its only source.
		unasked := name == "flexVolume" && members.Type() == reflect.TypeFor[corev1.PersistentVolumeSource]()
		if !isVendor || !unasked && !source.take(true, name) {
			continue
		}
		// A pod's disk at GCE is reported under its first name.
		if name == "gcePersistentDisk" && members.Type() == reflect.TypeFor[corev1.VolumeSource]() {
			name = "persistentDisk"
		}
		for _, field := range needed {
			for f, value := range volume.Elem().Fields() {
				if jsonName(f) == field && value.Len() == 0 {
					source.at(name, field).required("")
				}
			}
		}
		validateVendor(source.at(name), volume.Interface())
	}
}

func validateVendor(p place, volume any) {
	switch v := volume.(type) {
	case *corev1.AWSElasticBlockStoreVolumeSource:
		validateByte(p.at("partition"), v.Partition, 1)
	case *corev1.GCEPersistentDiskVolumeSource:
		validateByte(p.at("partition"), v.Partition, 1)
	case *corev1.GitRepoVolumeSource:
		validateRelativePath(p.at("directory"), v.Directory)
	case *corev1.AzureDiskVolumeSource:
		validateAzureDisk(p, v)
	case *corev1.AzureFilePersistentVolumeSource:
		p.at("secretNamespace").present(ptr.Deref(v.SecretNamespace, "unset"))
	case *corev1.CinderVolumeSource:
		validateLocalSecret(p, v.SecretRef)
	case *corev1.CinderPersistentVolumeSource:
		if v.SecretRef != nil {
			validateSecretName(p, v.SecretRef.Namespace, v.SecretRef.Name)
		}
	case *corev1.FCVolumeSource:
		validateFibreChannel(p, v)
	case *corev1.FlexVolumeSource:
		validateFlexOptions(p.at("options"), v.Options)
	case *corev1.FlexPersistentVolumeSource:
		validateFlexOptions(p.at("options"), v.Options)
	case *corev1.FlockerVolumeSource:
		validateFlocker(p, v)
	case *corev1.GlusterfsPersistentVolumeSource:
		p.at("endpointsNamespace").dnsLabel(ptr.Deref(v.EndpointsNamespace, "unset"))
	case *corev1.ISCSIVolumeSource:
		validateISCSI(p, v.IQN, v.InitiatorName, v.Lun, (v.DiscoveryCHAPAuth || v.SessionCHAPAuth) && v.SecretRef == nil)
	case *corev1.ISCSIPersistentVolumeSource:
		if validateISCSI(p, v.IQN, v.InitiatorName, v.Lun, (v.DiscoveryCHAPAuth || v.SessionCHAPAuth) && v.SecretRef == nil); v.SecretRef != nil {
			p.at("secretRef", "name").present(v.SecretRef.Name)
		}
	case *corev1.QuobyteVolumeSource:
		for pair := range strings.SplitSeq(v.Registry, ",") {
			if _, _, err := net.SplitHostPort(pair); err != nil && v.Registry != "" {
				p.at("registry").invalid(v.Registry, "must be a host:port pair or multiple pairs separated by commas")
			}
		}
	case *corev1.StorageOSVolumeSource:
		validateStorageOS(p, v.VolumeNamespace, v.VolumeName)
		validateLocalSecret(p, v.SecretRef)
	case *corev1.StorageOSPersistentVolumeSource:
		if validateStorageOS(p, v.VolumeNamespace, v.VolumeName); v.SecretRef != nil {
			validateSecretName(p, v.SecretRef.Namespace, v.SecretRef.Name)
		}
	}
}

// validateByte lets 0 through, even where the message names another lower bound.
func validateByte(p place, n int32, least int) {
	if n < 0 || n > 255 {
		p.invalid(n, validation.InclusiveRangeError(least, 255))
	}
}

func validateLocalSecret(p place, ref *corev1.LocalObjectReference) {
	if ref != nil {
		p.at("secretRef", "name").present(ref.Name)
	}
}

func validateSecretName(p place, namespace, name string) {
	p.at("secretRef", "name").present(name)
	p.at("secretRef", "namespace").present(namespace)
}

func validateAzureDisk(p place, v *corev1.AzureDiskVolumeSource) {
	optionalOneOf(p.at("cachingMode"), v.CachingMode, "None", "ReadOnly", "ReadWrite")
	optionalOneOf(p.at("kind"), v.Kind, "Dedicated", "Managed", "Shared")
	prefix, form := "https://", "{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd"
	if ptr.Deref(v.Kind, "") == corev1.AzureManagedDisk {
		prefix, form = "/subscriptions/", "{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}"
	}
	if !strings.HasPrefix(v.DataDiskURI, prefix) {
		unsupported(p.at("diskURI"), v.DataDiskURI, []string{prefix + form})
	}
}

func validateFibreChannel(p place, v *corev1.FCVolumeSource) {
	switch {
	case len(v.TargetWWNs)+len(v.WWIDs) == 0:
		p.at("targetWWNs").required("must specify either targetWWNs or wwids, but not both")
	case len(v.TargetWWNs) == 0:
	case len(v.WWIDs) > 0:
		p.at("targetWWNs").invalid(v.TargetWWNs, "targetWWNs and wwids can not be specified simultaneously")
	case v.Lun == nil:
		p.at("lun").required("lun is required if targetWWNs is specified")
	default:
		validateByte(p.at("lun"), *v.Lun, 0)
	}
}

var reservedOption = regexp.MustCompile(`(?i)^([^/]*\.)?(kubernetes|k8s)\.io(/|$)`)

func validateFlexOptions(p place, options map[string]string) {
	for _, key := range sortedKeys(options) {
		if reservedOption.MatchString(key) {
			p.key(key).invalid(key, "kubernetes.io and k8s.io namespaces are reserved")
		}
	}
}

func validateFlocker(p place, v *corev1.FlockerVolumeSource) {
	switch countTrue(v.DatasetName != "", v.DatasetUUID != "") {
	case 0:
		p.required("one of datasetName and datasetUUID is required")
	case 2:
		p.invalid("resource", "datasetName and datasetUUID can not be specified simultaneously")
	}
	if strings.Contains(v.DatasetName, "/") {
		p.at("datasetName").invalid(v.DatasetName, "must not contain '/'")
	}
}

// iscsiName matches the three forms of RFC 3720 and RFC 3980.
var iscsiName = regexp.MustCompile(`^(iqn\.\d{4}-\d\d\.[-.[:alnum:]]+:[^\s,;*&$|]+|eui.[[:alnum:]]{16}|naa.[[:alnum:]]{32})$`)

func validateISCSI(p place, target string, initiator *string, lun int32, lacksSecret bool) {
	if target != "" && !iscsiName.MatchString(target) {
		p.at("iqn").invalid(target, "must be valid format")
	}
	if validateByte(p.at("lun"), lun, 0); lacksSecret {
		p.at("secretRef").required("")
	}
	if initiator != nil && !iscsiName.MatchString(*initiator) {
		p.at("initiatorname").invalid(*initiator, "must be valid format")
	}
}

func validateStorageOS(p place, namespace, name string) {
	if name != "" {
		p.at("volumeName").dnsLabel(name)
	}
	if namespace != "" {
		p.at("volumeNamespace").dnsLabel(namespace)
	}
}
