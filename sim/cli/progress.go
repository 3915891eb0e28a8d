package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// A progress is one line on a terminal that says what a command is doing, and for how
// long it has. Anywhere else it writes nothing. It is safe for concurrent use.
type progress struct {
	terminal io.Writer
	began    time.Time
	stop     chan struct{}

	mu              sync.Mutex
	finished, total int
	label           string
	shown, ended    bool
}

// progress starts a line that counts up to total. Call done before the command returns.
func (a *app) progress(total int) *progress {
	p := &progress{total: total, began: time.Now(), stop: make(chan struct{})}
	if terminalWidth(a.stderr) > 0 {
		p.terminal = a.stderr
		go p.tick()
	}
	return p
}

func (p *progress) tick() {
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		p.draw()
		select {
		case <-ticker.C:
		case <-p.stop:
			return
		}
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended {
		return
	}
	line := fmt.Sprintf("[%d/%d, %s] %s", p.finished, p.total, time.Since(p.began).Truncate(time.Second), phrase.Line(p.label))
	fmt.Fprint(p.terminal, "\r\x1b[K"+phrase.Cut(line, max(terminalWidth(p.terminal), 10)-1))
	p.shown = true
}

// say sets what is being done.
func (p *progress) say(label string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.label = label
}

// step counts one more as finished.
func (p *progress) step(label string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished++
	p.label = label
}

// aside takes the line away while write writes to the same terminal.
func (p *progress) aside(write func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	return write()
}

func (p *progress) erase() {
	if p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
	p.shown = false
}

// done takes the line away for good.
func (p *progress) done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.ended = true
		close(p.stop)
		p.erase()
	}
}
