package apiserver

import (
	discoveryv1 "k8s.io/api/discovery/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

func (q *request) tracker() managed.Tracker {
	return managed.Tracker{
		Kind: q.form.gvk, Subresource: q.Subresource,
		Ignored: q.form.strategy.ignored(q.Subresource), Versions: formVersions{q},
	}
}

// track gives a freshly decoded draft its managedFields, and returns it as it was sent.
func (q *request) track(d *draft, live *store.Object) map[string]any {
	d.meet(live)
	before := q.form.empty()
	if live != nil {
		before = live.Content
	}
	sent := d.content()
	for _, name := range emptyLists(d.typed) {
		sent = content.With(sent, []any{}, name)
	}
	d.managed = q.tracker().Update(before, sent, q.manager, live == nil || live.Conforms(q.form))
	return sent
}

// emptyLists names the empty lists that are valid and are not omitted. Their sender owns them, though they are stored as null.
func emptyLists(typed runtime.Object) []string {
	switch o := typed.(type) {
	case *rbacv1.Role:
		return ifEmpty(o.Rules, "rules")
	case *rbacv1.ClusterRole:
		return ifEmpty(o.Rules, "rules")
	case *discoveryv1.EndpointSlice:
		return append(ifEmpty(o.Endpoints, "endpoints"), ifEmpty(o.Ports, "ports")...)
	}
	return nil
}

func ifEmpty[T any](list []T, name string) []string {
	if list == nil || len(list) > 0 {
		return nil
	}
	return []string{name}
}

// formVersions shows the versions of a request's kind to its tracker.
type formVersions struct{ *request }

func (v formVersions) Type(gv schema.GroupVersion) (managed.Type, bool) {
	r := v.form.inVersion(gv)
	if r == nil {
		return managed.Type{}, false
	}
	t, err := r.mergeType()
	return t, err == nil
}

func (v formVersions) Empty() map[string]any { return v.form.empty() }

func (v formVersions) Convert(object map[string]any, to schema.GroupVersion) (map[string]any, error) {
	gv, _ := schema.ParseGroupVersion(content.String(object, "apiVersion"))
	from := v.form.inVersion(gv)
	if from == nil {
		return nil, badRequest("%s is not a version of %s", gv, v.form.gvk.Kind)
	}
	converted, err := v.server.convert(v.ctx, from, v.form.inVersion(to), []map[string]any{object})
	if err != nil {
		return nil, err
	}
	return converted[0], nil
}
