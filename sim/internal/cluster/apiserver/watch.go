package apiserver

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A Frame is one event of a watch.
type Frame struct {
	// Type is empty, and Data nil, when the server only ends the watch.
	Type watch.EventType
	// Object is as it is stored. It is nil for a bookmark or an error.
	Object *store.Object
	// Initial marks the events that open a watch with the current state, and Last the end of the watch.
	Initial, Last bool
	// Data is the encoded event, ready for the body. It is shared: never modify it.
	Data []byte
}

// A Watch is an open watch.
type Watch struct {
	*selection
	server *Server
	format format
	send   func(Frame)
	// after is the version up to which the client needs no events.
	after   uint64
	stopped atomic.Bool
}

// OpenWatch starts a watch that needs no goroutine. It writes the status and headers to w,
// or else an error and returns nil. Then it calls send for the opening events, and later
// for each commit. send may stop a watch and read from the server, but nothing more.
// The caller ends the watch after its [Watch.Lifetime].
func (s *Server) OpenWatch(w http.ResponseWriter, r *http.Request, send func(Frame)) *Watch {
	x, err := s.begin(w, r)
	var opened *Watch
	if err == nil && x.Verb != "watch" {
		err = badRequest("the request is not for a watch")
	}
	if err == nil {
		opened, err = x.openWatch(send)
	}
	if err != nil {
		x.fail(err)
	}
	return opened
}

func (x *exchange) openWatch(send func(Frame)) (*Watch, error) {
	sel, err := x.selection(x.query)
	if err != nil {
		return nil, err
	}
	w := &Watch{selection: sel, server: x.server, format: x.format, send: send}
	for {
		unready, err := w.start(x)
		if err == nil && len(unready) > 0 {
			_, err = x.server.views(x.ctx, x.resource, unready)
		}
		if err != nil {
			return nil, err
		}
		if len(unready) == 0 {
			return w, nil
		}
	}
}

// start opens the watch, or else returns the objects that a webhook must convert first.
func (w *Watch) start(x *exchange) (unready []*store.Object, err error) {
	s, r := w.server, w.resource
	s.committing.Lock()
	defer s.committing.Unlock()

	s.mu.Lock()
	c, current, initial := s.writing(r.home), s.version, ptr.Deref(w.SendInitialEvents, false)
	horizon := c.Horizon()
	var events []store.Event
	if initial {
		for o := range c.All(w.namespace, "") {
			events = append(events, store.Event{Type: watch.Added, New: o})
		}
	} else if w.after = w.version; w.version >= horizon && w.version != 0 {
		events = slices.Clone(c.Since(w.version))
	}
	for _, e := range events {
		for _, o := range []*store.Object{e.Old, e.New} {
			if r.needsWebhook(o) {
				unready = append(unready, o)
			}
		}
	}
	if len(unready) == 0 {
		c.watches = append(slices.Clip(c.watches), w)
	}
	s.mu.Unlock()
	if len(unready) > 0 {
		return unready, nil
	}

	x.outcome.Version = current
	x.writeHeader(http.StatusOK, w.format.streamType())
	switch {
	case initial && w.version > current:
		w.end(versionTooLarge(w.version, current))
	case !initial && w.version != 0 && w.version < horizon:
		w.end(apierrors.NewResourceExpired(fmt.Sprintf("too old resource version: %d (%d)", w.version, horizon)))
	}
	for _, e := range events {
		w.deliver(e, &frameCache{initial: initial})
	}
	if initial {
		w.bookmark(current, true)
	}
	return nil, nil
}

// Stop ends the watch. It may be called at any time, and more than once.
func (w *Watch) Stop() {
	if w.stopped.Swap(true) {
		return
	}
	s := w.server
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.writing(w.resource.home)
	c.watches = slices.DeleteFunc(slices.Clone(c.watches), func(other *Watch) bool { return other == w })
}

// Bookmark sends the latest version, if the client asked for bookmarks.
func (w *Watch) Bookmark() {
	w.server.committing.Lock()
	defer w.server.committing.Unlock()
	w.bookmark(w.server.Version(), false)
}

