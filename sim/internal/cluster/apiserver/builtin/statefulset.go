package builtin

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var statefulSetKind = define(Kind{
	Resource: "statefulsets", Namespaced: true, ShortNames: []string{"sts"},
	Categories: []string{"all"}, Subresources: []string{"scale", "status"},
	ValidateName: apivalidation.NameIsDNSLabel, generation: onSpec,
	Columns: table.Workload("spec", table.ReadyReplicas)[:5],
}, rulesOf[*appsv1.StatefulSet]{
	defaults:      defaultStatefulSet,
	prepareCreate: dropStatefulSetGatedFields,
	prepareUpdate: func(s, _ *appsv1.StatefulSet) { dropStatefulSetGatedFields(s) },
	validate: func(p place, s *appsv1.StatefulSet) {
		p = p.at("spec")
		validateStatefulSet(p, &s.Spec)
		if s.Spec.ServiceName != "" {
			p.at("serviceName").dnsLabel(s.Spec.ServiceName)
		}
		for i := range s.Spec.VolumeClaimTemplates {
			validateClaimSpec(p.at("volumeClaimTemplates").index(i).at("spec"), &s.Spec.VolumeClaimTemplates[i].Spec)
		}
	},
	validateUpdate: func(p place, s, old *appsv1.StatefulSet) {
		validateStatefulSet(p.at("spec"), &s.Spec)
		if s, old := &s.Spec, &old.Spec; s.ServiceName != old.ServiceName || s.PodManagementPolicy != old.PodManagementPolicy ||
			!same(s.Selector, old.Selector) || !same(s.VolumeClaimTemplates, old.VolumeClaimTemplates) {
			p.at("spec").forbidden("updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', " +
				"'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden")
		}
	},
	validateStatus: func(p place, set, old *appsv1.StatefulSet) {
		p, s := p.at("status"), &set.Status
		nonNegative(p.at("observedGeneration"), &s.ObservedGeneration)
		validateReplicaCounts(p, s.Replicas, count{"readyReplicas", s.ReadyReplicas}, count{"currentReplicas", s.CurrentReplicas},
			count{"updatedReplicas", s.UpdatedReplicas}, count{"availableReplicas", s.AvailableReplicas})
		validateAvailable(p, s.AvailableReplicas, s.ReadyReplicas, "status.readyReplicas")
		validateCollisions(p, s.CollisionCount, old.Status.CollisionCount)
	},
	warnings: func(s *appsv1.StatefulSet) []string { return templateWarnings(&s.Spec.Template) },
})

func defaultStatefulSet(set *appsv1.StatefulSet) {
	s := &set.Spec
	fillPointer(&s.Replicas, 1)
	fillPointer(&s.RevisionHistoryLimit, 10)
	fill(&s.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	// A strategy that names its type gets no rollingUpdate by default.
	if s.UpdateStrategy.Type == "" {
		s.UpdateStrategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		fillPointer(&s.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if rolling := s.UpdateStrategy.RollingUpdate; rolling != nil {
		fillPointer(&rolling.Partition, 0)
	}
	fillPointer(&s.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	fill(&s.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	fill(&s.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	defaultPodSpec(&s.Template.Spec)
	for i := range s.VolumeClaimTemplates {
		claim := &s.VolumeClaimTemplates[i]
		claim.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"}
		defaultClaim(claim)
	}
}

func dropStatefulSetGatedFields(s *appsv1.StatefulSet) {
	dropGatedFields(&s.Spec.Template.Spec)
	if rolling := s.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		rolling.MaxUnavailable = nil
	}
}

func validateStatefulSet(p place, s *appsv1.StatefulSetSpec) {
	if policy := s.PodManagementPolicy; policy != appsv1.OrderedReadyPodManagement && policy != appsv1.ParallelPodManagement {
		p.at("podManagementPolicy").invalid(policy, "must be 'OrderedReady' or 'Parallel'")
	}
	switch p, rolling := p.at("updateStrategy"), s.UpdateStrategy.RollingUpdate; s.UpdateStrategy.Type {
	case appsv1.OnDeleteStatefulSetStrategyType:
		if rolling != nil {
			p.at("rollingUpdate").invalid(rolling, "only allowed for updateStrategy 'RollingUpdate'")
		}
	case appsv1.RollingUpdateStatefulSetStrategyType:
		if rolling != nil {
			nonNegative(p.at("rollingUpdate", "partition"), rolling.Partition)
		}
	default:
		p.invalid(s.UpdateStrategy, "must be 'RollingUpdate' or 'OnDelete'")
	}
	if policy := s.PersistentVolumeClaimRetentionPolicy; policy != nil {
		oneOf(p.at("persistentVolumeClaimRetentionPolicy", "whenDeleted"), policy.WhenDeleted, "Retain", "Delete")
		oneOf(p.at("persistentVolumeClaimRetentionPolicy", "whenScaled"), policy.WhenScaled, "Retain", "Delete")
	}
	nonNegative(p.at("replicas"), s.Replicas)
	nonNegative(p.at("minReadySeconds"), &s.MinReadySeconds)
	if s.Ordinals != nil {
		nonNegative(p.at("ordinals.start"), &s.Ordinals.Start)
	}
	validateOwnerSelector(p.at("selector"), s.Selector, "statefulset")
	if selector, err := metav1.LabelSelectorAsSelector(s.Selector); err != nil {
		p.at("selector").invalid(s.Selector, "")
	} else {
		validateSelects(p.at("template"), selector, &s.Template)
		validateTemplate(p.at("template"), templateWithClaims(s))
	}
	validateLongRunning(p.at("template", "spec"), &s.Template.Spec, "StatefulSet")
}

// templateWithClaims is the template as the controller will use it: with a volume for each claim, and a host name of its own.
func templateWithClaims(s *appsv1.StatefulSetSpec) *corev1.PodTemplateSpec {
	t := s.Template
	t.Spec.Hostname, t.Spec.Subdomain, t.Spec.Volumes = "", "", nil
	claimed := seen[string]{}
	for _, claim := range s.VolumeClaimTemplates {
		if !claimed.again(claim.Name) {
			t.Spec.Volumes = append(t.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name},
			}})
		}
	}
	own := slices.DeleteFunc(slices.Clone(s.Template.Spec.Volumes), func(v corev1.Volume) bool { return claimed[v.Name] })
	t.Spec.Volumes = append(t.Spec.Volumes, own...)
	return &t
}
