package kube

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiequality "k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A reconcile is one call of an actor's sync.
type reconcile struct {
	*Cluster
	// actor and work are nil while the cluster is being set up.
	actor   *actor
	work    *work
	manager string
	// nodeName is that of a kubelet.
	nodeName string
	now      time.Time

	ctx context.Context
	end func()

	// next is when the key is to be queued again, and awaited describes the work that is pending until then.
	next        time.Time
	nextIsTimer bool
	awaited     string
}

// byActor is the context key of the actor that makes a write.
type byActor struct{}

// setupReconcile gives a reconcile whose writes the host does not hear of.
func (c *Cluster) setupReconcile(manager string) *reconcile {
	return &reconcile{Cluster: c, manager: manager, now: time.Now()}
}

// stamp is the present, as the API stores it.
func (p *reconcile) stamp() metav1.Time { return metav1.NewTime(p.now.Truncate(time.Second)) }

// reached reports whether t has come.
func (p *reconcile) reached(t time.Time) bool { return !p.now.Before(t) }

// await asks for another reconcile when something that is under way ends. what completes a
// sentence about the key, for [Cluster.Busy].
func (p *reconcile) await(at time.Time, what string) {
	p.awaited = what
	if p.next.IsZero() || !at.After(p.next) {
		p.next, p.nextIsTimer = at, false
	}
}

// schedule asks for another reconcile at a time that nobody need wait for.
func (p *reconcile) schedule(at time.Time) {
	if p.next.IsZero() || at.Before(p.next) {
		p.next, p.nextIsTimer = at, true
	}
}

func (p *reconcile) write(verb string, key Key, subresource string, do func(context.Context) error) error {
	if p.actor == nil {
		return do(context.Background())
	}
	if p.ctx == nil {
		p.ctx, p.end = p.host.Begin(p.actor.name, p.work.key, p.work.causes, p.work.timer)
		var groups []string
		if p.nodeName != "" {
			groups = []string{"system:nodes"}
		}
		p.ctx = apiserver.WithController(context.WithValue(p.ctx, byActor{}, p.actor), p.actor.user+p.nodeName, groups...)
	}
	return p.host.Write(p.ctx, verb, key, subresource, do)
}

// apiObject is a pointer to a built-in type.
type apiObject interface {
	metav1.Object
	runtime.Object
	message
}

func (k kind[T]) keyOf(obj T) Key { return k.key(obj.GetNamespace(), obj.GetName()) }

// create gives obj to the server, and returns what was stored.
func (k kind[T]) create(p *reconcile, obj T) (T, error) {
	return k.send(p, "create", "", obj, func(ctx context.Context) (*store.Object, error) {
		return p.server.Create(ctx, p.manager, obj)
	})
}

// update gives obj to the server, and returns what was stored.
func (k kind[T]) update(p *reconcile, subresource string, obj T) (T, error) {
	return k.send(p, "update", subresource, obj, func(ctx context.Context) (*store.Object, error) {
		return p.server.Update(ctx, p.manager, subresource, obj)
	})
}

func (k kind[T]) send(p *reconcile, verb, subresource string, obj T, call func(context.Context) (*store.Object, error)) (stored T, err error) {
	obj.GetObjectKind().SetGroupVersionKind(k.WithVersion("v1"))
	err = p.write(verb, k.keyOf(obj), subresource, func(ctx context.Context) error {
		o, err := call(ctx)
		if err == nil {
			stored, _ = o.Typed().(T)
		}
		return err
	})
	return stored, err
}

// edit applies modify to a copy of obj, and writes the copy if it differs. It returns the
// latest version, which is obj itself if the write failed.
func (k kind[T]) edit(p *reconcile, subresource string, obj T, modify func(T)) (T, error) {
	edited := obj.DeepCopyObject().(T)
	modify(edited)
	if identical(obj, edited) {
		return obj, nil
	}
	stored, err := k.update(p, subresource, edited)
	if err != nil {
		return obj, err
	}
	return stored, nil
}

// apply sets one top-level field of a cluster-scoped object by a forced server-side apply.
func (k kind[T]) apply(p *reconcile, name, subresource, field string, value any) error {
	body, err := json.Marshal(map[string]any{
		"apiVersion": k.Group + "/v1", "kind": k.Kind, "metadata": map[string]string{"name": name}, field: value,
	})
	if err != nil {
		return err
	}
	return p.patch("apply", k.key("", name), subresource, types.ApplyYAMLPatchType, body)
}

func (p *reconcile) patch(verb string, key Key, subresource string, t types.PatchType, body []byte) error {
	return ignoreNotFound(p.write(verb, key, subresource, func(ctx context.Context) error {
		_, err := p.server.Patch(ctx, p.manager, key.groupKind(), key.Namespace, key.Name, subresource, t, body)
		return err
	}))
}

