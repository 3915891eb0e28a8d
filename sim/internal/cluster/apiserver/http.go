package apiserver

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

const maxBodySize = 3 << 20

// An exchange is a request that came by HTTP.
type exchange struct {
	*request
	writer http.ResponseWriter
	http   *http.Request
	query  url.Values
	format format
}

// ServeHTTP answers a request. Only a watch blocks.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x, err := s.begin(w, r)
	if s.options.Upstream != nil && apierrors.IsUnauthorized(err) {
		err = s.unsupported("on a real API server, signing in with a token other than the process's own")
	} else if err == nil && x.forwards() {
		err = x.serveUpstream()
	} else if err == nil {
		err = x.serve()
	}
	if err != nil {
		x.fail(err)
	}
}

// begin routes and authorises a request. The exchange can report the error.
func (s *Server) begin(w http.ResponseWriter, r *http.Request) (x *exchange, err error) {
	query := queryOf(r)
	info, served := s.route(r, query)
	x = &exchange{request: s.newRequest(r.Context(), info, served), writer: w, http: r, query: query, format: format{mediaType: jsonType}}
	if err := x.authenticate(); err != nil || x.forwards() {
		return x, err
	}
	if info.Discovery {
		return x, x.authorizePath(r.URL.Path)
	}
	if err := x.authorize(query); err != nil {
		return x, err
	}
	if served == nil {
		return x, s.unserved(info)
	}
	if err := x.checkEndpoint(); err != nil || slices.Contains(streamingSubresources, x.Subresource) {
		return x, err
	}
	if served.deprecation != "" {
		x.warn(served.deprecation)
	}
	if x.format, err = x.form.negotiate(r.Header.Get("Accept")); x.format.as == asTable {
		x.format.includeObject = metav1.IncludeObjectPolicy(query.Get("includeObject"))
	}
	return x, err
}

var streamingSubresources = []string{"attach", "exec", "log", "portforward", "proxy"}

// checkEndpoint reports whether the resource serves this verb at this path.
func (q *request) checkEndpoint() error {
	r, verb := q.resource, q.Verb
	if verb == "apply" {
		verb = "patch"
	}
	collective := verb == "list" || verb == "watch"
	switch {
	case q.Subresource != "" && !r.has(q.Subresource) && r.definition != nil:
		return apierrors.NewNotFound(r.groupResource(), q.Name)
	case q.Subresource != "" && !r.has(q.Subresource), !r.namespaced && q.Namespace != "":
		return noSuchPath()
	case r.namespaced && q.Namespace == "" && q.Name != "":
		return noSuchPath()
	case q.Subresource != "":
		if !slices.Contains(subresourceVerbs(q.Subresource), verb) {
			return noSuchMethod()
		}
	case r.namespaced && q.Namespace == "" && !collective, !slices.Contains(r.verbs, verb),
		verb == "create" && q.Name != "", q.Name == "" && (verb == "update" || verb == "patch"):
		return noSuchMethod()
	}
	return nil
}

func subresourceVerbs(subresource string) []string {
	switch subresource {
	case "binding", "eviction", "token":
		return []string{"create"}
	case "finalize":
		return []string{"update"}
	case "log":
		return []string{"get"}
	case "attach", "exec", "portforward":
		return []string{"create", "get"}
	case "proxy":
		return []string{"create", "delete", "get", "patch", "update"}
	}
	return []string{"get", "patch", "update"}
}

func (x *exchange) readBody() ([]byte, error) {
	if x.http.Body == nil {
		return nil, nil
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(x.http.ContentLength, 0), maxBodySize)+bytes.MinRead))
	if _, err := body.ReadFrom(io.LimitReader(x.http.Body, maxBodySize+1)); err != nil {
		return nil, err
	}
	if x.size = body.Len(); x.size > maxBodySize {
		return nil, apierrors.NewRequestEntityTooLargeError(fmt.Sprintf("limit is %d", maxBodySize))
	}
	return body.Bytes(), nil
}

func (x *exchange) writeHeader(code int, contentType string) {
	header := x.writer.Header()
	header["Content-Type"] = []string{contentType}
	for _, text := range x.warnings {
		if value, err := utilnet.NewWarningHeader(299, "-", text); err == nil {
			header.Add("Warning", value)
		}
	}
	x.writer.WriteHeader(code)
}

// send writes a reply. A client that has gone is no concern of the server's.
func (x *exchange) send(code int, data []byte) error {
	if x.format.mediaType == yamlType {
		var err error
		if data, err = yaml.JSONToYAML(data); err != nil {
			return err
		}
	}
	x.writeHeader(code, x.format.mediaType)
	_, _ = x.writer.Write(data)
	return nil
}

func (x *exchange) fail(err error) {
	if _, err = x.finish(nil, err); err == errNoPage {
		x.format.mediaType = "text/plain; charset=utf-8"
		_ = x.send(http.StatusNotFound, []byte("404 page not found\n"))
		return
	}
	status := asStatus(err).ErrStatus
	if status.Details != nil && status.Details.RetryAfterSeconds > 0 {
		x.writer.Header().Set("Retry-After", strconv.Itoa(int(status.Details.RetryAfterSeconds)))
	}
	_ = x.send(int(status.Code), x.format.status(status)) // a Status always converts to YAML
}

// reply answers with an object of the request's resource, or with its Scale.
func (x *exchange) reply(o *store.Object, created bool, err error) error {
	if o, err = x.finish(o, err); err == nil && x.Subresource == "scale" {
		o, err = x.scaleReply(o)
	}
	if err != nil {
		return err
	}
	data, err := x.format.object(x.form, o)
	if err != nil {
		return err
	}
	if created {
		return x.send(http.StatusCreated, data)
	}
	return x.send(http.StatusOK, data)
}
