// Package pool does a runner's jobs on every core, in copies of this process.
//
// A [Pool] starts the copies (child.go), each of which calls [Serve] (worker.go). Jobs and answers
// cross as lines of JSON. When a copy dies, death.go reads the cause from its output, and rerun.go
// plays the job again to get the records that led there.
package pool

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// jobsPerWorker bounds what runs that leak goroutines or memory can cost.
const jobsPerWorker = 1000

// Options configure a [Pool].
type Options struct {
	// Scripts finds the same scripts as the workers do.
	Scripts runner.Scripts
	// Role is what [Role] gives in each worker. It must not be empty.
	Role string
	// Args are the arguments that lead this executable to call [Serve].
	Args []string
	// Env holds further environment variables for the workers.
	Env []string
	// Workers defaults to the number of cores that this process may use.
	Workers int
}

// A Pool does jobs in copies of this process, many in each. It survives a copy that
// panics, exits or stalls, and answers for that job with what it can tell.
type Pool struct {
	options Options
	slots   chan struct{}
	leaving sync.WaitGroup

	mu   sync.Mutex
	idle []*child
}

// New returns a pool that starts its workers as they are needed. Close it.
func New(o Options) *Pool {
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	return &Pool{options: o, slots: make(chan struct{}, o.Workers)}
}

// Size is the number of workers.
func (p *Pool) Size() int { return p.options.Workers }

// Do waits for a free worker and has it do the job. It is safe for concurrent use.
// The end of ctx ends the worker.
func (p *Pool) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return runner.Answer{}, ctx.Err()
	}
	if err := job.Validate(); err != nil {
		return runner.Answer{}, err
	}
	answer, err := p.attempt(ctx, order{Job: job}, nil)
	if died := (*death)(nil); errors.As(err, &died) {
		return p.rerun(ctx, job, died)
	}
	return answer, err
}

// attempt gives an order to one worker. The error is a *death if the worker ended.
func (p *Pool) attempt(ctx context.Context, o order, listen func(message)) (runner.Answer, error) {
	if err := ctx.Err(); err != nil {
		return runner.Answer{}, err
	}
	c := p.take(o.Job.Fresh)
	if c == nil {
		var err error
		if c, err = startChild(ctx, p.options); err != nil {
			return runner.Answer{}, err
		}
	}
	answer, err := c.do(ctx, o, listen)
	if c.ended || answer.Aborted || ctx.Err() != nil {
		c.stop()
	} else if c.jobs == jobsPerWorker {
		p.leaving.Go(c.dismiss)
	} else {
		p.mu.Lock()
		p.idle = append(p.idle, c)
		p.mu.Unlock()
	}
	return answer, err
}

// take gives the worker that was last used, whose caches are the warmest, or nil if a new
// one must be started.
func (p *Pool) take(fresh bool) *child {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	if fresh {
		if len(p.idle)+len(p.slots) > p.Size() {
			p.leaving.Go(p.idle[0].dismiss)
			p.idle = slices.Delete(p.idle, 0, 1)
		}
		return nil
	}
	c := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return c
}

// Close ends the workers, once every call of Do has returned.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		p.leaving.Go(c.dismiss)
	}
	p.idle = nil
	p.leaving.Wait()
}
