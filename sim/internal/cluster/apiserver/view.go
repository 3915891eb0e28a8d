package apiserver

import (
	"context"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// view returns a stored object as it reads under r: with today's defaults, and in r's version.
func (s *Server) view(ctx context.Context, r *resource, o *store.Object) (*store.Object, error) {
	if v := o.View(r); v != nil {
		return v, nil
	}
	views, err := s.views(ctx, r, []*store.Object{o})
	if err != nil {
		return nil, err
	}
	return views[0], nil
}

// views is view for many objects, with one webhook call for each stored version.
func (s *Server) views(ctx context.Context, r *resource, objects []*store.Object) ([]*store.Object, error) {
	views := slices.Clone(objects)
	pending := map[*resource][]int{}
	for i, o := range objects {
		if views[i] = o.View(r); views[i] != nil {
			continue
		}
		from := r.inVersion(o.GroupVersion())
		if from == nil {
			return nil, fmt.Errorf("request to convert CR from an invalid group/version: %s/%s", o.Group, o.Version)
		}
		own, err := from.reread(o)
		if err != nil {
			return nil, err
		}
		if views[i] = own; from != r {
			pending[from] = append(pending[from], i)
		}
	}
	for _, from := range r.versions {
		var bodies []map[string]any
		for _, i := range pending[from] {
			bodies = append(bodies, views[i].Content)
		}
		bodies, err := s.convert(ctx, from, r, bodies)
		if err != nil {
			return nil, err
		}
		for n, i := range pending[from] {
			if views[i], err = r.objectOf(bodies[n], objects[i].Content, objects[i].Conforms(from)); err != nil {
				return nil, err
			}
			objects[i].AddView(r, views[i])
		}
	}
	return views, nil
}

// reread returns an object that is stored in r's version, pruned and defaulted by r's schema.
func (r *resource) reread(o *store.Object) (*store.Object, error) {
	if v := o.View(r); v != nil {
		return v, nil
	}
	if o.Typed() != nil {
		v := store.NewObject(r.gvk, nil, o.Content, o.Meta(), o.Typed())
		o.AddView(r, v)
		return v, nil
	}
	body := editableCopy(o.Content, nil)
	rules, err := r.schema()
	if rules != nil {
		_, err = rules.Prune(body)
		rules.Default(body)
	}
	if err != nil {
		return nil, err
	}
	v, err := r.objectOf(body, o.Content, false)
	if err == nil {
		o.AddView(r, v)
	}
	return v, err
}

// objectOf takes ownership of a body that needs no more pruning or defaults.
func (r *resource) objectOf(body, like map[string]any, conforms bool) (o *store.Object, err error) {
	var under store.Schema
	if conforms {
		under = r
	}
	shared, _ := content.Share(body, like)
	body = shared.(map[string]any)
	if r.goType != nil {
		typed := r.newTyped()
		content.ToTyped(body, typed)
		return store.NewObject(r.gvk, under, body, store.MetaOf(typed), typed), nil
	}
	meta, _, err := metaFromContent(content.With(body, nil, "metadata", "managedFields"))
	if err != nil {
		return nil, err
	}
	return store.NewObject(r.gvk, under, body, meta, nil), nil
}

// needsWebhook reports whether viewing o under r would call a conversion webhook.
func (r *resource) needsWebhook(o *store.Object) bool {
	return o != nil && r.definition != nil && r.definition.hasWebhook() && o.Version != r.gvk.Version && o.View(r) == nil
}

// convert returns fresh copies of objects in another version, pruned but not defaulted.
func (s *Server) convert(ctx context.Context, from, to *resource, bodies []map[string]any) (out []map[string]any, err error) {
	if len(bodies) == 0 {
		return nil, nil
	}
	if to.definition != nil && to.definition.hasWebhook() && from != to {
		out, err = s.convertByWebhook(ctx, from, to, bodies)
	} else {
		for _, body := range bodies {
			body = editableCopy(body, nil)
			body["apiVersion"] = to.apiVersion
			out = append(out, body)
		}
	}
	if err != nil {
		return nil, err
	}
	for i, body := range out {
		if to.goType != nil {
			out[i], err = convertBuiltin(body, from, to)
		} else if rules, failed := to.schema(); rules != nil {
			_, err = rules.Prune(body)
		} else {
			err = failed
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// toStorage returns next in the version in which r's objects are stored.
func (s *Server) toStorage(ctx context.Context, r *resource, next, stored *store.Object) (*store.Object, error) {
	to := r.storage
	if next.Version == to.gvk.Version && next.Group == to.gvk.Group {
		if next.Content["status"] == nil && to.defaultsStatus() {
			// A create drops the status. It is stored without one, and gets the default on reading.
			return store.NewObject(to.gvk, nil, next.Content, next.Meta(), nil), nil
		}
		return next, nil
	}
	bodies, err := s.convert(ctx, r, to, []map[string]any{next.Content})
	if err != nil {
		return nil, err
	}
	// The stored version's defaults are set on reading, so the object conforms only if it lacks none.
	conforms := true
	if to.goType == nil {
		if rules, _ := to.schema(); rules != nil {
			defaulted := editableCopy(bodies[0], nil)
			rules.Default(defaulted)
			conforms = content.Equal(defaulted, bodies[0])
		}
	}
	var like map[string]any
	if stored != nil {
		like = stored.Content
	}
	return to.objectOf(bodies[0], like, conforms)
}

func (r *resource) defaultsStatus() bool {
	if r.goType != nil {
		return false
	}
	rules, _ := r.schema()
	return rules != nil && rules.DefaultsStatus()
}

// forRules returns the draft in the version that is validated: the stored one for a built-in kind.
func (r *resource) forRules(d *draft) (*draft, error) {
	if r.goType == nil || r.storage == r {
		return d, nil
	}
	body, err := convertBuiltin(editableCopy(d.content(), nil), r, r.storage)
	if err != nil {
		return nil, err
	}
	entries := managed.Entries(body)
	result := r.storage.fromContent(body, nil)
	if result.err == nil {
		result.managed = entries
	}
	return result.draft, result.err
}
