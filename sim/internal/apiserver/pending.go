package apiserver

import (
	"context"
	"net/url"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/sim/internal/store"
)

type openAPIDocument struct{}

func (v *apiVersion) buildOpenAPI() openAPIDocument { return openAPIDocument{} }
func (x *exchange) serveOpenAPI(string) error       { return x.server.unsupported("OpenAPI") }
func (f format) table(r *resource, p *page) ([]byte, error) {
	return format{mediaType: jsonType}.list(r, p)
}
func (s *Server) hasWebhooks() bool                                           { return false }
func (q *request) mutateByWebhooks(d *draft, _ *store.Object) (*draft, error) { return d, nil }
func (q *request) validateByWebhooks(_, _ *store.Object) error                { return nil }
func (q *request) preventEscalation(_, _ *store.Object) error                 { return nil }
func (q *request) authorize(url.Values) error                                 { return nil }
func (q *request) authorizeVerb(string) error                                 { return nil }
func (q *request) review(runtime.Object) (runtime.Object, error) {
	return nil, q.server.unsupported("%s", q.Kind)
}
func (s *Server) convertByWebhook(context.Context, *resource, *resource, []map[string]any) ([]map[string]any, error) {
	return nil, s.unsupported("a conversion webhook")
}
