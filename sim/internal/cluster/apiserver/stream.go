package apiserver

import (
	"net/http"
	"sync"
	"time"
)

const (
	bookmarkPeriod = time.Minute
	// maxBacklog is the number of events by which a client may fall behind before its watch is ended.
	maxBacklog = 100000
)

// stream serves a watch on the request's own goroutine.
func (x *exchange) stream() error {
	var mu sync.Mutex
	var backlog []Frame
	ready := make(chan struct{}, 1)
	w, err := x.openWatch(func(f Frame) {
		mu.Lock()
		defer mu.Unlock()
		f.Last = f.Last || !f.Initial && len(backlog) >= maxBacklog
		if len(backlog) == 0 || !backlog[len(backlog)-1].Last {
			backlog = append(backlog, f)
		}
		select {
		case ready <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return err
	}
	defer w.Stop()

	timeout := time.After(w.Lifetime())
	bookmarks := time.NewTicker(bookmarkPeriod)
	defer bookmarks.Stop()
	for over := false; ; {
		mu.Lock()
		frames := backlog
		backlog = nil
		mu.Unlock()
		for _, f := range frames {
			if _, err := x.writer.Write(f.Data); err != nil || f.Last {
				return nil
			}
		}
		if flusher, ok := x.writer.(http.Flusher); ok {
			flusher.Flush()
		}
		if over {
			return nil
		}
		select {
		case <-ready:
		case <-bookmarks.C:
			w.Bookmark()
		case <-timeout:
			w.Bookmark()
			over = true
		case <-x.ctx.Done():
			return nil
		}
	}
}
