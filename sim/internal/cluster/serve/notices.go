package serve

import "sync"

// maxNotices bounds what a long-lived server remembers, and prints.
const maxNotices = 1000

// notices passes on each text once: a controller retries a refusal without end.
type notices struct {
	mu   sync.Mutex
	tell func(string)
	told map[string]bool
}

func (n *notices) add(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.tell != nil && !n.told[text] && len(n.told) < maxNotices {
		n.told[text] = true
		n.tell(text)
	}
}
