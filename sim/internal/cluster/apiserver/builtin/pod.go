package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var podKind = define(Kind{
	Resource: "pods", Namespaced: true, ShortNames: []string{"po"}, Categories: []string{"all"},
	Subresources:   []string{"attach", "binding", "ephemeralcontainers", "eviction", "exec", "log", "portforward", "proxy", "resize", "status"},
	ReturnsDeleted: true, generation: onSpec,
	Columns: []table.Column{
		table.Name, table.Computed("Ready", podReady), table.Computed("Status", podStatus), table.Computed("Restarts", podRestarts), table.Age,
		table.Wide(table.Text("IP", "status.podIP", table.None)), table.Wide(table.Text("Node", "spec.nodeName", table.None)),
		table.Wide(table.Text("Nominated Node", "status.nominatedNodeName", table.None)), table.Wide(table.Computed("Readiness Gates", podGates)),
	},
}, rulesOf[*corev1.Pod]{
	defaults:      defaultPod,
	prepareCreate: preparePod,
	prepareUpdate: func(pod, _ *corev1.Pod) { dropGatedFields(&pod.Spec) },
	prepareStatus: func(pod, old *corev1.Pod) {
		pod.DeletionTimestamp, pod.OwnerReferences = old.DeletionTimestamp, old.OwnerReferences
		fill(&pod.Status.QOSClass, old.Status.QOSClass)
		keepObservedGenerations(&pod.Status, &old.Status)
		// The gates of these are off.
		pod.Status.ExtendedResourceClaimStatus = nil
		for _, statuses := range [][]corev1.ContainerStatus{pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses, pod.Status.EphemeralContainerStatuses} {
			for i := range statuses {
				statuses[i].AllocatedResourcesStatus = nil
			}
		}
	},
	statusIgnores: [][]string{{"metadata", "deletionTimestamp"}, {"metadata", "ownerReferences"}},
	validate: func(p place, pod *corev1.Pod) {
		validatePod(p, pod)
		if len(pod.Spec.EphemeralContainers) > 0 {
			p.at("spec", "ephemeralContainers").forbidden("cannot be set on create; use the ephemeralcontainers updateSubresource instead")
		}
		if pod.Spec.NodeName != "" && len(pod.Spec.SchedulingGates) > 0 {
			p.at("spec", "nodeName").forbidden("cannot be set until all schedulingGates have been cleared")
		}
	},
	validateUpdate: func(p place, pod, old *corev1.Pod) {
		validatePod(p, pod)
		validatePodChange(p.at("spec"), &pod.Spec, &old.Spec)
	},
	validateStatus: func(p place, pod, old *corev1.Pod) {
		validatePodStatus(p.at("status"), pod, old)
	},
	warnings: func(pod *corev1.Pod) []string { return podWarnings(nil, pod.Annotations, &pod.Spec) },
	nameUse:  ownHostname,
	fields: func(pod *corev1.Pod) fields.Set {
		return fields.Set{
			"spec.nodeName":            pod.Spec.NodeName,
			"spec.host":                pod.Spec.NodeName,
			"status.podIPs":            "", // Allowed in a selector, and never filled.
			"spec.restartPolicy":       string(pod.Spec.RestartPolicy),
			"spec.schedulerName":       pod.Spec.SchedulerName,
			"spec.serviceAccountName":  pod.Spec.ServiceAccountName,
			"spec.hostNetwork":         strconv.FormatBool(pod.Spec.HostNetwork),
			"status.phase":             string(pod.Status.Phase),
			"status.podIP":             pod.Status.PodIP,
			"status.nominatedNodeName": pod.Status.NominatedNodeName,
		}
	},
})

var podTemplateKind = define(Kind{
	Resource: "podtemplates", Namespaced: true, ReturnsDeleted: true, generation: onBody,
	Columns: []table.Column{
		table.Name, table.Each("Containers", "template.spec.containers", "", "name"), table.Each("Images", "template.spec.containers", "", "image"),
		table.Selector("Pod Labels", "template.metadata.labels"),
	},
}, rulesOf[*corev1.PodTemplate]{
	defaults:      func(t *corev1.PodTemplate) { defaultPodSpec(&t.Template.Spec) },
	prepareCreate: func(t *corev1.PodTemplate) { dropGatedFields(&t.Template.Spec) },
	prepareUpdate: func(t, _ *corev1.PodTemplate) { dropGatedFields(&t.Template.Spec) },
	validate: func(p place, t *corev1.PodTemplate) {
		validateTemplate(p.at("template"), &t.Template)
	},
	warnings: func(t *corev1.PodTemplate) []string {
		return podWarnings(field.NewPath("template"), t.Template.Annotations, &t.Template.Spec)
	},
})

