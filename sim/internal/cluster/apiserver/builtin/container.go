package builtin

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

// podContext is what a container's validation needs to know of the pod around it.
type podContext struct {
	spec    *corev1.PodSpec
	volumes map[string]*corev1.VolumeSource // the valid ones
	names   seen[string]                    // of the containers so far
}

func (pod podContext) validateContainers(p place) {
	if len(pod.spec.Containers) == 0 {
		p.required("")
	}
	hostPorts := seen[string]{}
	for i := range pod.spec.Containers {
		p, c := p.index(i), &pod.spec.Containers[i]
		pod.validateContainer(p, c)
		pod.validateHooksAndProbes(p, c)
	}
	for i := range pod.spec.Containers {
		validateHostPorts(p.index(i), &pod.spec.Containers[i], hostPorts)
	}
}

func (pod podContext) validateInitContainers(p place) {
	for i := range pod.spec.InitContainers {
		c := &pod.spec.InitContainers[i]
		// Init containers run one at a time, so each has the host's ports to itself. The real server reports
		// a clash at index 0, whichever container has it.
		first, p := p.index(0), p.index(i)
		pod.validateContainer(p, c)
		validateHostPorts(first, c, seen[string]{})
		if isSidecar(c) {
			pod.validateHooksAndProbes(p, c)
			continue
		}
		for _, f := range []struct {
			name string
			set  bool
		}{
			{"lifecycle", c.Lifecycle != nil}, {"livenessProbe", c.LivenessProbe != nil},
			{"readinessProbe", c.ReadinessProbe != nil}, {"startupProbe", c.StartupProbe != nil},
		} {
			if f.set {
				p.at(f.name).forbidden("may not be set for init containers without restartPolicy=Always")
			}
		}
	}
}

