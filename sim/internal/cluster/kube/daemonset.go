package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

var daemonSetRole = role{name: "daemonset", manager: controllerManager, watch: watchDaemonSets, sync: syncDaemonSet}

const templateGenerationLabel = "pod-template-generation"

func watchDaemonSets(w waker, ch change) {
	daemonSets.watchWith(pods.GroupKind, revisions.GroupKind)(w, ch)
	if placementChanged(ch) {
		w.wake(w.keys(ofKind(daemonSets.GroupKind, ""))...)
	}
}

// A daemonReconcile is one reconcile over a DaemonSet.
type daemonReconcile struct {
	*reconcile
	set *appsv1.DaemonSet
	// hash is that of the present template, and model a pod made from it, for no node yet.
	hash  string
	model *corev1.Pod
	// wanted are the nodes that should get a pod. A pod may stay on those in tolerated.
	wanted    []string
	tolerated map[string]bool
}

func syncDaemonSet(p *reconcile, key Key) error {
	set := daemonSets.get(p.Cluster, key.Namespace, key.Name)
	if set == nil || set.DeletionTimestamp != nil {
		return nil
	}
	if _, err := pods.claim(p, set, daemonSets.ref(set), set.Spec.Selector, nil); err != nil {
		return err
	}
	h := &history{
		owner: set, ref: daemonSets.ref(set), selector: set.Spec.Selector, template: set.Spec.Template,
		hashLabel: appsv1.DefaultDaemonSetUniqueLabelKey, collisions: set.Status.CollisionCount,
	}
	if err := h.record(p); err != nil {
		return ignoreTerminating(err)
	}
	d := &daemonReconcile{reconcile: p, set: set, hash: h.latest.Labels[h.hashLabel], tolerated: map[string]bool{}}
	d.survey()
	failure := ignoreTerminating(d.advance())
	if _, err := daemonSets.edit(p, "status", set, func(set *appsv1.DaemonSet) {
		set.Status = d.status()
		set.Status.CollisionCount = h.collisions
	}); err != nil || failure != nil {
		return cmp.Or(failure, err)
	}
	live := map[string]bool{}
	for _, pod := range pods.controlledBy(p.Cluster, set) {
		live[pod.Labels[h.hashLabel]] = true
	}
	return h.prune(p, len(h.all)-1-int(valueOr(set.Spec.RevisionHistoryLimit, 10)), func(r *appsv1.ControllerRevision) bool {
		return live[r.Labels[h.hashLabel]]
	})
}

