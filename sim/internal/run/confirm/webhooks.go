package confirm

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/cert"

	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
)

// egress sends each connection that the API server makes, other than to etcd, to a Unix socket.
const egress = `apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
  - {name: cluster, connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %[1]q}}}}
  - {name: controlplane, connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %[1]q}}}}
`

// webhooks stands in for every host that the API server calls, so that it reaches only the run's programs.
type webhooks struct {
	// flag and env are for the API server.
	flag  string
	env   []string
	calls chan call

	key       *ecdsa.PrivateKey
	authority *x509.Certificate
}

type call struct {
	request *relay.Request
	answer  chan *relay.Reply
}

func listenForWebhooks(ctx context.Context, dir string, fail func(error)) (_ *webhooks, err error) {
	socket, config, roots := filepath.Join(dir, "egress"), filepath.Join(dir, "egress.yaml"), filepath.Join(dir, "roots.pem")
	w := &webhooks{flag: "--egress-selector-config-file=" + config, env: []string{"SSL_CERT_FILE=" + roots}, calls: make(chan call)}
	if w.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return nil, err
	}
	if w.authority, err = cert.NewSelfSignedCACert(cert.Config{CommonName: "reconsim"}, w.key); err != nil {
		return nil, err
	}
	if err := errors.Join(
		os.WriteFile(config, fmt.Appendf(nil, egress, socket), 0o600),
		os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: w.authority.Raw}), 0o600),
	); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go w.tunnel(ctx, conn, fail)
		}
	}()
	return w, nil
}

// tunnel answers a CONNECT as the host that it names. A broken connection is the API server's to report.
func (w *webhooks) tunnel(ctx context.Context, conn net.Conn, fail func(error)) {
	defer conn.Close()
	connect, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
	host, _, _ := net.SplitHostPort(connect.RequestURI)
	secured := tls.Server(conn, &tls.Config{GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if hello.ServerName != "" {
			host = hello.ServerName
		}
		return w.certificate(host)
	}})
	var refusal *net.OpError
	if errors.As(secured.HandshakeContext(ctx), &refusal) && refusal.Op == "remote error" {
		fail(fmt.Errorf("the API server calls %s, and trusts only the caBundle that was given for it, whose key is not known here", host))
	}
	for requests := bufio.NewReader(secured); ; {
		r, err := http.ReadRequest(requests)
		if err != nil {
			return
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		c := call{&relay.Request{Method: r.Method, URL: "https://" + r.Host + r.RequestURI, Header: r.Header, Body: body}, make(chan *relay.Reply, 1)}
		// The call is taken, and then answered.
		for calls := w.calls; c.answer != nil; {
			select {
			case calls <- c:
				calls = nil
			case a := <-c.answer:
				response := http.Response{StatusCode: a.Code, ProtoMajor: 1, ProtoMinor: 1, Header: a.Header, Body: io.NopCloser(bytes.NewReader(a.Body)), ContentLength: int64(len(a.Body))}
				_, c.answer = response.Write(secured), nil
			case <-ctx.Done():
				return
			}
		}
	}
}

func (w *webhooks) certificate(host string) (*tls.Certificate, error) {
	template := &x509.Certificate{NotBefore: time.Now().Add(-time.Hour), NotAfter: w.authority.NotAfter, DNSNames: []string{host}}
	if ip := net.ParseIP(host); ip != nil {
		template.DNSNames, template.IPAddresses = nil, []net.IP{ip}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, w.authority, &w.key.PublicKey, w.key)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: w.key}, err
}
