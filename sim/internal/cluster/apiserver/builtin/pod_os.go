package builtin

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// securityContexts yields each container's, which may be empty, with its place.
func securityContexts(p place, s *corev1.PodSpec) func(func(place, corev1.SecurityContext) bool) {
	return func(yield func(place, corev1.SecurityContext) bool) {
		each := func(list string, i int, c *corev1.SecurityContext) bool {
			return yield(p.at(list).index(i).at("securityContext"), ptr.Deref(c, corev1.SecurityContext{}))
		}
		for i := range s.InitContainers {
			if !each("initContainers", i, s.InitContainers[i].SecurityContext) {
				return
			}
		}
		for i := range s.Containers {
			if !each("containers", i, s.Containers[i].SecurityContext) {
				return
			}
		}
	}
}

// validateForOS refuses what the pod's operating system has no use for.
func validateForOS(p place, s *corev1.PodSpec) {
	pod, at := ptr.Deref(s.SecurityContext, corev1.PodSecurityContext{}), p.at("securityContext")
	refuse := func(p place, detail string, set map[string]bool) {
		for _, name := range sortedKeys(set) {
			if set[name] {
				p.at(name).forbidden(detail)
			}
		}
	}
	if s.OS.Name == corev1.Linux {
		const detail = "windows options cannot be set for a linux pod"
		refuse(at, detail, map[string]bool{"windowsOptions": pod.WindowsOptions != nil})
		for at, c := range securityContexts(p, s) {
			refuse(at, detail, map[string]bool{"windowsOptions": c.WindowsOptions != nil})
		}
		return
	}
	const detail = "cannot be set for a windows pod"
	refuse(p, detail, map[string]bool{"hostUsers": s.HostUsers != nil, "hostPID": s.HostPID, "hostIPC": s.HostIPC, "shareProcessNamespace": s.ShareProcessNamespace != nil})
	refuse(p, "may not be set for a windows pod", map[string]bool{"resources": s.Resources != nil})
	refuse(at, detail, map[string]bool{
		"appArmorProfile": pod.AppArmorProfile != nil, "seLinuxOptions": pod.SELinuxOptions != nil, "seccompProfile": pod.SeccompProfile != nil,
		"fsGroup": pod.FSGroup != nil, "fsGroupChangePolicy": pod.FSGroupChangePolicy != nil, "sysctls": len(pod.Sysctls) > 0,
		"runAsUser": pod.RunAsUser != nil, "runAsGroup": pod.RunAsGroup != nil, "supplementalGroups": pod.SupplementalGroups != nil,
		"supplementalGroupsPolicy": pod.SupplementalGroupsPolicy != nil, "seLinuxChangePolicy": pod.SELinuxChangePolicy != nil,
	})
	for at, c := range securityContexts(p, s) {
		refuse(at, detail, map[string]bool{
			"appArmorProfile": c.AppArmorProfile != nil, "seLinuxOptions": c.SELinuxOptions != nil, "seccompProfile": c.SeccompProfile != nil,
			"capabilities": c.Capabilities != nil, "readOnlyRootFilesystem": c.ReadOnlyRootFilesystem != nil, "privileged": c.Privileged != nil,
			"allowPrivilegeEscalation": c.AllowPrivilegeEscalation != nil, "procMount": c.ProcMount != nil,
			"runAsUser": c.RunAsUser != nil, "runAsGroup": c.RunAsGroup != nil,
		})
	}
}

// validateHostProcess holds a pod to all or none of its containers being processes of the host.
func validateHostProcess(p place, s *corev1.PodSpec) {
	var ofPod *bool
	if s.SecurityContext != nil && s.SecurityContext.WindowsOptions != nil {
		ofPod = s.SecurityContext.WindowsOptions.HostProcess
	}
	var some, others bool
	for at, c := range securityContexts(p, s) {
		own := ofPod
		if c.WindowsOptions != nil && c.WindowsOptions.HostProcess != nil {
			if own = c.WindowsOptions.HostProcess; ofPod != nil && *own != *ofPod {
				at.at("windowsOptions", "hostProcess").invalid(*own, fmt.Sprint("pod hostProcess value must be identical if both are specified, was ", *ofPod))
			}
		}
		is := ptr.Deref(own, false)
		some, others = some || is, others || !is
	}
	if some && others {
		p.invalid("", "If pod contains any hostProcess containers then all containers must be HostProcess containers")
	}
	if some && !s.HostNetwork {
		p.at("hostNetwork").invalid(false, "hostNetwork must be true if pod contains any hostProcess containers")
	}
}

// windowsDomain matches a NetBIOS name, or a name in the DNS.
var windowsDomain = regexp.MustCompile(`^[^/:*?"<>|.][^/:*?"<>|]{0,14}$|^(?i)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$`)

func validateWindowsOptions(p place, o *corev1.WindowsSecurityContextOptions) {
	if o == nil {
		return
	}
	if o.GMSACredentialSpecName != nil {
		p.at("gmsaCredentialSpecName").subdomain(*o.GMSACredentialSpecName)
	}
	if ptr.Equal(o.GMSACredentialSpec, new("")) {
		p.at("gmsaCredentialSpec").invalid("", "gmsaCredentialSpec cannot be an empty string")
	}
	if o.RunAsUserName == nil {
		return
	}
	name := *o.RunAsUserName
	domain, user, hasDomain := strings.Cut(name, `\`)
	if !hasDomain {
		user = name
	}
	for _, rule := range []struct {
		broken bool
		text   string
	}{
		{name == "", " cannot be an empty string"},
		{strings.ContainsFunc(name, unicode.IsControl), " cannot contain control characters"},
		{strings.Contains(user, `\`), " cannot contain more than one backslash"},
		{hasDomain && !windowsDomain.MatchString(domain), "'s Domain doesn't match the NetBios nor the DNS format"},
		{user == "", "'s User cannot be empty"},
		{len(user) > 104, "'s User length must not be longer than 104 characters"},
		{strings.Trim(user, ". ") == "", "'s User cannot contain only periods or spaces"},
		{strings.ContainsAny(user, `"/:;|=,+*?<>@[]`), `'s User cannot contain the following characters: "/\:;|=,+*?<>@[]`},
	} {
		if rule.broken {
			p.at("runAsUserName").invalid(name, "runAsUserName"+rule.text)
			return
		}
	}
}
