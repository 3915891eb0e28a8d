package api

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// simulatorSession runs on a new simulated server.
func simulatorSession(namespace string) *session {
	s := apiserver.New(apiserver.Options{Seed: 1, Webhook: func(r *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		serveWebhook(w, r)
		return w.Result(), nil
	}})
	// The simulator reads no certificate, but a CRD's is checked for its form.
	return &session{server: httpServer{"https://simulator", inMemory{s}}, namespace: namespace, hook: "https://hooks.test", ca: anyCertificate()}
}

// inMemory hands requests to the simulator, and streams its answers.
type inMemory struct{ server *apiserver.Server }

func (m inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Header.Get(compactFirst) != "" {
		m.server.Compact()
	}
	body, pipe := io.Pipe()
	w := &pipeWriter{PipeWriter: pipe, header: http.Header{}, started: make(chan *http.Response, 1)}
	go func() {
		defer pipe.Close()
		m.server.ServeHTTP(w, r)
		w.Flush()
	}()
	resp := <-w.started
	resp.Body = body
	return resp, nil
}

type pipeWriter struct {
	*io.PipeWriter
	header  http.Header
	once    sync.Once
	started chan *http.Response
}

func (w *pipeWriter) Header() http.Header { return w.header }
func (w *pipeWriter) Flush()              { w.WriteHeader(http.StatusOK) }

func (w *pipeWriter) WriteHeader(code int) {
	w.once.Do(func() { w.started <- &http.Response{StatusCode: code, Header: w.header.Clone()} })
}

func (w *pipeWriter) Write(data []byte) (int, error) {
	w.Flush()
	return w.PipeWriter.Write(data)
}
