package kube

import (
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// The index holds the latest version of every object, and finds objects by what they
// refer to, so that a reconcile costs what it concerns and not what the cluster holds.
type index struct {
	objects map[Key]*object
	sets    map[tag]map[Key]struct{}
	// labelKeys counts, for each scope, the selectors that require each set of label keys.
	labelKeys map[scope]map[string]int
}

// A tag names a set of objects.
type tag struct{ set, namespace, name, value string }

func ownedBy(uid types.UID) tag        { return tag{set: "owner", name: string(uid)} }
func inForeground(uid types.UID) tag   { return tag{set: "foreground", name: string(uid)} }
func inNamespace(namespace string) tag { return tag{set: "namespace", namespace: namespace} }
func onNode(name string) tag           { return tag{set: "node", name: name} }
func activeOnNode(name string) tag     { return tag{set: "active", name: name} }
func hostPortsOn(node string) tag      { return tag{set: "hostPorts", name: node} }
func withAddress(ip string) tag        { return tag{set: "address", name: ip} }
func inPhase(kind, phase string) tag   { return tag{set: "phase", name: kind, value: phase} }
func needing(key Key) tag              { return tag{"needs", key.Namespace, key.Name, key.Kind} }

// ofKind holds the objects of a kind in a namespace, or in all for "".
func ofKind(gk schema.GroupKind, namespace string) tag {
	return tag{"kind", namespace, gk.Kind, gk.Group}
}

// orphans holds the objects of a kind in a namespace that have no controller.
func orphans(gk schema.GroupKind, namespace string) tag {
	return tag{"orphans", namespace, gk.Kind, gk.Group}
}

func labelled(gk schema.GroupKind, namespace, key, value string) tag {
	return tag{gk.Kind, namespace, key, value}
}

// A scope is a family of selectors: those of one kind in one namespace.
type scope struct{ family, namespace string }

// A selection is a selector, filed under the labels that it requires.
type selection struct {
	scope
	selector labels.Selector
	keys     string
}

func (s scope) tag(keys, values string) tag {
	return tag{"selects " + s.family, s.namespace, keys, values}
}

func newIndex() index {
	return index{objects: map[Key]*object{}, sets: map[tag]map[Key]struct{}{}, labelKeys: map[scope]map[string]int{}}
}

func (x *index) put(o *object) {
	o.describe()
	old := x.objects[o.key]
	if old != nil && slices.Equal(old.tags, o.tags) {
		x.objects[o.key] = o
		return
	}
	x.remove(o.key)
	x.objects[o.key] = o
	for _, t := range o.tags {
		if x.sets[t] == nil {
			x.sets[t] = map[Key]struct{}{}
		}
		x.sets[t][o.key] = struct{}{}
	}
	for _, s := range o.selectors {
		if x.labelKeys[s.scope] == nil {
			x.labelKeys[s.scope] = map[string]int{}
		}
		x.labelKeys[s.scope][s.keys]++
	}
}

func (x *index) remove(key Key) {
	o := x.objects[key]
	if o == nil {
		return
	}
	delete(x.objects, key)
	for _, t := range o.tags {
		if delete(x.sets[t], key); len(x.sets[t]) == 0 {
			delete(x.sets, t)
		}
	}
	for _, s := range o.selectors {
		counts := x.labelKeys[s.scope]
		if counts[s.keys]--; counts[s.keys] == 0 {
			delete(counts, s.keys)
		}
		if len(counts) == 0 {
			delete(x.labelKeys, s.scope)
		}
	}
}

// keys gives the members of a set, in order.
func (x *index) keys(t tag) []Key {
	set := x.sets[t]
	if len(set) == 0 {
		return nil
	}
	keys := slices.AppendSeq(make([]Key, 0, len(set)), maps.Keys(set))
	slices.SortFunc(keys, compareKeys)
	return keys
}

// candidates gives the smallest set at hand that holds all that selector accepts.
func (x *index) candidates(gk schema.GroupKind, namespace string, selector labels.Selector) []Key {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	smallest := ofKind(gk, namespace)
	for _, r := range requirements {
		if value, ok := selector.RequiresExactMatch(r.Key()); ok {
			if t := labelled(gk, namespace, r.Key(), value); len(x.sets[t]) < len(x.sets[smallest]) {
				smallest = t
			}
		}
	}
	return x.keys(smallest)
}

// selecting gives the objects that have a selector in s which accepts the labels.
func (x *index) selecting(s scope, set labels.Set) []Key {
	var found []Key
	for keys := range x.labelKeys[s] {
		var values []string
		for key := range strings.FieldsSeq(keys) {
			values = append(values, set[key])
		}
		for key := range x.sets[s.tag(keys, strings.Join(values, " "))] {
			if slices.ContainsFunc(x.objects[key].selectors, func(own selection) bool {
				return own.scope == s && own.selector.Matches(set)
			}) {
				found = append(found, key)
			}
		}
	}
	slices.SortFunc(found, compareKeys)
	return slices.Compact(found)
}

// describe works out the object's entries in the index.
func (o *object) describe() {
	gk := o.key.groupKind()
	o.tag(ofKind(gk, ""))
	if o.Namespace != "" {
		o.tag(inNamespace(o.Namespace))
	}
	for _, ref := range o.owners {
		o.tag(ownedBy(ref.UID))
	}
	if awaitsDependents(o) {
		o.tag(inForeground(types.UID(o.UID)))
	}
	own := scope{o.Kind, o.Namespace}
	switch typed := o.Typed().(type) {
	case *corev1.Pod:
		o.tagLabels(typed)
		o.describePod(typed)
	case *appsv1.ControllerRevision:
		o.tagLabels(typed)
	case *appsv1.ReplicaSet:
		o.tagLabels(typed)
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *appsv1.Deployment:
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *appsv1.StatefulSet:
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *appsv1.DaemonSet:
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *batchv1.Job:
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *policyv1.PodDisruptionBudget:
		o.selects(own, selectorOf(typed.Spec.Selector))
	case *corev1.Service:
		if selectsPods(typed) {
			o.selects(own, labels.SelectorFromValidatedSet(typed.Spec.Selector))
		}
		for _, ingress := range typed.Status.LoadBalancer.Ingress {
			o.tag(withAddress(ingress.IP))
		}
	case *autoscalingv2.HorizontalPodAutoscaler:
		o.tag(needing(targetOf(typed)))
	case *corev1.Secret:
		if isToken(typed) {
			o.tag(needing(accountOf(typed)))
		}
	case *corev1.Node:
		for _, address := range typed.Status.Addresses {
			o.tag(withAddress(address.Address))
		}
	case *corev1.PersistentVolumeClaim:
		o.tag(inPhase(o.Kind, string(typed.Status.Phase)))
	case *corev1.PersistentVolume:
		if ref := typed.Spec.ClaimRef; ref != nil {
			o.tag(needing(claims.key(ref.Namespace, ref.Name)))
		} else {
			o.tag(freeVolumes)
		}
	}
}

var (
	freeVolumes = tag{set: "freeVolumes"}
	// sociablePods are the unscheduled pods that may fit once another pod arrives.
	sociablePods = tag{set: "sociable"}
	// contendingPods are the unscheduled pods that may fit once another pod ends.
	contendingPods = tag{set: "contending"}
)

func (o *object) describePod(pod *corev1.Pod) {
	o.tag(onNode(pod.Spec.NodeName))
	if podFinished(pod) {
		return
	}
	if pod.Status.PodIP != "" && !pod.Spec.HostNetwork {
		o.tag(withAddress(pod.Status.PodIP))
	}
	for _, name := range podClaims(pod) {
		o.tag(needing(claims.key(pod.Namespace, name)))
	}
	if pod.Spec.NodeName == "" {
		if len(affinityTerms(pod)) > 0 || len(pod.Spec.TopologySpreadConstraints) > 0 {
			o.tag(sociablePods)
		}
		if c := podCondition(pod.Status, corev1.PodScheduled); c != nil && (strings.Contains(c.Message, noVictims) || neverPreempts(pod)) {
			o.tag(contendingPods)
		}
		return
	}
	o.tag(activeOnNode(pod.Spec.NodeName))
	if pod.Status.Phase == corev1.PodPending {
		for _, n := range podNeeds(pod) {
			o.tag(needing(n.object))
		}
	}
	if len(hostPorts(pod)) > 0 {
		o.tag(hostPortsOn(pod.Spec.NodeName))
	}
	for _, term := range antiAffinityTerms(pod) {
		o.selects(antiAffinityScope(pod, term), selectorOf(term.LabelSelector))
	}
}

func (o *object) tag(t tag) { o.tags = append(o.tags, t) }

func (o *object) tagLabels(meta metav1.Object) {
	gk, set := o.key.groupKind(), meta.GetLabels()
	o.tag(ofKind(gk, o.Namespace))
	if o.controller() == nil {
		o.tag(orphans(gk, o.Namespace))
	}
	for _, key := range slices.Sorted(maps.Keys(set)) {
		o.tag(labelled(gk, o.Namespace, key, set[key]))
	}
}

func (o *object) selects(s scope, selector labels.Selector) {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return
	}
	var keys, values []string
	for _, r := range requirements {
		if value, ok := selector.RequiresExactMatch(r.Key()); ok {
			keys, values = append(keys, r.Key()), append(values, value)
		}
	}
	joined := strings.Join(keys, " ")
	o.selectors = append(o.selectors, selection{s, selector, joined})
	o.tag(s.tag(joined, strings.Join(values, " ")))
}
