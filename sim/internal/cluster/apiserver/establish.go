package apiserver

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

const cleanupFinalizer = apiextensionsv1.CustomResourceCleanupFinalizer

// serveDefinition brings the catalog in line with a change to a CRD, and returns the
// watches that the change ends. mu must be held for writing.
func (s *Server) serveDefinition(e store.Event) (outdated []*Watch) {
	c := e.New.Typed().(*crd)
	d := definitionOf(&c.Spec)
	if !apihelpers.IsCRDConditionTrue(c, apiextensionsv1.Established) || builtins().byKind[d.kind()] != nil {
		return nil
	}
	var versions []*resource
	if e.Type != watch.Deleted {
		if r := s.custom.byKind[d.kind()]; r != nil && r.definition == d {
			return nil
		}
		versions = d.resources()
	}
	s.custom = s.custom.with(d.kind(), versions)
	return s.reading(d.kind()).watches
}

// settleDefinitions accepts the names of a CRD, establishes it, or clears it out for deletion.
func (q *request) settleDefinitions(change watch.EventType, o *store.Object) {
	c := o.Typed().(*crd)
	if change == watch.Deleted { // its names are free for others now
		for _, other := range q.server.List(definitionKind, "") {
			if other.Typed().(*crd).Spec.Group == c.Spec.Group {
				q.settleDefinitions(watch.Modified, other)
			}
		}
		return
	}
	if !reflect.DeepEqual(q.server.wantedStatus(c), c.Status) {
		own := q.consequence("update", q.resource.storage, "", c.Name, "status")
		// It fails only if the CRD has gone. Otherwise its commit comes back here.
		_, _ = own.rewrite(func(d *draft, old *store.Object) error {
			d.typed.(*crd).Status = q.server.wantedStatus(old.Typed().(*crd))
			own.track(d, old)
			return nil
		})
		return
	}
	if c.DeletionTimestamp == nil || !slices.Contains(c.Finalizers, cleanupFinalizer) {
		return
	}
	if d := definitionOf(&c.Spec); apihelpers.IsCRDConditionTrue(c, apiextensionsv1.Established) {
		r := d.resources()[0].storage
		// An object that cannot be deleted holds the CRD, as on the real server.
		failed := q.consequence("deletecollection", r, "", "", "").deleteEach(q.server.List(r.home, ""), &metav1.DeleteOptions{})
		if failed != nil || q.server.count(r.home) > 0 {
			return
		}
	}
	q.releaseDefinition(c.Name)
}

func setCondition(c *crd, kind apiextensionsv1.CustomResourceDefinitionConditionType, holds bool, reason, message string) {
	wanted := apiextensionsv1.CustomResourceDefinitionCondition{
		Type: kind, Status: apiextensionsv1.ConditionFalse, LastTransitionTime: now(), Reason: reason, Message: message,
	}
	if holds {
		wanted.Status = apiextensionsv1.ConditionTrue
	}
	c.Status.Conditions = slices.Clone(c.Status.Conditions)
	existing := apihelpers.FindCRDCondition(c, kind)
	if existing == nil {
		c.Status.Conditions = append(c.Status.Conditions, wanted)
		return
	}
	if existing.Status == wanted.Status {
		wanted.LastTransitionTime = existing.LastTransitionTime
	}
	*existing = wanted
}

func (s *Server) wantedStatus(stored *crd) apiextensionsv1.CustomResourceDefinitionStatus {
	c := &crd{Status: stored.Status}
	reason, message := s.acceptNames(stored, &c.Status.AcceptedNames)
	if reason == "" {
		setCondition(c, apiextensionsv1.NamesAccepted, true, "NoConflicts", "no conflicts found")
		setCondition(c, apiextensionsv1.Established, true, "InitialNamesAccepted", "the initial names have been accepted")
	} else {
		setCondition(c, apiextensionsv1.NamesAccepted, false, reason, message)
		if !apihelpers.IsCRDConditionTrue(c, apiextensionsv1.Established) {
			setCondition(c, apiextensionsv1.Established, false, "NotAccepted", "not all names are accepted")
		}
	}
	if apihelpers.IsProtectedCommunityGroup(stored.Spec.Group) {
		setApproval(c, stored.Annotations)
	}
	if stored.DeletionTimestamp != nil && slices.Contains(stored.Finalizers, cleanupFinalizer) {
		setCondition(c, apiextensionsv1.Terminating, true, "InstanceDeletionInProgress", "CustomResource deletion is in progress")
	}
	return c.Status
}

