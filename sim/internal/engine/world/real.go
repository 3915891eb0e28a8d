package world

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// realActor is the trace's name for all that a real control plane does of its own accord.
const realActor = "control-plane"

// unmanaged are the actors that need a machine or a cloud, which no controller manager replaces.
var unmanaged = []string{"scheduler", "kubelet", "volume-binder", "provisioner", "load-balancer"}

// An upstream is the real control plane behind a cluster. See [apiserver.Upstream].
type upstream struct {
	*cluster
	line  *relay.Line
	ready relay.News
	// latest gives, by UID, the version of the last change to an object or to one that it owns.
	latest map[string]uint64
}

// connect has the proxy start a control plane for each cluster. It is called outside the bubble.
func (w *World) connect(config Config) error {
	for range max(len(config.Clusters), 1) {
		line, err := relay.Dial(config.Real)
		if err != nil {
			return err
		}
		w.upstreams = append(w.upstreams, &upstream{line: line, latest: map[string]uint64{}})
	}
	for _, u := range w.upstreams {
		if u.ready = u.line.Listen(); u.ready.Failure != "" {
			return errors.New(u.ready.Failure)
		}
	}
	return nil
}

func disconnect(upstreams []*upstream) {
	for _, u := range upstreams {
		_ = u.line.Close()
	}
}

// takeOver gives the cluster a server that follows the real one, and turns off the actors that the real one has.
func (u *upstream) takeOver(c *cluster, server apiserver.Options, options *kube.Options) {
	server.Upstream = u
	c.server = apiserver.New(server)
	c.server.Follow(u.ready.Changes)
	c.server.Observe(u.notice)
	u.cluster = c
	if u.ready.Managed {
		if slices.ContainsFunc(kube.Actors(), func(name string) bool {
			return !slices.Contains(unmanaged, name) && (slices.Contains(options.Off, name) || options.Delay[name] != 0)
		}) {
			u.giveUp("the script slows an actor or turns it off, which cannot be done to the real controller manager")
		}
		options.Off = slices.Concat(options.Off, slices.DeleteFunc(kube.Actors(), func(name string) bool { return slices.Contains(unmanaged, name) }))
	}
	u.tickIn(0)
}

// tickIn ties the clock to the real one: each tick blocks for as long as the proxy sees fit.
func (u *upstream) tickIn(d time.Duration) {
	u.world.kernel.After(d, 0, func() {
		news := u.exchange(relay.Ask{})
		u.tickIn(news.Next)
		u.server.Follow(news.Changes)
	})
}

func (u *upstream) Send(ctx context.Context, request *relay.Request) relay.News {
	if op, ok := ctx.Value(operationKey{}).(*operation); ok && slices.Contains(kube.Actors(), op.by.Process) &&
		op.by.Role == trace.RoleActor && !slices.Contains(unmanaged, op.by.Process) {
		u.world.Note(fmt.Sprintf("the simulated %s actor wrote in place of the controller manager", op.by.Process), false)
	}
	return u.exchange(relay.Ask{Request: request})
}

// exchange serves the webhooks that the API server calls before the news comes.
func (u *upstream) exchange(ask relay.Ask) (news relay.News) {
	for {
		kernel.Unwatched(func() { news = u.line.Exchange(ask) })
		switch {
		case news.Failure != "":
			u.giveUp(news.Failure)
			return relay.News{Next: time.Hour, Reply: relay.Reply{Code: http.StatusBadGateway, Message: news.Failure}}
		case news.Call == nil:
			return news
		}
		answer, err := u.serveWebhook(news.Call)
		if err != nil {
			// The API server quotes the body of this status alone.
			answer = &relay.Reply{Code: http.StatusInternalServerError, Header: http.Header{"Content-Type": {"text/plain"}}, Body: []byte(err.Error())}
		}
		ask = relay.Ask{Answer: answer}
	}
}

func (u *upstream) serveWebhook(call *relay.Request) (*relay.Reply, error) {
	request, err := http.NewRequest(call.Method, call.URL, bytes.NewReader(call.Body))
	if err != nil {
		return nil, err
	}
	request.Header = call.Header
	response, err := u.callWebhook(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return &relay.Reply{Code: response.StatusCode, Header: response.Header, Body: body}, err
}

func (u *upstream) giveUp(why string) {
	u.world.Note(why, true)
	u.world.gaveUp = true
	u.world.kernel.Halt()
}

// Elsewhere shows a change as an actor's reconcile. The real one does not say why it wrote, so the
// cause is taken to be the latest change to the object, to its owners or to what they own.
func (u *upstream) Elsewhere(change watch.EventType, next *store.Object, commit func(context.Context)) {
	if u.cluster == nil {
		commit(context.Background())
		return
	}
	var causes []uint64
	for _, uid := range family(next) {
		if version := u.latest[uid]; version != 0 {
			causes = []uint64{slices.Max(append(causes, version))}
		}
	}
	host, key := actorHost{u.cluster}, kube.Key{Group: next.Group, Kind: next.Kind, Namespace: next.Namespace, Name: next.Name}
	ctx, end := host.Begin(realActor, key, causes, false)
	defer end()
	verb := map[watch.EventType]string{watch.Added: "create", watch.Modified: "update", watch.Deleted: "delete"}[change]
	_ = host.Write(ctx, verb, key, "", func(ctx context.Context) error {
		commit(ctx)
		return nil
	})
}

func (u *upstream) notice(change apiserver.Change) {
	for _, uid := range family(change.New) {
		u.latest[uid] = change.New.ResourceVersion
	}
}

// family gives the UIDs of an object and its owners.
func family(o *store.Object) []string {
	uids := []string{o.UID}
	for _, owner := range o.Meta().OwnerReferences {
		uids = append(uids, string(owner.UID))
	}
	return uids
}
