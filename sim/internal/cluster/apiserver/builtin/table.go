package builtin

import (
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kinds returns every built-in kind in the order of discovery, a group's preferred version first. All of their
// types are in client-go's scheme, which is why CustomResourceDefinition and APIService are not among them.
// The result is shared: never modify it.
func Kinds() []*Kind { return table }

// Lookup returns the built-in kind, or nil.
func Lookup(gvk schema.GroupVersionKind) *Kind {
	for _, k := range table {
		if k.GroupVersionKind == gvk {
			return k
		}
	}
	return nil
}

var table = slices.Concat(
	inGroup("", "v1",
		kind("Binding", Kind{Resource: "bindings", Namespaced: true, Verbs: []string{"create"}}),
		kind("ComponentStatus", Kind{Resource: "componentstatuses", ShortNames: []string{"cs"},
			Verbs: []string{"get", "list"}}),
		kind("ConfigMap", Kind{Resource: "configmaps", Namespaced: true, ShortNames: []string{"cm"},
			rules: configMapRules.erased()}),
		kind("Endpoints", Kind{Resource: "endpoints", Namespaced: true, ShortNames: []string{"ep"},
			CreateOnUpdate: true, rules: endpointsRules.erased()}),
		kind("Event", Kind{Resource: "events", Namespaced: true, ShortNames: []string{"ev"}, CreateOnUpdate: true,
			MetadataLast: true, ValidateName: pathSegmentName, rules: eventRules.erased()}),
		kind("LimitRange", Kind{Resource: "limitranges", Namespaced: true, ShortNames: []string{"limits"},
			CreateOnUpdate: true, rules: limitRangeRules.erased()}),
		kind("Namespace", Kind{Resource: "namespaces", ShortNames: []string{"ns"},
			Verbs:        []string{"create", "delete", "get", "list", "patch", "update", "watch"},
			Subresources: []string{"finalize", "status"}, ReturnsDeleted: true,
			ValidateName: apivalidation.ValidateNamespaceName, rules: namespaceRules.erased()}),
		kind("Node", Kind{Resource: "nodes", ShortNames: []string{"no"}, Subresources: []string{"proxy", "status"},
			rules: nodeRules.erased()}),
		kind("PersistentVolumeClaim", Kind{Resource: "persistentvolumeclaims", Namespaced: true,
			ShortNames: []string{"pvc"}, Subresources: []string{"status"}, ReturnsDeleted: true,
			rules: persistentVolumeClaimRules.erased()}),
		kind("PersistentVolume", Kind{Resource: "persistentvolumes", ShortNames: []string{"pv"},
			Subresources: []string{"status"}, ReturnsDeleted: true, rules: persistentVolumeRules.erased()}),
		kind("Pod", Kind{Resource: "pods", Namespaced: true, ShortNames: []string{"po"}, Categories: []string{"all"},
			Subresources:   []string{"attach", "binding", "ephemeralcontainers", "eviction", "exec", "log", "portforward", "proxy", "resize", "status"},
			ReturnsDeleted: true, generation: onSpec, rules: podRules.erased()}),
		kind("PodTemplate", Kind{Resource: "podtemplates", Namespaced: true, ReturnsDeleted: true, generation: onBody,
			rules: podTemplateRules.erased()}),
		kind("ReplicationController", Kind{Resource: "replicationcontrollers", Namespaced: true,
			ShortNames: []string{"rc"}, Categories: []string{"all"}, Subresources: []string{"scale", "status"},
			OrphansByDefault: true, generation: onSpec, rules: replicationControllerRules.erased()}),
		kind("ResourceQuota", Kind{Resource: "resourcequotas", Namespaced: true, ShortNames: []string{"quota"},
			Subresources: []string{"status"}, ReturnsDeleted: true, rules: quotaRules.erased()}),
		kind("Secret", Kind{Resource: "secrets", Namespaced: true, rules: secretRules.erased()}),
		kind("ServiceAccount", Kind{Resource: "serviceaccounts", Namespaced: true, ShortNames: []string{"sa"},
			Subresources: []string{"token"}, ReturnsDeleted: true, rules: serviceAccountRules.erased()}),
		kind("Service", Kind{Resource: "services", Namespaced: true, ShortNames: []string{"svc"},
			Categories: []string{"all"}, Subresources: []string{"proxy", "status"}, CreateOnUpdate: true,
			ReturnsDeleted: true, ValidateName: apivalidation.NameIsDNS1035Label, rules: serviceRules.erased()}),
	),
	inGroup("apps", "v1",
		kind("ControllerRevision", Kind{Resource: "controllerrevisions", Namespaced: true,
			rules: controllerRevisionRules.erased()}),
		kind("DaemonSet", Kind{Resource: "daemonsets", Namespaced: true, ShortNames: []string{"ds"},
			Categories: []string{"all"}, Subresources: []string{"status"}, generation: onSpec,
			rules: daemonSetRules.erased()}),
		kind("Deployment", Kind{Resource: "deployments", Namespaced: true, ShortNames: []string{"deploy"},
			Categories: []string{"all"}, Subresources: []string{"scale", "status"}, generation: onSpecOrAnnotations,
			rules: deploymentRules.erased()}),
		kind("ReplicaSet", Kind{Resource: "replicasets", Namespaced: true, ShortNames: []string{"rs"},
			Categories: []string{"all"}, Subresources: []string{"scale", "status"}, generation: onSpec,
			rules: replicaSetRules.erased()}),
		kind("StatefulSet", Kind{Resource: "statefulsets", Namespaced: true, ShortNames: []string{"sts"},
			Categories: []string{"all"}, Subresources: []string{"scale", "status"},
			ValidateName: apivalidation.NameIsDNSLabel, generation: onSpec, rules: statefulSetRules.erased()}),
	),
	inGroup("events.k8s.io", "v1",
		kind("Event", Kind{Resource: "events", Namespaced: true, ShortNames: []string{"ev"}, CreateOnUpdate: true}),
	),
	inGroup("authentication.k8s.io", "v1",
		kind("SelfSubjectReview", Kind{Resource: "selfsubjectreviews", Verbs: []string{"create"}}),
		kind("TokenReview", Kind{Resource: "tokenreviews", Verbs: []string{"create"}}),
	),
	inGroup("authorization.k8s.io", "v1",
		kind("LocalSubjectAccessReview", Kind{Resource: "localsubjectaccessreviews", Namespaced: true,
			Verbs: []string{"create"}}),
		kind("SelfSubjectAccessReview", Kind{Resource: "selfsubjectaccessreviews", Verbs: []string{"create"}}),
		kind("SelfSubjectRulesReview", Kind{Resource: "selfsubjectrulesreviews", Verbs: []string{"create"}}),
		kind("SubjectAccessReview", Kind{Resource: "subjectaccessreviews", Verbs: []string{"create"}}),
	),
	inGroup("autoscaling", "v2",
		kind("HorizontalPodAutoscaler", Kind{Resource: "horizontalpodautoscalers", Namespaced: true,
			ShortNames: []string{"hpa"}, Categories: []string{"all"}, Subresources: []string{"status"},
			rules: autoscalerRules.erased()}),
	),
	inGroup("autoscaling", "v1",
		kind("HorizontalPodAutoscaler", Kind{Resource: "horizontalpodautoscalers", Namespaced: true,
			ShortNames: []string{"hpa"}, Categories: []string{"all"}, Subresources: []string{"status"},
			rules: autoscalerV1Rules.erased()}),
	),
	inGroup("batch", "v1",
		kind("CronJob", Kind{Resource: "cronjobs", Namespaced: true, ShortNames: []string{"cj"},
			Categories: []string{"all"}, Subresources: []string{"status"}, generation: onSpec,
			rules: cronJobRules.erased()}),
		kind("Job", Kind{Resource: "jobs", Namespaced: true, Categories: []string{"all"},
			Subresources: []string{"status"}, OrphansByDefault: true, generation: onSpec, rules: jobRules.erased()}),
	),
	inGroup("certificates.k8s.io", "v1",
		kind("CertificateSigningRequest", Kind{Resource: "certificatesigningrequests", ShortNames: []string{"csr"},
			Subresources: []string{"approval", "status"}, ValidateName: pathSegmentName,
			rules: certificateSigningRequestRules.erased()}),
	),
	inGroup("networking.k8s.io", "v1",
		kind("IngressClass", Kind{Resource: "ingressclasses", generation: onSpec, rules: ingressClassRules.erased()}),
		kind("Ingress", Kind{Resource: "ingresses", Namespaced: true, ShortNames: []string{"ing"},
			Subresources: []string{"status"}, generation: onSpec, rules: ingressRules.erased()}),
		kind("IPAddress", Kind{Resource: "ipaddresses", ShortNames: []string{"ip"}, ValidateName: pathSegmentName}),
		kind("NetworkPolicy", Kind{Resource: "networkpolicies", Namespaced: true, ShortNames: []string{"netpol"},
			generation: onSpec, rules: networkPolicyRules.erased()}),
		kind("ServiceCIDR", Kind{Resource: "servicecidrs", Subresources: []string{"status"}}),
	),
	inGroup("policy", "v1",
		kind("PodDisruptionBudget", Kind{Resource: "poddisruptionbudgets", Namespaced: true,
			ShortNames: []string{"pdb"}, Subresources: []string{"status"}, NeedsVersion: true, MetadataLast: true,
			ValidateName: pathSegmentName, generation: onSpec, rules: podDisruptionBudgetRules.erased()}),
	),
	inGroup("rbac.authorization.k8s.io", "v1",
		kind("ClusterRoleBinding", Kind{Resource: "clusterrolebindings", CreateOnUpdate: true,
			ValidateName: pathSegmentName, rules: clusterRoleBindingRules.erased()}),
		kind("ClusterRole", Kind{Resource: "clusterroles", CreateOnUpdate: true, ValidateName: pathSegmentName,
			rules: clusterRoleRules.erased()}),
		kind("RoleBinding", Kind{Resource: "rolebindings", Namespaced: true, CreateOnUpdate: true,
			ValidateName: pathSegmentName, rules: roleBindingRules.erased()}),
		kind("Role", Kind{Resource: "roles", Namespaced: true, CreateOnUpdate: true, ValidateName: pathSegmentName,
			rules: roleRules.erased()}),
	),
	inGroup("storage.k8s.io", "v1",
		kind("CSIDriver", Kind{Resource: "csidrivers", NeedsVersion: true, ReturnsDeleted: true,
			rules: csiDriverRules.erased()}),
		kind("CSINode", Kind{Resource: "csinodes", NeedsVersion: true, ReturnsDeleted: true}),
		kind("CSIStorageCapacity", Kind{Resource: "csistoragecapacities", Namespaced: true, NeedsVersion: true}),
		kind("StorageClass", Kind{Resource: "storageclasses", ShortNames: []string{"sc"}, ReturnsDeleted: true,
			rules: storageClassRules.erased()}),
		kind("VolumeAttachment", Kind{Resource: "volumeattachments", Subresources: []string{"status"},
			NeedsVersion: true, ReturnsDeleted: true}),
		kind("VolumeAttributesClass", Kind{Resource: "volumeattributesclasses", ShortNames: []string{"vac"},
			ReturnsDeleted: true}),
	),
	inGroup("admissionregistration.k8s.io", "v1",
		kind("MutatingWebhookConfiguration", Kind{Resource: "mutatingwebhookconfigurations",
			Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onBody,
			rules: mutatingWebhookConfigurationRules.erased()}),
		kind("ValidatingAdmissionPolicy", Kind{Resource: "validatingadmissionpolicies",
			Categories: []string{"api-extensions"}, Subresources: []string{"status"}, NeedsVersion: true,
			generation: onSpec, rules: validatingAdmissionPolicyRules.erased()}),
		kind("ValidatingAdmissionPolicyBinding", Kind{Resource: "validatingadmissionpolicybindings",
			Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onSpec,
			rules: validatingAdmissionPolicyBindingRules.erased()}),
		kind("ValidatingWebhookConfiguration", Kind{Resource: "validatingwebhookconfigurations",
			Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onBody,
			rules: validatingWebhookConfigurationRules.erased()}),
	),
	inGroup("scheduling.k8s.io", "v1",
		kind("PriorityClass", Kind{Resource: "priorityclasses", ShortNames: []string{"pc"},
			rules: priorityClassRules.erased()}),
	),
	inGroup("coordination.k8s.io", "v1",
		kind("Lease", Kind{Resource: "leases", Namespaced: true, CreateOnUpdate: true, NeedsVersion: true,
			rules: leaseRules.erased()}),
	),
	inGroup("node.k8s.io", "v1",
		kind("RuntimeClass", Kind{Resource: "runtimeclasses", CreateOnUpdate: true, NeedsVersion: true,
			rules: runtimeClassRules.erased()}),
	),
	inGroup("discovery.k8s.io", "v1",
		kind("EndpointSlice", Kind{Resource: "endpointslices", Namespaced: true, generation: onBodyOrLabels,
			rules: endpointSliceRules.erased()}),
	),
	inGroup("resource.k8s.io", "v1",
		kind("DeviceClass", Kind{Resource: "deviceclasses", ReturnsDeleted: true, generation: onSpec}),
		kind("ResourceClaim", Kind{Resource: "resourceclaims", Namespaced: true, Subresources: []string{"status"},
			ReturnsDeleted: true}),
		kind("ResourceClaimTemplate", Kind{Resource: "resourceclaimtemplates", Namespaced: true, ReturnsDeleted: true}),
		kind("ResourceSlice", Kind{Resource: "resourceslices", ReturnsDeleted: true, generation: onSpec}),
	),
	inGroup("flowcontrol.apiserver.k8s.io", "v1",
		kind("FlowSchema", Kind{Resource: "flowschemas", Subresources: []string{"status"}, generation: onSpec}),
		kind("PriorityLevelConfiguration", Kind{Resource: "prioritylevelconfigurations",
			Subresources: []string{"status"}, generation: onSpec}),
	),
)

var (
	allVerbs        = []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"}
	pathSegmentName = path.ValidatePathSegmentName
)

func kind(name string, k Kind) *Kind {
	k.Kind = name
	if k.Verbs == nil {
		k.Verbs = allVerbs
	}
	if k.ValidateName == nil {
		k.ValidateName = apivalidation.NameIsDNSSubdomain
	}
	return &k
}

func inGroup(group, version string, kinds ...*Kind) []*Kind {
	for _, k := range kinds {
		k.Group, k.Version = group, version
	}
	return kinds
}
