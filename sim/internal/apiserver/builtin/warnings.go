package builtin

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// warnings collects the texts of Warning headers. The real server has more, about deprecated fields.
type warnings []string

func (w *warnings) add(path *field.Path, format string, args ...any) {
	*w = append(*w, path.String()+": "+fmt.Sprintf(format, args...))
}

func templateWarnings(t *corev1.PodTemplateSpec) []string {
	return podSpecWarnings(field.NewPath("spec", "template", "spec"), &t.Spec)
}

func podSpecWarnings(path *field.Path, s *corev1.PodSpec) []string {
	var w warnings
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
	for _, v := range s.Volumes {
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
