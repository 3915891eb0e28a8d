package apiserver

import (
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

func now() metav1.Time { return metav1.NewTime(time.Now().Truncate(time.Second)) }

// create stores a new object.
func (q *request) create(d *draft) (*store.Object, error) {
	q.outcome.Name = d.meta.Name
	if err := q.place(d.meta); err != nil {
		return nil, err
	}
	m := d.meta
	m.UID, m.SelfLink, m.CreationTimestamp, m.DeletionTimestamp, m.DeletionGracePeriodSeconds = "", "", metav1.Time{}, nil, nil
	q.dropDuplicateOwners(m, false)
	q.track(d, nil)
	if m.ResourceVersion == "0" {
		m.ResourceVersion = ""
	}
	o, err := q.insert(d)
	if err == errRaced {
		err = q.alreadyExists(q.outcome.Name)
	}
	return o, err
}

// insert takes a new object from admission to the store. It returns errRaced if the name is taken.
func (q *request) insert(d *draft) (*store.Object, error) {
	s, r := q.server, q.resource
	if err := q.checkDefinitionLives(d.meta.Name); err != nil {
		return nil, err
	}
	d, err := q.mutate(d, nil)
	if err != nil {
		return nil, err
	}
	q.identify(d.meta)
	q.outcome.Name = d.meta.Name
	if d, err = r.forRules(d); err != nil {
		return nil, err
	}
	if service, ok := d.typed.(*corev1.Service); ok {
		if err := s.allocate(service, nil); err != nil {
			return nil, err
		}
	}
	rules := d.resource.strategy
	if rules.prepare(q, d, nil); d.meta.Generation > 0 {
		d.meta.Generation += s.options.ExtraGenerations
	}
	next := d.object(nil)
	if errs := rules.validate(q, next, nil, q.validateMetadata(r, next, nil)); len(errs) > 0 {
		return nil, apierrors.NewInvalid(q.invalidKind(next), next.Name, errs)
	}
	if err := q.approve(next, nil); err != nil {
		return nil, err
	}
	if err := q.chargeQuotas(next, nil); err != nil {
		return nil, err
	}
	if next.Meta().ResourceVersion != "" && !q.DryRun {
		return nil, errors.New("resourceVersion should not be set on objects to be created")
	}
	if s.Get(r.home, next.Namespace, next.Name) != nil {
		return nil, errRaced
	}
	return q.write(nil, next)
}

// identify gives a new object its name, UID and time of creation.
func (q *request) identify(meta *metav1.ObjectMeta) {
	s, r := q.server, q.resource
	var occurrence uint64
	if meta.Name == "" && meta.GenerateName != "" {
		series := subjectOf(r, meta.Namespace, meta.GenerateName) + "*"
		for skipped := uint64(0); meta.Name == "" || s.Get(r.home, meta.Namespace, meta.Name) != nil; skipped++ {
			if q.DryRun {
				occurrence = s.names.count(series) + skipped
			} else {
				occurrence = s.names.advance(series)
			}
			meta.Name = s.names.name(meta.GenerateName, series, occurrence)
		}
		meta.UID = s.names.uid(series, occurrence)
	} else {
		subject := subjectOf(r, meta.Namespace, meta.Name)
		// Deletions are counted only for objects with no generateName, or the counts would grow without limit.
		if occurrence = s.names.count(subject); meta.GenerateName != "" {
			occurrence = s.names.advance(subject + "+")
			subject += "+"
		}
		meta.UID = s.names.uid(subject, occurrence)
	}
	meta.CreationTimestamp = now()
}

func (q *request) alreadyExists(name string) error {
	err := apierrors.NewAlreadyExists(q.resource.groupResource(), name)
	if o := q.server.Get(q.resource.home, q.Namespace, name); o != nil && o.Meta().DeletionTimestamp != nil {
		err.ErrStatus.Message = "object is being deleted: " + err.ErrStatus.Message
	}
	return err
}
