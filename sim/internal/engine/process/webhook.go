package process

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/healthz"
)

// A webhookServer keeps a manager's webhooks for the API server to call in memory.
type webhookServer struct {
	mux   *http.ServeMux
	mu    sync.Mutex
	paths []string
}

func newWebhookServer() *webhookServer { return &webhookServer{mux: http.NewServeMux()} }

func (s *webhookServer) NeedLeaderElection() bool        { return false }
func (s *webhookServer) StartedChecker() healthz.Checker { return healthz.Ping }
func (s *webhookServer) WebhookMux() *http.ServeMux      { return s.mux }

func (s *webhookServer) Register(path string, hook http.Handler) {
	s.mux.Handle(path, hook)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paths = append(s.paths, path)
}

func (s *webhookServer) Start(ctx context.Context) error {
	<-ctx.Done()
	return nil
}

func (s *webhookServer) registered() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths)
}

func (s *webhookServer) handler(path string) http.Handler {
	handler, pattern := s.mux.Handler(&http.Request{Method: http.MethodPost, URL: &url.URL{Path: path}})
	if pattern == "" {
		return nil
	}
	return handler
}

// Serve runs a handler of the instance on a goroutine of its own, then has the kernel call done.
func (i *Instance) Serve(handler http.Handler, w http.ResponseWriter, r *http.Request, done func(ok bool)) {
	go func() {
		enter(&scope{instance: i, serving: true})
		defer func() {
			// net/http survives a handler's panic.
			failure := recover()
			if failure != nil {
				i.panicked(nil, failure, true)
			}
			i.post(laneGate, func() { done(failure == nil) })
		}()
		handler.ServeHTTP(w, r)
	}()
}