// setApproval says whether the Kubernetes project has approved a CRD in one of its own groups.
func setApproval(c *crd, annotations map[string]string) {
	reasons := map[apihelpers.APIApprovalState]string{
		apihelpers.APIApproved: "ApprovedAnnotation", apihelpers.APIApprovalBypassed: "UnapprovedAnnotation",
		apihelpers.APIApprovalMissing: "MissingAnnotation", apihelpers.APIApprovalInvalid: "InvalidAnnotation",
	}
	state, message := apihelpers.GetAPIApprovalState(annotations)
	setCondition(c, apiextensionsv1.KubernetesAPIApprovalPolicyConformant, state == apihelpers.APIApproved, reasons[state], message)
}

// acceptNames copies the names that no other CRD of the group has taken, and describes the last that one has.
func (s *Server) acceptNames(c *crd, accepted *apiextensionsv1.CustomResourceDefinitionNames) (reason, message string) {
	var resources, kinds []string
	for _, o := range s.List(definitionKind, "") {
		if other := o.Typed().(*crd); other.Spec.Group == c.Spec.Group && other.Name != c.Name {
			names := other.Status.AcceptedNames
			resources = append(append(resources, names.Plural, names.Singular), names.ShortNames...)
			kinds = append(kinds, names.Kind, names.ListKind)
		}
	}
	free := func(what string, taken []string, names ...string) bool {
		i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(taken, name) })
		if i >= 0 {
			reason, message = what+"Conflict", fmt.Sprintf("%q is already in use", names[i])
		}
		return i < 0
	}
	wanted := c.Spec.Names
	if free("Plural", resources, wanted.Plural) {
		accepted.Plural = wanted.Plural
	}
	if free("Singular", resources, wanted.Singular) {
		accepted.Singular = wanted.Singular
	}
	if free("ShortNames", resources, wanted.ShortNames...) && !slices.Equal(accepted.ShortNames, wanted.ShortNames) {
		accepted.ShortNames = wanted.ShortNames
	}
	if free("Kind", kinds, wanted.Kind) {
		accepted.Kind = wanted.Kind
	}
	if free("ListKind", kinds, wanted.ListKind) {
		accepted.ListKind = wanted.ListKind
	}
	if !slices.Equal(accepted.Categories, wanted.Categories) {
		accepted.Categories = wanted.Categories
	}
	return reason, message
}

func beginTermination(c *crd) {
	c.DeletionTimestamp = new(now())
	if !slices.Contains(c.Finalizers, cleanupFinalizer) {
		c.Finalizers = append(c.Finalizers, cleanupFinalizer)
	}
	setCondition(c, apiextensionsv1.Terminating, true, "InstanceDeletionPending",
		"CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon")
}

// releaseDefinition lets a terminating CRD go, now that it has no objects.
func (q *request) releaseDefinition(name string) {
	o := q.server.Get(definitionKind, "", name)
	if o == nil || o.Meta().DeletionTimestamp == nil || !slices.Contains(o.Meta().Finalizers, cleanupFinalizer) {
		return
	}
	r := builtins().byKind[definitionKind]
	// It fails only if the CRD has gone, or a webhook wants it kept.
	_, _, _ = q.consequence("update", r, "", name, "status").update(false, func(live *store.Object) (*draft, error) {
		d := r.draftOf(live)
		d.meta.Finalizers = slices.DeleteFunc(d.meta.Finalizers, func(f string) bool { return f == cleanupFinalizer })
		setCondition(d.typed.(*crd), apiextensionsv1.Terminating, false, "InstanceDeletionCompleted", "removed all instances")
		return d, nil
	})
}

func (q *request) checkDefinitionLives(name string) error {
	r := q.resource
	if r.definition == nil {
		return nil
	}
	if o := q.server.Get(definitionKind, "", r.plural+"."+r.gvk.Group); o == nil {
		return noSuchPath()
	} else if o.Meta().DeletionTimestamp == nil {
		return nil
	}
	return apierrors.NewForbidden(r.groupResource(), name, errors.New("create not allowed while custom resource definition is terminating"))
}
