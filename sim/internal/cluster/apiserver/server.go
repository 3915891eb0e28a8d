// Package apiserver is a Kubernetes API server in memory.
//
// It starts no goroutine or timer, except to serve a blocking watch, and reads the
// time from time.Now, so it cannot tell whether time is virtual. The same requests
// in the same order give the same bytes.
//
// A write reads the stored object, works out the next one with no lock held, and
// commits it if the stored one has not changed meanwhile; if it has, it starts again.
package apiserver

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// Options configure a [Server].
type Options struct {
	// Seed decides UIDs, generated names and addresses, together with the object's name and occurrence.
	Seed uint64
	// TokenKey goes into the signature of each token. Without it, whoever knows the seed can make tokens.
	TokenKey string
	// Webhook carries an admission or conversion call, to NAME.NAMESPACE.svc or the configured URL's host.
	// It is called with no lock held. If it is nil, calling a webhook is unsupported.
	Webhook func(*http.Request) (*http.Response, error)
	// Pods serves pods' log, exec, attach, portforward and proxy. If it is nil they are unsupported.
	Pods http.Handler
	// Unsupported is told of each refusal of something that is not simulated.
	Unsupported func(what string)
	// APIsOf, if set, is a minor release of Kubernetes. The API versions that have been removed since are served too.
	APIsOf int
	// NoPlugins turns off the admission plugins, so that a pod needs no ServiceAccount or class.
	NoPlugins bool
	// NoServiceAccounts turns off the ServiceAccount plugin alone, as envtest does.
	NoServiceAccounts bool
	// ExtraGenerations is added to each new object's generation, as if it had been edited that often.
	ExtraGenerations int64
	// Upstream, if set, is a real server that decides in this one's place. Calls must then not overlap, but for discovery.
	Upstream Upstream
}

// A Server is one cluster's API. It is safe for concurrent use.
type Server struct {
	options  Options
	names    identities
	standard *standardSet
	// absentWebhooks holds the URLs of the webhooks that were restored, and that nothing has served since.
	absentWebhooks sync.Map
	// arrivals are the upstream server's changes that are yet to be stored.
	arrivals []*arrival

	// committing orders commits and their notifications. It is taken before mu.
	committing sync.Mutex
	// mu guards the rest. It is never held while other code runs.
	mu          sync.RWMutex
	version     uint64
	compacted   uint64
	collections map[schema.GroupKind]*collection
	custom      *catalog
	addresses   map[string]string // a Service address or node port, and the UID that holds it
	observers   []func(Change)
}

type collection struct {
	store.Collection
	// watches is replaced rather than modified, so a copy of it can be read with no lock.
	watches []*Watch
}

// A Change is a committed write.
type Change struct {
	Type watch.EventType
	// Old is nil for an addition. For a deletion New is the last state.
	Old, New *store.Object
	// Context is that of the request.
	Context context.Context
}

// New returns a server that holds only what every cluster does: four namespaces, its own Service and the standard objects.
func New(options Options) *Server {
	s := &Server{
		options: options, names: identities{seed: options.Seed}, version: 1, standard: &standardSet{},
		collections: map[schema.GroupKind]*collection{}, custom: &catalog{}, addresses: map[string]string{},
	}
	if options.Upstream != nil {
		return s
	}
	if s.standard = standardSetAt(now().Time); options.NoServiceAccounts {
		s.collections[configMapKind] = &collection{} // Nor has envtest the controller that publishes the root certificate.
	}
	for _, name := range []string{"default", "kube-node-lease", "kube-public", "kube-system"} {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
		if _, err := s.Create(context.Background(), ownManager, namespace); err != nil {
			panic(fmt.Sprintf("creating the namespace %s: %v", name, err))
		}
	}
	if _, err := s.Create(context.Background(), ownManager, ownService()); err != nil {
		panic(fmt.Sprintf("creating the server's own Service: %v", err))
	}
	return s
}

// Observe has f called for each later change, in commit order and before the watches hear of it.
// f may read from the server, but must not write to it or open a watch.
func (s *Server) Observe(f func(Change)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = append(s.observers, f)
}

// Compact forgets all history: a watch or a list from an older version now gets 410.
func (s *Server) Compact() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.compacted = s.version
	for _, c := range s.collections {
		c.Compact(s.version)
	}
}

// Version returns the latest resourceVersion.
func (s *Server) Version() uint64 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.version
}

// Get returns an object as it is stored, or nil.
func (s *Server) Get(kind schema.GroupKind, namespace, name string) *store.Object {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.reading(kind).Get(namespace, name)
}

// List returns a namespace's objects as they are stored, in order. The namespace "" is all of them.
// It leaves out the standard objects that nobody has changed, which tell nothing about a run.
func (s *Server) List(kind schema.GroupKind, namespace string) []*store.Object {
	s.mu.RLock()
	shared := s.collections[kind] == nil && s.standard.kinds[kind] != nil
	s.mu.RUnlock()
	if shared {
		return nil
	}
	return slices.DeleteFunc(s.ListAll(kind, namespace), func(o *store.Object) bool { return o.Standard })
}

// ListAll is [Server.List] with the standard objects, as a client sees it.
func (s *Server) ListAll(kind schema.GroupKind, namespace string) []*store.Object {
	s.mu.RLock()
	defer s.mu.RUnlock()
	c := s.reading(kind)
	if c.Len() == 0 {
		return nil
	}
	return slices.Collect(c.All(namespace, ""))
}

func (s *Server) count(kind schema.GroupKind) int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.reading(kind).Len()
}

var noObjects collection

// reading returns a collection that must not be changed. mu must be held.
func (s *Server) reading(kind schema.GroupKind) *collection {
	if kind == newEventKind {
		kind = eventKind
	}
	if c := s.collections[kind]; c != nil {
		return c
	}
	if shared := s.standard.kinds[kind]; shared != nil {
		return shared()
	}
	return &noObjects
}

// writing returns a collection, which it makes if need be. mu must be held for writing.
func (s *Server) writing(kind schema.GroupKind) *collection {
	c := s.collections[kind]
	if c == nil {
		c = &collection{}
		for o := range s.reading(kind).All("", "") {
			c.Record(store.Event{Type: watch.Added, New: o})
		}
		c.Compact(s.compacted)
		s.collections[kind] = c
	}
	return c
}

// unsupported refuses something that is not simulated, by name.
func (s *Server) unsupported(format string, args ...any) error {
	what := fmt.Sprintf(format, args...)
	if s.options.Unsupported != nil {
		s.options.Unsupported(what)
	}
	return statusError(http.StatusNotImplemented, "NotSimulated", what+" is not simulated")
}
