package kube

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

var schedulerRole = role{name: "scheduler", manager: "kube-scheduler", watch: watchScheduling, sync: schedulePod}

// What the real scheduler says of preemption, for a node that cannot take a pod at all and
// for one where other pods are in the way.
const (
	useless   = "Preemption is not helpful for scheduling"
	noVictims = "No preemption victims found for incoming pod"
)

func neverPreempts(pod *corev1.Pod) bool {
	return valueOr(pod.Spec.PreemptionPolicy, "") == corev1.PreemptNever
}

// placementChanged reports whether a change of a node bears on where pods can go.
func placementChanged(ch change) bool {
	if !nodes.is(ch.key) {
		return false
	}
	old, new := nodes.of(ch.old), nodes.of(ch.new)
	return old == nil || new == nil || !maps.Equal(old.Labels, new.Labels) || !equal(old.Spec, new.Spec) ||
		!equal(old.Status.Allocatable, new.Status.Allocatable)
}

func watchScheduling(w waker, ch change) {
	unbound := onNode("")
	switch {
	case placementChanged(ch), storageClasses.is(ch.key):
		w.wake(w.keys(unbound)...)
	case volumes.is(ch.key) && ch.new != nil && volumes.of(ch.new).Spec.ClaimRef == nil:
		w.wake(w.keys(unbound)...)
	case claims.is(ch.key):
		w.wake(filter(w.keys(needing(ch.key)), pods.is)...)
	case pods.is(ch.key):
		old, new := pods.of(ch.old), pods.of(ch.new)
		placed := func(pod *corev1.Pod) bool { return pod != nil && pod.Spec.NodeName != "" && !podFinished(pod) }
		switch {
		case new != nil && new.Spec.NodeName == "":
			w.wake(ch.key)
		case placed(old) && !placed(new):
			w.wake(w.keys(contendingPods)...)
		case placed(new) && !placed(old):
			w.wake(w.keys(sociablePods)...)
		case placed(new) && !maps.Equal(old.Labels, new.Labels):
			w.wake(slices.Concat(w.keys(sociablePods), w.keys(contendingPods))...)
		}
	}
}

func schedulePod(p *reconcile, key Key) error {
	pod := pods.get(p.Cluster, key.Namespace, key.Name)
	if pod == nil || pod.Spec.NodeName != "" || !podActive(pod) || len(pod.Spec.SchedulingGates) > 0 ||
		cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName) != corev1.DefaultSchedulerName {
		return nil
	}
	all := nodes.all(p.Cluster)
	fitting, why := p.fittingNodes(pod, all)
	if len(fitting) == 0 {
		_, err := pods.edit(p, "status", pod, func(pod *corev1.Pod) {
			p.setPodCondition(&pod.Status, corev1.PodScheduled, false, corev1.PodReasonUnschedulable, why)
			podCondition(pod.Status, corev1.PodScheduled).ObservedGeneration = pod.Generation
		})
		p.warn(key, "FailedScheduling", why)
		return err
	}
	node := p.bestNode(pod, fitting)
	if unbound := p.unboundClaims(pod); len(unbound) > 0 {
		// The pod is bound once its claims are, which queues it again.
		for _, claim := range unbound {
			if err := p.seatClaim(claim, node, fitting); err != nil {
				return err
			}
		}
		return nil
	}
	return ignoreTerminating(p.write("create", key, "binding", func(ctx context.Context) error {
		return p.server.Bind(ctx, pod.Namespace, pod.Name, node.Name)
	}))
}

// seatClaim reserves a volume on node for a claim that waited for its pod, or asks for one to be made there.
func (p *reconcile) seatClaim(claim *corev1.PersistentVolumeClaim, node *corev1.Node, fitting []*corev1.Node) (err error) {
	if p.reservedVolume(claim) != nil || slices.ContainsFunc(fitting, func(n *corev1.Node) bool { return n.Name == claim.Annotations[selectedNode] }) {
		return nil
	}
	if volume := p.freeVolume(claim, node); volume != nil {
		_, err = volumes.edit(p, "", volume, func(volume *corev1.PersistentVolume) { reserve(volume, claim) })
		return err
	}
	_, err = claims.edit(p, "", claim, func(claim *corev1.PersistentVolumeClaim) {
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, selectedNode, node.Name)
	})
	return err
}

// fittingNodes gives the nodes that pod can run on. If there are none, it says why in the real scheduler's words.
func (c *Cluster) fittingNodes(pod *corev1.Pod, all []*corev1.Node) (fitting []*corev1.Node, why string) {
	if len(all) == 0 {
		return nil, "no nodes available to schedule pods"
	}
	none := fmt.Sprintf("0/%d nodes are available: ", len(all))
	if obstacle := c.claimObstacle(pod); obstacle != "" {
		return nil, none + obstacle + ". not found" // the last words are 1.34's own
	}
	filters, reasons, preemption := c.filtersFor(pod, all), map[string]int{}, map[string]int{}
	for _, node := range all {
		refusal := firstRefusal(filters, node)
		for _, reason := range refusal.reasons {
			reasons[reason]++
		}
		switch {
		case len(refusal.reasons) == 0:
			fitting = append(fitting, node)
		case refusal.byPods:
			preemption[noVictims]++
		default:
			preemption[useless]++
		}
	}
	if len(fitting) > 0 {
		return fitting, ""
	}
	outlook := none + tally(preemption, "%[2]d %[1]s") + "."
	if neverPreempts(pod) {
		outlook = "not eligible due to preemptionPolicy=Never."
	}
	return nil, none + tally(reasons, "%[2]d %[1]s") + ". no new claims to deallocate, preemption: " + outlook
}

// bestNode goes by the pod's preferences, then by how few pods a node has, then by the seed.
func (c *Cluster) bestNode(pod *corev1.Pod, fitting []*corev1.Node) *corev1.Node {
	var preferred *nodeaffinity.PreferredSchedulingTerms
	if a := pod.Spec.Affinity; a != nil && a.NodeAffinity != nil {
		preferred, _ = nodeaffinity.NewPreferredSchedulingTerms(a.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	seed := strconv.FormatUint(c.options.Seed, 10)
	score := func(node *corev1.Node) (n int64) {
		if preferred != nil {
			n = preferred.Score(node)
		}
		return n
	}
	shunned := func(node *corev1.Node) bool { return untolerated(pod, node, corev1.TaintEffectPreferNoSchedule) != nil }
	return slices.MinFunc(fitting, func(a, b *corev1.Node) int {
		return cmp.Or(
			falseFirst(shunned(a), shunned(b)),
			cmp.Compare(score(b), score(a)),
			cmp.Compare(len(c.sets[activeOnNode(a.Name)]), len(c.sets[activeOnNode(b.Name)])),
			cmp.Compare(hash(seed, pod.Name, a.Name), hash(seed, pod.Name, b.Name)),
		)
	})
}
