package kube

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

func affinityTerms(pod *corev1.Pod) []corev1.PodAffinityTerm {
	if a := pod.Spec.Affinity; a != nil && a.PodAffinity != nil {
		return a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

func antiAffinityTerms(pod *corev1.Pod) []corev1.PodAffinityTerm {
	if a := pod.Spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		return a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

func ownNamespaceOnly(term corev1.PodAffinityTerm) bool {
	return len(term.Namespaces) == 0 && term.NamespaceSelector == nil
}

// antiAffinityScope files a term under its pod's namespace, or under "" if it looks further.
func antiAffinityScope(pod *corev1.Pod, term corev1.PodAffinityTerm) scope {
	if ownNamespaceOnly(term) {
		return scope{pods.Kind, pod.Namespace}
	}
	return scope{family: pods.Kind}
}

func (c *Cluster) termNamespaces(pod *corev1.Pod, term corev1.PodAffinityTerm) []string {
	if ownNamespaceOnly(term) {
		return []string{pod.Namespace}
	}
	names, selector := slices.Clone(term.Namespaces), selectorOf(term.NamespaceSelector)
	for _, ns := range namespaces.all(c) {
		if selector.Matches(labels.Set(ns.Labels)) {
			names = append(names, ns.Name)
		}
	}
	return names
}

// termCovers reports whether one of owner's affinity terms selects pod.
func (c *Cluster) termCovers(owner *corev1.Pod, term corev1.PodAffinityTerm, pod *corev1.Pod) bool {
	return selectorOf(term.LabelSelector).Matches(labels.Set(pod.Labels)) && slices.Contains(c.termNamespaces(owner, term), pod.Namespace)
}

// A domain is the nodes that have one value of a label.
type domain struct{ key, value string }

type domains map[domain]bool

func (c *Cluster) addDomainOf(set domains, pod *corev1.Pod, key string) {
	if node := nodes.get(c, "", pod.Spec.NodeName); node != nil && !podFinished(pod) {
		if value, ok := node.Labels[key]; ok {
			set[domain{key, value}] = true
		}
	}
}

// occupied gives the domains that hold a pod which one of owner's affinity terms selects.
func (c *Cluster) occupied(owner *corev1.Pod, term corev1.PodAffinityTerm) domains {
	set := domains{}
	for _, namespace := range c.termNamespaces(owner, term) {
		for _, pod := range pods.matching(c, namespace, selectorOf(term.LabelSelector)) {
			c.addDomainOf(set, pod, term.TopologyKey)
		}
	}
	return set
}

func (set domains) contains(node *corev1.Node) bool {
	if len(set) == 0 {
		return false
	}
	for key, value := range node.Labels {
		if set[domain{key, value}] {
			return true
		}
	}
	return false
}

func (c *Cluster) podAffinityFilter(pod *corev1.Pod) nodeFilter {
	terms := affinityTerms(pod)
	var sought, avoided []domains
	// If a pod's affinity matches only pods like itself and there is none yet, it may go anywhere.
	first := true
	for _, term := range terms {
		set := c.occupied(pod, term)
		sought, first = append(sought, set), first && len(set) == 0 && c.termCovers(pod, term, pod)
	}
	for _, term := range antiAffinityTerms(pod) {
		avoided = append(avoided, c.occupied(pod, term))
	}
	barred := domains{}
	for _, namespace := range []string{pod.Namespace, ""} {
		for _, other := range pods.list(c, c.selecting(scope{pods.Kind, namespace}, pod.Labels)) {
			for _, term := range antiAffinityTerms(other) {
				if c.termCovers(other, term, pod) {
					c.addDomainOf(barred, other, term.TopologyKey)
				}
			}
		}
	}
	return func(node *corev1.Node) refusal {
		for i, set := range sought {
			if _, labelled := node.Labels[terms[i].TopologyKey]; !labelled || !first && !set.contains(node) {
				return refuseIf(true, "node(s) didn't match pod affinity rules")
			}
		}
		switch {
		case slices.ContainsFunc(avoided, func(set domains) bool { return set.contains(node) }):
			return refuseForPods("node(s) didn't match pod anti-affinity rules")
		case barred.contains(node):
			return refuseForPods("node(s) didn't satisfy existing pods anti-affinity rules")
		}
		return refusal{}
	}
}

func (c *Cluster) spreadFilter(pod *corev1.Pod, all []*corev1.Node) nodeFilter {
	var filters []nodeFilter
	for _, constraint := range pod.Spec.TopologySpreadConstraints {
		if constraint.WhenUnsatisfiable == corev1.DoNotSchedule {
			filters = append(filters, c.skewFilter(pod, all, constraint))
		}
	}
	return func(node *corev1.Node) refusal { return firstRefusal(filters, node) }
}

func (c *Cluster) skewFilter(pod *corev1.Pod, all []*corev1.Node, constraint corev1.TopologySpreadConstraint) nodeFilter {
	const reason = "node(s) didn't match pod topology spread constraints"
	affinity := nodeaffinity.GetRequiredNodeAffinity(pod)
	valueOn, counts := map[string]string{}, map[string]int32{}
	for _, node := range all {
		value, eligible := node.Labels[constraint.TopologyKey]
		if eligible && valueOr(constraint.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore {
			eligible, _ = affinity.Match(node)
		}
		if eligible && valueOr(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor {
			eligible = untolerated(pod, node, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute) == nil
		}
		if eligible {
			valueOn[node.Name], counts[value] = value, 0
		}
	}
	selector := selectorOf(constraint.LabelSelector)
	for _, other := range pods.matching(c, pod.Namespace, selector) {
		alike := !slices.ContainsFunc(constraint.MatchLabelKeys, func(key string) bool {
			own, ok := pod.Labels[key]
			return ok && other.Labels[key] != own
		})
		if value, ok := valueOn[other.Spec.NodeName]; ok && alike && podActive(other) {
			counts[value]++
		}
	}
	least := int32(math.MaxInt32)
	for _, n := range counts {
		least = min(least, n)
	}
	if len(counts) < int(valueOr(constraint.MinDomains, 1)) {
		least = 0
	}
	if selector.Matches(labels.Set(pod.Labels)) {
		least--
	}
	return func(node *corev1.Node) refusal {
		value, ok := node.Labels[constraint.TopologyKey]
		if ok && counts[value]-least > constraint.MaxSkew {
			return refuseForPods(reason)
		}
		return refuseIf(!ok, reason+" (missing required label)")
	}
}
