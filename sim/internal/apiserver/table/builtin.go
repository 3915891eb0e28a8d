package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/content"
	"github.com/reconsim/reconsim/sim/internal/store"
)

var builtin = map[string][]Column{
	"v1 Pod": {
		name, computed("Ready", podReady), computed("Status", podStatus), computed("Restarts", podRestarts), age,
		wide(text("IP", "status.podIP", none)), wide(text("Node", "spec.nodeName", none)),
		wide(text("Nominated Node", "status.nominatedNodeName", none)), wide(computed("Readiness Gates", podGates)),
	},
	"v1 Service": {
		name, text("Type", "spec.type", ""), text("Cluster-IP", "spec.clusterIP", none), computed("External-IP", externalAddress),
		computed("Port(s)", servicePorts), age, wide(selector("Selector", "spec.selector")),
	},
	"v1 Node": {
		name, computed("Status", nodeStatus), computed("Roles", nodeRoles), age, text("Version", "status.nodeInfo.kubeletVersion", ""),
		nodeAddress("Internal-IP", corev1.NodeInternalIP), nodeAddress("External-IP", corev1.NodeExternalIP),
		wide(text("OS-Image", "status.nodeInfo.osImage", "<unknown>")), wide(text("Kernel-Version", "status.nodeInfo.kernelVersion", "<unknown>")),
		wide(text("Container-Runtime", "status.nodeInfo.containerRuntimeVersion", "<unknown>")),
	},
	"v1 Namespace":           {name, text("Status", "status.phase", ""), age},
	"v1 ConfigMap":           {name, count("Data", "data", "binaryData"), age},
	"v1 Secret":              {name, text("Type", "type", ""), count("Data", "data"), age},
	"v1 ServiceAccount":      {name, count("Secrets", "secrets"), age},
	"v1 Endpoints":           {name, computed("Endpoints", endpointAddresses), age},
	"v1 Event":               event("involvedObject", "message", "lastTimestamp", "firstTimestamp", "count", "source"),
	"events.k8s.io/v1 Event": event("regarding", "note", "deprecatedLastTimestamp", "deprecatedFirstTimestamp", "deprecatedCount", "deprecatedSource"),
	"v1 PersistentVolumeClaim": {
		name, phase, text("Volume", "spec.volumeName", ""), text("Capacity", "status.capacity.storage", ""), accessModes("status"),
		text("StorageClass", "spec.storageClassName", ""), text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>"),
		age, wide(text("VolumeMode", "spec.volumeMode", "<unset>")),
	},
	"v1 PersistentVolume": {
		name, text("Capacity", "spec.capacity.storage", ""), accessModes("spec"), text("Reclaim Policy", "spec.persistentVolumeReclaimPolicy", ""),
		phase, pair("Claim", "spec.claimRef.namespace", "spec.claimRef.name"), text("StorageClass", "spec.storageClassName", ""),
		text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>"), text("Reason", "status.reason", ""),
		age, wide(text("VolumeMode", "spec.volumeMode", "<unset>")),
	},
	"v1 ReplicationController": replicaSet,
	"apps/v1 ReplicaSet":       replicaSet,
	"apps/v1 Deployment": workload("spec", readyReplicas,
		typed("string", number("Up-to-date", "status.updatedReplicas")), typed("string", number("Available", "status.availableReplicas"))),
	"apps/v1 StatefulSet": workload("spec", readyReplicas)[:5],
	"apps/v1 DaemonSet": workload("spec", number("Desired", "status.desiredNumberScheduled"), number("Current", "status.currentNumberScheduled"),
		number("Ready", "status.numberReady"), number("Up-to-date", "status.updatedNumberScheduled"),
		number("Available", "status.numberAvailable"), selector("Node Selector", "spec.template.spec.nodeSelector")),
	"batch/v1 Job": workload("spec", computed("Status", jobStatus), computed("Completions", jobCompletions), computed("Duration", jobDuration)),
	"batch/v1 CronJob": workload("spec.jobTemplate.spec", text("Schedule", "spec.schedule", ""), text("Timezone", "spec.timeZone", none),
		typed("boolean", computed("Suspend", suspended)), typed("integer", count("Active", "status.active")), ago("Last Schedule", none, "status.lastScheduleTime")),
	"policy/v1 PodDisruptionBudget": {
		name, text("Min Available", "spec.minAvailable", "N/A"), text("Max Unavailable", "spec.maxUnavailable", "N/A"),
		number("Allowed Disruptions", "status.disruptionsAllowed"), age,
	},
	"autoscaling/v2 HorizontalPodAutoscaler": {
		name, pair("Reference", "spec.scaleTargetRef.kind", "spec.scaleTargetRef.name"), computed("Targets", autoscalerTargets),
		text("MinPods", "spec.minReplicas", "<unset>"), typed("string", number("MaxPods", "spec.maxReplicas")),
		typed("string", number("Replicas", "status.currentReplicas")), age,
	},
	"autoscaling/v1 Scale": {name, number("Desired", "spec.replicas"), number("Available", "status.replicas"), age},
	"networking.k8s.io/v1 Ingress": {
		name, text("Class", "spec.ingressClassName", none), each("Hosts", "spec.rules", "*", "host"),
		each("Address", "status.loadBalancer.ingress", "", "ip", "hostname"), computed("Ports", ingressPorts), age,
	},
	"networking.k8s.io/v1 NetworkPolicy":              {name, selector("Pod-Selector", "spec.podSelector"), age},
	"coordination.k8s.io/v1 Lease":                    {name, text("Holder", "spec.holderIdentity", ""), age},
	"rbac.authorization.k8s.io/v1 RoleBinding":        binding,
	"rbac.authorization.k8s.io/v1 ClusterRoleBinding": binding,
	"storage.k8s.io/v1 StorageClass": {
		name, text("Provisioner", "provisioner", ""), text("ReclaimPolicy", "reclaimPolicy", "Delete"),
		text("VolumeBindingMode", "volumeBindingMode", "Immediate"), typed("string", flag("AllowVolumeExpansion", "allowVolumeExpansion")), age,
	},
	"admissionregistration.k8s.io/v1 MutatingWebhookConfiguration":   webhooks,
	"admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration": webhooks,
}