func isSidecar(c *corev1.Container) bool {
	return ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

func (pod podContext) validateContainer(p place, c *corev1.Container) {
	if p.at("name").present(c.Name) {
		p.at("name").dnsLabel(c.Name)
	}
	p.at("image").present(c.Image)
	requiredOneOf(p.at("terminationMessagePolicy"), c.TerminationMessagePolicy, corev1.TerminationMessageReadFile, corev1.TerminationMessageFallbackToLogsOnError)
	validateContainerPorts(p.at("ports"), c.Ports)
	validateEnv(p.at("env"), c.Env)
	validateEnvFrom(p.at("envFrom"), c.EnvFrom)
	pod.validateMounts(p.at("volumeMounts"), c)
	pod.validateDevices(p.at("volumeDevices"), c)
	requiredOneOf(p.at("imagePullPolicy"), c.ImagePullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever)
	validateResources(p.at("resources"), c.Resources, pod.spec.ResourceClaims, validateContainerResourceName)
	pod.validateResizePolicy(p.at("resizePolicy"), c.ResizePolicy)
	validateContainerSecurity(p.at("securityContext"), c.SecurityContext, ptr.Deref(pod.spec.HostUsers, true))
	if pod.names.again(c.Name) {
		p.at("name").duplicate(c.Name)
	}
}

func (pod podContext) validateResizePolicy(p place, policies []corev1.ContainerResizePolicy) {
	names := seen[corev1.ResourceName]{}
	for i, policy := range policies {
		if names.again(policy.ResourceName) {
			p.index(i).duplicate(policy.ResourceName)
		}
		requiredOneOf(p, policy.ResourceName, corev1.ResourceCPU, corev1.ResourceMemory)
		requiredOneOf(p, policy.RestartPolicy, corev1.NotRequired, corev1.RestartContainer)
		if pod.spec.RestartPolicy == corev1.RestartPolicyNever && policy.RestartPolicy != corev1.NotRequired {
			p.invalid(policy.RestartPolicy, "must be 'NotRequired' when `restartPolicy` is 'Never'")
		}
	}
}

var protocols = []corev1.Protocol{corev1.ProtocolSCTP, corev1.ProtocolTCP, corev1.ProtocolUDP}

func validateContainerPorts(p place, ports []corev1.ContainerPort) {
	names := seen[string]{}
	for i, port := range ports {
		p := p.index(i)
		if port.Name != "" {
			if problems := validation.IsValidPortName(port.Name); len(problems) > 0 {
				p.at("name").each(port.Name, problems)
			} else if names.again(port.Name) {
				p.at("name").duplicate(port.Name)
			}
		}
		if port.ContainerPort == 0 {
			p.at("containerPort").required("")
		} else {
			p.at("containerPort").portNumber(port.ContainerPort)
		}
		if port.HostPort != 0 {
			p.at("hostPort").portNumber(port.HostPort)
		}
		requiredOneOf(p.at("protocol"), port.Protocol, protocols...)
	}
}

func validateHostPorts(p place, c *corev1.Container, taken seen[string]) {
	for i, port := range c.Ports {
		if port.HostPort == 0 {
			continue
		}
		if key := fmt.Sprintf("%s/%s/%d", port.Protocol, port.HostIP, port.HostPort); taken.again(key) {
			p.at("ports").index(i).at("hostPort").duplicate(key)
		}
	}
}

func (pod podContext) validateHooksAndProbes(p place, c *corev1.Container) {
	if c.Lifecycle != nil {
		pod.validateHook(p.at("lifecycle", "postStart"), c.Lifecycle.PostStart)
		pod.validateHook(p.at("lifecycle", "preStop"), c.Lifecycle.PreStop)
	}
	if probe := c.LivenessProbe; probe != nil {
		validateKillingProbe(p.at("livenessProbe"), probe)
	}
	if probe := c.ReadinessProbe; probe != nil {
		validateProbe(p.at("readinessProbe"), probe)
		if grace := probe.TerminationGracePeriodSeconds; grace != nil {
			p.at("readinessProbe", "terminationGracePeriodSeconds").invalid(grace, "must not be set for readinessProbes")
		}
	}
	if probe := c.StartupProbe; probe != nil {
		validateKillingProbe(p.at("startupProbe"), probe)
	}
}

func validateKillingProbe(p place, probe *corev1.Probe) {
	validateProbe(p, probe)
	if probe.SuccessThreshold != 1 {
		p.at("successThreshold").invalid(probe.SuccessThreshold, "must be 1")
	}
}

func validateProbe(p place, probe *corev1.Probe) {
	handlers := validateActions(p, probe.Exec, probe.HTTPGet, probe.TCPSocket)
	if handlers.take(probe.GRPC != nil, "grpc") {
		p.at("grpc", "port").portNumber(probe.GRPC.Port)
	}
	handlers.needOne("must specify a handler type")
	nonNegative(p.at("initialDelaySeconds"), &probe.InitialDelaySeconds)
	nonNegative(p.at("timeoutSeconds"), &probe.TimeoutSeconds)
	nonNegative(p.at("periodSeconds"), &probe.PeriodSeconds)
	nonNegative(p.at("successThreshold"), &probe.SuccessThreshold)
	nonNegative(p.at("failureThreshold"), &probe.FailureThreshold)
	if grace := probe.TerminationGracePeriodSeconds; grace != nil && *grace <= 0 {
		p.at("terminationGracePeriodSeconds").invalid(*grace, "must be greater than 0")
	}
}

func (pod podContext) validateHook(p place, hook *corev1.LifecycleHandler) {
	if hook == nil {
		return
	}
	handlers := validateActions(p, hook.Exec, hook.HTTPGet, hook.TCPSocket)
	if handlers.take(hook.Sleep != nil, "sleep") {
		grace := ptr.Deref(pod.spec.TerminationGracePeriodSeconds, 0)
		if seconds := hook.Sleep.Seconds; seconds < 0 || seconds > grace {
			p.at("sleep").invalid(seconds, fmt.Sprintf("must be non-negative and less than terminationGracePeriodSeconds (%d)", grace))
		}
	}
	handlers.needOne("must specify a handler type")
}

// validateActions checks the kinds of handler that probes and hooks share.
func validateActions(p place, exec *corev1.ExecAction, get *corev1.HTTPGetAction, tcp *corev1.TCPSocketAction) *union {
	handlers := &union{place: p, surplus: "may not specify more than 1 handler type"}
	if handlers.take(exec != nil, "exec") && len(exec.Command) == 0 {
		p.at("exec", "command").required("")
	}
	if handlers.take(get != nil, "httpGet") {
		p := p.at("httpGet")
		p.at("port").portNumberOrName(get.Port)
		oneOf(p.at("scheme"), get.Scheme, corev1.URISchemeHTTP, corev1.URISchemeHTTPS)
		for _, header := range get.HTTPHeaders {
			p.at("httpHeaders").each(header.Name, validation.IsHTTPHeaderName(header.Name))
		}
	}
	if handlers.take(tcp != nil, "tcpSocket") {
		p.at("tcpSocket", "port").portNumberOrName(tcp.Port)
	}
	return handlers
}

// union is a struct of which only one member may be set.
type union struct {
	place
	surplus string // the message for each member after the first
	taken   bool
}

// take says whether the member is the first that is set.
func (u *union) take(set bool, name string) bool {
	if set && u.taken {
		u.at(name).forbidden(u.surplus)
		return false
	}
	u.taken = u.taken || set
	return set
}

func (u *union) needOne(detail string) {
	if !u.taken {
		u.required(detail)
	}
}
