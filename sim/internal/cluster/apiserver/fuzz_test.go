package apiserver

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// FuzzRequestPath holds that any path and query gets an answer, and that a resource's refusal is a Status.
func FuzzRequestPath(f *testing.F) {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead}
	for i, target := range []string{
		"/api/v1/namespaces/default/configmaps?labelSelector=a%3Db,c+in+(d)&limit=1&continue=e30",
		"/api/v1/namespaces/default/pods/a/eviction?dryRun=All",
		"/api/v1/namespaces/default/finalize",
		"/apis/apps/v1/namespaces/default/deployments/a/scale?fieldManager=m&force=true",
		"/api/v1/namespaces/kube-public?gracePeriodSeconds=0&propagationPolicy=Foreground",
		"/openapi/v3/apis/apps/v1",
		"/api/v1/watch/namespaces?resourceVersion=1&fieldSelector=metadata.name%3Ddefault&timeoutSeconds=1",
	} {
		f.Add(uint8(i), target)
	}
	// What a process works out once can take a busy machine longer than the 10 s that Go allows an input.
	New(Options{}).ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/openapi/v3/apis/apps/v1", nil))
	f.Fuzz(func(t *testing.T, method uint8, target string) {
		path, query, _ := strings.Cut(target, "?")
		server, reply := New(Options{}), httptest.NewRecorder()
		// A watch would otherwise last for ever.
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		r := httptest.NewRequestWithContext(ctx, methods[int(method)%len(methods)], "/", strings.NewReader("{}"))
		r.URL = &url.URL{Path: path, RawQuery: query}
		if r.Header.Set("Content-Type", jsonType); r.Method == http.MethodPatch {
			r.Header.Set("Content-Type", "application/merge-patch+json")
		}
		info := server.Describe(r)
		if server.ServeHTTP(reply, r); info.Kind != "" && reply.Code >= http.StatusBadRequest && !strings.Contains(reply.Body.String(), `"Status"`) {
			t.Fatalf("%d with no Status: %s", reply.Code, reply.Body)
		}
	})
}