var (
	replicaSet = workload("spec", number("Desired", "spec.replicas"), number("Current", "status.replicas"), number("Ready", "status.readyReplicas"))
	webhooks   = []Column{name, typed("integer", count("Webhooks", "webhooks")), age}
	binding    = []Column{
		name, pair("Role", "roleRef.kind", "roleRef.name"), age,
		subjects("Users", "User"), subjects("Groups", "Group"), subjects("ServiceAccounts", "ServiceAccount"),
	}
	readyReplicas = column("Ready", "string", func(o *store.Object) any {
		return fmt.Sprintf("%d/%d", numberAt(o, "status.readyReplicas"), numberAt(o, "spec.replicas"))
	})
	phase = column("Status", "string", func(o *store.Object) any {
		if o.Meta().DeletionTimestamp != nil {
			return "Terminating"
		}
		return content.String(o.Content, "status", "phase")
	})
)

// workload returns the columns of a kind whose pod template lies under spec.
func workload(spec string, own ...Column) []Column {
	containers := spec + ".template.spec.containers"
	return slices.Concat([]Column{name}, own, []Column{
		age, wide(each("Containers", containers, "", "name")), wide(each("Images", containers, "", "image")), wide(selector("Selector", spec+".selector")),
	})
}

func pair(heading, first, second string) Column {
	return column(heading, "string", func(o *store.Object) any {
		if at(o, second) == nil {
			return ""
		}
		return fmt.Sprintf("%v/%v", at(o, first), at(o, second))
	})
}

func event(object, message, last, first, count, source string) []Column {
	about := column("Object", "string", func(o *store.Object) any {
		kind, name := content.String(o.Content, object, "kind"), content.String(o.Content, object, "name")
		return strings.TrimSuffix(strings.ToLower(kind)+"/"+name, "/")
	})
	return []Column{
		ago("Last Seen", "<unknown>", "series.lastObservedTime", last, first, "eventTime"), text("Type", "type", ""), text("Reason", "reason", ""), about,
		wide(text("Subobject", object+".fieldPath", "")), wide(text("Source", source+".component", "")), text("Message", message, ""),
		wide(ago("First Seen", "<unknown>", first, "eventTime")), wide(text("Count", count, "1")), wide(name),
	}
}

func accessModes(part string) Column {
	return column("Access Modes", "string", func(o *store.Object) any {
		var short []string
		for _, mode := range [][2]string{{"ReadWriteOnce", "RWO"}, {"ReadOnlyMany", "ROX"}, {"ReadWriteMany", "RWX"}, {"ReadWriteOncePod", "RWOP"}} {
			if slices.Contains(content.List(o.Content, part, "accessModes"), any(mode[0])) {
				short = append(short, mode[1])
			}
		}
		return strings.Join(short, ",")
	})
}

func subjects(heading, kind string) Column {
	return wide(column(heading, "string", func(o *store.Object) any {
		var names []string
		for _, item := range content.List(o.Content, "subjects") {
			if s := item.(map[string]any); s["kind"] == kind {
				names = append(names, store.Key(content.String(s, "namespace"), content.String(s, "name")))
			}
		}
		return strings.Join(names, ", ")
	}))
}

func externalAddress(s *corev1.Service) string {
	var addresses []string
	for _, ingress := range s.Status.LoadBalancer.Ingress {
		addresses = append(addresses, cmp.Or(ingress.IP, ingress.Hostname))
	}
	otherwise := none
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
	return cmp.Or(strings.Join(ports, ","), none)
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
	const shown = 3
	if len(all) > shown {
		return fmt.Sprintf("%s + %d more...", strings.Join(all[:shown], ","), len(all)-shown)
	}
	return cmp.Or(strings.Join(all, ","), none)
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
	return cmp.Or(strings.Join(roles, ","), none)
}

func nodeAddress(heading string, wanted corev1.NodeAddressType) Column {
	return wide(computed(heading, func(n *corev1.Node) string {
		if i := slices.IndexFunc(n.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == wanted }); i >= 0 {
			return n.Status.Addresses[i].Address
		}
		return none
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
	return cmp.Or(strings.Join(targets, ", "), none)
}

func ingressPorts(i *networkingv1.Ingress) string {
	if len(i.Spec.TLS) > 0 {
		return "80, 443"
	}
	return "80"
}
