package builtin

import (
	"path"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// validateVolumes returns the valid volumes by name: a mount of any other is reported as not found.
func validateVolumes(p place, volumes []corev1.Volume) map[string]*corev1.VolumeSource {
	valid := make(map[string]*corev1.VolumeSource, len(volumes))
	for i := range volumes {
		p, v, before := p.index(i), &volumes[i], p.count()
		validateVolumeSource(p, &v.VolumeSource)
		if p.at("name").present(v.Name) {
			p.at("name").dnsLabel(v.Name)
		}
		if valid[v.Name] != nil {
			p.at("name").duplicate(v.Name)
		}
		if p.count() == before {
			valid[v.Name] = &v.VolumeSource
		}
	}
	return valid
}

func validateVolumeSource(p place, v *corev1.VolumeSource) {
	source := &union{place: p, surplus: "may not specify more than 1 volume type"}
	if source.take(v.EmptyDir != nil, "emptyDir") && v.EmptyDir.SizeLimit != nil && v.EmptyDir.SizeLimit.Sign() < 0 {
		p.at("emptyDir", "sizeLimit").forbidden("SizeLimit field must be a valid resource quantity")
	}
	if source.take(v.HostPath != nil, "hostPath") {
		validateHostPath(p.at("hostPath"), v.HostPath)
	}
	if source.take(v.Secret != nil, "secret") {
		p.at("secret", "secretName").present(v.Secret.SecretName)
		validateMode(p.at("secret", "defaultMode"), v.Secret.DefaultMode)
		validateKeyPaths(p.at("secret", "items"), v.Secret.Items)
	}
	if source.take(v.NFS != nil, "nfs") {
		validateNFS(p.at("nfs"), v.NFS)
	}
	if source.take(v.PersistentVolumeClaim != nil, "persistentVolumeClaim") {
		p.at("persistentVolumeClaim", "claimName").present(v.PersistentVolumeClaim.ClaimName)
	}
	if source.take(v.DownwardAPI != nil, "downwarAPI") { // The real server's spelling.
		validateMode(p.at("downwardAPI", "defaultMode"), v.DownwardAPI.DefaultMode)
		validateDownwardFiles(p.at("downwardAPI"), v.DownwardAPI.Items)
	}
	if source.take(v.ConfigMap != nil, "configMap") {
		p.at("configMap", "name").present(v.ConfigMap.Name)
		validateMode(p.at("configMap", "defaultMode"), v.ConfigMap.DefaultMode)
		validateKeyPaths(p.at("configMap", "items"), v.ConfigMap.Items)
	}
	if source.take(v.Projected != nil, "projected") {
		validateProjected(p.at("projected"), v.Projected)
	}
	if source.take(v.CSI != nil, "csi") {
		validateCSIVolume(p.at("csi"), v.CSI)
	}
	if source.take(v.Ephemeral != nil, "ephemeral") {
		if p, claim := p.at("ephemeral", "volumeClaimTemplate"), v.Ephemeral.VolumeClaimTemplate; claim == nil {
			p.required("")
		} else {
			p.at("metadata", "annotations").annotations(claim.Annotations)
			p.at("metadata", "labels").labels(claim.Labels)
			validateClaimSpec(p.at("spec"), &claim.Spec)
		}
	}
	validateVendors(source, reflect.ValueOf(v).Elem())
	if reflect.ValueOf(v).Elem().IsZero() {
		p.required("must specify a volume type")
	}
}

func validateHostPath(p place, v *corev1.HostPathVolumeSource) {
	if p.at("path").present(v.Path) {
		validateNoBacksteps(p.at("path"), v.Path)
		optionalOneOf(p.at("type"), v.Type, "", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket")
	}
}

func validateNFS(p place, v *corev1.NFSVolumeSource) {
	p.at("server").present(v.Server)
	p.at("path").present(v.Path)
	if !path.IsAbs(v.Path) {
		p.at("path").invalid(v.Path, "must be an absolute path")
	}
}

func validateCSIVolume(p place, v *corev1.CSIVolumeSource) {
	validateDriverName(p.at("driver"), v.Driver)
	if ref := v.NodePublishSecretRef; ref != nil && p.at("nodePublishSecretRef", "name").present(ref.Name) {
		p.at("name").subdomain(ref.Name)
	}
}

func validateProjected(volume place, v *corev1.ProjectedVolumeSource) {
	validateMode(volume.at("defaultMode"), v.DefaultMode)
	paths := seen[string]{}
	claim := func(owner, path string) {
		if path != "" && paths.again(path) {
			volume.invalid(owner, "conflicting duplicate paths")
		}
	}
	keys := func(p place, name string, items []corev1.KeyToPath) {
		p.at("name").present(name)
		validateKeyPaths(p.at("items"), items)
		for _, item := range items {
			claim(name, item.Path)
		}
	}
	for i, s := range v.Sources {
		p := volume.at("sources").index(i)
		if s.Secret != nil {
			keys(p.at("secret"), s.Secret.Name, s.Secret.Items)
		}
		if s.ConfigMap != nil {
			keys(p.at("configMap"), s.ConfigMap.Name, s.ConfigMap.Items)
		}
		if s.DownwardAPI != nil {
			validateDownwardFiles(p.at("downwardAPI"), s.DownwardAPI.Items)
			for _, file := range s.DownwardAPI.Items {
				claim(file.Path, file.Path)
			}
		}
		if token := s.ServiceAccountToken; token != nil {
			p := p.at("serviceAccountToken")
			if seconds := ptr.Deref(token.ExpirationSeconds, 3600); seconds < 600 {
				p.at("expirationSeconds").invalid(seconds, "may not specify a duration less than 10 minutes")
			} else if seconds > 1<<32 {
				p.at("expirationSeconds").invalid(seconds, "may not specify a duration larger than 2^32 seconds")
			}
			if volume.at("path").present(token.Path) {
				validateFilePath(volume.at("path"), token.Path)
			}
		}
		if countTrue(s.Secret != nil, s.ConfigMap != nil, s.DownwardAPI != nil, s.ServiceAccountToken != nil) > 1 {
			p.forbidden("may not specify more than 1 volume type per source")
		}
	}
}

func validateKeyPaths(p place, items []corev1.KeyToPath) {
	for i, item := range items {
		p := p.index(i)
		p.at("key").present(item.Key)
		p.at("path").present(item.Path)
		validateFilePath(p.at("path"), item.Path)
		validateMode(p.at("mode"), item.Mode)
	}
}

func validateDownwardFiles(p place, files []corev1.DownwardAPIVolumeFile) {
	for _, file := range files {
		p.at("path").present(file.Path)
		validateFilePath(p.at("path"), file.Path)
		switch {
		case file.FieldRef != nil:
			validateFieldRef(p.at("fieldRef"), file.FieldRef, volumeFields)
			if file.ResourceFieldRef != nil {
				p.invalid("resource", "fieldRef and resourceFieldRef can not be specified simultaneously")
			}
		case file.ResourceFieldRef != nil:
			validateResourceRef(p.at("resourceFieldRef"), file.ResourceFieldRef, true)
		default:
			p.required("one of fieldRef and resourceFieldRef is required")
		}
		validateMode(p.at("mode"), file.Mode)
	}
}

func validateMode(p place, mode *int32) {
	if mode != nil && (*mode < 0 || *mode > 0o777) {
		p.invalid(*mode, "must be a number between 0 and 0777 (octal), both inclusive")
	}
}

func validateNoBacksteps(p place, name string) {
	if slices.Contains(strings.Split(name, "/"), "..") {
		p.invalid(name, "must not contain '..'")
	}
}

func validateRelativePath(p place, name string) {
	if path.IsAbs(name) {
		p.invalid(name, "must be a relative path")
	}
	validateNoBacksteps(p, name)
}

// validateFilePath also keeps out the names that the kubelet uses inside a volume.
func validateFilePath(p place, name string) {
	validateRelativePath(p, name)
	if strings.HasPrefix(name, "..") && !strings.HasPrefix(name, "../") {
		p.invalid(name, "must not start with '..'")
	}
}

func (pod podContext) validateMounts(list place, c *corev1.Container) {
	paths := seen[string]{}
	for i, m := range c.VolumeMounts {
		p := list.index(i)
		p.at("name").present(m.Name)
		if pod.volumes[m.Name] == nil {
			p.at("name").notFound(m.Name)
		}
		p.at("mountPath").present(m.MountPath)
		if paths.again(m.MountPath) {
			p.at("mountPath").invalid(m.MountPath, "must be unique")
		}
		if slices.ContainsFunc(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return d.Name == m.Name }) {
			p.at("name").invalid(m.Name, "must not already exist in volumeDevices")
		}
		if slices.ContainsFunc(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return d.DevicePath == m.MountPath }) {
			p.at("mountPath").invalid(m.MountPath, "must not already exist as a path in volumeDevices")
		}
		validateRelativePath(list.at("subPath"), m.SubPath)
		if m.SubPath != "" && m.SubPathExpr != "" {
			p.at("subPathExpr").invalid(m.SubPathExpr, "subPathExpr and subPath are mutually exclusive")
		}
		validateRelativePath(list.at("subPathExpr"), m.SubPathExpr)
		validateMountOptions(list, m, c.SecurityContext != nil && ptr.Deref(c.SecurityContext.Privileged, false))
	}
}

