package apiserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// An Upstream is a real API server. A [Server] that has one decides nothing: it passes each read and write on,
// and its store follows the real one. From that copy it serves watches, discovery and the Go calls that only read.
type Upstream interface {
	// Send returns the reply to a request, and the changes up to then.
	Send(context.Context, *relay.Request) relay.News
	// Elsewhere calls commit, for a change that no request through this server made.
	Elsewhere(change watch.EventType, next *store.Object, commit func(context.Context))
}

// An arrival is a change upstream that this store has yet to follow.
type arrival struct {
	relay.Change
	body map[string]any
	// by is the request that made it, if one of ours did.
	by     *request
	object *store.Object
	tried  map[*resource]bool
}

// Follow stores the changes that the upstream server has made.
func (s *Server) Follow(changes []relay.Change) {
	s.expect(changes)
	s.follow(nil)
}

func (s *Server) expect(changes []relay.Change) (added []*arrival) {
	for _, c := range changes {
		body, _ := content.ParseMap(c.Object)
		added = append(added, &arrival{Change: c, body: body, tried: map[*resource]bool{}})
	}
	s.arrivals = append(s.arrivals, added...)
	return added
}

// follow stores the arrivals, up to last if that is set. A conversion webhook may bring it back here meanwhile.
func (s *Server) follow(last *arrival) {
	for len(s.arrivals) > 0 && (last == nil || s.arrivals[0].Version <= last.Version) {
		a := s.arrivals[0]
		gvk := a.kind()
		r := s.byKind(gvk.GroupKind())
		if r != nil {
			r = r.inVersion(gvk.GroupVersion())
		}
		if r != nil && a.object == nil {
			a.object, _ = r.objectOf(a.body, nil, true)
		}
		if r == nil || a.object == nil {
			// It is of a kind that only the real server has, such as its record of allocated addresses.
			s.arrivals = s.arrivals[1:]
			continue
		}
		s.arrive(a, r)
	}
}

func (a *arrival) kind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(content.String(a.body, "apiVersion"), content.String(a.body, "kind"))
}

// arrive commits the first arrival, or else converts it for a watch that needs that first.
func (s *Server) arrive(a *arrival, r *resource) {
	e := store.Event{Type: watch.Modified, Old: s.Get(r.home, a.object.Namespace, a.object.Name), New: a.object}
	s.mu.Lock()
	watches := s.writing(r.home).watches
	s.mu.Unlock()
	for _, w := range watches {
		if !a.tried[w.resource] && (w.resource.needsWebhook(e.New) || w.resource.needsWebhook(e.Old)) {
			// A failed conversion ends the watches of that version.
			a.tried[w.resource] = true
			_, _ = s.views(context.Background(), w.resource, slices.DeleteFunc([]*store.Object{e.New, e.Old}, func(o *store.Object) bool { return o == nil }))
			return
		}
	}
	switch s.arrivals = s.arrivals[1:]; {
	case e.Old == nil && a.Deleted:
		return
	case e.Old == nil:
		e.Type, e.New.Standard = watch.Added, r.home == configMapKind && e.New.Name == standard.RootCertificate
	case a.Deleted:
		e.Type = watch.Deleted
	}
	commit := func(ctx context.Context) {
		s.mu.Lock()
		s.version = a.Version - 1
		s.mu.Unlock()
		// Nothing else writes to this store, so the commit meets no race.
		a.object, _, _ = s.publish(&request{Info: Info{Verb: restoreVerb}, ctx: ctx, resource: r}, e, a.tried)
	}
	if a.by != nil {
		commit(a.by.ctx)
	} else {
		s.options.Upstream.Elsewhere(e.Type, e.New, commit)
	}
}

