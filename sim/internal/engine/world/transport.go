package world

import (
	"context"
	"errors"
	"net/http"
	"path"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/load/removed"
	"github.com/reconsim/reconsim/sim/trace"
)

// host is a name that can never resolve.
func (c *cluster) host() string { return "https://" + c.name + ".cluster.invalid" }

func (c *cluster) requestRecord(info apiserver.Info) *trace.Request {
	object := trace.Ref{Cluster: c.name, Group: info.Group, Kind: info.Kind, Namespace: info.Namespace, Name: info.Name}
	if object.Kind == "" {
		object.Kind = info.Resource
	} else if info.Group == "extensions" { // whose kinds have moved to other groups
		object.Group = path.Dir(removed.Find(info.Group+"/"+info.Version, info.Kind).Successor)
	}
	return &trace.Request{Verb: info.Verb, Object: c.shown(object), Subresource: info.Subresource, DryRun: info.DryRun}
}

// A link is a replica's way to one cluster.
type link struct {
	replica *replica
	cluster *cluster
	watches []*stream
	// identity says whom the API server takes the bearer of the replica's own token for.
	identity context.Context
}

// Send carries a request of a process that has a driver.
func (p *replica) Send(request *http.Request, body []byte, caller process.Caller, to process.Receiver) (hangUp func()) {
	l := p.linksByHost["https://"+request.URL.Hostname()]
	if l == nil {
		return p.callService(request, body, caller, to)
	}
	info, user := l.cluster.server.Describe(request), l.userOf(request, false)
	if !info.Discovery {
		x := &exchange{link: l, user: user, request: request, body: body, caller: caller, record: l.cluster.requestRecord(info), to: to}
		x.depart()
		return x.abandon
	}
	if answer, err := l.discover(request.WithContext(user), body, func(note func()) { note() }); err != nil {
		to.Fail(err)
	} else {
		to.Reply(answer.code, answer.header, answer.body, false)
	}
	return func() {}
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