func validateMountOptions(p place, m corev1.VolumeMount, privileged bool) {
	propagation := ptr.Deref(m.MountPropagation, corev1.MountPropagationNone)
	oneOf(p.at("mountPropagation"), propagation, corev1.MountPropagationBidirectional, corev1.MountPropagationHostToContainer, corev1.MountPropagationNone)
	if propagation == corev1.MountPropagationBidirectional && !privileged {
		p.at("mountPropagation").forbidden("Bidirectional mount propagation is available only to privileged containers")
	}
	p = p.at("recursiveReadOnly")
	mode := ptr.Deref(m.RecursiveReadOnly, corev1.RecursiveReadOnlyDisabled)
	if !oneOf(p, mode, corev1.RecursiveReadOnlyDisabled, corev1.RecursiveReadOnlyEnabled, corev1.RecursiveReadOnlyIfPossible) || mode == corev1.RecursiveReadOnlyDisabled {
		return
	}
	if !m.ReadOnly {
		p.forbidden("may only be specified when readOnly is true")
	}
	if propagation != corev1.MountPropagationNone {
		p.forbidden("may only be specified when mountPropagation is None or not specified")
	}
}

func (pod podContext) validateDevices(p place, c *corev1.Container) {
	names, paths := seen[string]{}, seen[string]{}
	for i, d := range c.VolumeDevices {
		name, path := p.index(i).at("name"), p.index(i).at("devicePath")
		name.present(d.Name)
		if names.again(d.Name) {
			name.invalid(d.Name, "must be unique")
		}
		if v := pod.volumes[d.Name]; v == nil {
			name.notFound(d.Name)
		} else if v.PersistentVolumeClaim == nil && v.Ephemeral == nil {
			name.invalid(d.Name, "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode")
		}
		path.present(d.DevicePath)
		if paths.again(d.DevicePath) {
			path.invalid(d.DevicePath, "must be unique")
		}
		if slices.Contains(strings.Split(d.DevicePath, "/"), "..") {
			path.invalid(d.DevicePath, "can not contain backsteps ('..')")
		}
		if slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == d.Name }) {
			name.invalid(d.Name, "must not already exist in volumeMounts")
		}
		if slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == d.DevicePath }) {
			path.invalid(d.DevicePath, "must not already exist as a path in volumeMounts")
		}
	}
}