// forward sends the request upstream as its user, follows what it changed, and fills in its outcome.
func (q *request) forward(r *relay.Request) relay.Reply {
	s := q.server
	if q.user != admin && !q.user.Trusted {
		r.Header[authenticationv1.ImpersonateUserHeader] = []string{q.user.Name}
		r.Header[authenticationv1.ImpersonateGroupHeader] = q.user.Groups
	}
	news := s.options.Upstream.Send(q.ctx, r)
	reply, arrivals := news.Reply, s.expect(news.Changes)
	name, writes := cmp.Or(q.Name, reply.Name), r.Method != http.MethodGet && !q.DryRun
	*q.outcome = Outcome{Name: name, Version: reply.Version, Reason: reply.Reason, Message: reply.Message}
	if reply.Code >= http.StatusBadRequest || q.resource == nil {
		s.follow(nil)
		return reply
	}
	made := slices.DeleteFunc(arrivals, func(a *arrival) bool {
		return !writes || a.kind().GroupKind() != q.resource.home || content.String(a.body, "metadata", "namespace") != q.Namespace ||
			q.Verb != "deletecollection" && content.String(a.body, "metadata", "name") != name
	})
	// The controller manager may have written to the object too, just before or after.
	if q.Verb != "deletecollection" && len(made) > 1 {
		own := max(0, slices.IndexFunc(made, func(a *arrival) bool { return a.Version == reply.Version }))
		made = made[own : own+1]
	}
	var last *arrival
	for _, last = range made {
		last.by = q
	}
	// What came after is left for later, since a trace shows a request's changes only once it has ended.
	s.follow(last)
	if q.outcome.Object = s.Get(q.resource.home, q.Namespace, name); last != nil {
		q.outcome.Object = last.object
	}
	q.outcome.Noop = writes && last == nil && r.Method != http.MethodPost && q.Verb != "deletecollection"
	return reply
}

// forwards reports whether the upstream server is to answer. What pods serve is the script's own.
func (x *exchange) forwards() bool {
	return x.server.options.Upstream != nil && !x.Discovery && x.Verb != "watch" && !slices.Contains(streamingSubresources, x.Subresource)
}

func (x *exchange) serveUpstream() error {
	body, err := x.readBody()
	if err != nil {
		return err
	}
	header := http.Header{}
	for _, name := range []string{"Accept", "Content-Type", "User-Agent"} {
		header[name] = x.http.Header[name]
	}
	reply := x.forward(&relay.Request{Method: x.http.Method, URL: x.http.URL.RequestURI(), Header: header, Body: body})
	maps.Copy(x.writer.Header(), reply.Header)
	x.writer.WriteHeader(reply.Code)
	_, _ = x.writer.Write(reply.Body) // A client that has gone is no concern of the server's.
	return nil
}

// sendUpstream makes a direct call as a request, with a body that is sent as JSON.
func (q *request) sendUpstream(method string, body any) (*store.Object, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return q.encodedUpstream(method, jsonType, data)
}

func (q *request) objectUpstream(method string, object runtime.Object) (*store.Object, error) {
	object.GetObjectKind().SetGroupVersionKind(q.resource.gvk)
	return q.sendUpstream(method, object)
}

func (q *request) encodedUpstream(method, mediaType string, body []byte) (*store.Object, error) {
	u, query := url.URL{Path: path.Join("/apis", q.Group, q.Version)}, url.Values{}
	if q.Group == "" {
		u.Path = path.Join("/api", q.Version)
	}
	if q.Namespace != "" {
		u.Path = path.Join(u.Path, "namespaces", q.Namespace)
	}
	if query.Set("fieldManager", q.manager); q.Verb == "apply" {
		query.Set("force", "true")
	}
	u.Path, u.RawQuery = path.Join(u.Path, q.Resource, q.Name, q.Subresource), query.Encode()
	reply := q.forward(&relay.Request{Method: method, URL: u.RequestURI(), Header: http.Header{"Content-Type": {mediaType}}, Body: body})
	if reply.Code < http.StatusBadRequest {
		if q.outcome.Object == nil && method != http.MethodDelete {
			return nil, apierrors.NewNotFound(q.resource.groupResource(), q.outcome.Name)
		}
		return q.outcome.Object, nil
	}
	var status metav1.Status
	if json.Unmarshal(reply.Body, &status) != nil {
		return nil, errors.New(reply.Message)
	}
	return nil, &apierrors.StatusError{ErrStatus: status}
}

// restoreUpstream comes as near to [Server.Restore] as a real server lets it.
func (s *Server) restoreUpstream(ctx context.Context, object *unstructured.Unstructured) (warnings []string, err error) {
	kind := object.GroupVersionKind().GroupKind()
	switch {
	case object.GetUID() != "":
		return nil, s.unsupported("on a real API server, which chooses UIDs itself, restoring a dump")
	case s.byKind(kind) == nil:
		return []string{fmt.Sprintf("%s has no CustomResourceDefinition: it is left out", kind)}, nil
	}
	o, err := s.Create(ctx, ownManager, object)
	if status := content.Map(object.Object, "status"); err == nil && len(status) > 0 && s.byKind(kind).has("status") {
		_, err = s.Patch(ctx, ownManager, kind, o.Namespace, o.Name, "status", types.MergePatchType, content.Marshal(map[string]any{"status": status}))
	}
	return nil, err
}
