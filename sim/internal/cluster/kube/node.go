package kube

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const kubeletVersion = "v1.34.3"

func (c *Cluster) addNode(declared Node) error {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: declared.Name, Labels: maps.Clone(declared.Labels)},
		Spec:       corev1.NodeSpec{Taints: slices.Clone(declared.Taints)},
	}
	if declared.Arch != "" {
		node.Labels = withEntry(node.Labels, corev1.LabelArchStable, declared.Arch)
	}
	if declared.Zone != "" {
		node.Labels = withEntry(node.Labels, corev1.LabelTopologyZone, declared.Zone)
	}
	p := c.setupReconcile(kubeletRole.manager)
	labelNode(node)
	p.reportReady(node)
	node, err := nodes.create(p, node)
	if err != nil {
		return err
	}
	// The server taints each new node as not ready.
	_, err = nodes.edit(p, "", node, func(node *corev1.Node) {
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeNotReady })
	})
	return err
}

// registerNode is the first act of the kubelet of a node that has never reported.
func (p *reconcile) registerNode(node *corev1.Node) error {
	if node == nil || nodeReadiness(node) != "" {
		return nil
	}
	node, err := nodes.edit(p, "", node, labelNode)
	if err == nil {
		_, err = nodes.edit(p, "status", node, p.reportReady)
	}
	return err
}

func archOf(node *corev1.Node) string {
	if node == nil {
		return defaultArch
	}
	return cmp.Or(node.Labels[corev1.LabelArchStable], node.Status.NodeInfo.Architecture, defaultArch)
}

func labelNode(node *corev1.Node) {
	set := map[string]string{corev1.LabelOSStable: "linux", corev1.LabelArchStable: archOf(node)}
	if len(node.Name) <= 63 { // the limit of a label's value
		set[corev1.LabelHostname] = node.Name
	}
	maps.Copy(set, node.Labels)
	node.Labels = set
	copyBetaLabels(node)
}

// copyBetaLabels keeps the old labels for a node's system and architecture equal to the new ones.
func copyBetaLabels(node *corev1.Node) {
	for _, key := range []string{corev1.LabelOSStable, corev1.LabelArchStable} {
		if value, set := node.Labels[key]; set {
			node.Labels["beta."+key] = value
		}
	}
}

func (p *reconcile) reportReady(node *corev1.Node) {
	s := &node.Status
	s.NodeInfo.Architecture = cmp.Or(s.NodeInfo.Architecture, archOf(node))
	s.NodeInfo.OperatingSystem = cmp.Or(s.NodeInfo.OperatingSystem, "linux")
	s.NodeInfo.KubeletVersion = cmp.Or(s.NodeInfo.KubeletVersion, kubeletVersion)
	if len(s.Addresses) == 0 {
		s.Addresses = []corev1.NodeAddress{
			{Type: corev1.NodeInternalIP, Address: p.freeAddress(nodeRange, nodes.keyOf(node))},
			{Type: corev1.NodeHostName, Address: node.Name},
		}
	}
	for _, c := range healthyNode {
		if !slices.ContainsFunc(s.Conditions, func(given corev1.NodeCondition) bool { return given.Type == c.Type }) {
			c.LastHeartbeatTime, c.LastTransitionTime = p.stamp(), p.stamp()
			s.Conditions = append(s.Conditions, c)
		}
	}
}

var healthyNode = []corev1.NodeCondition{
	{Type: corev1.NodeMemoryPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientMemory", Message: "kubelet has sufficient memory available"},
	{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasNoDiskPressure", Message: "kubelet has no disk pressure"},
	{Type: corev1.NodePIDPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientPID", Message: "kubelet has sufficient PID available"},
	{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", Message: "kubelet is posting ready status"},
}

// nodeReadiness is "" for a node that is absent, or whose kubelet has not reported yet.
func nodeReadiness(node *corev1.Node) corev1.ConditionStatus {
	if node != nil {
		for _, c := range node.Status.Conditions {
			if c.Type == corev1.NodeReady {
				return c.Status
			}
		}
	}
	return ""
}

func nodeAddress(node *corev1.Node) string {
	if node != nil {
		for _, address := range node.Status.Addresses {
			if address.Type == corev1.NodeInternalIP {
				return address.Address
			}
		}
	}
	return ""
}
