package builtin

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	netutils "k8s.io/utils/net"
)

func validatePodStatus(p place, pod, old *corev1.Pod) {
	s := &pod.Status
	for i, c := range s.Conditions {
		p.at("conditions").index(i).at("Type").qualifiedName(string(c.Type))
		nonNegative(p.at("conditions").index(i).at("observedGeneration"), &c.ObservedGeneration)
	}
	if s.NominatedNodeName != old.Status.NominatedNodeName && s.NominatedNodeName != "" {
		p.at("nominatedNodeName").subdomain(s.NominatedNodeName)
	}
	if s.ObservedGeneration < 0 {
		p.at("observedGeneration").invalid(s.ObservedGeneration, "must be a non-negative integer")
	}
	immutable(p.at("qosClass"), s.QOSClass, old.Status.QOSClass)
	for i, c := range s.ResourceClaimStatuses {
		if !slices.ContainsFunc(pod.Spec.ResourceClaims, func(own corev1.PodResourceClaim) bool { return own.Name == c.Name }) {
			p.at("resourceClaimStatuses").index(i).at("name").invalid(c.Name, "must match the name of an entry in `spec.resourceClaims`")
		}
	}
	validateAddressPair(p.at("podIPs"), s.PodIPs, func(a corev1.PodIP) string { return a.IP })
	validateAddressPair(p.at("hostIPs"), s.HostIPs, func(a corev1.HostIP) string { return a.IP })
	validateUsers(p.at("containerStatuses"), s.ContainerStatuses)
	validateUsers(p.at("initContainerStatuses"), s.InitContainerStatuses)
	validateUsers(p.at("ephemeralContainerStatuses"), s.EphemeralContainerStatuses)
	if len(s.HostIPs) > 0 && s.HostIPs[0].IP != s.HostIP {
		p.at("hostIPs").index(0).at("ip").invalid(s.HostIPs[0].IP, "must be equal to `hostIP`")
	}
	for i, c := range s.ContainerStatuses {
		for _, was := range old.Status.ContainerStatuses {
			ended := was.State.Terminated
			if was.Name != c.Name || ended == nil || c.State.Terminated != nil {
				continue
			}
			if policy := old.Spec.RestartPolicy; policy == corev1.RestartPolicyNever || policy == corev1.RestartPolicyOnFailure && ended.ExitCode == 0 {
				p.at("containerStatuses").index(i).at("state").forbidden("may not be transitioned to non-terminated state")
			}
		}
	}
}

func validateAddressPair[T any](p place, list []T, address func(T) string) {
	for i, item := range list {
		p.index(i).ip(address(item))
	}
	if len(list) > 2 || len(list) == 2 && netutils.IsIPv6String(address(list[0])) == netutils.IsIPv6String(address(list[1])) {
		p.invalid(list, "may specify no more than one IP for each IP family")
	}
}

func validateUsers(p place, statuses []corev1.ContainerStatus) {
	for i, c := range statuses {
		if c.User == nil || c.User.Linux == nil {
			continue
		}
		p, user := p.index(i).at("user", "linux"), c.User.Linux
		validateID(p.at("uid"), &user.UID)
		validateID(p.at("gid"), &user.GID)
		for j := range user.SupplementalGroups {
			validateID(p.at("supplementalGroups").index(j), &user.SupplementalGroups[j])
		}
	}
}

// keepObservedGenerations undoes what a client that does not know the field would erase.
func keepObservedGenerations(s, old *corev1.PodStatus) {
	fill(&s.ObservedGeneration, old.ObservedGeneration)
	unpaired := slices.Clone(old.Conditions)
	for i, c := range s.Conditions {
		if j := slices.IndexFunc(unpaired, func(was corev1.PodCondition) bool { return was.Type == c.Type }); j >= 0 {
			fill(&s.Conditions[i].ObservedGeneration, unpaired[j].ObservedGeneration)
			unpaired = slices.Delete(unpaired, j, j+1)
		}
	}
}
