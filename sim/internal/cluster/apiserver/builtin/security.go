package builtin

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

const sysctlFormat = `([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?`

var sysctlName = regexp.MustCompile("^" + sysctlFormat + "$")

// ipcSysctls are the prefixes of the sysctls that belong to an IPC namespace.
var ipcSysctls = []string{"kernel.sem", "kernel.shm", "kernel.msg", "fs.mqueue."}

func validatePodSecurity(p place, pod *corev1.PodSpec) {
	s := pod.SecurityContext
	if s == nil {
		return
	}
	validateID(p.at("fsGroup"), s.FSGroup)
	validateID(p.at("runAsUser"), s.RunAsUser)
	validateID(p.at("runAsGroup"), s.RunAsGroup)
	for i := range s.SupplementalGroups {
		validateID(p.at("supplementalGroups").index(i), &s.SupplementalGroups[i])
	}
	names := seen[string]{}
	for i, sysctl := range s.Sysctls {
		p := p.at("sysctls").index(i).at("name")
		switch again := names.again(sysctl.Name); {
		case !p.present(sysctl.Name):
		case len(sysctl.Name) > 253 || !sysctlName.MatchString(sysctl.Name):
			p.invalid(sysctl.Name, "must have at most 253 characters and match regex "+sysctlName.String())
		case again:
			p.duplicate(sysctl.Name)
		}
		under := func(prefix string) bool { return strings.HasPrefix(strings.ReplaceAll(sysctl.Name, "/", "."), prefix) }
		if pod.HostNetwork && under("net.") {
			p.invalid(sysctl.Name, "may not be specified when 'hostNetwork' is true")
		} else if pod.HostIPC && slices.ContainsFunc(ipcSysctls, under) {
			p.invalid(sysctl.Name, "may not be specified when 'hostIPC' is true")
		}
	}
	optionalOneOf(p.at("fsGroupChangePolicy"), s.FSGroupChangePolicy, corev1.FSGroupChangeAlways, corev1.FSGroupChangeOnRootMismatch)
	validateSeccomp(p.at("seccompProfile"), s.SeccompProfile)
	validateWindowsOptions(p.at("windowsOptions"), s.WindowsOptions)
	validateAppArmor(p.at("appArmorProfile"), s.AppArmorProfile)
	optionalOneOf(p.at("supplementalGroupsPolicy"), s.SupplementalGroupsPolicy, corev1.SupplementalGroupsPolicyMerge, corev1.SupplementalGroupsPolicyStrict)
	optionalOneOf(p.at("seLinuxChangePolicy"), s.SELinuxChangePolicy, corev1.SELinuxChangePolicyRecursive)
}

func validateContainerSecurity(p place, s *corev1.SecurityContext, hostUsers bool) {
	if s == nil {
		return
	}
	validateID(p.at("runAsUser"), s.RunAsUser)
	validateID(p.at("runAsGroup"), s.RunAsGroup)
	optionalOneOf(p.at("procMount"), s.ProcMount, corev1.DefaultProcMount, corev1.UnmaskedProcMount)
	if hostUsers && ptr.Deref(s.ProcMount, "") == corev1.UnmaskedProcMount {
		p.at("procMount").invalid(s.ProcMount, "`hostUsers` must be false to use `Unmasked`")
	}
	validateSeccomp(p.at("seccompProfile"), s.SeccompProfile)
	validateWindowsOptions(p.at("windowsOptions"), s.WindowsOptions)
	if !ptr.Deref(s.AllowPrivilegeEscalation, true) {
		if ptr.Deref(s.Privileged, false) {
			p.invalid(s, "cannot set `allowPrivilegeEscalation` to false and `privileged` to true")
		}
		if s.Capabilities != nil && slices.Contains(s.Capabilities.Add, "CAP_SYS_ADMIN") {
			p.invalid(s, "cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN")
		}
	}
	validateAppArmor(p.at("appArmorProfile"), s.AppArmorProfile)
}

// validateID checks a user or group ID; both have the same range.
func validateID(p place, id *int64) {
	if id != nil {
		p.each(*id, validation.IsValidUserID(*id))
	}
}

func validateSeccomp(p place, s *corev1.SeccompProfile) {
	if s == nil {
		return
	}
	if s.Type == "" {
		p.at("type").required("type is required when seccompProfile is set")
	} else {
		oneOf(p.at("type"), s.Type, corev1.SeccompProfileTypeLocalhost, corev1.SeccompProfileTypeRuntimeDefault, corev1.SeccompProfileTypeUnconfined)
	}
	switch p, local := p.at("localhostProfile"), s.Type == corev1.SeccompProfileTypeLocalhost; {
	case local && s.LocalhostProfile == nil:
		p.required("must be set when seccomp type is Localhost")
	case local:
		validateRelativePath(p, *s.LocalhostProfile)
	case s.LocalhostProfile != nil:
		p.invalid(s, "can only be set when seccomp type is Localhost")
	}
}

func validateAppArmor(p place, a *corev1.AppArmorProfile) {
	if a == nil {
		return
	}
	name := ptr.Deref(a.LocalhostProfile, "")
	switch a.Type {
	case corev1.AppArmorProfileTypeLocalhost:
		if name == "" {
			p.at("localhostProfile").required("must be set when AppArmor type is Localhost")
		} else if strings.TrimSpace(name) != name {
			p.at("localhostProfile").invalid(name, "must not be padded with whitespace")
		}
	case corev1.AppArmorProfileTypeRuntimeDefault, corev1.AppArmorProfileTypeUnconfined:
		if a.LocalhostProfile != nil {
			p.at("localhostProfile").invalid(name, "can only be set when AppArmor type is Localhost")
		}
	case "":
		p.at("type").required("type is required when appArmorProfile is set")
	default:
		oneOf(p.at("type"), a.Type, corev1.AppArmorProfileTypeLocalhost, corev1.AppArmorProfileTypeRuntimeDefault, corev1.AppArmorProfileTypeUnconfined)
	}
}
