package apiserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A webhookCall is a review to be sent.
type webhookCall struct {
	url     string
	seconds int32
	review  schema.GroupVersionKind
	request map[string]any
}

// ErrNoEndpoints is what [Options.Webhook] wraps when nothing serves a webhook.
var ErrNoEndpoints = errors.New("no endpoints available")

// errAbsent is for a webhook that was restored from a dump, and has never been served here.
var errAbsent = errors.New("the webhook is absent")

func (s *Server) isAbsent(url string) bool {
	_, absent := s.absentWebhooks.Load(url)
	return absent
}

func webhookURL(config registrationv1.WebhookClientConfig) string {
	if service := config.Service; service != nil {
		return fmt.Sprintf("https://%s.%s.svc:%d%s", service.Name, service.Namespace, ptr.Deref(service.Port, 443), ptr.Deref(service.Path, "/"))
	}
	return ptr.Deref(config.URL, "")
}

// reviewKind picks the first version that a webhook offers and the server speaks. The two have one shape.
func reviewKind(group, kind string, offered []string) schema.GroupVersionKind {
	for _, version := range offered {
		if version == "v1" || version == "v1beta1" {
			return schema.GroupVersionKind{Group: group, Version: version, Kind: kind}
		}
	}
	return schema.GroupVersionKind{Group: group, Version: "v1", Kind: kind}
}

// call sends a review and decodes the reply. It returns the UID that the reply should repeat.
func (s *Server) call(ctx context.Context, c webhookCall, reply any) (uid string, err error) {
	uid = string(s.names.uid(c.url, s.names.advance(c.url)))
	body := content.Marshal(map[string]any{
		"apiVersion": c.review.GroupVersion().String(), "kind": c.review.Kind, "request": content.With(c.request, uid, "uid"),
	})
	// The webhook's own API requests must not inherit the user or the outcome of the request that called it.
	ctx = context.WithValue(context.WithValue(ctx, outcomeKey{}, nil), userKey{}, nil)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(c.seconds)*time.Second)
	defer cancel()
	address := fmt.Sprintf("%s?timeout=%ds", c.url, c.seconds)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return uid, err
	}
	request.Header = http.Header{"Content-Type": {jsonType}, "Accept": {"application/json, */*"}, "User-Agent": {"kube-apiserver-admission"}}
	response, err := s.options.Webhook(request)
	if !errors.Is(err, ErrNoEndpoints) {
		s.absentWebhooks.Delete(c.url)
	} else if s.isAbsent(c.url) {
		return uid, errAbsent
	}
	if err != nil {
		return uid, &url.Error{Op: "Post", URL: address, Err: err}
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return uid, err
	}
	if response.StatusCode < http.StatusOK || response.StatusCode > http.StatusPartialContent {
		return uid, apierrors.NewGenericServerResponse(response.StatusCode, "post", schema.GroupResource{}, "", strings.TrimSpace(string(body)), 0, true)
	}
	return uid, kjson.UnmarshalCaseSensitivePreserveInts(body, reply)
}
