package apiserver

import (
	"cmp"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// An editor makes the next version from the live one, which is nil if there is none. It may run more than once.
type editor func(live *store.Object) (*draft, error)

// current returns the request's object as it is stored, and in the request's version.
func (q *request) current() (stored, view *store.Object, err error) {
	if stored = q.server.Get(q.resource.home, q.Namespace, q.Name); stored == nil {
		return nil, nil, apierrors.NewNotFound(q.resource.groupResource(), q.Name)
	}
	view, err = q.server.view(q.ctx, q.resource, stored)
	return stored, view, err
}

// replace carries out a PUT.
func (q *request) replace(d *draft) (o *store.Object, created bool, err error) {
	if err := q.place(d.meta); err != nil {
		return nil, false, err
	}
	q.dropDuplicateOwners(d.meta, false)
	uid, version := d.meta.UID, d.meta.ResourceVersion
	var sent map[string]any
	return q.update(q.resource.createOnUpdate, func(live *store.Object) (*draft, error) {
		if live != nil && uid != "" && string(uid) != live.UID || live == nil && uid != "" {
			return nil, q.wrongUID(uid, live)
		}
		if live != nil && version != live.Meta().ResourceVersion && !q.server.hasWebhooks() {
			// With no webhook to hear of it first, a stale write can be refused before any work.
			if err := q.checkVersion(&metav1.ObjectMeta{ResourceVersion: version}, live); err != nil {
				return nil, err
			}
		}
		if sent != nil { // an earlier attempt has changed the draft
			again := q.form.fromContent(content.CloneMap(sent), nil)
			if d = again.draft; again.err != nil {
				return nil, again.err
			}
		}
		sent = q.track(d, live)
		return d, nil
	})
}

func (q *request) wrongUID(uid types.UID, live *store.Object) error {
	found := ""
	if live != nil {
		found = live.UID
	}
	return apierrors.NewConflict(q.resource.groupResource(), q.Name, fmt.Errorf(
		"StorageError: invalid object, Code: 4, Key: %s, ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: %s, UID in object meta: %s",
		q.resource.etcdKey(q.Namespace, q.Name), uid, found))
}

func (r *resource) etcdKey(namespace, name string) string {
	prefix := r.plural
	switch {
	case r.goType == nil || r.home == definitionKind:
		prefix = r.gvk.Group + "/" + prefix
	case r.home == serviceKind:
		prefix = "services/specs"
	case prefix == "nodes":
		prefix = "minions"
	}
	return "/registry/" + prefix + "/" + store.Key(namespace, name)
}

// update changes an object, or creates it if there is none and that is allowed.
func (q *request) update(mayCreate bool, edit editor) (o *store.Object, created bool, err error) {
	for {
		stored, old, err := q.current()
		if created = stored == nil && mayCreate && q.Subresource == ""; created {
			o, err = q.createByUpdate(edit)
		} else if err == nil {
			o, err = q.change(stored, old, edit)
		}
		if err != errRaced {
			return o, created, err
		}
	}
}

func (q *request) createByUpdate(edit editor) (*store.Object, error) {
	d, err := edit(nil)
	if err != nil {
		return nil, err
	}
	if err := q.require(q.action("create")); err != nil {
		return nil, err
	}
	d.meta.ResourceVersion = ""
	return q.insert(d)
}

func (q *request) change(stored, old *store.Object, edit editor) (*store.Object, error) {
	s, r := q.server, q.resource
	live, err := q.inForm(old)
	if err != nil {
		return nil, err
	}
	d, err := edit(live)
	if err == nil {
		d, err = q.mutate(d, live)
	}
	if err == nil && q.Subresource == "scale" {
		d, err = r.scaled(old, d)
	}
	if err == nil {
		err = q.checkVersion(d.meta, old)
	}
	if err == nil {
		d, err = r.forRules(d)
	}
	if err == nil && d.resource != r {
		old, err = s.view(q.ctx, d.resource, stored)
	}
	if err != nil {
		return nil, err
	}
	if service, ok := d.typed.(*corev1.Service); ok && q.Subresource == "" {
		if err := s.allocate(service, old.Typed().(*corev1.Service)); err != nil {
			return nil, err
		}
	}
	rules, before := d.resource.strategy, old.Meta()
	d.meta.Generation = before.Generation
	rules.prepare(q, d, old)
	m := d.meta
	m.UID, m.CreationTimestamp, m.SelfLink = cmp.Or(m.UID, before.UID), before.CreationTimestamp, ""
	m.DeletionTimestamp = cmp.Or(before.DeletionTimestamp, m.DeletionTimestamp)
	m.DeletionGracePeriodSeconds = cmp.Or(m.DeletionGracePeriodSeconds, before.DeletionGracePeriodSeconds)

	next := d.object(old)
	if errs := rules.validate(q, next, old, q.validateMetadata(r, next, old)); len(errs) > 0 {
		return nil, apierrors.NewInvalid(q.invalidKind(next), q.Name, errs)
	}
	if err := q.approve(next, old); err != nil {
		return nil, err
	}
	if err := q.chargeQuotas(next, old); err != nil {
		return nil, err
	}
	if before.DeletionTimestamp == nil || isHeld(next) {
		return q.write(stored, next)
	}
	// The last finalizer is gone. Watchers see the object deleted as it was stored.
	if _, err := q.remove(stored); err != nil {
		return nil, err
	}
	return s.view(q.ctx, r, next)
}

// checkVersion is the optimistic lock. It fills in the version of an unconditional update.
func (q *request) checkVersion(meta *metav1.ObjectMeta, old *store.Object) error {
	r := q.resource
	version, err := strconv.ParseUint(cmp.Or(meta.ResourceVersion, "0"), 10, 64)
	switch {
	case err != nil:
		return err
	case version == 0 && r.needsVersion && q.Subresource != "scale":
		return apierrors.NewInvalid(schema.GroupKind{Group: r.gvk.Group, Kind: r.plural}, q.Name, field.ErrorList{
			field.Invalid(metadataPath.Child("resourceVersion"), version, "must be specified for an update"),
		})
	case version != 0 && version != old.ResourceVersion:
		return apierrors.NewConflict(r.groupResource(), q.Name, errModified)
	}
	meta.ResourceVersion = old.Meta().ResourceVersion
	return nil
}

// invalidKind names an object in a refusal: a custom resource goes by the kind that it claims.
func (q *request) invalidKind(o *store.Object) schema.GroupKind {
	if o.Typed() != nil {
		return q.resource.home
	}
	return schema.GroupKind{Group: o.Group, Kind: content.String(o.Content, "kind")}
}
