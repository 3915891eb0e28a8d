package apiserver

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A deletion is the result of a DELETE.
type deletion struct {
	object *store.Object
	// gone is set when the object has left the store.
	gone bool
	// brief is set when the answer is a Status rather than the object.
	brief bool
}

// delete removes an object, or marks it if a finalizer or a grace period holds it.
func (q *request) delete(options *metav1.DeleteOptions) (deletion, error) {
	q.deleteOptions, q.outcome.Guarded = options, options.Preconditions != nil && *options.Preconditions != metav1.Preconditions{}
	if err := q.protectStandard(); err != nil {
		return deletion{}, err
	}
	if q.resource.orphansByDefault && q.resource.home.Kind == "Job" && options.PropagationPolicy == nil && options.OrphanDependents == nil { //nolint:staticcheck // Old clients still send it.
		q.warn("child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them or set propagationPolicy=Orphan to suppress this warning")
	}
	for {
		stored, old, err := q.current()
		if err == nil {
			err = q.checkPreconditions(options.Preconditions, old)
		}
		if err != nil {
			return deletion{}, err
		}
		if result, err := q.deleteOnce(stored, old, options); err != errRaced {
			return result, err
		}
	}
}

func (q *request) deleteOnce(stored, old *store.Object, options *metav1.DeleteOptions) (deletion, error) {
	r := q.resource
	d := r.draftOf(old)
	if r.removed != nil {
		d = r.storage.draftOf(stored)
	}
	meta, first := d.meta, d.meta.DeletionTimestamp == nil
	graceful := false
	if pod, ok := d.typed.(*corev1.Pod); ok {
		var pending bool
		if graceful, pending = beginGracePeriod(pod, options.GracePeriodSeconds); pending {
			q.outcome.Noop = true
			return deletion{object: old}, nil
		}
	}
	if namespace, ok := d.typed.(*corev1.Namespace); ok && !first && len(namespace.Spec.Finalizers) > 0 {
		q.outcome.Noop = true
		return deletion{object: old}, nil
	}
	if err := q.admitDeletion(old); err != nil {
		return deletion{}, err
	}
	if r.home != eventKind && (r.home != definitionKind || !first) {
		meta.Finalizers = propagationFinalizers(meta.Finalizers, options, r.orphansByDefault)
	}
	held := true
	switch {
	case first && r.home == namespaceKind:
		meta.DeletionTimestamp = new(now())
		d.typed.(*corev1.Namespace).Status.Phase = corev1.NamespaceTerminating
	case first && r.home == definitionKind:
		beginTermination(d.typed.(*apiextensionsv1.CustomResourceDefinition))
	case graceful:
		held = len(meta.Finalizers) > 0 || *meta.DeletionGracePeriodSeconds > 0
	case len(meta.Finalizers) > 0:
		if first && meta.Generation > 0 {
			meta.Generation++
		}
		if t := now(); first || t.Before(meta.DeletionTimestamp) {
			meta.DeletionTimestamp = &t
		}
		meta.DeletionGracePeriodSeconds = new(int64(0))
	default:
		o, err := q.remove(stored)
		return deletion{object: o, gone: true, brief: !r.returnsDeleted}, err
	}
	marked, err := q.write(stored, d.object(old))
	if err != nil || held || q.DryRun {
		return deletion{object: marked, gone: !held}, err
	}
	// Even with no time to wait, watchers see a pod marked before they see it go.
	o, err := q.remove(marked)
	return deletion{object: o, gone: true}, err
}

// remove takes an object out of the store, and returns its last state in the request's version.
func (q *request) remove(stored *store.Object) (last *store.Object, err error) {
	if last = stored; !q.DryRun {
		if last, err = q.commit(watch.Deleted, stored, stored); err != nil {
			return nil, err
		}
	}
	return q.server.view(q.ctx, q.resource, last)
}