// defaultPod adds to the defaults of a template those that only a pod gets.
func defaultPod(pod *corev1.Pod) {
	s := &pod.Spec
	defaultPodSpec(s)
	fillPointer(&s.EnableServiceLinks, corev1.DefaultEnableServiceLinks)
	if *s.TerminationGracePeriodSeconds < 0 {
		s.TerminationGracePeriodSeconds = new(int64(1))
	}
	for c := range containersOf(s) {
		fillQuantities(&c.Resources.Requests, c.Resources.Limits)
		for i := range c.Ports {
			if s.HostNetwork {
				fill(&c.Ports[i].HostPort, c.Ports[i].ContainerPort)
			}
		}
	}
	if s.Resources != nil && len(s.Resources.Limits) > 0 {
		total := resourcehelper.AggregateContainerRequests(pod, resourcehelper.PodResourcesOptions{})
		for name := range total {
			if name != corev1.ResourceCPU && name != corev1.ResourceMemory {
				delete(total, name)
			}
		}
		fillQuantities(&s.Resources.Requests, total)
		fillQuantities(&s.Resources.Requests, s.Resources.Limits)
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses) {
		if roundUp(c.AllocatedResources); c.Resources != nil {
			roundUp(c.Resources.Limits, c.Resources.Requests)
		}
	}
	// Where the two disagree, podIP wins: an old client knows only that one.
	switch status := &pod.Status; {
	case status.PodIP != "" && (len(status.PodIPs) == 0 || status.PodIPs[0].IP != status.PodIP):
		status.PodIPs = []corev1.PodIP{{IP: status.PodIP}}
	case len(status.PodIPs) > 0:
		status.PodIP = status.PodIPs[0].IP
	}
}

// fillQuantities adds the resources that a list lacks.
func fillQuantities(list *corev1.ResourceList, from corev1.ResourceList) {
	for name, q := range from {
		if _, set := (*list)[name]; !set {
			if *list == nil {
				*list = corev1.ResourceList{}
			}
			(*list)[name] = q.DeepCopy()
		}
	}
}

func preparePod(pod *corev1.Pod) {
	dropGatedFields(&pod.Spec)
	resolveLabelKeys(pod)
	pod.Status = corev1.PodStatus{Phase: corev1.PodPending, QOSClass: qosClass(&pod.Spec)}
	if len(pod.Spec.SchedulingGates) > 0 {
		pod.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse, LastTransitionTime: now(),
			Reason: corev1.PodReasonSchedulingGated, Message: "Scheduling is blocked due to non-empty scheduling gates",
		}}
	}
}

func validatePod(p place, pod *corev1.Pod) {
	s := &pod.Spec
	validatePodAnnotations(p.at("metadata", "annotations"), pod.Annotations, s)
	p = p.at("spec")
	validatePodSpec(p, s)
	for i, v := range s.Volumes {
		if claim := pod.Name + "-" + v.Name; v.Ephemeral != nil && pod.Name != "" && v.Name != "" {
			for _, problem := range validation.IsDNS1123Subdomain(claim) {
				p.at("volumes").index(i).at("name").invalid(v.Name, fmt.Sprintf("PVC name %q: %s", claim, problem))
			}
		}
		if v.Projected == nil || s.ServiceAccountName != "" {
			continue
		}
		for j, source := range v.Projected.Sources {
			if source.ServiceAccountToken != nil {
				p.at("volumes").index(i).at("projected", "sources").index(j).at("serviceAccountToken").forbidden("must not be specified when serviceAccountName is not set")
			}
		}
	}
	validateImageSpacing(p.at("containers"), s.Containers)
	validateImageSpacing(p.at("initContainers"), s.InitContainers)
}

func validateImageSpacing(p place, containers []corev1.Container) {
	for i, c := range containers {
		if strings.TrimSpace(c.Image) != c.Image {
			p.index(i).at("image").invalid(c.Image, "must not have leading or trailing whitespace")
		}
	}
}

const podUpdateText = "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`," +
	"`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations)," +
	"`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)"