func (d *daemonReconcile) survey() {
	d.model = newPod(&d.set.Spec.Template, d.set.Namespace, daemonSets.ref(d.set))
	d.model.Labels = withEntry(d.model.Labels, appsv1.DefaultDaemonSetUniqueLabelKey, d.hash)
	if generation := d.set.Annotations[appsv1.DeprecatedTemplateGeneration]; generation != "" {
		d.model.Labels[templateGenerationLabel] = generation
	}
	spec := &d.model.Spec
	tolerate := func(effect corev1.TaintEffect, keys ...string) {
		for _, key := range keys {
			t := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect}
			if i := slices.IndexFunc(spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&t) }); i >= 0 {
				spec.Tolerations[i] = t
			} else {
				spec.Tolerations = append(spec.Tolerations, t)
			}
		}
	}
	tolerate(corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	tolerate(corev1.TaintEffectNoSchedule,
		corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
	if spec.HostNetwork {
		tolerate(corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
	}

	affinity := nodeaffinity.GetRequiredNodeAffinity(d.model)
	for _, node := range nodes.all(d.Cluster) {
		if ok, _ := affinity.Match(node); !ok || spec.NodeName != "" && spec.NodeName != node.Name {
			continue
		}
		d.tolerated[node.Name] = untolerated(d.model, node, corev1.TaintEffectNoExecute) == nil
		if untolerated(d.model, node, corev1.TaintEffectNoExecute, corev1.TaintEffectNoSchedule) == nil {
			d.wanted = append(d.wanted, node.Name)
		}
	}
}

// podsByNode groups the set's pods, oldest first, by the node that they are on or meant for.
func (d *daemonReconcile) podsByNode() map[string][]*corev1.Pod {
	owned := pods.controlledBy(d.Cluster, d.set)
	slices.SortFunc(owned, olderFirst)
	byNode := map[string][]*corev1.Pod{}
	for _, pod := range owned {
		node := pod.Spec.NodeName
		if only := namedNodes(pod); node == "" && len(only) == 1 {
			node = only[0]
		}
		byNode[node] = append(byNode[node], pod)
	}
	return byNode
}

func (d *daemonReconcile) updated(pod *corev1.Pod) bool {
	return pod.Labels[appsv1.DefaultDaemonSetUniqueLabelKey] == d.hash
}

func (d *daemonReconcile) ready(pod *corev1.Pod) bool {
	return d.available(pod, d.set.Spec.MinReadySeconds)
}

func (d *daemonReconcile) advance() error {
	rolling := d.set.Spec.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType
	var surge, unavailable int32
	if r := d.set.Spec.UpdateStrategy.RollingUpdate; rolling && r != nil {
		surge, unavailable = share(r.MaxSurge, int32(len(d.wanted)), true), share(r.MaxUnavailable, int32(len(d.wanted)), true)
	}
	byNode := d.podsByNode()
	var doomed []*corev1.Pod
	for _, node := range slices.Sorted(maps.Keys(byNode)) {
		if !d.tolerated[node] && !d.assumed[nodes.key("", node)] {
			doomed = append(doomed, byNode[node]...)
		}
	}
	// outdated holds healthy old pods, of which only so many may be replaced at a time.
	var outdated, lacking []string
	busy := int32(0)
	for _, node := range d.wanted {
		live := filter(byNode[node], podActive)
		for _, pod := range filter(byNode[node], podFinished) {
			if doomed = append(doomed, pod); pod.Status.Phase == corev1.PodFailed && pod.DeletionTimestamp == nil {
				d.warn(d.work.key, "FailedDaemonPod", fmt.Sprintf("Found failed daemon pod %s/%s on node %s, will try to kill it", pod.Namespace, pod.Name, node))
			}
		}
		fresh, old := filter(live, d.updated), filter(live, func(pod *corev1.Pod) bool { return !d.updated(pod) })
		switch {
		case len(live) == 0:
			busy++
			if len(byNode[node]) == 0 {
				lacking = append(lacking, node)
			}
		case len(live) > 1 && (surge == 0 || len(fresh) != 1 || len(old) != 1):
			busy++
			doomed = append(doomed, live[1:]...)
		case len(fresh) == 1 && d.ready(fresh[0]):
			doomed = append(doomed, old...)
		case len(fresh) == 1:
			if surge == 0 || len(old) > 0 {
				busy++
			}
		case !rolling:
		case d.ready(old[0]):
			outdated = append(outdated, node)
		case surge > 0:
			busy++
			lacking = append(lacking, node)
		default:
			busy++
			doomed = append(doomed, old...)
		}
	}
	if surge > 0 {
		lacking = append(lacking, outdated[:min(len(outdated), int(max(0, surge-busy)))]...)
	} else {
		for _, node := range outdated[:min(len(outdated), int(max(0, max(unavailable, 1)-busy)))] {
			doomed = append(doomed, byNode[node]...)
		}
	}
	if err := d.deletePods(doomed); err != nil {
		return err
	}
	for _, node := range lacking {
		if err := d.createPod(d.podFor(node)); err != nil {
			return err
		}
	}
	return nil
}

// podFor leaves the binding to the scheduler, and gives it no choice.
func (d *daemonReconcile) podFor(node string) *corev1.Pod {
	pod := d.model.DeepCopy()
	if pod.Spec.Affinity == nil {
		pod.Spec.Affinity = &corev1.Affinity{}
	}
	if pod.Spec.Affinity.NodeAffinity == nil {
		pod.Spec.Affinity.NodeAffinity = &corev1.NodeAffinity{}
	}
	pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: []corev1.NodeSelectorRequirement{
			{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node}},
		}}},
	}
	return pod
}

func (d *daemonReconcile) status() appsv1.DaemonSetStatus {
	status := appsv1.DaemonSetStatus{
		ObservedGeneration: d.set.Generation, DesiredNumberScheduled: int32(len(d.wanted)), Conditions: d.set.Status.Conditions,
	}
	byNode := d.podsByNode()
	for _, node := range d.wanted {
		list := byNode[node]
		delete(byNode, node)
		if len(list) == 0 {
			continue
		}
		status.CurrentNumberScheduled++
		status.NumberReady += count(list[:1], podReady)
		status.NumberAvailable += count(list[:1], d.ready)
		status.UpdatedNumberScheduled += count(list[:1], d.updated)
	}
	for node := range byNode {
		if nodes.get(d.Cluster, "", node) != nil {
			status.NumberMisscheduled++
		}
	}
	status.NumberUnavailable = status.DesiredNumberScheduled - status.NumberAvailable
	return status
}
