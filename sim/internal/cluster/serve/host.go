package serve

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

// A host runs the actors in real time. Its lock keeps their reconciles and the clients' writes apart.
type host struct {
	mu      sync.Mutex
	stopped bool
}

func (h *host) locked(fn func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	fn()
}

// holder marks the context of what runs with the lock held.
type holder struct{}

// released calls fn without the lock, if ctx holds it.
func (h *host) released(ctx context.Context, fn func()) {
	if ctx.Value(holder{}) != nil {
		h.mu.Unlock()
		defer h.mu.Lock()
	}
	fn()
}

func (h *host) stop() { h.locked(func() { h.stopped = true }) }

// After is called with the lock held, and so is cancel.
func (h *host) After(d time.Duration, fn func()) (cancel func()) {
	cancelled := false
	timer := time.AfterFunc(d, func() {
		h.locked(func() {
			if !cancelled && !h.stopped {
				fn()
			}
		})
	})
	return func() {
		cancelled = true
		timer.Stop()
	}
}

func (*host) Begin(string, kube.Key, []uint64, bool) (context.Context, func()) {
	return context.WithValue(context.Background(), holder{}, true), func() {}
}

func (*host) Write(ctx context.Context, _ string, _ kube.Key, _ string, do func(context.Context) error) error {
	return do(ctx)
}

// bodyLimit is above the API server's own, so that the refusal is the API server's.
const bodyLimit = 4 << 20

// serialize takes the lock for each request that can write. Both the body and the reply
// pass through memory, so that a slow client never holds the lock.
func (h *host) serialize(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || r.Method == http.MethodHead {
			api.ServeHTTP(w, r)
			return
		}
		body, err := io.ReadAll(io.LimitReader(r.Body, bodyLimit))
		if err != nil {
			http.Error(w, "reading the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		var reply *httptest.ResponseRecorder
		h.locked(func() { reply = serveWhole(api, r.WithContext(context.WithValue(r.Context(), holder{}, true)), body) })
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w) // fails only if the client has gone
	})
}

// serveWhole answers a request in memory.
func serveWhole(api http.Handler, r *http.Request, body []byte) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	r.Body = io.NopCloser(bytes.NewReader(body))
	api.ServeHTTP(reply, r)
	return reply
}