// delete deletes obj, and in the background its dependents.
func (k kind[T]) delete(p *reconcile, obj T) error {
	return p.delete(k.keyOf(obj), obj.GetUID(), propagate(metav1.DeletePropagationBackground))
}

func propagate(policy metav1.DeletionPropagation) metav1.DeleteOptions {
	return metav1.DeleteOptions{PropagationPolicy: &policy}
}

func (p *reconcile) delete(key Key, uid types.UID, options metav1.DeleteOptions) error {
	options.Preconditions = &metav1.Preconditions{UID: &uid}
	return ignoreNotFound(p.write("delete", key, "", func(ctx context.Context) error {
		return p.server.Delete(ctx, key.groupKind(), key.Namespace, key.Name, options)
	}))
}

// metadataPatch is a merge patch. A nil field is left alone.
type metadataPatch struct {
	ResourceVersion string                   `json:"resourceVersion"`
	Owners          *[]metav1.OwnerReference `json:"ownerReferences,omitempty"`
	Finalizers      *[]string                `json:"finalizers,omitempty"`
}

// patchMetadata changes an object of any kind, provided that o is still its latest version.
func (p *reconcile) patchMetadata(o *object, patch metadataPatch) error {
	patch.ResourceVersion = strconv.FormatUint(o.ResourceVersion, 10)
	body, err := json.Marshal(map[string]metadataPatch{"metadata": patch})
	if err != nil {
		return err
	}
	return p.patch("patch", o.key, "", types.MergePatchType, body)
}

// dropFinalizer removes a finalizer from the latest version of an object, if it has it.
func (p *reconcile) dropFinalizer(key Key, finalizer string) error {
	o := p.objects[key]
	if o == nil || !o.hasFinalizer(finalizer) {
		return nil
	}
	rest := filter(o.finalizers, func(f string) bool { return f != finalizer })
	return p.patchMetadata(o, metadataPatch{Finalizers: &rest})
}

// warn records a Warning event, one for each object and reason, with the latest message.
func (p *reconcile) warn(key Key, reason, message string) {
	o := p.objects[key]
	if o == nil || p.terminating(key.Namespace) {
		return
	}
	event := eventKey(o, reason)
	// Events are best effort in a real cluster too.
	if known := events.of(p.objects[event]); known != nil {
		if known.Message != message {
			_, _ = events.edit(p, "", known, func(e *corev1.Event) { e.Message, e.Count, e.LastTimestamp = message, e.Count+1, p.stamp() })
		}
		return
	}
	_, _ = events.create(p, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: event.Namespace, Name: event.Name},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: key.groupKind().WithVersion(o.Version).GroupVersion().String(),
			Kind:       key.Kind, Namespace: key.Namespace, Name: key.Name, UID: types.UID(o.UID),
		},
		Type: corev1.EventTypeWarning, Reason: reason, Message: message,
		Source: corev1.EventSource{Component: p.actor.component, Host: p.nodeName}, ReportingController: p.actor.component, ReportingInstance: p.nodeName,
		Count: 1, FirstTimestamp: p.stamp(), LastTimestamp: p.stamp(),
	})
}

func eventKey(o *object, reason string) Key {
	return events.key(cmp.Or(o.Namespace, metav1.NamespaceDefault), fmt.Sprintf("%s.%016x", o.Name, hash(o.UID, reason)))
}

// reportFailure records an error, if there is one, as a Warning event on the reconciled object, and returns it.
// A retry adds nothing to an event that is there: its message may differ only in a generated name.
func (p *reconcile) reportFailure(err error, reason, prefix string) error {
	o := p.objects[p.work.key]
	if ignoreTerminating(err) != nil && o != nil && (p.actor.failed[o.key] == 0 || p.objects[eventKey(o, reason)] == nil) {
		p.warn(o.key, reason, prefix+err.Error())
	}
	return err
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// ignoreTerminating drops the refusal of a namespace that is going away: no retry can mend it.
func ignoreTerminating(err error) error {
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}

// equal takes nil for empty, and 1Gi for 1024Mi.
func equal[T any](a, b T) bool { return apiequality.Semantic.DeepEqual(a, b) }

// A message is an API type's protobuf encoder.
type message interface{ Marshal() ([]byte, error) }

// identical reports whether a and b would be stored alike. It is many times faster than equal.
func identical(a, b message) bool {
	first, err := a.Marshal()
	second, secondErr := b.Marshal()
	return err == nil && secondErr == nil && bytes.Equal(first, second)
}
