// Package serve exposes a simulated cluster on loopback, in real time, for kubectl and
// for operators that run as programs of their own.
package serve

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Options configure a [Server].
type Options struct {
	// Port is the port on 127.0.0.1. With 0 the system picks one.
	Port    int
	Cluster kube.Options
	// Envtest makes the cluster like envtest's: with no nodes or actors, and where a pod needs no ServiceAccount.
	Envtest bool
	// Manifests, if set, are in the cluster before it takes its first request.
	Manifests *manifest.Set
	// Notice is told, one call at a time, of warnings and of what was refused as not simulated.
	Notice func(text string)
}

// A Server is a running cluster.
type Server struct {
	// Config is an administrator's.
	Config *rest.Config

	host *host
	http *http.Server
	done chan error
}

// Start loads the manifests, and then listens.
func Start(o Options) (_ *Server, err error) {
	notices := &notices{tell: o.Notice, told: map[string]bool{}}
	s := &Server{host: &host{}, done: make(chan error, 1)}
	defer func() {
		if err != nil {
			s.host.stop()
		}
	}()
	o.Cluster.Unsupported = func(what string) { notices.add("not simulated: " + what) }
	if o.Envtest {
		o.Cluster.Nodes, o.Cluster.Off = []kube.Node{}, kube.Actors()
	}
	hooks := &webhooks{host: s.host, notice: notices.add}
	api := apiserver.New(apiserver.Options{Webhook: hooks.call, NoServiceAccounts: o.Envtest, Seed: o.Cluster.Seed, TokenKey: rand.Text(), Unsupported: o.Cluster.Unsupported})
	hooks.api = api
	s.host.locked(func() {
		var cluster *kube.Cluster
		cluster, err = kube.Start(api, s.host, o.Cluster)
		if err == nil && o.Manifests != nil {
			err = load(api, cluster, o.Manifests, notices.add)
		}
	})
	if err != nil {
		return nil, err
	}

	certificate, authority, err := newCertificate()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(o.Port)))
	if err != nil {
		return nil, fmt.Errorf("cannot listen: %w", err)
	}
	s.Config = &rest.Config{
		Host: "https://" + listener.Addr().String(), BearerToken: rand.Text(),
		TLSClientConfig: rest.TLSClientConfig{CAData: authority},
	}
	s.http = &http.Server{
		Handler:           authenticate(s.Config.BearerToken, s.host.serialize(api)),
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0), // a failed handshake is the client's to report
	}
	go func() { s.done <- s.http.ServeTLS(listener, "", "") }()
	return s, nil
}

// Done gives the error that ended the server.
func (s *Server) Done() <-chan error { return s.done }

// Close ends the connections and the actors. The cluster's objects are lost.
func (s *Server) Close() error {
	s.host.stop()
	if err := s.http.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}
