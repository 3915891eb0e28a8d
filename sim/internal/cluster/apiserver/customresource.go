package apiserver

import (
	"fmt"
	"maps"
	"math"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/custom"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// customStrategy is that of the kinds that have no Go type.
type customStrategy struct {
	*resource
	selectable []apiextensionsv1.SelectableField
}

func (customStrategy) setDefaults(runtime.Object) {}

func copyStatus(to, from map[string]any) {
	if status, ok := from["status"]; ok {
		to["status"] = status
	} else {
		delete(to, "status")
	}
}

func (c customStrategy) prepare(q *request, d *draft, old *store.Object) {
	switch {
	case old == nil:
		if c.has("status") {
			delete(d.body, "status")
		}
		d.meta.Generation = 1
	case q.Subresource == "status":
		sent := d.body
		d.body, d.meta = maps.Clone(old.Content), withoutManagedFields(old.Meta())
		delete(d.body, "metadata")
		copyStatus(d.body, sent)
	default:
		if c.has("status") {
			copyStatus(d.body, old.Content)
		}
		changed := len(d.body) != len(old.Content)-1
		for key, value := range d.body {
			before, found := old.Content[key]
			changed = changed || !found || !content.Equal(value, before)
		}
		if changed {
			d.meta.Generation++
		}
	}
}

func (c customStrategy) validate(q *request, next, old *store.Object, metadata field.ErrorList) field.ErrorList {
	for _, want := range [][2]string{{"kind", c.gvk.Kind}, {"apiVersion", c.apiVersion}} {
		if found := content.String(next.Content, want[0]); found != want[1] {
			return field.ErrorList{field.Invalid(field.NewPath(want[0]), found, "must be "+want[1])}
		}
	}
	rules, err := c.schema()
	if err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	if rules == nil {
		return metadata
	}
	w := custom.Write{New: next.Content, StatusOnly: q.Subresource == "status", Metadata: metadata}
	if old != nil {
		w.Old, w.OldConforms = old.Content, old.Conforms(c.resource)
	}
	if c.scale != nil {
		w.Scale = c.scale.validate(next.Content, w.StatusOnly)
	}
	errs, warnings := rules.Validate(w)
	q.warn(warnings...)
	return errs
}

func (p *scalePaths) validate(object map[string]any, statusOnly bool) (errs field.ErrorList) {
	at := func(path []string) *field.Path { return field.NewPath("." + strings.Join(path, ".")) }
	counts := [][]string{p.spec, p.status}
	if statusOnly {
		counts = counts[1:]
	}
	for _, path := range counts {
		switch n, _, err := unstructured.NestedInt64(object, path...); {
		case err != nil:
			errs = append(errs, field.Invalid(at(path), n, err.Error()))
		case n < 0:
			errs = append(errs, field.Invalid(at(path), n, "should be a non-negative integer"))
		case n > math.MaxInt32:
			errs = append(errs, field.Invalid(at(path), n, fmt.Sprint("should be less than or equal to ", math.MaxInt32)))
		}
	}
	if selector, _, err := unstructured.NestedString(object, p.selector...); p.selector != nil && err != nil {
		errs = append(errs, field.Invalid(at(p.selector), selector, err.Error()))
	}
	return errs
}

var specPath, statusPath = [][]string{{"spec"}}, [][]string{{"status"}}

func (c customStrategy) ignored(subresource string) [][]string {
	switch {
	case subresource == "status":
		return specPath
	case c.has("status"):
		return statusPath
	}
	return nil
}

func (c customStrategy) fields(o *store.Object) fields.Set {
	set := fields.Set{}
	for _, f := range c.selectable {
		text := ""
		if value := content.Get(o.Content, pathOf(f.JSONPath)...); value != nil {
			text = fmt.Sprint(value)
		}
		set[strings.TrimPrefix(f.JSONPath, ".")] = text
	}
	return set
}
