package world

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// chooseNode gives a binary's Pod a node that it asks for, and the binary that node's architecture.
// Replicas and rollouts take the architectures in turn, so that a mixed cluster shows what depends on them.
func (p *replica) chooseNode(pod *corev1.Pod) {
	affinity := nodeaffinity.GetRequiredNodeAffinity(pod)
	all, fitting := map[string][]string{}, map[string][]string{}
	for _, stored := range p.links[0].cluster.server.List(schema.GroupKind{Kind: "Node"}, "") {
		var node corev1.Node
		// The server has accepted it, and a selector that is malformed matches nothing.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(map[string]any{"metadata": stored.Content["metadata"]}, &node)
		fits, _ := affinity.Match(&node)
		arch := node.Labels[corev1.LabelArchStable]
		if all[arch] = append(all[arch], node.Name); fits && cmp.Or(p.spec.Arch, arch) == arch {
			fitting[arch] = append(fitting[arch], node.Name)
		}
	}
	// The script has started the process, so it runs even where a scheduler would leave it pending.
	if len(fitting) == 0 {
		fitting = all
	}
	if architectures := slices.Sorted(maps.Keys(fitting)); len(architectures) > 0 {
		arch := architectures[(p.index+p.rollout-1)%len(architectures)]
		pod.Spec.NodeName, p.Env.Arch = fitting[arch][p.index%len(fitting[arch])], cmp.Or(p.spec.Arch, arch, p.Env.Arch)
	}
}