func (w *Watch) bookmark(version uint64, endsInitial bool) {
	if !w.AllowWatchBookmarks || w.stopped.Load() || version < w.after {
		return
	}
	r, meta := w.resource, &metav1.ObjectMeta{ResourceVersion: strconv.FormatUint(version, 10)}
	if endsInitial {
		meta.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
	}
	var o *store.Object
	if r.goType != nil {
		typed := r.newTyped()
		*store.MetaOf(typed) = *meta
		o = r.wrap(typed)
	} else {
		o = store.NewObject(r.gvk, r, content.With(r.empty(), content.FromTyped(meta, nil), "metadata"), meta, nil)
	}
	if data, err := w.format.object(r, o); err == nil {
		w.send(Frame{Type: watch.Bookmark, Initial: endsInitial, Data: w.format.frame(watch.Bookmark, data)})
	}
}

// end stops the watch from the server's side, with an error or without.
func (w *Watch) end(err error) {
	if w.stopped.Load() {
		return
	}
	w.Stop()
	last := Frame{Last: true}
	if err != nil {
		last.Type, last.Data = watch.Error, w.format.frame(watch.Error, w.format.status(asStatus(err).ErrStatus))
	}
	w.send(last)
}

// A frameCache holds the encodings of one event, so that each is made once for all its watchers.
type frameCache struct {
	initial bool
	frames  []cachedFrame
}

type cachedFrame struct {
	resource *resource
	format   format
	Frame
}

func (w *Watch) deliver(e store.Event, cache *frameCache) {
	if w.stopped.Load() || e.New.ResourceVersion <= w.after || w.namespace != "" && w.namespace != e.New.Namespace {
		return
	}
	change, err := w.seenAs(e)
	if change == "" && err == nil {
		return
	}
	if w.format.as == asTable {
		defer func() { w.format.headed = true }()
	}
	for _, c := range cache.frames {
		if c.Type == change && c.resource == w.resource && c.format == w.format {
			w.send(c.Frame)
			return
		}
	}
	frame := Frame{Type: change, Object: e.New, Initial: cache.initial}
	if change == watch.Deleted && e.Type != watch.Deleted {
		frame.Object = e.Old.At(e.New.ResourceVersion)
	}
	var view *store.Object
	if err == nil {
		view, err = w.view(frame.Object)
	}
	if err == nil {
		frame.Data, err = w.format.object(w.resource, view)
	}
	if err != nil {
		w.end(err)
		return
	}
	frame.Data = w.format.frame(change, frame.Data)
	cache.frames = append(cache.frames, cachedFrame{w.resource, w.format, frame})
	w.send(frame)
}

// seenAs returns what an event is to this watch: an object that enters its selection is added, and one that leaves is deleted.
func (w *Watch) seenAs(e store.Event) (change watch.EventType, err error) {
	selected := func(o *store.Object) bool {
		if o != nil && err == nil && w.needsView() {
			o, err = w.view(o)
		}
		return o != nil && err == nil && w.matches(o)
	}
	switch was, is := selected(e.Old), e.Type != watch.Deleted && selected(e.New); {
	case err != nil:
	case was && is:
		change = watch.Modified
	case is:
		change = watch.Added
	case was:
		change = watch.Deleted
	}
	return change, err
}

// view calls no webhook, since a lock is held: the commit has tried that already.
func (w *Watch) view(o *store.Object) (*store.Object, error) {
	if w.resource.needsWebhook(o) {
		return nil, apierrors.NewInternalError(fmt.Errorf("conversion webhook for %s/%s, Kind=%s failed", o.Group, o.Version, o.Kind))
	}
	return w.server.view(context.Background(), w.resource, o)
}

// Lifetime is how long the server keeps the watch open: as long as the client asked, or else 30 to 60 minutes.
func (w *Watch) Lifetime() time.Duration {
	if seconds := ptr.Deref(w.TimeoutSeconds, 0); seconds > 0 {
		return time.Duration(min(seconds, math.MaxInt32)) * time.Second
	}
	const least = 30 * time.Minute
	names, series := &w.server.names, "watch "+w.resource.plural
	return least + least*time.Duration(names.draw(series, names.advance(series))[0])/256
}
