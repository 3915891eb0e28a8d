package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"
)

// httpServer is the real API server or the simulator. Both get the same bytes.
type httpServer struct {
	host      string
	transport http.RoundTripper
}

var (
	methods = map[string]string{
		"get": "GET", "watch": "GET", "create": "POST", "post": "POST", "put": "PUT", "delete": "DELETE",
		"merge": "PATCH", "strategic": "PATCH", "json": "PATCH", "apply": "PATCH",
	}
	patchTypes = map[string]string{
		"merge": "application/merge-patch+json", "strategic": "application/strategic-merge-patch+json",
		"json": "application/json-patch+json", "apply": "application/apply-patch+yaml",
	}
	protobufCodec = protobuf.NewSerializer(scheme.Scheme, scheme.Scheme)
)

// do asks again while the real server, before doing anything, says that it reloads a CRD or fills a cache.
func (h httpServer) do(ctx context.Context, r request) (a answer, events <-chan any, err error) {
	for end := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		a, events, err = h.once(ctx, r)
		busy := a.Code == http.StatusServiceUnavailable || lookup(a.Body, "message") == "storage is (re)initializing"
		if !busy || time.Now().After(end) {
			return a, events, err
		}
	}
}

func (h httpServer) once(ctx context.Context, r request) (answer, <-chan any, error) {
	req, err := h.encode(ctx, r)
	if err != nil {
		return answer{}, nil, err
	}
	resp, err := h.transport.RoundTrip(req)
	if err != nil {
		return answer{}, nil, err
	}
	a := answer{Code: resp.StatusCode, Warnings: resp.Header.Values("Warning"), dryRun: r.query.Has("dryRun")}
	if r.verb == "watch" && a.Code == http.StatusOK {
		return a, streamEvents(ctx, resp.Body), nil
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return a, nil, err
	}
	if resp.Header.Get("Content-Type") == runtime.ContentTypeProtobuf {
		obj, _, err := protobufCodec.Decode(data, nil, nil)
		if err != nil {
			return a, nil, err
		}
		a.Body, err = runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
		a.Body = object{"protobuf": a.Body}
		return a, nil, err
	}
	if kjson.Unmarshal(data, &a.Body) != nil {
		a.Body = string(data)
	}
	return a, nil, nil
}

func (h httpServer) encode(ctx context.Context, r request) (*http.Request, error) {
	query := url.Values{}
	maps.Copy(query, r.query)
	maps.DeleteFunc(query, func(key string, _ []string) bool { return key[0] == '@' })
	if r.verb == "watch" {
		query.Set("watch", "true")
	}
	header := http.Header{
		"User-Agent":   {"suite"},
		"Accept":       {cmp.Or(r.query.Get("@accept"), runtime.ContentTypeJSON)},
		"Content-Type": {cmp.Or(r.query.Get("@type"), patchTypes[r.verb], runtime.ContentTypeJSON)},
	}
	if account := r.query.Get("@as"); account != "" {
		header.Set(impersonate, "system:serviceaccount:"+r.namespace+":"+account)
	}
	if r.query.Has("@compacted") {
		header.Set(compactFirst, "true")
	}
	var body []byte
	if text, raw := r.body.(string); raw {
		body = []byte(text)
	} else if r.body != nil {
		body = []byte(encode(r.body))
	}
	if r.query.Has("@protobuf") {
		header.Set("Accept", runtime.ContentTypeProtobuf)
		if method := methods[r.verb]; method == "POST" || method == "PUT" {
			header.Set("Content-Type", runtime.ContentTypeProtobuf)
			obj, _, err := scheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
			if err != nil {
				return nil, err
			}
			if body, err = runtime.Encode(protobufCodec, obj); err != nil {
				return nil, err
			}
		}
	}
	req, err := http.NewRequestWithContext(ctx, methods[r.verb], h.host+r.urlPath()+"?"+query.Encode(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = header
	return req, nil
}

const (
	impersonate = "Impersonate-User"
	// compactFirst is for the simulator. The real server forgot its first versions as it started.
	compactFirst = "Compact-First"
)

func (r request) urlPath() string {
	if r.path != "" {
		return r.path
	}
	p := r.root()
	if !r.clusterScoped {
		p += "/namespaces/" + r.namespace
	}
	if r.verb == "create" {
		return path.Join(p, r.resource)
	}
	return path.Join(p, r.resource, r.name, r.subresource)
}

func (r request) root() string {
	if strings.Contains(r.apiVersion(), "/") {
		return "/apis/" + r.apiVersion()
	}
	return "/api/v1"
}

func streamEvents(ctx context.Context, body io.ReadCloser) <-chan any {
	events := make(chan any, 100)
	context.AfterFunc(ctx, func() { body.Close() })
	go func() {
		defer close(events)
		for decoder := json.NewDecoder(body); ; {
			var data json.RawMessage
			var event any
			if decoder.Decode(&data) != nil || kjson.Unmarshal(data, &event) != nil {
				return
			}
			select {
			case events <- event:
			case <-ctx.Done():
				return
			}
		}
	}()
	return events
}

// encode gives JSON with sorted keys, on one line.
func encode(value any) string {
	var b strings.Builder
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	if err := e.Encode(value); err != nil {
		panic(err) // Only JSON values come here.
	}
	return strings.TrimSuffix(b.String(), "\n")
}
