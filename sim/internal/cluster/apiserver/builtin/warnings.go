package builtin

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// warnings collects the texts of Warning headers.
type warnings []string

func (w *warnings) add(path *field.Path, format string, args ...any) {
	*w = append(*w, path.String()+": "+fmt.Sprintf(format, args...))
}

func templateWarnings(t *corev1.PodTemplateSpec) []string {
	return podWarnings(field.NewPath("spec", "template"), t.Annotations, &t.Spec)
}

// podWarnings are those of a pod, or of the template at root.
func podWarnings(root *field.Path, annotations map[string]string, s *corev1.PodSpec) []string {
	var w warnings
	path := root.Child("spec")
	w.oldAnnotations(root.Child("metadata", "annotations"), annotations)
	w.oldNodeLabels(path, s)
	w.repeatedPorts(path.Child("containers"), s.Containers)
	secrets, addresses := seen[string]{}, seen[string]{}
	for i, secret := range s.ImagePullSecrets {
		if secrets.again(secret.Name) {
			w.add(path.Child("imagePullSecrets").Index(i).Child("name"), "duplicate name %q", secret.Name)
		}
		if secret.Name == "" {
			w.add(path.Child("imagePullSecrets").Index(i).Child("name"), `invalid empty name ""`)
		}
	}
	for i, alias := range s.HostAliases {
		if addresses.again(alias.IP) {
			w.add(path.Child("hostAliases").Index(i).Child("ip"), "duplicate ip %q", alias.IP)
		}
	}
	for i, v := range s.Volumes {
		if v.GitRepo != nil {
			w.add(path.Child("volumes").Index(i).Child("gitRepo"), "deprecated in v1.11, and disabled by default in v1.33+")
		}
		if v.Projected != nil && len(v.Projected.Sources) == 0 {
			w = append(w, fmt.Sprintf("volume %q (Projected) has no sources provided", v.Name))
		}
	}
	for i := range s.InitContainers {
		w.container(path.Child("initContainers").Index(i), &s.InitContainers[i])
	}
	for i := range s.Containers {
		w.container(path.Child("containers").Index(i), &s.Containers[i])
	}
	if grace := s.TerminationGracePeriodSeconds; grace != nil && *grace < 0 {
		w.add(path.Child("terminationGracePeriodSeconds"), "must be >= 0; negative values are invalid and will be treated as 1")
	}
	w.placement(path, s)
	return w
}

func (w *warnings) container(path *field.Path, c *corev1.Container) {
	names := seen[string]{}
	for i, env := range c.Env {
		if names.again(env.Name) && !strings.Contains(env.Value, "$("+env.Name+")") {
			w.add(path.Child("env").Index(i), "hides previous definition of %q, which may be dropped when using apply", env.Name)
		}
	}
	for _, r := range []struct {
		name string
		list corev1.ResourceList
	}{{"limits", c.Resources.Limits}, {"requests", c.Resources.Requests}} {
		if q := r.list[corev1.ResourceMemory]; q.MilliValue()%1000 != 0 {
			w.add(path.Child("resources", r.name).Key("memory"), "fractional byte value %q is invalid, must be an integer", q.String())
		}
	}
}

func (w *warnings) placement(path *field.Path, s *corev1.PodSpec) {
	const matchesNone = "a null labelSelector results in matching no pod"
	for i, c := range s.TopologySpreadConstraints {
		if c.LabelSelector == nil {
			w.add(path.Child("topologySpreadConstraints").Index(i).Child("labelSelector"), matchesNone)
		}
	}
	if s.Affinity == nil {
		return
	}
	terms := func(path *field.Path, a *corev1.PodAffinity) {
		if a == nil {
			return
		}
		for i, term := range a.RequiredDuringSchedulingIgnoredDuringExecution {
			if term.LabelSelector == nil {
				w.add(path.Child(requiredTerms).Index(i).Child("labelSelector"), matchesNone)
			}
		}
		for i, term := range a.PreferredDuringSchedulingIgnoredDuringExecution {
			if term.PodAffinityTerm.LabelSelector == nil {
				w.add(path.Child(preferredTerms).Index(i).Child("podAffinityTerm", "labelSelector"), matchesNone)
			}
		}
	}
	terms(path.Child("affinity", "podAffinity"), s.Affinity.PodAffinity)
	terms(path.Child("affinity", "podAntiAffinity"), (*corev1.PodAffinity)(s.Affinity.PodAntiAffinity))
}

// repeatedPorts matters to server-side apply, which keys ports by number and protocol.
func (w *warnings) repeatedPorts(path *field.Path, containers []corev1.Container) {
	type definition struct {
		corev1.ContainerPort
		path *field.Path
	}
	var earlier []definition
	for i, c := range containers {
		for j, port := range c.Ports {
			at := path.Index(i).Child("ports").Index(j)
			for _, other := range earlier {
				if port.ContainerPort == other.ContainerPort.ContainerPort && port.Protocol == other.Protocol &&
					port.HostPort == other.HostPort && port.HostIP == other.HostIP {
					w.add(at, "duplicate port definition with %s", other.path)
				}
			}
			if k := slices.IndexFunc(earlier, func(other definition) bool { return other.Name == port.Name }); k >= 0 && port.Name != "" {
				w.add(at, "duplicate port name %q with %s, services and probes that select ports by name will use %[2]s", port.Name, earlier[k].path)
			}
			earlier = append(earlier, definition{port, at})
		}
	}
}

func serviceWarnings(service *corev1.Service) (texts []string) {
	s := &service.Spec
	when := func(holds bool, text string) {
		if holds {
			texts = append(texts, text)
		}
	}
	_, hinted := service.Annotations[corev1.DeprecatedAnnotationTopologyAwareHints]
	when(hinted, "annotation "+corev1.DeprecatedAnnotationTopologyAwareHints+" is deprecated, please use "+corev1.AnnotationTopologyMode+" instead")
	when(isHeadless(s) && s.LoadBalancerIP != "", "spec.loadBalancerIP is ignored for headless services")
	when(isHeadless(s) && len(s.ExternalIPs) > 0, "spec.externalIPs is ignored for headless services")
	when(isHeadless(s) && s.SessionAffinity != corev1.ServiceAffinityNone, "spec.SessionAffinity is ignored for headless services")
	when(isAlias(s) && len(s.ExternalIPs) > 0, `spec.externalIPs is ignored when spec.type is "ExternalName"`)
	when(!isAlias(s) && s.ExternalName != "", `spec.externalName is ignored when spec.type is not "ExternalName"`)
	return texts
}

func claimWarnings(c *corev1.PersistentVolumeClaim) []string {
	var w warnings
	if _, set := c.Annotations[corev1.BetaStorageClassAnnotation]; set {
		w.add(field.NewPath("metadata", "annotations").Key(corev1.BetaStorageClassAnnotation), `deprecated since v1.8; use "storageClassName" attribute instead`)
	}
	if q := c.Spec.Resources.Requests[corev1.ResourceStorage]; q.MilliValue()%1000 != 0 {
		w.add(field.NewPath("spec", "resources", "requests").Key("storage"), "fractional byte value %q is invalid, must be an integer", q.String())
	}
	return w
}