func validatePodChange(p place, s, old *corev1.PodSpec) {
	const resized = "pod updates may not add or remove containers"
	if len(s.Containers) != len(old.Containers) {
		p.at("containers").forbidden(resized)
		return
	}
	if len(s.InitContainers) != len(old.InitContainers) {
		p.at("initContainers").forbidden(resized)
		return
	}
	switch deadline, was := s.ActiveDeadlineSeconds, old.ActiveDeadlineSeconds; {
	case deadline != nil && (*deadline < 0 || *deadline > 1<<31-1):
		p.at("activeDeadlineSeconds").invalid(*deadline, "must be between 0 and 2147483647, inclusive")
		return
	case deadline != nil && was != nil && *deadline > *was:
		p.at("activeDeadlineSeconds").invalid(*deadline, "must be less than or equal to previous value")
		return
	case deadline == nil && was != nil:
		p.at("activeDeadlineSeconds").invalid(deadline, "must not update from a positive integer to nil value")
	}
	for _, was := range old.Tolerations {
		if !slices.ContainsFunc(s.Tolerations, func(t corev1.Toleration) bool { return t.MatchToleration(&was) }) {
			p.at("tolerations").forbidden("existing toleration can not be modified except its tolerationSeconds")
			break
		}
	}
	for i, gate := range s.SchedulingGates {
		if !slices.Contains(old.SchedulingGates, gate) {
			p.at("schedulingGates").index(i).at("name").forbidden(fmt.Sprintf("only deletion is allowed, but found new scheduling gate '%s'", gate.Name))
		}
	}
	if len(old.SchedulingGates) > 0 {
		validateGatedPlacement(p, s, old)
	}
	if !same(withoutAllowedChanges(*s, old), old) {
		old = asStored(old)
		p.forbidden(podUpdateText + "\n" + quotedChange(old, withoutAllowedChanges(*s, old)))
	}
}

// withoutAllowedChanges puts back the old value of all that may change. What still differs may not.
func withoutAllowedChanges(s corev1.PodSpec, old *corev1.PodSpec) *corev1.PodSpec {
	s.Containers, s.InitContainers = withImagesOf(s.Containers, old.Containers), withImagesOf(s.InitContainers, old.InitContainers)
	s.ActiveDeadlineSeconds, s.Tolerations, s.SchedulingGates = old.ActiveDeadlineSeconds, old.Tolerations, old.SchedulingGates
	if len(old.SchedulingGates) == 0 {
		return &s
	}
	s.NodeSelector = old.NodeSelector
	affinity, oldAffinity := ptr.Deref(s.Affinity, corev1.Affinity{}), ptr.Deref(old.Affinity, corev1.Affinity{})
	if !same(affinity.NodeAffinity, oldAffinity.NodeAffinity) {
		affinity.NodeAffinity = oldAffinity.NodeAffinity
		if s.Affinity = &affinity; old.Affinity == nil && affinity == oldAffinity {
			s.Affinity = nil
		}
	}
	return &s
}

func withImagesOf(containers, old []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range containers {
		containers[i].Image = old[i].Image
	}
	return containers
}

// validateGatedPlacement lets a pod that waits at a scheduling gate narrow its choice of nodes.
func validateGatedPlacement(p place, s, old *corev1.PodSpec) {
	for key, was := range old.NodeSelector {
		if value, kept := s.NodeSelector[key]; !kept || value != was {
			p.at("nodeSelector").invalid(s.NodeSelector, "only additions to spec.nodeSelector are allowed (no mutations or deletions)")
			break
		}
	}
	terms, was := requiredNodeTerms(s), requiredNodeTerms(old)
	p = p.at("affinity", "nodeAffinity", requiredTerms, "nodeSelectorTerms")
	if len(was) > 0 && len(terms) != len(was) {
		p.invalid(terms, "no additions/deletions to non-empty NodeSelectorTerms list are allowed")
		was = nil
	}
	for i := range was {
		if !extends(terms[i].MatchExpressions, was[i].MatchExpressions) || !extends(terms[i].MatchFields, was[i].MatchFields) {
			p.index(i).invalid(terms[i], "only additions are allowed (no mutations or deletions)")
		}
	}
}

func requiredNodeTerms(s *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if s.Affinity == nil || s.Affinity.NodeAffinity == nil || s.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return nil
	}
	return s.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
}

func extends[T any](list, prefix []T) bool {
	return len(list) >= len(prefix) && same(list[:len(prefix)], prefix)
}
