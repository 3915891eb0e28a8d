package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/reconsim/reconsim/sim/internal/base/taints"
)

// A refusal is why a pod does not fit a node. The zero value means that it fits.
type refusal struct {
	reasons []string
	// byPods is set when other pods are in the way, so that preemption might help.
	byPods bool
}

type nodeFilter func(*corev1.Node) refusal

func refuseIf(refused bool, reason string) refusal {
	if !refused {
		return refusal{}
	}
	return refusal{reasons: []string{reason}}
}

func refuseForPods(reason string) refusal { return refusal{reasons: []string{reason}, byPods: true} }

func firstRefusal(filters []nodeFilter, node *corev1.Node) refusal {
	for _, f := range filters {
		if r := f(node); len(r.reasons) > 0 {
			return r
		}
	}
	return refusal{}
}

// filtersFor gives the filters in the real scheduler's order, which decides the reason given.
func (c *Cluster) filtersFor(pod *corev1.Pod, all []*corev1.Node) []nodeFilter {
	affinity, named := nodeaffinity.GetRequiredNodeAffinity(pod), namedNodes(pod)
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}
	return []nodeFilter{
		func(node *corev1.Node) refusal {
			return refuseIf(named != nil && !slices.Contains(named, node.Name), "node(s) didn't satisfy plugin(s) [NodeAffinity]")
		},
		func(node *corev1.Node) refusal {
			return refuseIf(node.Spec.Unschedulable && taints.Toleration(&pod.Spec, cordon) == nil, "node(s) were unschedulable")
		},
		func(node *corev1.Node) refusal {
			return refuseIf(untolerated(pod, node, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute) != nil, "node(s) had untolerated taint(s)")
		},
		func(node *corev1.Node) refusal {
			ok, _ := affinity.Match(node)
			return refuseIf(!ok, "node(s) didn't match Pod's node affinity/selector")
		},
		c.portFilter(pod), c.resourceFilter(pod), c.volumeFilter(pod), c.spreadFilter(pod, all), c.podAffinityFilter(pod),
	}
}

// namedNodes gives the nodes to which a pod's affinity confines it by name, or nil.
func namedNodes(pod *corev1.Pod) (names []string) {
	a := pod.Spec.Affinity
	if a == nil || a.NodeAffinity == nil || a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return nil
	}
	for _, term := range a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		i := slices.IndexFunc(term.MatchFields, func(r corev1.NodeSelectorRequirement) bool {
			return r.Key == metav1.ObjectNameField && r.Operator == corev1.NodeSelectorOpIn
		})
		if i < 0 {
			return nil
		}
		names = append(names, term.MatchFields[i].Values...)
	}
	return names
}

// untolerated gives the node's first taint with one of the effects that pod does not tolerate, or nil.
func untolerated(pod *corev1.Pod, node *corev1.Node, effects ...corev1.TaintEffect) *corev1.Taint {
	for _, taint := range node.Spec.Taints {
		if slices.Contains(effects, taint.Effect) && taints.Toleration(&pod.Spec, taint) == nil {
			return &taint
		}
	}
	return nil
}

func hostPorts(pod *corev1.Pod) (ports []corev1.ContainerPort) {
	for _, container := range pod.Spec.Containers {
		for _, port := range container.Ports {
			if port.HostPort > 0 {
				ports = append(ports, port)
			}
		}
	}
	return ports
}

func (c *Cluster) portFilter(pod *corev1.Pod) nodeFilter {
	anywhere := func(ip string) bool { return ip == "" || ip == "0.0.0.0" }
	ports := hostPorts(pod)
	return func(node *corev1.Node) refusal {
		for _, own := range ports {
			for _, other := range pods.tagged(c, hostPortsOn(node.Name)) {
				if slices.ContainsFunc(hostPorts(other), func(taken corev1.ContainerPort) bool {
					return taken.HostPort == own.HostPort && taken.Protocol == own.Protocol &&
						(taken.HostIP == own.HostIP || anywhere(taken.HostIP) || anywhere(own.HostIP))
				}) {
					return refuseForPods("node(s) didn't have free ports for the requested pod ports")
				}
			}
		}
		return refusal{}
	}
}

// resourceFilter lets everything onto a node that states no allocatable resources.
func (c *Cluster) resourceFilter(pod *corev1.Pod) nodeFilter {
	requests := func(pod *corev1.Pod) corev1.ResourceList {
		return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	}
	return func(node *corev1.Node) refusal {
		room := node.Status.Allocatable
		if len(room) == 0 {
			return refusal{}
		}
		r, present := refusal{byPods: true}, c.sets[activeOnNode(node.Name)]
		if limit, ok := room[corev1.ResourcePods]; ok && int64(len(present)) >= limit.Value() {
			r.reasons = append(r.reasons, "Too many pods")
		}
		own := requests(pod)
		for _, name := range slices.Sorted(maps.Keys(own)) {
			asked := own[name]
			if asked.IsZero() {
				continue
			}
			var total resource.Quantity
			total.Add(asked)
			for key := range present {
				total.Add(requests(pods.of(c.objects[key]))[name])
			}
			if total.Cmp(room[name]) > 0 {
				r.reasons = append(r.reasons, "Insufficient "+string(name))
				r.byPods = r.byPods && asked.Cmp(room[name]) <= 0
			}
		}
		return r
	}
}

// claimObstacle says what is wrong with a pod's claims, whatever the node, or gives "".
func (c *Cluster) claimObstacle(pod *corev1.Pod) string {
	for _, name := range podClaims(pod) {
		switch claim := claims.get(c, pod.Namespace, name); {
		case claim == nil:
			return fmt.Sprintf("persistentvolumeclaim %q not found", name)
		case claim.DeletionTimestamp != nil:
			return fmt.Sprintf("persistentvolumeclaim %q is being deleted", name)
		}
	}
	for _, claim := range c.unboundClaims(pod) {
		if !c.waitsForConsumer(claim) || claim.Spec.VolumeName != "" {
			return "pod has unbound immediate PersistentVolumeClaims"
		}
	}
	return ""
}

func (c *Cluster) unboundClaims(pod *corev1.Pod) (unbound []*corev1.PersistentVolumeClaim) {
	for _, name := range podClaims(pod) {
		if claim := claims.get(c, pod.Namespace, name); claim != nil && claim.Status.Phase != corev1.ClaimBound {
			unbound = append(unbound, claim)
		}
	}
	return unbound
}

func reachable(volume *corev1.PersistentVolume, node *corev1.Node) bool {
	affinity := volume.Spec.NodeAffinity
	if affinity == nil || affinity.Required == nil {
		return true
	}
	ok, _ := nodeaffinity.NewLazyErrorNodeSelector(affinity.Required).Match(node)
	return ok
}

func (c *Cluster) volumeFilter(pod *corev1.Pod) nodeFilter {
	names := podClaims(pod)
	return func(node *corev1.Node) refusal {
		for _, name := range names {
			claim := claims.get(c, pod.Namespace, name)
			volume := cmp.Or(volumes.get(c, "", claim.Spec.VolumeName), c.reservedVolume(claim))
			if volume != nil && !reachable(volume, node) {
				return refuseIf(true, "node(s) didn't match PersistentVolume's node affinity")
			}
			if claim.Spec.VolumeName == "" && volume == nil && c.provisionerOf(claim) == "" && c.freeVolume(claim, node) == nil {
				return refuseIf(true, "node(s) didn't find available persistent volumes to bind")
			}
		}
		return refusal{}
	}
}
