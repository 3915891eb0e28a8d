package stub

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// A way is how a request reaches a stub. A pod's proxy is plain HTTP.
type way int

const (
	wayHTTP way = iota
	wayLog
	wayExec
	wayProbe
)

// A request is what stubs match on, and what templates see.
type request struct {
	way                way
	forPods            bool
	method, host, path string
	query              url.Values
	header             http.Header
	text               string
	// body is text as JSON or as a form, and nil if it is neither.
	body any

	namespace, pod, container string
	command                   []string
	podUID, claimUID          string
}

func readRequest(r *http.Request, forPods bool) (*request, error) {
	q := &request{forPods: forPods, method: r.Method, host: cmp.Or(r.Host, r.URL.Host), path: cmp.Or(r.URL.Path, "/"), query: r.URL.Query(), header: r.Header}
	if r.Body != nil {
		data, err := io.ReadAll(r.Body)
		if err != nil {
			return nil, err
		}
		q.text = string(data)
		if utiljson.Unmarshal(data, &q.body) != nil && strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			form, _ := url.ParseQuery(q.text) // The fields that are well formed will do.
			q.body = firstValues(form)
		}
	}
	if pod, ok := r.Context().Value(podKey{}).(Pod); ok {
		q.reach(pod)
	}
	if forPods {
		return q, q.readPod()
	}
	return q, nil
}

// readPod takes apart /api/v1/namespaces/NAMESPACE/pods/NAME/SUBRESOURCE[/PATH].
func (q *request) readPod() error {
	parts := strings.SplitN(strings.TrimPrefix(q.path, "/api/v1/namespaces/"), "/", 5)
	if len(parts) < 4 {
		return fmt.Errorf("%s is not the path of a pod's log, exec or proxy", q.path)
	}
	_, q.pod, _, _ = utilnet.SplitSchemeNamePort(parts[2])
	q.namespace, q.path = parts[0], "/"+strings.Join(parts[4:], "")
	switch parts[3] {
	case "log":
		q.way, q.container = wayLog, q.query.Get("container")
	case "exec":
		q.way, q.container, q.command = wayExec, q.query.Get("container"), q.query["command"]
	case "proxy":
	default:
		return fmt.Errorf("not simulated: the subresource pods/%s", parts[3])
	}
	return nil
}

func (q *request) String() string {
	pod := "the pod " + q.namespace + "/" + q.pod
	switch {
	case q.way == wayLog:
		return "the log of " + pod
	case q.way == wayProbe:
		return "the readiness probe of " + pod
	case q.way == wayExec:
		return fmt.Sprintf("the command `%s` in %s", strings.Join(q.command, " "), pod)
	case q.pod != "" && q.forPods:
		return fmt.Sprintf("%s %s on %s", q.method, q.path, pod)
	}
	return fmt.Sprintf("%s %s on the host %s", q.method, q.path, q.host)
}

// variable is the "request" of templates.
func (q *request) variable(params map[string]string) map[string]any {
	header := map[string]any{}
	for name := range q.header {
		header[strings.ToLower(name)] = q.header.Get(name)
	}
	return map[string]any{
		"method": q.method, "host": q.host, "path": q.path, "params": params, "query": firstValues(q.query), "header": header,
		"text": q.text, "body": q.body, "namespace": q.namespace, "pod": q.pod, "container": q.container, "command": q.command,
		"podUID": q.podUID, "claimUID": q.claimUID,
	}
}

func firstValues(values url.Values) map[string]any {
	first := map[string]any{}
	for name := range values {
		first[name] = values.Get(name)
	}
	return first
}
