package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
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
	"autoscaling/v1 Scale": {text("Name", "metadata.name", ""), number("Desired", "spec.replicas"), number("Available", "status.replicas"), age},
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
	"v1 PodTemplate": {
		name, each("Containers", "template.spec.containers", "", "name"), each("Images", "template.spec.containers", "", "image"),
		selector("Pod Labels", "template.metadata.labels"),
	},
	"v1 ResourceQuota":           {name, quotaUse("Request", false), quotaUse("Limit", true), age},
	"apps/v1 ControllerRevision": {name, computed("Controller", revisionOwner), typed("string", number("Revision", "revision")), age},
	"discovery.k8s.io/v1 EndpointSlice": {
		name, text("AddressType", "addressType", ""), computed("Ports", slicePorts), computed("Endpoints", sliceAddresses), age,
	},
	"scheduling.k8s.io/v1 PriorityClass": {
		name, number("Value", "value"), flag("Global-Default", "globalDefault"), age, text("PreemptionPolicy", "preemptionPolicy", ""),
	},
	"networking.k8s.io/v1 IngressClass": {name, text("Controller", "spec.controller", ""), computed("Parameters", classParameters), age},
	"node.k8s.io/v1 RuntimeClass":       {name, text("Handler", "handler", ""), age},
	"certificates.k8s.io/v1 CertificateSigningRequest": {
		name, age, text("SignerName", "spec.signerName", none), text("Requestor", "spec.username", ""),
		computed("RequestedDuration", requestedDuration), computed("Condition", signingState),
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
	reporter := column("Source", "string", func(o *store.Object) any {
		component := cmp.Or(content.String(o.Content, source, "component"), content.String(o.Content, "reportingComponent"),
			content.String(o.Content, "reportingController"))
		return strings.TrimSuffix(component+", "+cmp.Or(content.String(o.Content, source, "host"), content.String(o.Content, "reportingInstance")), ", ")
	})
	times := column("Count", "string", func(o *store.Object) any { return cmp.Or(numberAt(o, "series.count"), numberAt(o, count), 1) })
	return []Column{
		ago("Last Seen", "<unknown>", "series.lastObservedTime", last, first, "eventTime"), text("Type", "type", ""), text("Reason", "reason", ""), about,
		wide(text("Subobject", object+".fieldPath", "")), wide(reporter), text("Message", message, ""),
		wide(ago("First Seen", "<unknown>", first, "eventTime")), wide(times), wide(name),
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
				name := content.String(s, "name")
				if kind == "ServiceAccount" {
					name = content.String(s, "namespace") + "/" + name
				}
				names = append(names, name)
			}
		}
		return strings.Join(names, ", ")
	}))
}
