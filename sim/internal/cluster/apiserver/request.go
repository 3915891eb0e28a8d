package apiserver

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// ownManager is the field manager of the server's own writes.
const ownManager = "kube-apiserver"

// Info says what a request asks for.
type Info struct {
	// Verb is get, list, watch, create, update, patch, apply, delete or deletecollection.
	Verb string
	// Kind is empty when nothing serves the resource.
	Group, Version, Resource, Kind, Subresource, Namespace, Name string
	// Discovery is set for a path that names no resource.
	Discovery, DryRun bool
}

// An Outcome says how a request went.
type Outcome struct {
	// Name is the object's, even if it was generated or the request failed.
	Name string
	// Object is the one that was read or written, and Version the reply's resourceVersion.
	Object  *store.Object
	Version uint64
	// Sections, if set, are those of a whole object that was sent as JSON. They may have been pruned and given defaults.
	Sections map[string]any
	// Guarded is set for a deletion with a precondition.
	Guarded bool
	// Noop is set for a write that was accepted and changed nothing.
	Noop bool
	// Reason and Message are those of a failure.
	Reason, Message string
}

type outcomeKey struct{}

// WithOutcome returns a context whose request fills in outcome.
func WithOutcome(ctx context.Context, outcome *Outcome) context.Context {
	return context.WithValue(ctx, outcomeKey{}, outcome)
}

// A request is one call, by HTTP or direct.
type request struct {
	Info
	server  *Server
	ctx     context.Context
	user    *rbac.User
	outcome *Outcome
	// form is the kind of the body and the reply: resource, unless the subresource has its own.
	resource, form *resource

	// namedManager is the fieldManager option, without which manager comes from the User-Agent.
	manager, namedManager, fieldValidation string
	deleteOptions                          *metav1.DeleteOptions
	// admitted is set for a part of a request that has passed admission already.
	admitted bool
	// size is the length of the body.
	size     int
	warnings []string
}

func (s *Server) newRequest(ctx context.Context, info Info, r *resource) *request {
	q := &request{Info: info, server: s, ctx: ctx, user: admin, resource: r}
	if r != nil {
		q.form = r.formOf(info.Subresource)
	}
	if u, ok := ctx.Value(userKey{}).(*rbac.User); ok {
		q.user = u
	}
	if q.outcome, _ = ctx.Value(outcomeKey{}).(*Outcome); q.outcome == nil {
		q.outcome = &Outcome{}
	}
	*q.outcome = Outcome{Name: info.Name}
	return q
}

func (r *resource) describe(verb, namespace, name, subresource string) Info {
	if !r.namespaced {
		namespace = ""
	}
	return Info{
		Verb: verb, Group: r.gvk.Group, Version: r.gvk.Version, Resource: r.plural, Kind: r.gvk.Kind,
		Subresource: subresource, Namespace: namespace, Name: name,
	}
}

// consequence returns a request that the server makes of itself on account of q.
func (q *request) consequence(verb string, r *resource, namespace, name, subresource string) *request {
	info := r.describe(verb, namespace, name, subresource)
	info.DryRun = q.DryRun
	return &request{Info: info, server: q.server, ctx: q.ctx, user: admin, outcome: &Outcome{}, resource: r, form: r, manager: ownManager}
}

func (q *request) warn(texts ...string) {
	for _, text := range texts {
		if !slices.Contains(q.warnings, text) {
			q.warnings = append(q.warnings, text)
		}
	}
}

// finish records the result in the outcome, and gives an error its final form.
func (q *request) finish(o *store.Object, err error) (*store.Object, error) {
	if err != nil {
		status := asStatus(err)
		q.outcome.Reason, q.outcome.Message, q.outcome.Noop = string(status.ErrStatus.Reason), status.ErrStatus.Message, false
		return nil, status
	}
	if o != nil {
		q.outcome.Name, q.outcome.Object, q.outcome.Version = o.Name, o, o.ResourceVersion
	}
	return o, nil
}

// Describe says what a request asks for, without reading its body.
func (s *Server) Describe(r *http.Request) Info {
	info, _ := s.route(r, queryOf(r))
	return info
}

func queryOf(r *http.Request) url.Values {
	if r.URL.RawQuery == "" {
		return nil
	}
	return r.URL.Query()
}

func mediaTypeOf(r *http.Request) string {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.TrimSpace(mediaType)
}

func (s *Server) route(r *http.Request, query url.Values) (info Info, served *resource) {
	parts := strings.Split(strings.Trim(r.URL.Path, "/"), "/")
	switch {
	case len(parts) > 2 && parts[0] == "api":
		info.Version, parts = parts[1], parts[2:]
	case len(parts) > 3 && parts[0] == "apis":
		info.Group, info.Version, parts = parts[1], parts[2], parts[3:]
	default:
		return Info{Verb: strings.ToLower(r.Method), Discovery: true}, nil
	}
	watchPath := len(parts) > 1 && parts[0] == "watch"
	if watchPath {
		parts = parts[1:]
	}
	if len(parts) > 2 && parts[0] == "namespaces" && parts[2] != "status" && parts[2] != "finalize" {
		info.Namespace, parts = parts[1], parts[2:]
	}
	parts = append(parts, "", "")
	info.Resource, info.Name, info.Subresource = parts[0], parts[1], parts[2]
	info.DryRun = query.Has("dryRun")

	switch r.Method {
	case http.MethodGet, http.MethodHead:
		watch := query.Get("watch")
		switch {
		case watchPath || info.Name == "" && query.Has("watch") && watch != "0" && !strings.EqualFold(watch, "false"):
			info.Verb = "watch"
		case info.Name == "":
			info.Verb = "list"
		default:
			info.Verb = "get"
		}
	case http.MethodPost:
		info.Verb = "create"
	case http.MethodPut:
		info.Verb = "update"
	case http.MethodPatch:
		info.Verb = patchVerb(types.PatchType(mediaTypeOf(r)))
	case http.MethodDelete:
		if info.Verb = "delete"; info.Name == "" {
			info.Verb = "deletecollection"
		}
	}
	if served = s.byPath(schema.GroupVersionResource{Group: info.Group, Version: info.Version, Resource: info.Resource}); served != nil {
		info.Kind = served.gvk.Kind
	}
	return info, served
}

func patchVerb(t types.PatchType) string {
	if t == types.ApplyYAMLPatchType {
		return "apply"
	}
	return "patch"
}
