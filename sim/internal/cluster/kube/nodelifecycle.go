package kube

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/base/taints"
)

var nodeLifecycleRole = role{name: "node-lifecycle", manager: controllerManager, watch: watchNodeLifecycle, sync: syncNodeLifecycle}

// nodeQuarantine is how long a node may be missing before its pods are removed.
const nodeQuarantine = 40 * time.Second

func watchNodeLifecycle(w waker, ch change) {
	if nodes.is(ch.key) {
		w.wake(ch.key)
	}
	pod := pods.of(ch.new)
	if pod == nil || pod.Spec.NodeName == "" {
		return
	}
	if old := pods.of(ch.old); old == nil || old.Spec.NodeName == "" || old.Generation != pod.Generation {
		if node := nodes.get(w.Cluster, "", pod.Spec.NodeName); node == nil || slices.ContainsFunc(node.Spec.Taints, evicts) || outOfService(node) {
			w.wake(nodes.key("", pod.Spec.NodeName))
		}
	}
}

func evicts(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectNoExecute }

// outOfService reports whether someone has declared a node that is not ready to be shut down.
func outOfService(node *corev1.Node) bool {
	return nodeReadiness(node) != corev1.ConditionTrue &&
		slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
}

func syncNodeLifecycle(p *reconcile, key Key) error {
	node := nodes.get(p.Cluster, "", key.Name)
	if node == nil {
		return p.collectStrandedPods(key.Name)
	}
	maps.DeleteFunc(p.nodeStates[node.Name], func(state string, _ time.Time) bool {
		return !slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.ToString() == state })
	})
	node, err := nodes.edit(p, "", node, func(node *corev1.Node) {
		p.taintByCondition(node)
		copyBetaLabels(node)
	})
	if err == nil && outOfService(node) {
		err = p.collectTerminatingPods(node)
	}
	down := nodeReadiness(node) == corev1.ConditionUnknown
	if err != nil || !down && !slices.ContainsFunc(node.Spec.Taints, evicts) {
		return err
	}
	for _, pod := range pods.tagged(p.Cluster, activeOnNode(node.Name)) {
		evict := pod.DeletionTimestamp == nil && p.outstayed(pod, node)
		if down && podReady(pod) {
			p.warn(pods.keyOf(pod), "NodeNotReady", "Node is not ready")
		}
		if pod, err = pods.edit(p, "status", pod, func(pod *corev1.Pod) {
			if down && podReady(pod) {
				p.setPodCondition(&pod.Status, corev1.PodReady, false, "", "")
			}
			if evict {
				p.setPodCondition(&pod.Status, corev1.DisruptionTarget, true, "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint")
			}
		}); err == nil && evict {
			err = pods.delete(p, pod)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var conditionTaints = []struct {
	condition corev1.NodeConditionType
	taint     string
}{
	{corev1.NodeMemoryPressure, corev1.TaintNodeMemoryPressure}, {corev1.NodeDiskPressure, corev1.TaintNodeDiskPressure},
	{corev1.NodePIDPressure, corev1.TaintNodePIDPressure}, {corev1.NodeNetworkUnavailable, corev1.TaintNodeNetworkUnavailable},
}

func (p *reconcile) taintByCondition(node *corev1.Node) {
	set := func(key string, effect corev1.TaintEffect, wanted bool) {
		is := func(t corev1.Taint) bool { return t.Key == key && t.Effect == effect }
		if !wanted {
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, is)
		} else if !slices.ContainsFunc(node.Spec.Taints, is) {
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: key, Effect: effect, TimeAdded: new(p.stamp())})
		}
	}
	set(corev1.TaintNodeUnschedulable, corev1.TaintEffectNoSchedule, node.Spec.Unschedulable)
	for _, pair := range conditionTaints {
		set(pair.taint, corev1.TaintEffectNoSchedule, slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == pair.condition && c.Status == corev1.ConditionTrue
		}))
	}
	if ready := nodeReadiness(node); ready != "" {
		for _, effect := range []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute} {
			set(corev1.TaintNodeNotReady, effect, ready == corev1.ConditionFalse)
			set(corev1.TaintNodeUnreachable, effect, ready == corev1.ConditionUnknown)
		}
	}
}

// noticed gives when a state of a node was first seen, for the states that carry no time.
func (p *reconcile) noticed(node, state string) time.Time {
	if p.nodeStates[node] == nil {
		p.nodeStates[node] = map[string]time.Time{}
	}
	if p.nodeStates[node][state].IsZero() {
		p.nodeStates[node][state] = p.now
	}
	return p.nodeStates[node][state]
}

// outstayed reports whether the node has a taint that pod does not tolerate, or has tolerated for long enough.
func (p *reconcile) outstayed(pod *corev1.Pod, node *corev1.Node) bool {
	for _, taint := range filter(node.Spec.Taints, evicts) {
		t := taints.Toleration(&pod.Spec, taint)
		if t == nil {
			return true
		}
		if t.TolerationSeconds == nil {
			continue
		}
		since := p.noticed(node.Name, taint.ToString())
		if pod.CreationTimestamp.After(since) {
			since = pod.CreationTimestamp.Time
		}
		at := since.Add(seconds(*t.TolerationSeconds))
		if p.reached(at) {
			return true
		}
		p.schedule(at)
	}
	return false
}

func (p *reconcile) collectStrandedPods(node string) error {
	stranded := pods.tagged(p.Cluster, onNode(node))
	if len(stranded) == 0 || p.assumed[nodes.key("", node)] {
		delete(p.nodeStates, node)
		return nil
	}
	if at := p.noticed(node, "missing").Add(nodeQuarantine); !p.reached(at) {
		p.await(at, "is gone, and its pods are about to be removed")
		return nil
	}
	for _, pod := range stranded {
		if err := p.collectPod(pod, "PodGC: node no longer exists"); err != nil {
			return err
		}
	}
	delete(p.nodeStates, node)
	return nil
}

// collectTerminatingPods removes the pods that wait for a kubelet which will never answer. The real collector looks
// every 20 seconds.
func (p *reconcile) collectTerminatingPods(node *corev1.Node) error {
	const period = 20 * time.Second
	for _, pod := range pods.tagged(p.Cluster, onNode(node.Name)) {
		grace := seconds(valueOr(pod.DeletionGracePeriodSeconds, 0))
		if grace == 0 {
			continue
		}
		if at := pod.DeletionTimestamp.Add(-grace).Truncate(period).Add(period); !p.reached(at) {
			p.await(at, "is out of service, and its pods are about to be removed")
		} else if err := p.collectPod(pod, ""); err != nil {
			return err
		}
	}
	return nil
}

// collectPod fails a pod and removes it. disruption, if it is set, is the message of a condition that says why.
func (p *reconcile) collectPod(pod *corev1.Pod, disruption string) error {
	pod, err := pods.edit(p, "status", pod, func(pod *corev1.Pod) {
		if podFinished(pod) {
			return
		}
		if pod.Status.Phase = corev1.PodFailed; disruption != "" {
			p.setPodCondition(&pod.Status, corev1.DisruptionTarget, true, "DeletionByPodGC", disruption)
		}
	})
	if err != nil {
		return err
	}
	return p.removePod(pod)
}

// removePod deletes a pod with no grace. Finalizers still hold it.
func (p *reconcile) removePod(pod *corev1.Pod) error {
	if pod.DeletionTimestamp != nil && valueOr(pod.DeletionGracePeriodSeconds, 0) == 0 {
		return nil
	}
	return p.delete(pods.keyOf(pod), pod.UID, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
}
