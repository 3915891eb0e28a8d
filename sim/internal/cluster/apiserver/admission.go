package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A plugin is one of the admission plugins that the real server has on by default.
type plugin struct {
	// kind is that of the objects that it looks at, or "" for all. They are built in.
	kind string
	// also names the subresources on which it runs, as it does on the object itself.
	also []string
	// mutate may change a new object. old is nil on a create.
	mutate func(q *request, d *draft, old *store.Object) error
	// validate sees the object as it will be stored.
	validate func(q *request, next, old *store.Object) error
}

func (q *request) runs(p *plugin) bool {
	return (p.kind == q.Kind || p.kind == "") && (q.Subresource == "" || slices.Contains(p.also, q.Subresource)) && q.resource.goType != nil && !q.server.options.NoPlugins
}

// mutate runs mutating admission. live is nil on a create.
func (q *request) mutate(d *draft, live *store.Object) (*draft, error) {
	if live == nil {
		if err := q.checkNamespaceLives(d.meta); err != nil {
			return nil, err
		}
	}
	if err := q.mutateByPlugins(d, live); err != nil {
		return nil, err
	}
	if !q.server.hasWebhooks() {
		return d, nil
	}
	d, err := q.mutateByWebhooks(d, live)
	if err == nil {
		q.dropDuplicateOwners(d.meta, true)
	}
	return d, err
}

func (q *request) mutateByPlugins(d *draft, live *store.Object) error {
	for i := range plugins {
		if p := &plugins[i]; p.mutate != nil && q.runs(p) && q.resource.removed == nil {
			if err := p.mutate(q, d, live); err != nil {
				return err
			}
		}
	}
	return nil
}

// approve runs validating admission. old is nil on a create, and next on a delete.
func (q *request) approve(next, old *store.Object) error {
	for i := range plugins {
		if p := &plugins[i]; p.validate != nil && next != nil && q.runs(p) {
			if err := p.validate(q, next, old); err != nil {
				return err
			}
		}
	}
	if err := q.preventEscalation(next, old); err != nil || !q.server.hasWebhooks() {
		return err
	}
	return q.validateByWebhooks(next, old)
}

func (q *request) admitDeletion(old *store.Object) error {
	if q.admitted || !q.server.hasWebhooks() {
		return nil
	}
	if _, err := q.mutateByWebhooks(nil, old); err != nil {
		return err
	}
	return q.approve(nil, old)
}

// forbidden is a plugin's refusal of an object.
func (q *request) forbidden(meta *metav1.ObjectMeta, format string, args ...any) *apierrors.StatusError {
	name := meta.Name
	if name == "" {
		name = cmp.Or(meta.GenerateName, "Unknown")
	}
	return apierrors.NewForbidden(q.resource.groupResource(), name, fmt.Errorf(format, args...))
}

func (q *request) checkNamespaceLives(meta *metav1.ObjectMeta) error {
	if q.Namespace == "" || q.Kind == "LocalSubjectAccessReview" {
		return nil
	}
	namespace := q.server.Get(namespaceKind, "", q.Namespace)
	if namespace == nil {
		return apierrors.NewNotFound(corev1.Resource("namespaces"), q.Namespace)
	}
	if namespace.Typed().(*corev1.Namespace).Status.Phase != corev1.NamespaceTerminating {
		return nil
	}
	err := q.forbidden(meta, "unable to create new content in namespace %s because it is being terminated", q.Namespace)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{
		Type: corev1.NamespaceTerminatingCause, Message: fmt.Sprintf("namespace %s is being terminated", q.Namespace), Field: "metadata.namespace",
	}}
	return err
}

// protectStandard refuses to delete what a cluster cannot do without.
func (q *request) protectStandard() error {
	_, system := builtin.SystemPriorities[q.Name]
	switch {
	case q.resource.home == namespaceKind && (q.Name == "default" || q.Name == "kube-system" || q.Name == "kube-public"):
		return apierrors.NewForbidden(q.resource.groupResource(), q.Name, errors.New("this namespace may not be deleted"))
	case q.resource.home == priorityClassKind && system:
		return apierrors.NewForbidden(q.resource.groupResource(), q.Name, errors.New("this is a system priority class and cannot be deleted"))
	}
	return nil
}
