package builtin

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// What a workload's name goes into.
const podNames, ownHostname = "Pod names and hostnames", "the Pod's hostname"

// oldNodeLabels gives the advice for each deprecated label of nodes.
var oldNodeLabels = map[string]string{
	"beta.kubernetes.io/arch":           `deprecated since v1.14; use "kubernetes.io/arch" instead`,
	"beta.kubernetes.io/os":             `deprecated since v1.14; use "kubernetes.io/os" instead`,
	corev1.LabelFailureDomainBetaRegion: `deprecated since v1.17; use "topology.kubernetes.io/region" instead`,
	corev1.LabelFailureDomainBetaZone:   `deprecated since v1.17; use "topology.kubernetes.io/zone" instead`,
	corev1.LabelInstanceType:            `deprecated since v1.17; use "node.kubernetes.io/instance-type" instead`,
	"node-role.kubernetes.io/master":    `use "node-role.kubernetes.io/control-plane" instead`,
}

func (w *warnings) oldNodeLabels(path *field.Path, s *corev1.PodSpec) {
	for _, key := range sortedKeys(s.NodeSelector) {
		if advice, old := oldNodeLabels[key]; old {
			w.add(path.Child("nodeSelector").Key(key), "%s", advice)
		}
	}
	mention := func(path *field.Path, key string) {
		if advice, old := oldNodeLabels[key]; old {
			w.add(path, "%s is %s", key, advice)
		}
	}
	for i, c := range s.TopologySpreadConstraints {
		mention(path.Child("topologySpreadConstraints").Index(i).Child("topologyKey"), c.TopologyKey)
	}
	for i, term := range requiredNodeTerms(s) {
		for j, e := range term.MatchExpressions {
			mention(path.Child("affinity", "nodeAffinity", requiredTerms, "nodeSelectorTerms").Index(i).Child("matchExpressions").Index(j).Child("key"), e.Key)
		}
	}
}

func (w *warnings) oldAnnotations(path *field.Path, annotations map[string]string) {
	for _, key := range sortedKeys(annotations) {
		switch {
		case key == "scheduler.alpha.kubernetes.io/critical-pod":
			w.add(path.Key(key), `non-functional in v1.16+; use the "priorityClassName" field instead`)
		case key == "seccomp.security.alpha.kubernetes.io/pod":
			w.add(path.Key(key), `non-functional in v1.27+; use the "seccompProfile" field instead`)
		case strings.HasPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix):
			w.add(path.Key(key), `deprecated since v1.30; use the "appArmorProfile" field instead`)
		}
	}
}
