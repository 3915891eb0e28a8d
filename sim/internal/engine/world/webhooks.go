package world

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/trace"
)

const webhookTimeout = 10 * time.Second

// callWebhook runs within a request, on the kernel's goroutine. A handler may itself wait
// for a request, so the kernel goes on until it returns.
func (c *cluster) callWebhook(request *http.Request) (*http.Response, error) {
	w := c.world
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	answer := newReply()
	if s := w.webhookService(request.URL); s != nil && s.Handler != nil {
		answer.serve(s.Handler, request, body)
		return answer.response(request), nil
	}
	// The newest replica answers, as once a rollout has made it ready.
	for _, p := range slices.Backward(c.behind(request.URL)) {
		if p.Dead() || p.partitions > 0 {
			continue
		}
		timeout, err := time.ParseDuration(request.URL.Query().Get("timeout"))
		if err != nil {
			timeout = webhookTimeout
		}
		switch served, err := p.ask(0, request, body, timeout); {
		case errors.Is(err, errNotServed):
		case err != nil:
			return nil, err
		default:
			return served.response(request), nil
		}
	}
	return nil, fmt.Errorf("%w for service %q", apiserver.ErrNoEndpoints, request.URL.Hostname())
}

// How closely a replica is tied to a webhook's Service. A linked program has no Pod, and manifests that are not rendered
// name a Service that does not exist, so the weaker ties count where there is no stronger one.
const (
	notSelected = iota
	sameCluster
	sameNamespace
	sameName
	selected
)

// behind gives the replicas to which a webhook's call may go. Those that have ended count, so that a call fails while
// its process restarts, and does not go to another that serves the same path.
func (c *cluster) behind(u *url.URL) (replicas []*replica) {
	name, rest, _ := strings.Cut(u.Hostname(), ".")
	namespace, _, _ := strings.Cut(rest, ".")
	closest := sameCluster
	for _, p := range c.world.replicas {
		if p.Cluster != c.name || p.Driver() == nil && p.Webhook(u.Path) == nil {
			continue
		}
		switch tie := c.tie(p, namespace, name); {
		case tie > closest:
			closest, replicas = tie, []*replica{p}
		case tie == closest:
			replicas = append(replicas, p)
		}
	}
	return replicas
}

func (c *cluster) tie(p *replica, namespace, name string) int {
	if p.Env.Namespace != namespace {
		return sameCluster
	}
	if o := c.server.Get(schema.GroupKind{Kind: "Service"}, namespace, name); o != nil && len(o.Typed().(*corev1.Service).Spec.Selector) > 0 {
		selector := labels.SelectorFromValidatedSet(o.Typed().(*corev1.Service).Spec.Selector)
		if own := c.server.Get(groupKind(p.object), p.object.Namespace, p.object.Name); own != nil {
			if selector.Matches(labels.Set(own.Meta().Labels)) {
				return selected
			}
			return notSelected
		}
		account, _ := p.Account()
		for _, o := range c.server.List(schema.GroupKind{Group: "apps", Kind: "Deployment"}, namespace) {
			if t := &o.Typed().(*appsv1.Deployment).Spec.Template; t.Spec.ServiceAccountName == account && selector.Matches(labels.Set(t.Labels)) {
				return selected
			}
		}
	}
	if p.spec.Name == name {
		return sameName
	}
	return sameNamespace
}

func (w *World) whyNoWebhook() string {
	for _, s := range w.processes {
		if len(s.restarts) > 0 {
			return s.restarts[0].why
		}
	}
	return "no process behind its Service serves that path: register the webhook in the set-up function, and start the process first"
}

// checkWebhooks refuses to judge a run in which a registered webhook could never be called.
func (w *World) checkWebhooks() {
	for _, s := range w.processes {
		p := s.leader()
		if p == nil || p.Source.Role != trace.RoleController {
			continue
		}
		for _, path := range p.WebhookPaths() {
			if !p.links[0].cluster.configures(path) {
				w.Note(fmt.Sprintf("%s serves a webhook at %s, but no webhook configuration or CRD calls it: load the manifests that do, which are in the rendered install or config/webhook", s.spec.Name, path), true)
			}
		}
	}
}

func (c *cluster) configures(path string) bool {
	const admission = "admissionregistration.k8s.io"
	for _, kind := range []schema.GroupKind{
		{Group: admission, Kind: "MutatingWebhookConfiguration"},
		{Group: admission, Kind: "ValidatingWebhookConfiguration"},
		{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"},
	} {
		for _, o := range c.server.List(kind, "") {
			settings := o.Content["webhooks"]
			if spec, ok := o.Content["spec"].(map[string]any); ok {
				settings = spec["conversion"]
			}
			// The path ends a service's path or a URL.
			if strings.Contains(encode(settings), strconv.Quote(path)[1:]) {
				return true
			}
		}
	}
	return false
}