// isHeld reports whether something keeps an object that is being deleted in the store.
func isHeld(o *store.Object) bool {
	if namespace, ok := o.Typed().(*corev1.Namespace); ok && len(namespace.Spec.Finalizers) > 0 {
		return true
	}
	return len(o.Meta().Finalizers) > 0 || ptr.Deref(o.Meta().DeletionGracePeriodSeconds, 0) != 0
}

func (q *request) checkPreconditions(p *metav1.Preconditions, o *store.Object) error {
	if p == nil {
		return nil
	}
	what, wanted, found, hint := "UID", string(ptr.Deref(p.UID, o.Meta().UID)), o.UID, "deleted and then recreated"
	if wanted == found {
		found = o.Meta().ResourceVersion
		what, wanted, hint = "ResourceVersion", ptr.Deref(p.ResourceVersion, found), "modified"
	}
	switch r := q.resource; {
	case wanted == found:
		return nil
	case r.home == namespaceKind || r.home == definitionKind:
		return apierrors.NewConflict(r.groupResource(), o.Name,
			fmt.Errorf("%s: %s in precondition: %s, %[2]s in object meta: %[4]s", "Precondition failed", what, wanted, found))
	}
	return apierrors.NewConflict(schema.GroupResource{Group: q.Group, Resource: q.Kind}, o.Name,
		fmt.Errorf("the %s in the precondition (%s) does not match the %[1]s in record (%[3]s). The object might have been %s", what, wanted, found, hint))
}

// beginGracePeriod starts or shortens a pod's grace period. pending says that one is running and stays as it is.
func beginGracePeriod(pod *corev1.Pod, asked *int64) (graceful, pending bool) {
	period := ptr.Deref(asked, ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 0))
	if period < 0 {
		period = 1
	}
	start := now().Time
	if pod.DeletionTimestamp == nil {
		if pod.Spec.NodeName == "" || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded {
			period = 0
		}
		if pod.Generation > 0 {
			pod.Generation++
		}
	} else {
		running := ptr.Deref(pod.DeletionGracePeriodSeconds, 0)
		if running == 0 || asked == nil || period >= running {
			return false, running != 0
		}
		start = pod.DeletionTimestamp.Add(-time.Duration(running) * time.Second)
	}
	end := metav1.NewTime(start.Add(time.Duration(period) * time.Second))
	if t := now(); end.Before(&t) {
		end, period = t, min(period, 1)
	}
	pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = &end, &period
	return true, false
}

// propagationFinalizers returns the finalizers that tell the garbage collector what to do with the dependents.
func propagationFinalizers(finalizers []string, options *metav1.DeleteOptions, orphansByDefault bool) []string {
	const orphan, foreground = metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents
	isPolicy := func(name string) bool { return name == orphan || name == foreground }
	var wanted string
	switch policy, present := ptr.Deref(options.PropagationPolicy, ""), slices.IndexFunc(finalizers, isPolicy); {
	case options.OrphanDependents != nil: //nolint:staticcheck // clients may still send it
		if *options.OrphanDependents { //nolint:staticcheck
			wanted = orphan
		}
	case policy == metav1.DeletePropagationOrphan:
		wanted = orphan
	case policy == metav1.DeletePropagationForeground:
		wanted = foreground
	case policy != "":
	case present >= 0:
		wanted = finalizers[present]
	case orphansByDefault:
		wanted = orphan
	}
	finalizers = slices.DeleteFunc(finalizers, func(name string) bool { return isPolicy(name) && name != wanted })
	if wanted != "" && !slices.Contains(finalizers, wanted) {
		finalizers = append(finalizers, wanted)
	}
	return finalizers
}

// deleteEach deletes the objects that a delete-collection has listed.
func (q *request) deleteEach(objects []*store.Object, options *metav1.DeleteOptions) error {
	noop := true
	for _, o := range objects {
		one := q.consequence("delete", q.resource, o.Namespace, o.Name, "")
		one.user = q.user
		if _, err := one.delete(options); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		noop = noop && one.outcome.Noop
		q.warn(one.warnings...)
	}
	q.outcome.Noop = noop
	return nil
}
