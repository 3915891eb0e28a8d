package builtin

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// PreparePodPart keeps of a write to the subresource resize or ephemeralcontainers only what that may change.
func PreparePodPart(subresource string, pod, old *corev1.Pod) {
	sent := pod.Spec
	pod.Spec, pod.Status = old.Spec, old.Status
	metav1.ResetObjectMetaForStatus(pod, old)
	if subresource == "resize" {
		pod.Spec.Containers, pod.Spec.InitContainers = resized(old.Spec.Containers, sent.Containers), resized(old.Spec.InitContainers, sent.InitContainers)
	} else {
		pod.Spec.EphemeralContainers = sent.EphemeralContainers
	}
	if partChanged(pod, old, "Spec") {
		pod.Generation++
	}
}

// resized gives the old containers the resources that were sent. Other containers are left for validation to refuse.
func resized(old, sent []corev1.Container) []corev1.Container {
	if !sameNames(old, sent) {
		return sent
	}
	containers := slices.Clone(old)
	for i := range containers {
		containers[i].Resources, containers[i].ResizePolicy = sent[i].Resources, sent[i].ResizePolicy
	}
	return containers
}

func sameNames(a, b []corev1.Container) bool {
	return slices.EqualFunc(a, b, func(a, b corev1.Container) bool { return a.Name == b.Name })
}

// ValidatePodPart checks a write to the subresource resize or ephemeralcontainers.
func ValidatePodPart(subresource string, pod, old *corev1.Pod) field.ErrorList {
	return collect(func(p place) {
		if validatePod(p, pod); subresource == "resize" {
			validateResize(p.at("spec"), pod, old)
			return
		}
		for _, was := range old.Spec.EphemeralContainers {
			p, list := p.at("spec", "ephemeralContainers"), pod.Spec.EphemeralContainers
			if i := slices.IndexFunc(list, func(c corev1.EphemeralContainer) bool { return c.Name == was.Name }); i < 0 {
				p.forbidden(fmt.Sprintf("existing ephemeral containers %q may not be removed\n", was.Name))
			} else if !same(list[i], was) {
				p.forbidden(fmt.Sprintf("existing ephemeral containers %q may not be changed\n%s", was.Name, quotedChange(was, list[i])))
			}
		}
	})
}

func validateResize(p place, pod, old *corev1.Pod) {
	s := &pod.Spec
	switch {
	case s.Resources != nil:
		p.forbidden("pods with pod-level resources cannot be resized")
		return
	case !sameNames(s.Containers, old.Spec.Containers) || !sameNames(s.InitContainers, old.Spec.InitContainers):
		p.at("containers").forbidden("containers may not be added or removed on resize")
		return
	case qosClass(s) != old.Status.QOSClass:
		p.invalid(old.Status.QOSClass, "Pod QOS Class may not change as a result of resizing")
	}
	fixedPart := func(list corev1.ResourceList) corev1.ResourceList {
		list = maps.Clone(list)
		delete(list, corev1.ResourceCPU)
		delete(list, corev1.ResourceMemory)
		return list
	}
	check := func(at place, list, was corev1.ResourceList, what string) {
		if slices.ContainsFunc(sortedKeys(was), func(name corev1.ResourceName) bool { _, kept := list[name]; return !kept }) {
			at.at("resources", what).forbidden("resource " + what + " cannot be removed")
		}
		if !same(fixedPart(list), fixedPart(was)) {
			p.forbidden("only cpu and memory resources are mutable")
		}
	}
	compare := func(at place, r, was corev1.ResourceRequirements) {
		check(at, r.Requests, was.Requests, "requests")
		check(at, r.Limits, was.Limits, "limits")
	}
	for i, c := range s.Containers {
		compare(p.at("containers").index(i), c.Resources, old.Spec.Containers[i].Resources)
	}
	for i, c := range s.InitContainers {
		if was := old.Spec.InitContainers[i].Resources; isSidecar(&c) {
			compare(p.at("initContainers").index(i), c.Resources, was)
		} else if !same(c.Resources, was) {
			p.forbidden("resources for non-sidecar init containers are immutable")
		}
	}
}

func (pod podContext) validateEphemeralContainers(p place) {
	if len(pod.spec.EphemeralContainers) == 0 {
		return
	}
	const refusal = "cannot be set for an Ephemeral Container"
	targets := maps.Clone(pod.names)
	for i := range pod.spec.EphemeralContainers {
		p, e := p.index(i), &pod.spec.EphemeralContainers[i]
		pod.validateContainer(p, (*corev1.Container)(&e.EphemeralContainerCommon))
		if e.TargetContainerName != "" && !targets[e.TargetContainerName] {
			p.at("targetContainerName").notFound(e.TargetContainerName)
		}
		set := map[string]bool{
			"ports": len(e.Ports) > 0, "resources": len(e.Resources.Limits)+len(e.Resources.Requests) > 0, "resizePolicy": len(e.ResizePolicy) > 0,
			"restartPolicy": e.RestartPolicy != nil, "lifecycle": e.Lifecycle != nil,
			"livenessProbe": e.LivenessProbe != nil, "readinessProbe": e.ReadinessProbe != nil, "startupProbe": e.StartupProbe != nil,
		}
		for _, name := range sortedKeys(set) {
			if set[name] {
				p.at(name).forbidden(refusal)
			}
		}
		for j, m := range e.VolumeMounts {
			if m.SubPath != "" {
				p.at("volumeMounts").index(j).at("subPath").forbidden(refusal)
			}
		}
	}
}
