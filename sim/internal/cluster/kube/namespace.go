package kube

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

var namespaceRole = role{name: "namespace", manager: controllerManager, watch: watchNamespaces, sync: syncNamespace}

// namespaceGrace is the real controller's wait before it empties a namespace. Operators
// act in that time, and are refused whatever they create.
const namespaceGrace = 5 * time.Second

func watchNamespaces(w waker, ch change) {
	switch {
	case namespaces.is(ch.key) && ch.deleting:
		w.wake(ch.key)
	case ch.Namespace != "" && w.terminating(ch.Namespace):
		if ch.old == nil || ch.new == nil || !slices.Equal(ch.old.finalizers, ch.finalizers) {
			w.wake(namespaces.key("", ch.Namespace))
		}
	}
}

func syncNamespace(p *reconcile, key Key) error {
	ns := namespaces.get(p.Cluster, "", key.Name)
	if ns == nil || ns.DeletionTimestamp == nil || !slices.Contains(ns.Spec.Finalizers, corev1.FinalizerKubernetes) {
		return nil
	}
	if start := ns.DeletionTimestamp.Add(namespaceGrace); !p.reached(start) {
		p.await(start, "is about to be emptied")
		return nil
	}
	// Pods go first, so that none outlives the NetworkPolicy or the Secret that it runs under.
	// As in the real controller, the conditions report no remaining content until the pods are gone.
	content, ownPods := inNamespace(ns.Name), ofKind(pods.GroupKind, ns.Name)
	var remaining []Key
	failure := p.deleteAll(ownPods)
	if len(p.sets[ownPods]) == 0 {
		failure = p.deleteAll(content)
		remaining = p.keys(content)
	}
	ns, err := namespaces.edit(p, "status", ns, func(ns *corev1.Namespace) {
		ns.Status.Phase = corev1.NamespaceTerminating
		p.reportContent(&ns.Status, remaining, failure)
	})
	if err != nil || len(p.sets[content]) > 0 {
		return errors.Join(failure, err)
	}
	_, err = namespaces.edit(p, "finalize", ns, func(ns *corev1.Namespace) {
		ns.Spec.Finalizers = filter(ns.Spec.Finalizers, func(f corev1.FinalizerName) bool { return f != corev1.FinalizerKubernetes })
	})
	return ignoreNotFound(err)
}

// deleteAll tries to delete each member of a set, and returns the first error.
func (p *reconcile) deleteAll(set tag) (first error) {
	for _, key := range p.keys(set) {
		if o := p.objects[key]; o != nil && !o.deleting {
			if err := p.delete(key, types.UID(o.UID), propagate(metav1.DeletePropagationBackground)); first == nil {
				first = err
			}
		}
	}
	return first
}

func (p *reconcile) reportContent(status *corev1.NamespaceStatus, remaining []Key, failure error) {
	// set records a condition, which is True if there is a problem.
	set := func(kind corev1.NamespaceConditionType, goodReason, good, badReason, prefix, problem string) {
		c := corev1.NamespaceCondition{Type: kind, Status: corev1.ConditionFalse, Reason: goodReason, Message: good, LastTransitionTime: p.stamp()}
		if problem != "" {
			c.Status, c.Reason, c.Message = corev1.ConditionTrue, badReason, prefix+problem
		}
		i := slices.IndexFunc(status.Conditions, func(old corev1.NamespaceCondition) bool { return old.Type == kind })
		if i < 0 {
			status.Conditions = append(status.Conditions, c)
			return
		}
		if status.Conditions[i].Status == c.Status {
			c.LastTransitionTime = status.Conditions[i].LastTransitionTime
		}
		status.Conditions[i] = c
	}
	resources, finalizers := map[string]int{}, map[string]int{}
	for _, key := range remaining {
		info, _ := p.server.Resolve(key.groupKind().String())
		resources[info.Resource+"."+key.Group]++
		for _, finalizer := range p.objects[key].finalizers {
			finalizers[finalizer]++
		}
	}
	failed := ""
	if failure != nil {
		failed = failure.Error()
	}
	set(corev1.NamespaceDeletionDiscoveryFailure, "ResourcesDiscovered", "All resources successfully discovered", "", "", "")
	set(corev1.NamespaceDeletionGVParsingFailure, "ParsedGroupVersions", "All legacy kube types successfully parsed", "", "", "")
	set(corev1.NamespaceDeletionContentFailure, "ContentDeleted", "All content successfully deleted, may be waiting on finalization",
		"ContentDeletionFailed", "Failed to delete all resource types, 1 remaining: ", failed)
	set(corev1.NamespaceContentRemaining, "ContentRemoved", "All content successfully removed",
		"SomeResourcesRemain", "Some resources are remaining: ", tally(resources, "%[1]s has %[2]d resource instances"))
	set(corev1.NamespaceFinalizersRemaining, "ContentHasNoFinalizers", "All content-preserving finalizers finished",
		"SomeFinalizersRemain", "Some content in the namespace has finalizers remaining: ", tally(finalizers, "%[1]s in %[2]d resource instances"))
}

// tally formats each name and its count, and joins the results in order.
func tally(counts map[string]int, format string) string {
	var parts []string
	for name, n := range counts {
		parts = append(parts, fmt.Sprintf(format, name, n))
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}
