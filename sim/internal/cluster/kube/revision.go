package kube

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/rand"
)

// templateHash has the form of the real controllers' hash, though not its value.
func templateHash(template corev1.PodTemplateSpec, collisions *int32) string {
	h := fnv.New32a()
	_ = json.NewEncoder(h).Encode(template) // neither the type nor the writer can fail
	fmt.Fprint(h, valueOr(collisions, 0))
	return rand.SafeEncodeString(strconv.FormatUint(uint64(h.Sum32()), 10))
}

func hashedName(prefix, suffix string, limit int) string {
	return prefix[:min(len(prefix), limit-len(suffix)-1)] + "-" + suffix
}

// revisionData is the patch that a ControllerRevision holds, and kubectl applies to roll back.
type revisionData struct {
	Spec struct {
		Template struct {
			Directive string `json:"$patch"`
			corev1.PodTemplateSpec
		} `json:"template"`
	} `json:"spec"`
}

// templateOf gives the template that a revision holds, or nil if it holds something else.
func (c *Cluster) templateOf(revision *appsv1.ControllerRevision) *corev1.PodTemplateSpec {
	o := c.objects[revisions.keyOf(revision)]
	if revisions.of(o) != revision {
		o = &object{}
	}
	var data revisionData
	if o.template == nil && json.Unmarshal(revision.Data.Raw, &data) == nil {
		o.template = &data.Spec.Template.PodTemplateSpec
	}
	return o.template
}

// A history is the revisions of a StatefulSet or a DaemonSet.
type history struct {
	owner    metav1.Object
	ref      []metav1.OwnerReference
	selector *metav1.LabelSelector
	template corev1.PodTemplateSpec
	// hashLabel is the label under which a revision carries its hash.
	hashLabel  string
	collisions *int32

	// all is oldest first, and ends with latest, which holds template.
	all    []*appsv1.ControllerRevision
	latest *appsv1.ControllerRevision
}

// record loads the history, and makes or renumbers the revision of the present template.
// latest stays nil if there is none and the owner is being deleted.
func (h *history) record(p *reconcile) (err error) {
	if h.all, err = revisions.claim(p, h.owner, h.ref, h.selector, nil); err != nil {
		return err
	}
	slices.SortFunc(h.all, func(a, b *appsv1.ControllerRevision) int {
		return cmp.Or(cmp.Compare(a.Revision, b.Revision), olderFirst(a, b))
	})
	next := int64(1)
	if len(h.all) > 0 {
		next = h.all[len(h.all)-1].Revision + 1
	}
	for i, revision := range slices.Backward(h.all) {
		if held := p.templateOf(revision); held == nil || !identical(held, &h.template) && !equal(held, &h.template) {
			continue
		}
		h.latest = revision
		if i < len(h.all)-1 {
			h.latest, err = revisions.edit(p, "", revision, func(r *appsv1.ControllerRevision) { r.Revision = next })
			h.all = append(slices.Delete(h.all, i, i+1), h.latest)
		}
		return err
	}
	if h.owner.GetDeletionTimestamp() != nil {
		return nil
	}
	if h.latest, err = h.create(p, next); err == nil {
		h.all = append(h.all, h.latest)
	}
	return err
}

func (h *history) create(p *reconcile, number int64) (*appsv1.ControllerRevision, error) {
	suffix := templateHash(h.template, h.collisions)
	name := hashedName(h.owner.GetName(), suffix, 234)
	if p.objects[revisions.key(h.owner.GetNamespace(), name)] != nil {
		h.collisions = new(valueOr(h.collisions, 0) + 1)
		return h.create(p, number)
	}
	// Through a map, to sort the keys: kubectl compares these bytes with its own.
	template, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&h.template)
	if err != nil {
		return nil, err
	}
	template["$patch"] = "replace"
	raw, err := json.Marshal(map[string]any{"spec": map[string]any{"template": template}})
	if err != nil {
		return nil, err
	}
	return revisions.create(p, &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: h.owner.GetNamespace(), Name: name, OwnerReferences: slices.Clone(h.ref),
			Labels: withEntry(h.template.Labels, h.hashLabel, suffix), Annotations: maps.Clone(h.owner.GetAnnotations()),
		},
		Data: runtime.RawExtension{Raw: raw}, Revision: number,
	})
}

// prune deletes up to n revisions that are not in use, oldest first.
func (h *history) prune(p *reconcile, n int, inUse func(*appsv1.ControllerRevision) bool) error {
	for _, revision := range h.all {
		if n <= 0 || revision == h.latest || inUse(revision) {
			continue
		}
		if n--; revision.DeletionTimestamp == nil {
			if err := revisions.delete(p, revision); err != nil {
				return err
			}
		}
	}
	return nil
}
