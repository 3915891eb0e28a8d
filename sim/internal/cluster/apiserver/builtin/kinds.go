package builtin

import (
	"reflect"
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/runtime"
)

// Kinds returns every built-in kind in the order of discovery, a group's preferred version first. All of their
// types are in client-go's scheme, which is why CustomResourceDefinition and APIService are not among them.
// The result is shared: never modify it.
func Kinds() []*Kind { return kinds }

// kinds has a line for each kind. One that is stored is declared in a file of its own.
var kinds = slices.Concat(
	inGroup("", "v1",
		kind("Binding", Kind{Resource: "bindings", Namespaced: true, Verbs: []string{"create"}}),
		kind("ComponentStatus", Kind{Resource: "componentstatuses", ShortNames: []string{"cs"},
			Verbs: []string{"get", "list"}, Deprecation: "v1 ComponentStatus is deprecated in v1.19+"}),
		configMapKind,
		endpointsKind,
		eventKind,
		limitRangeKind,
		namespaceKind,
		nodeKind,
		persistentVolumeClaimKind,
		persistentVolumeKind,
		podKind,
		podTemplateKind,
		replicationControllerKind,
		quotaKind,
		secretKind,
		serviceAccountKind,
		serviceKind,
	),
	inGroup("apps", "v1",
		controllerRevisionKind,
		daemonSetKind,
		deploymentKind,
		replicaSetKind,
		statefulSetKind,
	),
	inGroup("events.k8s.io", "v1",
		newEventKind,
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
		autoscalerKind,
	),
	inGroup("autoscaling", "v1",
		autoscalerV1Kind,
	),
	inGroup("batch", "v1",
		cronJobKind,
		jobKind,
	),
	inGroup("certificates.k8s.io", "v1",
		certificateSigningRequestKind,
	),
	inGroup("networking.k8s.io", "v1",
		ingressClassKind,
		ingressKind,
		ipAddressKind,
		networkPolicyKind,
		serviceCIDRKind,
	),
	inGroup("policy", "v1",
		podDisruptionBudgetKind,
	),
	inGroup("rbac.authorization.k8s.io", "v1",
		clusterRoleBindingKind,
		clusterRoleKind,
		roleBindingKind,
		roleKind,
	),
	inGroup("storage.k8s.io", "v1",
		csiDriverKind,
		csiNodeKind,
		storageCapacityKind,
		storageClassKind,
		volumeAttachmentKind,
		attributesClassKind,
	),
	inGroup("admissionregistration.k8s.io", "v1",
		mutatingWebhookConfigurationKind,
		validatingAdmissionPolicyKind,
		validatingAdmissionPolicyBindingKind,
		validatingWebhookConfigurationKind,
	),
	inGroup("scheduling.k8s.io", "v1",
		priorityClassKind,
	),
	inGroup("coordination.k8s.io", "v1",
		leaseKind,
	),
	inGroup("node.k8s.io", "v1",
		runtimeClassKind,
	),
	inGroup("discovery.k8s.io", "v1",
		endpointSliceKind,
	),
	inGroup("resource.k8s.io", "v1",
		deviceClassKind,
		resourceClaimKind,
		claimTemplateKind,
		resourceSliceKind,
	),
	inGroup("flowcontrol.apiserver.k8s.io", "v1",
		flowSchemaKind,
		priorityLevelKind,
	),
)

var (
	allVerbs        = []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"}
	pathSegmentName = path.ValidatePathSegmentName
)

// define declares the kind whose Go type is T.
func define[T runtime.Object](k Kind, r rulesOf[T]) *Kind {
	k.rules = r.erased()
	return kind(reflect.TypeFor[T]().Elem().Name(), k)
}

// kind declares a kind that has no rules.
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
