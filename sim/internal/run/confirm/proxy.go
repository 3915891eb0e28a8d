package confirm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/controlplane"
	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
)

// A proxy gives each line that a run opens a control plane of its own.
type proxy struct {
	Options
	dir     string
	managed bool
	// failure is the first reason for which a control plane could not go on.
	failure atomic.Pointer[error]
}

// A session is one control plane, which lasts as long as one line from a run.
type session struct {
	*proxy
	line     *relay.Line
	plane    *controlplane.Plane
	client   *http.Client
	store    *follower
	webhooks *webhooks
	pace     pace
	// running are the jobs that may yet use the plane.
	running sync.WaitGroup
}

// serve starts a control plane, and answers the line until it is closed.
func (p *proxy) serve(ctx context.Context, line *relay.Line) {
	defer line.Close()
	// An interrupt must reach a session that waits for its run.
	defer context.AfterFunc(ctx, func() { _ = line.Close() })()
	ctx, fail := context.WithCancelCause(ctx)
	s := &session{proxy: p, line: line}
	dir, err := os.MkdirTemp(p.dir, "")
	if err == nil {
		defer os.RemoveAll(dir)
		err = s.start(ctx, dir, fail)
	}
	if s.plane != nil {
		defer s.plane.Stop()
	}
	defer s.running.Wait()
	defer fail(nil)
	if err != nil {
		fail(err)
	}
	err = s.tell(ctx, func() (relay.News, error) { return relay.News{Managed: p.managed}, s.store.catchUp(ctx, 0) })
	for err == nil {
		_, err = s.next(ctx)
	}
}

func (s *session) start(ctx context.Context, dir string, fail func(error)) (err error) {
	if s.webhooks, err = listenForWebhooks(ctx, dir, fail); err != nil {
		return err
	}
	if s.plane, err = controlplane.Start(ctx, controlplane.Options{
		Assets: s.Assets, Dir: dir, Env: s.webhooks.env,
		APIServerFlags: []string{s.webhooks.flag, "--etcd-compaction-interval=0"},
	}); err != nil {
		return err
	}
	if s.client, err = rest.HTTPClientFor(s.plane.Config); err != nil {
		return err
	}
	s.store = follow(ctx, s.plane.EtcdURL, s.definition, fail)
	return nil
}

// next does what the run asks for. If the run answers a webhook's call instead, it returns that.
func (s *session) next(ctx context.Context) (*relay.Reply, error) {
	var ask relay.Ask
	switch err := s.line.Decode(&ask); {
	case err != nil || ask.Answer != nil:
		return ask.Answer, err
	case ask.Request == nil:
		return nil, s.tell(ctx, func() (relay.News, error) { return s.tick(ctx) })
	}
	return nil, s.tell(ctx, func() (relay.News, error) { return s.pass(ctx, ask.Request) })
}

// tell sends the news that job gives, and before it, the webhook calls that come meanwhile.
func (s *session) tell(ctx context.Context, job func() (relay.News, error)) error {
	if ctx.Err() != nil {
		return s.fail(context.Cause(ctx))
	}
	var news relay.News
	done := make(chan error, 1)
	s.running.Go(func() {
		var err error
		news, err = job()
		done <- err
	})
	for {
		select {
		case err := <-done:
			if err = cmp.Or(context.Cause(ctx), err); err != nil {
				return s.fail(err)
			}
			news.Changes = s.store.take()
			return s.line.Encode(news)
		case call := <-s.webhooks.calls:
			var answer *relay.Reply
			err := s.line.Encode(relay.News{Call: call.request})
			for err == nil && answer == nil {
				answer, err = s.next(ctx)
			}
			if err != nil {
				return err
			}
			call.answer <- answer
		}
	}
}

func (s *session) fail(err error) error {
	s.failure.CompareAndSwap(nil, &err)
	return errors.Join(err, s.line.Encode(relay.News{Failure: err.Error()}))
}

// pass has the API server answer a request, and waits until the store's changes have come up to it.
func (s *session) pass(ctx context.Context, r *relay.Request) (news relay.News, err error) {
	if path, _, _ := strings.Cut(r.URL, "?"); r.Method == http.MethodPost && strings.HasSuffix(path, "/pods") && s.managed && !s.pace.managing.Load() {
		// A pod needs the ServiceAccount that the controller manager makes.
		err = s.manage(ctx)
	}
	if err == nil {
		news.Reply, err = s.send(ctx, r)
	}
	switch {
	case err != nil:
	case r.Method != http.MethodGet:
		err = s.store.catchUp(ctx, 0)
	case news.Reply.Version != 0:
		err = s.store.catchUp(ctx, news.Reply.Version)
	}
	return news, err
}

func (s *session) send(ctx context.Context, r *relay.Request) (reply relay.Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, controlplane.Patience)
	defer cancel()
	// The path is all that the run chooses.
	request, err := http.NewRequestWithContext(ctx, r.Method, s.plane.Config.Host+"/"+strings.TrimLeft(r.URL, "/"), bytes.NewReader(r.Body))
	if err != nil {
		return reply, err
	}
	if r.Header != nil {
		request.Header = r.Header
	}
	response, err := s.client.Transport.RoundTrip(request)
	if err != nil {
		return reply, fmt.Errorf("kube-apiserver did not answer: %w", err)
	}
	defer response.Body.Close()
	reply = relay.Reply{Code: response.StatusCode, Header: response.Header}
	if reply.Body, err = io.ReadAll(response.Body); err == nil {
		summarise(&reply)
	}
	return reply, err
}

// summarise fills in what the trace needs of a reply's body.
func summarise(reply *relay.Reply) {
	var body struct {
		Metadata        struct{ Name, ResourceVersion string }
		Reason, Message string
	}
	// A body of another shape has none of these.
	_ = json.Unmarshal(asJSON(reply.Body), &body)
	reply.Name = body.Metadata.Name
	reply.Version, _ = strconv.ParseUint(body.Metadata.ResourceVersion, 10, 64)
	if reply.Code >= http.StatusBadRequest {
		reply.Reason, reply.Message = body.Reason, cmp.Or(body.Message, http.StatusText(reply.Code))
	}
}

// definition gives a CRD as version v1 has it, once the server serves its kind or has refused to.
// etcd holds an older version. It gives nil for one that has gone.
func (s *session) definition(ctx context.Context, name string) ([]byte, error) {
	for deadline := time.Now().Add(controlplane.Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		reply, err := s.send(ctx, &relay.Request{Method: http.MethodGet, URL: "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/" + name})
		if err != nil || reply.Code == http.StatusNotFound {
			return nil, err
		}
		var crd struct {
			Status struct{ Conditions []metav1.Condition }
		}
		if err := json.Unmarshal(reply.Body, &crd); err != nil {
			return nil, err
		}
		if meta.IsStatusConditionTrue(crd.Status.Conditions, "Established") || meta.IsStatusConditionFalse(crd.Status.Conditions, "NamesAccepted") {
			return reply.Body, nil
		}
	}
	return nil, fmt.Errorf("the CustomResourceDefinition %s was never established", name)
}
