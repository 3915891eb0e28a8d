package builtin

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
)

var (
	envFields = []string{
		"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
		"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
	}
	volumeFields = []string{"metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"}
	otherFields  = []string{"spec.restartPolicy", "spec.schedulerName", "status.phase"}
)

func validateEnv(p place, vars []corev1.EnvVar) {
	for i, v := range vars {
		p := p.index(i)
		if p.at("name").present(v.Name) {
			p.at("name").each(v.Name, validation.IsRelaxedEnvVarName(v.Name))
		}
		if v.ValueFrom != nil {
			validateEnvSource(p.at("valueFrom"), v)
		}
	}
}

func validateEnvSource(p place, v corev1.EnvVar) {
	from := v.ValueFrom
	if from.FieldRef != nil {
		validateFieldRef(p.at("fieldRef"), from.FieldRef, envFields)
	}
	if from.ResourceFieldRef != nil {
		validateResourceRef(p.at("resourceFieldRef"), from.ResourceFieldRef, false)
	}
	if ref := from.ConfigMapKeyRef; ref != nil {
		validateKeyRef(p.at("configMapKeyRef"), ref.Name, ref.Key)
	}
	if ref := from.SecretKeyRef; ref != nil {
		validateKeyRef(p.at("secretKeyRef"), ref.Name, ref.Key)
	}
	switch sources := countTrue(from.FieldRef != nil, from.ResourceFieldRef != nil, from.ConfigMapKeyRef != nil, from.SecretKeyRef != nil); {
	case sources == 0:
		p.invalid("", "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`")
	case v.Value != "":
		p.invalid("", "may not be specified when `value` is not empty")
	case sources > 1:
		p.invalid("", "may not have more than one field specified at a time")
	}
}

func countTrue(conditions ...bool) (n int) {
	for _, c := range conditions {
		if c {
			n++
		}
	}
	return n
}

func validateKeyRef(p place, name, key string) {
	p.at("name").subdomain(name)
	if p.at("key").present(key) {
		p.at("key").each(key, validation.IsConfigMapKey(key))
	}
}

func validateFieldRef(p place, ref *corev1.ObjectFieldSelector, allowed []string) {
	path := ref.FieldPath
	if !p.at("fieldPath").present(path) {
		return
	}
	refuse := func(why string) { p.at("fieldPath").invalid(path, "error converting fieldPath: "+why) }
	if path == "spec.host" {
		path = "spec.nodeName"
	}
	base, key, subscripted := strings.Cut(strings.TrimSuffix(path, "']"), "['")
	switch {
	case ref.APIVersion != "v1":
		refuse("unsupported pod version: " + ref.APIVersion)
	case subscripted && base != "" && strings.HasSuffix(path, "']"):
		switch base {
		case "metadata.annotations":
			p.each(key, validation.IsQualifiedName(strings.ToLower(key)))
		case "metadata.labels":
			p.qualifiedName(key)
		default:
			refuse("field label does not support subscript: " + path)
		}
	case !slices.Contains(envFields, path) && !slices.Contains(volumeFields, path) && !slices.Contains(otherFields, path):
		refuse("field label not supported: " + path)
	default:
		oneOf(p.at("fieldPath"), path, allowed...)
	}
}

func validateResourceRef(p place, ref *corev1.ResourceFieldSelector, inVolume bool) {
	switch {
	case inVolume && !p.at("containerName").present(ref.ContainerName):
	case !p.at("resource").present(ref.Resource):
	case !strings.HasPrefix(ref.Resource, "limits.hugepages-") && !strings.HasPrefix(ref.Resource, "requests.hugepages-"):
		oneOf(p.at("resource"), ref.Resource,
			"limits.cpu", "limits.ephemeral-storage", "limits.memory", "requests.cpu", "requests.ephemeral-storage", "requests.memory")
	}
	if ref.Divisor.IsZero() {
		return
	}
	const sizes = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei"
	divisor := ref.Divisor // A copy, because String caches its result in the quantity.
	switch _, name, _ := strings.Cut(ref.Resource, "."); {
	case name == "cpu" && divisor.String() != "1" && divisor.String() != "1m":
		p.at("divisor").invalid(ref.Resource, "only divisor's values 1m and 1 are supported with the cpu resource")
	case slices.Contains(strings.Split(sizes, ", "), divisor.String()):
	case name == "memory":
		p.at("divisor").invalid(ref.Resource, "only divisor's values "+sizes+" are supported with the memory resource")
	case name == "ephemeral-storage":
		p.at("divisor").invalid(ref.Resource, "only divisor's values "+sizes+" are supported with the local ephemeral storage resource")
	}
}

func validateEnvFrom(p place, sources []corev1.EnvFromSource) {
	name := func(p place, name string) {
		if p.present(name) {
			p.each(name, apivalidation.NameIsDNSSubdomain(name, true))
		}
	}
	for i, source := range sources {
		if source.Prefix != "" {
			p.index(i).at("prefix").each(source.Prefix, validation.IsRelaxedEnvVarName(source.Prefix))
		}
		if source.ConfigMapRef != nil {
			name(p.index(i).at("configMapRef", "name"), source.ConfigMapRef.Name)
		}
		if source.SecretRef != nil {
			name(p.index(i).at("secretRef", "name"), source.SecretRef.Name)
		}
		switch countTrue(source.ConfigMapRef != nil, source.SecretRef != nil) {
		case 0:
			p.invalid("", "must specify one of: `configMapRef` or `secretRef`")
		case 2:
			p.invalid("", "may not have more than one field specified at a time")
		}
	}
}
