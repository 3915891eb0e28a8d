package world

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"runtime"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// host is a name that can never resolve.
func (c *cluster) host() string { return "https://" + c.name + ".cluster.invalid" }

func (c *cluster) requestRecord(info apiserver.Info) *trace.Request {
	object := trace.Ref{Cluster: c.name, Group: info.Group, Kind: info.Kind, Namespace: info.Namespace, Name: info.Name}
	if object.Kind == "" {
		object.Kind = info.Resource
	}
	return &trace.Request{Verb: info.Verb, Object: object, Subresource: info.Subresource, DryRun: info.DryRun}
}

// A link is a pod's way to one cluster. Its RoundTrip runs on the pod's goroutines.
type link struct {
	pod     *pod
	cluster *cluster
	watches []*stream
	// identity says who the API server takes the pod for.
	identity context.Context
}

func (l *link) config(spec Process) *rest.Config {
	return &rest.Config{
		Host: l.cluster.host(), Transport: l, UserAgent: spec.Name, QPS: spec.QPS, Burst: spec.Burst,
		// Only clients that ignore Transport, as exec and port-forward do, ask for a proxy.
		Proxy: func(r *http.Request) (*url.URL, error) {
			err := fmt.Errorf("%s%s opened a connection of its own for %s: client-go's exec, attach and port-forward cannot be routed, so put them behind an interface and use sim.Call in its fake",
				spec.Name, process.Place(), r.URL.Path)
			l.pod.Post(process.Caller{}, 0, func() { l.pod.GiveUp(err.Error()) })
			return nil, err
		},
	}
}

var errDead = errors.New("the process has ended")

// refuse answers a dead process. One that keeps asking loses the goroutine; a leader
// election must be left to fail, or its manager would wait for ever.
func (p *pod) refuse(request *http.Request) error {
	if !strings.Contains(request.URL.Path, "/leases") && p.Insistent() {
		runtime.Goexit()
	}
	return errDead
}

func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := readBody(request)
	ctx := request.Context()
	switch {
	case l.pod.Dead():
		return nil, l.pod.refuse(request)
	case err != nil:
		return nil, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	info := l.cluster.server.Describe(request)
	if info.Discovery {
		// RESTMappers hold a mutex across discovery, and so it cannot take time.
		answer := newReply()
		answer.serve(l.cluster.server, request, body)
		return answer.response(request), nil
	}
	x := &exchange{link: l, request: request, body: body, record: l.cluster.requestRecord(info), done: make(chan struct{})}
	x.caller = l.pod.Caller(ctx, info.Verb, x.record.Object.Chatter())
	order := kernel.Key(l.cluster.name, request.Method, request.URL.Path, selectors(request.URL), request.Header.Get("Accept"))
	l.pod.Post(x.caller, kernel.Mix(order, uint64(crc32.ChecksumIEEE(body))), x.depart)
	select {
	case <-x.done:
		return x.response, x.err
	case <-ctx.Done():
		if l.pod.Dead() {
			return nil, errDead
		}
		l.pod.Post(x.caller, order, x.abandon)
		return nil, ctx.Err()
	case <-l.pod.Done():
		return nil, errDead
	}
}

// selectors is the part of a query that tells two informers of one kind apart.
func selectors(u *url.URL) string {
	if !strings.Contains(u.RawQuery, "Selector=") {
		return ""
	}
	query := u.Query()
	return query.Get("labelSelector") + "&" + query.Get("fieldSelector")
}

// ClientConfig reaches a cluster as the script. Its requests take no time, and must be made
// from the script's goroutine.
func (w *World) ClientConfig(cluster string) (*rest.Config, error) {
	c, err := w.cluster(cluster)
	if err != nil {
		return nil, err
	}
	return &rest.Config{Host: c.host(), Transport: scriptLink{c}, UserAgent: byScenario.Process, QPS: -1}, nil
}

type scriptLink struct{ *cluster }

func (l scriptLink) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	answer := newReply()
	switch info := l.server.Describe(request); {
	case info.Verb == "watch":
		return nil, errors.New("a script cannot watch: use WaitFor")
	case request.Method == http.MethodGet:
		answer.serve(l.server, request, body)
	default:
		l.world.step(info.Verb, l.requestRecord(info).Object.String())
		answer, _ = l.serveScript(request, body)
	}
	return answer.response(request), nil
}

func (c *cluster) serveScript(request *http.Request, body []byte) (*reply, *trace.Request) {
	answer, record := newReply(), c.requestRecord(c.server.Describe(request))
	record.Sent = c.world.Now()
	c.perform(context.Background(), byScenario, record, func(ctx context.Context, _ *operation) {
		answer.serve(c.server, request.WithContext(ctx), body)
		record.Code = answer.code
	})
	return answer, record
}
