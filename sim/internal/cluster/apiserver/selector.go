package apiserver

import (
	"net/url"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	internalscheme "k8s.io/apimachinery/pkg/apis/meta/internalversion/scheme"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A selection is what a list, a watch or a delete-collection asks for.
type selection struct {
	internalversion.ListOptions
	resource  *resource
	namespace string
	// version is the resourceVersion, or 0 for none.
	version uint64
	// ownFields is set when the field selector looks beyond the name and the namespace.
	ownFields bool
}

func (q *request) selection(query url.Values) (*selection, error) {
	sel := &selection{resource: q.resource, namespace: q.Namespace}
	options := &sel.ListOptions
	if err := internalscheme.ParameterCodec.DecodeParameters(query, metav1.SchemeGroupVersion, options); err != nil {
		return nil, badRequest("%v", err)
	}
	options.Watch = q.Verb == "watch"
	internalversion.SetListOptionsDefaults(options, true)
	if err := invalidOptions("ListOptions", validation.ValidateListOptions(options, true)); err != nil {
		return nil, err
	}
	if options.LabelSelector == nil {
		options.LabelSelector = labels.Everything()
	}
	if options.FieldSelector == nil {
		options.FieldSelector = fields.Everything()
	}
	var err error
	if options.FieldSelector, err = options.FieldSelector.Transform(sel.checkField); err != nil {
		return nil, err
	}
	if q.Name != "" { // the old form of a watch on one object
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", q.Name)
	}
	if sel.version, err = parseVersion(options.ResourceVersion); err != nil && !options.Watch {
		err = badRequest("invalid resource version: %v", err)
	}
	return sel, err
}

func parseVersion(text string) (uint64, error) {
	if text == "" {
		return 0, nil
	}
	version, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, field.Invalid(field.NewPath("resourceVersion"), text, err.Error())
	}
	return version, nil
}

// fieldSource returns the version whose fields a selector sees.
func (r *resource) fieldSource() *resource {
	if r.goType != nil {
		return r.storage
	}
	return r
}

func (sel *selection) checkField(name, value string) (string, string, error) {
	r := sel.resource.fieldSource()
	if name == "metadata.name" || name == "metadata.namespace" && r.namespaced {
		return name, value, nil
	}
	stored := name
	if sel.resource.gvk.GroupKind() == newEventKind {
		// The core group's own names become unknown ones.
		stored = strings.NewReplacer("regarding.", "involvedObject.", "reportingController", "reportingComponent",
			"involvedObject.", "", "reportingComponent", "", "source", "").Replace(name)
	}
	empty := &store.Object{}
	if r.goType != nil {
		empty = r.wrap(r.newTyped())
	}
	known := r.strategy.fields(empty)
	switch {
	case known.Has(stored):
		sel.ownFields = true
		return stored, value, nil
	case known == nil && name == "metadata.namespace":
		return name, value, nil
	case known == nil:
		return "", "", badRequest(`%q is not a known field selector: only "metadata.name", "metadata.namespace"`, name)
	}
	return "", "", badRequest("field label not supported: %s", name)
}

// needsView reports whether matches must be given views rather than stored objects.
func (sel *selection) needsView() bool { return sel.ownFields && sel.resource.goType == nil }

func (sel *selection) matches(o *store.Object) bool {
	if sel.namespace != "" && o.Namespace != sel.namespace || !sel.LabelSelector.Matches(labels.Set(o.Meta().Labels)) {
		return false
	}
	if sel.FieldSelector.Empty() {
		return true
	}
	found := objectFields{object: o}
	if sel.ownFields {
		found.own = sel.resource.fieldSource().strategy.fields(o)
	}
	return sel.FieldSelector.Matches(found)
}

type objectFields struct {
	object *store.Object
	own    fields.Set
}

func (f objectFields) Has(string) bool { return true }

func (f objectFields) Get(name string) string {
	switch name {
	case "metadata.name":
		return f.object.Name
	case "metadata.namespace":
		return f.object.Namespace
	}
	return f.own[name]
}
