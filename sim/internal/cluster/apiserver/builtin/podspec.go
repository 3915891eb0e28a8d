package builtin

import (
	"fmt"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

func validateTemplate(p place, t *corev1.PodTemplateSpec) {
	p.at("labels").labels(t.Labels)
	p.at("annotations").annotations(t.Annotations)
	validatePodAnnotations(p.at("annotations"), t.Annotations, &t.Spec)
	validatePodSpec(p.at("spec"), &t.Spec)
	if len(t.Spec.EphemeralContainers) > 0 {
		p.at("spec", "ephemeralContainers").forbidden("ephemeral containers not allowed in pod template")
	}
}

func validatePodAnnotations(p place, annotations map[string]string, s *corev1.PodSpec) {
	if value, mirror := annotations[corev1.MirrorPodAnnotationKey]; mirror && s.NodeName == "" {
		p.key(corev1.MirrorPodAnnotationKey).invalid(value, "must set spec.nodeName if mirror pod annotation is set")
	}
	if cost, set := annotations[corev1.PodDeletionCost]; set && !isPlainInt32(cost) {
		p.key(corev1.PodDeletionCost).invalid(cost, "must be a 32bit integer")
	}
}

func validatePodSpec(p place, s *corev1.PodSpec) {
	pod := podContext{spec: s, volumes: validateVolumes(p.at("volumes"), s.Volumes), names: seen[string]{}}
	validatePodClaims(p.at("resourceClaims"), s.ResourceClaims)
	pod.validateContainers(p.at("containers"))
	pod.validateInitContainers(p.at("initContainers"))
	pod.validateEphemeralContainers(p.at("ephemeralContainers"))
	if s.Resources != nil {
		validatePodResources(p, s)
	}
	requiredOneOf(p.at("restartPolicy"), s.RestartPolicy, corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	requiredOneOf(p.at("dnsPolicy"), s.DNSPolicy, corev1.DNSClusterFirstWithHostNet, corev1.DNSClusterFirst, corev1.DNSDefault, corev1.DNSNone)
	p.at("nodeSelector").labels(s.NodeSelector)
	validatePodSecurity(p.at("securityContext"), s)
	validateAffinity(p.at("affinity"), s.Affinity)
	validateDNSConfig(p.at("dnsConfig"), s)
	for i, gate := range s.ReadinessGates {
		p.at("readinessGates").index(i).at("conditionType").qualifiedName(string(gate.ConditionType))
	}
	gates := seen[string]{}
	for i, gate := range s.SchedulingGates {
		p.at("schedulingGates").index(i).qualifiedName(gate.Name)
		if gates.again(gate.Name) {
			p.at("schedulingGates").index(i).duplicate(gate.Name)
		}
	}
	validateSpread(p.at("topologySpreadConstraints"), s.TopologySpreadConstraints)
	validateHostProcess(p, s)
	validateHostNamespaces(p, s)
	validatePodNames(p, s)
	if d := s.ActiveDeadlineSeconds; d != nil && (*d < 1 || *d > math.MaxInt32) {
		p.at("activeDeadlineSeconds").invalid(*d, validation.InclusiveRangeError(1, math.MaxInt32))
	}
	validateTolerations(p.at("tolerations"), s.Tolerations)
	for i, alias := range s.HostAliases {
		p.at("hostAliases").index(i).at("ip").ip(alias.IP)
		for j, name := range alias.Hostnames {
			p.at("hostAliases").index(i).at("hostnames").index(j).subdomain(name)
		}
	}
	if s.PreemptionPolicy != nil {
		requiredOneOf(p.at("preemptionPolicy"), *s.PreemptionPolicy, corev1.PreemptLowerPriority, corev1.PreemptNever)
	}
	if s.Overhead != nil {
		validateResources(p.at("overhead"), corev1.ResourceRequirements{Limits: s.Overhead}, nil, validateContainerResourceName)
	}
	if s.OS != nil {
		if s.OS.Name == "" {
			p.at("os", "name").required("")
		} else if oneOf(p.at("os"), s.OS.Name, corev1.Linux, corev1.Windows) {
			validateForOS(p, s)
		}
	}
}

func validatePodNames(p place, s *corev1.PodSpec) {
	for _, f := range [][2]string{
		{"serviceAccountName", s.ServiceAccountName}, {"nodeName", s.NodeName}, {"priorityClassName", s.PriorityClassName},
	} {
		if f[1] != "" {
			p.at(f[0]).subdomain(f[1])
		}
	}
	if s.Hostname != "" {
		p.at("hostname").dnsLabel(s.Hostname)
	}
	if s.Subdomain != "" {
		p.at("subdomain").dnsLabel(s.Subdomain)
	}
	if s.RuntimeClassName != nil {
		p.at("runtimeClassName").subdomain(*s.RuntimeClassName)
	}
}

func validateHostNamespaces(p place, s *corev1.PodSpec) {
	if s.HostPID && ptr.Deref(s.ShareProcessNamespace, false) {
		p.at("securityContext", "shareProcessNamespace").invalid(true, "ShareProcessNamespace and HostPID cannot both be enabled")
	}
	if !ptr.Deref(s.HostUsers, true) {
		for _, shared := range []struct {
			name string
			on   bool
		}{{"hostNetwork", s.HostNetwork}, {"HostPID", s.HostPID}, {"HostIPC", s.HostIPC}} {
			if shared.on {
				p.at(shared.name).forbidden("when `hostUsers` is false")
			}
		}
	}
	if !s.HostNetwork {
		return
	}
	for i, c := range s.Containers {
		for j, port := range c.Ports {
			if port.HostPort != 0 && port.HostPort != port.ContainerPort {
				p.at("containers").index(i).at("ports").index(j).at("hostPort").invalid(port.HostPort, "must match `containerPort` when `hostNetwork` is true")
			}
		}
	}
}

func validatePodClaims(p place, claims []corev1.PodResourceClaim) {
	names := seen[string]{}
	for i, claim := range claims {
		p := p.index(i)
		if p.at("name").present(claim.Name) {
			if names.again(claim.Name) {
				p.at("name").duplicate(claim.Name)
			} else {
				p.at("name").dnsLabel(claim.Name)
			}
		}
		switch {
		case claim.ResourceClaimName != nil && claim.ResourceClaimTemplateName != nil:
			p.invalid(claim, "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified")
		case claim.ResourceClaimName == nil && claim.ResourceClaimTemplateName == nil:
			p.invalid(claim, "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`")
		}
		if claim.ResourceClaimName != nil {
			p.at("resourceClaimName").subdomain(*claim.ResourceClaimName)
		}
		if claim.ResourceClaimTemplateName != nil {
			p.at("resourceClaimTemplateName").subdomain(*claim.ResourceClaimTemplateName)
		}
	}
}

func validateDNSConfig(p place, s *corev1.PodSpec) {
	const maxNameservers, maxSearches = 3, 32
	c := s.DNSConfig
	if s.DNSPolicy == corev1.DNSNone {
		if c == nil {
			p.required("must provide `dnsConfig` when `dnsPolicy` is None")
			return
		}
		if len(c.Nameservers) == 0 {
			p.at("nameservers").required("must provide at least one DNS nameserver when `dnsPolicy` is None")
			return
		}
	}
	if c == nil {
		return
	}
	if len(c.Nameservers) > maxNameservers {
		p.at("nameservers").invalid(c.Nameservers, fmt.Sprintf("must not have more than %d nameservers", maxNameservers))
	}
	for i, server := range c.Nameservers {
		p.at("nameservers").index(i).ip(server)
	}
	if len(c.Searches) > maxSearches {
		p.at("searches").invalid(c.Searches, fmt.Sprintf("must not have more than %d search paths", maxSearches))
	}
	if len(strings.Join(c.Searches, " ")) > 2048 {
		p.at("searches").invalid(c.Searches, "must not have more than 2048 characters (including spaces) in the search list")
	}
	for i, search := range c.Searches {
		if search != "." {
			search = strings.TrimSuffix(search, ".")
			p.at("searches").index(i).each(search, validation.IsDNS1123SubdomainWithUnderscore(search))
		}
	}
	for i, option := range c.Options {
		if option.Name == "" {
			p.at("options").index(i).required("must not be empty")
		}
	}
}

// isPlainInt32 allows neither a plus sign nor a leading zero.
func isPlainInt32(s string) bool {
	var n int32
	_, err := fmt.Sscan(s, &n)
	return err == nil && fmt.Sprint(n) == s
}
