package world

import (
	"context"
	"io"
	"sync"
)

// A streamBody is the response body that a watch's client reads.
type streamBody struct {
	mu     sync.Mutex
	filled sync.Cond
	chunks [][]byte
	err    error
	// hangUp tells the kernel that the client has gone.
	hangUp  func()
	unwatch func() bool
}

func newStreamBody(ctx context.Context, hangUp func()) *streamBody {
	b := &streamBody{hangUp: hangUp}
	b.filled.L = &b.mu
	b.unwatch = context.AfterFunc(ctx, func() { b.leave(ctx.Err()) })
	return b
}

func (b *streamBody) add(data []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(data) > 0 {
		b.chunks = append(b.chunks, data)
		b.filled.Signal()
	}
}

// end makes Read fail once it has had what is buffered. It reports whether the body was open.
func (b *streamBody) end(err error) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return false
	}
	b.err = err
	b.filled.Broadcast()
	return true
}

func (b *streamBody) leave(err error) {
	if b.end(err) {
		b.hangUp()
	}
}

func (b *streamBody) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.chunks) == 0 && b.err == nil {
		b.filled.Wait()
	}
	if len(b.chunks) == 0 {
		return 0, b.err
	}
	n := copy(p, b.chunks[0])
	if b.chunks[0] = b.chunks[0][n:]; len(b.chunks[0]) == 0 {
		b.chunks[0] = nil
		b.chunks = b.chunks[1:]
	}
	return n, nil
}

func (b *streamBody) Close() error {
	b.unwatch()
	b.leave(io.EOF)
	return nil
}
