package explore

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// A window starts jobs in order, as many at once as its runner takes, and gives their
// answers in that order.
type window struct {
	tasks   chan *task
	queue   []*task
	workers sync.WaitGroup
	closed  atomic.Bool
	cancel  context.CancelFunc
}

type task struct {
	job    runner.Job
	answer runner.Answer
	err    error
	done   chan struct{}
}

// newWindow returns a window that holds up to size jobs.
func newWindow(ctx context.Context, r runner.Runner, size int) *window {
	ctx, cancel := context.WithCancel(ctx)
	w := &window{tasks: make(chan *task, size), cancel: cancel}
	for range min(r.Size(), size) {
		w.workers.Go(func() {
			for t := range w.tasks {
				if !w.closed.Load() {
					t.answer, t.err = r.Do(ctx, t.job)
				}
				close(t.done)
			}
		})
	}
	return w
}

func (w *window) add(job runner.Job) {
	t := &task{job: job, done: make(chan struct{})}
	w.queue = append(w.queue, t)
	w.tasks <- t
}

// next waits for the oldest job.
func (w *window) next() (runner.Answer, error) {
	t := w.queue[0]
	w.queue = w.queue[1:]
	<-t.done
	return t.answer, t.err
}

// close drops the jobs that have not begun, and gives the others a moment: to end one ends its worker.
func (w *window) close() {
	w.closed.Store(true)
	close(w.tasks)
	defer w.cancel()
	defer time.AfterFunc(2*time.Second, w.cancel).Stop()
	w.workers.Wait()
}
