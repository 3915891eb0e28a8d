package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

func externalAddress(s *corev1.Service) string {
	var addresses []string
	for _, ingress := range s.Status.LoadBalancer.Ingress {
		addresses = append(addresses, cmp.Or(ingress.IP, ingress.Hostname))
	}
	otherwise := table.None
	if s.Spec.Type == corev1.ServiceTypeLoadBalancer {
		otherwise = "<pending>"
	}
	return cmp.Or(s.Spec.ExternalName, strings.Join(append(addresses, s.Spec.ExternalIPs...), ","), otherwise)
}

func servicePorts(s *corev1.Service) string {
	var ports []string
	for _, p := range s.Spec.Ports {
		ports = append(ports, strings.Replace(fmt.Sprintf("%d:%d/%s", p.Port, p.NodePort, p.Protocol), ":0/", "/", 1))
	}
	return cmp.Or(strings.Join(ports, ","), table.None)
}

func endpointAddresses(e *corev1.Endpoints) string {
	var all []string
	for _, subset := range e.Subsets {
		for _, port := range subset.Ports {
			for _, address := range subset.Addresses {
				all = append(all, fmt.Sprintf("%s:%d", address.IP, port.Port))
			}
		}
	}
	return cmp.Or(firstFew(all), table.None)
}

func nodeStatus(n *corev1.Node) string {
	status := "Unknown"
	for _, c := range n.Status.Conditions {
		if c.Type == corev1.NodeReady {
			if status = "Ready"; c.Status != corev1.ConditionTrue {
				status = "NotReady"
			}
		}
	}
	if n.Spec.Unschedulable {
		status += ",SchedulingDisabled"
	}
	return status
}

func nodeRoles(n *corev1.Node) string {
	var roles []string
	for key := range n.Labels {
		if role, ok := strings.CutPrefix(key, "node-role.kubernetes.io/"); ok {
			roles = append(roles, role)
		}
	}
	slices.Sort(roles)
	return cmp.Or(strings.Join(roles, ","), table.None)
}

func nodeAddress(heading string, wanted corev1.NodeAddressType) table.Column {
	return table.Wide(table.Computed(heading, func(n *corev1.Node) string {
		if i := slices.IndexFunc(n.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == wanted }); i >= 0 {
			return n.Status.Addresses[i].Address
		}
		return table.None
	}))
}

func jobStatus(j *batchv1.Job) string {
	for _, state := range []batchv1.JobConditionType{batchv1.JobComplete, batchv1.JobFailed, "Terminating", batchv1.JobSuspended, batchv1.JobFailureTarget, batchv1.JobSuccessCriteriaMet} {
		holds := slices.ContainsFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == state && c.Status == corev1.ConditionTrue })
		if holds || state == "Terminating" && j.DeletionTimestamp != nil {
			return string(state)
		}
	}
	return "Running"
}

func jobCompletions(j *batchv1.Job) string {
	if parallel := ptr.Deref(j.Spec.Parallelism, 1); j.Spec.Completions == nil && parallel > 1 {
		return fmt.Sprintf("%d/1 of %d", j.Status.Succeeded, parallel)
	}
	return fmt.Sprintf("%d/%d", j.Status.Succeeded, ptr.Deref(j.Spec.Completions, 1))
}

func jobDuration(j *batchv1.Job) string {
	switch {
	case j.Status.StartTime == nil:
		return ""
	case j.Status.CompletionTime == nil:
		return duration.HumanDuration(time.Since(j.Status.StartTime.Time))
	}
	return duration.HumanDuration(j.Status.CompletionTime.Sub(j.Status.StartTime.Time))
}

func suspended(c *batchv1.CronJob) string {
	if ptr.Deref(c.Spec.Suspend, false) {
		return "True"
	}
	return "False"
}

func autoscalerTargets(h *autoscalingv2.HorizontalPodAutoscaler) string {
	var targets []string
	for i, m := range h.Spec.Metrics {
		if m.Resource == nil || m.Resource.Target.AverageUtilization == nil {
			targets = append(targets, "<unknown>/"+string(m.Type))
			continue
		}
		current := "<unknown>"
		if seen := h.Status.CurrentMetrics; i < len(seen) && seen[i].Resource != nil && seen[i].Resource.Current.AverageUtilization != nil {
			current = fmt.Sprint(*seen[i].Resource.Current.AverageUtilization, "%")
		}
		targets = append(targets, fmt.Sprintf("%s: %s/%d%%", m.Resource.Name, current, *m.Resource.Target.AverageUtilization))
	}
	return cmp.Or(strings.Join(targets, ", "), table.None)
}

func ingressPorts(i *networkingv1.Ingress) string {
	if len(i.Spec.TLS) > 0 {
		return "80, 443"
	}
	return "80"
}

func firstFew(all []string) string {
	const shown = 3
	if len(all) > shown {
		return fmt.Sprintf("%s + %d more...", strings.Join(all[:shown], ","), len(all)-shown)
	}
	return strings.Join(all, ",")
}

func slicePorts(s *discoveryv1.EndpointSlice) string {
	var ports []string
	for _, p := range s.Ports {
		if p.Port != nil {
			ports = append(ports, fmt.Sprint(*p.Port))
		} else {
			ports = append(ports, ptr.Deref(p.Name, "*"))
		}
	}
	return cmp.Or(firstFew(ports), "<unset>")
}

func sliceAddresses(s *discoveryv1.EndpointSlice) string {
	var addresses []string
	for _, e := range s.Endpoints {
		addresses = append(addresses, e.Addresses...)
	}
	return cmp.Or(firstFew(addresses), "<unset>")
}

func revisionOwner(r *appsv1.ControllerRevision) string {
	owner := metav1.GetControllerOfNoCopy(r)
	if owner == nil {
		return table.None
	}
	return strings.ToLower(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind().String()) + "/" + owner.Name
}

func classParameters(c *networkingv1.IngressClass) string {
	if p := c.Spec.Parameters; p != nil {
		return schema.GroupKind{Group: ptr.Deref(p.APIGroup, ""), Kind: p.Kind}.String() + "/" + p.Name
	}
	return table.None
}

// quotaUse shows the items of a quota that are limits, or the others.
func quotaUse(heading string, limits bool) table.Column {
	return table.Computed(heading, func(q *corev1.ResourceQuota) string {
		var items []string
		for _, name := range slices.Sorted(maps.Keys(q.Status.Hard)) {
			if used, hard := q.Status.Used[name], q.Status.Hard[name]; strings.HasPrefix(string(name), "limits.") == limits {
				items = append(items, fmt.Sprintf("%s: %s/%s", name, used.String(), hard.String()))
			}
		}
		return strings.Join(items, ", ")
	})
}

func requestedDuration(r *certificatesv1.CertificateSigningRequest) string {
	if r.Spec.ExpirationSeconds == nil {
		return table.None
	}
	return duration.HumanDuration(time.Duration(*r.Spec.ExpirationSeconds) * time.Second)
}

func signingState(r *certificatesv1.CertificateSigningRequest) string {
	state := "Pending"
	for _, c := range r.Status.Conditions {
		if c.Type == certificatesv1.CertificateApproved || c.Type == certificatesv1.CertificateDenied {
			state = string(c.Type)
		}
	}
	if len(r.Status.Certificate) > 0 {
		state += ",Issued"
	}
	return state
}
