package serve

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// webhooks calls those whose URL is on loopback, as envtest sets them up, and no other.
type webhooks struct {
	api    *apiserver.Server
	host   *host
	notice func(string)
}

func (w *webhooks) call(r *http.Request) (response *http.Response, err error) {
	// No name is looked up, so none can lead elsewhere.
	ip := net.ParseIP(r.URL.Hostname())
	if strings.EqualFold(r.URL.Hostname(), "localhost") {
		ip = net.IPv4(127, 0, 0, 1)
	}
	if !ip.IsLoopback() {
		w.notice(fmt.Sprintf("the webhook at %s is not called: give its clientConfig a url on 127.0.0.1", r.URL.Host))
		return nil, fmt.Errorf("%w for %q: reconsim serve calls webhooks only on loopback", apiserver.ErrNoEndpoints, r.URL.Hostname())
	}
	url, _, _ := strings.Cut(r.URL.String(), "?")
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: w.authorities(url)}, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(ip.String(), cmp.Or(r.URL.Port(), "443")))
		},
	}
	// A webhook may itself write to the cluster, and a slow one must not hold the others up.
	w.host.released(r.Context(), func() {
		if response, err = transport.RoundTrip(r); err != nil {
			return
		}
		defer response.Body.Close()
		var body []byte
		body, err = io.ReadAll(io.LimitReader(response.Body, 16*bodyLimit))
		response.Body = io.NopCloser(bytes.NewReader(body))
	})
	return response, err
}

// authorities gives the caBundle of the webhooks at a URL, or nil for the system's.
func (w *webhooks) authorities(url string) (pool *x509.CertPool) {
	const admission = "admissionregistration.k8s.io"
	for _, kind := range []schema.GroupKind{
		{Group: admission, Kind: "MutatingWebhookConfiguration"},
		{Group: admission, Kind: "ValidatingWebhookConfiguration"},
		{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"},
	} {
		for _, o := range w.api.List(kind, "") {
			for _, hook := range append([]any{content.Get(o.Content, "spec", "conversion", "webhook")}, content.List(o.Content, "webhooks")...) {
				config, _ := content.Step(hook, "clientConfig").(map[string]any)
				if bundle, _ := base64.StdEncoding.DecodeString(content.String(config, "caBundle")); len(bundle) > 0 && content.String(config, "url") == url {
					pool = cmp.Or(pool, x509.NewCertPool())
					pool.AppendCertsFromPEM(bundle)
				}
			}
		}
	}
	return pool
}
