package apiserver

import (
	"fmt"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The limits of etcd and of the real server's connection to it.
const (
	maxStoredSize  = 1536 << 10
	maxMessageSize = 2 << 20
)

// write stores next in place of stored, which is nil for a new object, and returns it in the request's version.
func (q *request) write(stored, next *store.Object) (*store.Object, error) {
	s := q.server
	next, err := s.toStorage(q.ctx, q.resource, next, stored)
	if err != nil {
		return nil, err
	}
	change := watch.Added
	if stored != nil {
		if change = watch.Modified; next == stored || content.Equal(next.Content, stored.Content) {
			q.outcome.Noop = true
			return s.view(q.ctx, q.resource, stored)
		}
	}
	if !q.DryRun {
		if err := q.checkSize(stored, next); err != nil {
			return nil, err
		}
		if next, err = q.commit(change, stored, next); err != nil {
			return nil, err
		}
	}
	return s.view(q.ctx, q.resource, next)
}

func (q *request) checkSize(stored, next *store.Object) error {
	size := q.size
	if stored != nil && q.Verb != "update" && size > 0 && stored.Typed() == nil {
		size += len(stored.JSON())
	}
	if typed, ok := next.Typed().(interface{ Size() int }); ok && size > 0 {
		size = typed.Size()
	} else if size > maxStoredSize/4 { // managedFields can make an object some times larger than its request
		size = len(next.JSON())
	}
	switch {
	case size > maxMessageSize:
		return fmt.Errorf("rpc error: code = ResourceExhausted desc = trying to send message larger than max (%d vs. %d)", size, maxMessageSize)
	case size > maxStoredSize:
		return fmt.Errorf("etcdserver: request is too large")
	}
	return nil
}

// commit gives next its resourceVersion and publishes it, unless old is no longer what is stored.
func (q *request) commit(change watch.EventType, old, next *store.Object) (*store.Object, error) {
	s := q.server
	if s.options.Upstream != nil {
		return nil, s.unsupported("on a real API server, a change to a %s that no request makes", next.Kind)
	}
	tried := map[*resource]bool{}
	for {
		committed, unready, err := s.publish(q, store.Event{Type: change, Old: old, New: next}, tried)
		if err != nil {
			return nil, err
		}
		if unready == nil {
			q.followUp(change, committed)
			return committed, nil
		}
		// A failed conversion does not fail the write: it ends the watches of that version.
		tried[unready] = true
		_, _ = s.view(q.ctx, unready, next)
		if old != nil {
			_, _ = s.view(q.ctx, unready, old)
		}
	}
}

// publish commits an event, or else returns a watched version that must first be made by a webhook.
func (s *Server) publish(q *request, e store.Event, tried map[*resource]bool) (*store.Object, *resource, error) {
	s.committing.Lock()
	defer s.committing.Unlock()

	home := q.resource.home
	s.mu.Lock()
	c := s.writing(home)
	watches, observers := c.watches, s.observers
	var err error
	if c.Get(e.New.Namespace, e.New.Name) != e.Old {
		err = errRaced
	}
	for _, w := range watches {
		if err == nil && !tried[w.resource] && (w.resource.needsWebhook(e.New) || w.resource.needsWebhook(e.Old)) {
			s.mu.Unlock()
			return nil, w.resource, nil
		}
	}
	if err == nil && home == serviceKind {
		err = s.holdAddresses(e, q.Verb == restoreVerb)
	}
	if err != nil {
		s.mu.Unlock()
		return nil, nil, err
	}
	s.version++
	e.New = e.New.At(s.version)
	c.Record(e)
	var outdated []*Watch
	if home == definitionKind {
		outdated = s.serveDefinition(e)
	}
	s.mu.Unlock()

	if e.Type == watch.Deleted && e.New.Meta().GenerateName == "" {
		s.names.advance(subjectOf(q.resource, e.New.Namespace, e.New.Name))
	}
	for _, observe := range observers {
		observe(Change{Type: e.Type, Old: e.Old, New: e.New, Context: q.ctx})
	}
	var frames frameCache
	for _, w := range watches {
		w.deliver(e, &frames)
	}
	for _, w := range outdated {
		w.end(nil)
	}
	return e.New, nil, nil
}

// followUp does at once what the controllers inside the real server do soon after a change.
func (q *request) followUp(change watch.EventType, o *store.Object) {
	switch r := q.resource; {
	case r.home == definitionKind:
		q.settleDefinitions(change, o)
	case r.definition != nil && change == watch.Deleted && q.server.count(r.home) == 0:
		q.releaseDefinition(r.plural + "." + r.gvk.Group)
	}
}

// rewrite changes an object with no admission or validation. edit reports whether to go on.
func (q *request) rewrite(edit func(d *draft, old *store.Object) error) (*store.Object, error) {
	for {
		stored, old, err := q.current()
		if err != nil {
			return nil, err
		}
		d := q.resource.draftOf(old)
		if err := edit(d, old); err != nil {
			return nil, err
		}
		if o, err := q.write(stored, d.object(old)); err != errRaced {
			return o, err
		}
	}
}
