// Package tail keeps the end of what a child process prints, where its crash would be.
package tail

import (
	"bytes"
	"sync"
)

// kept is how much is kept at least.
const kept = 1 << 20

// A Buffer is an io.Writer that is safe for concurrent use. The zero value is empty.
type Buffer struct {
	mu   sync.Mutex
	text []byte
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.text = append(b.text, p...); len(b.text) > 2*kept {
		b.text = bytes.Clone(b.text[len(b.text)-kept:])
	}
	return len(p), nil
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return string(b.text)
}

// Take gives the text, and empties the buffer.
func (b *Buffer) Take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	text := string(b.text)
	b.text = nil
	return text
}
