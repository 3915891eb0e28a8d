package world

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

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
	for _, p := range slices.Backward(w.replicas) {
		if p.Dead() || p.Cluster != c.name || p.partitions > 0 {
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

func (w *World) whyNoWebhook() string {
	for _, s := range w.processes {
		if len(s.restarts) > 0 {
			return s.restarts[0].why
		}
	}
	return "no process serves that path: register the webhook in the set-up function, and start the process first"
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
