package apiserver

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"sync"

	"k8s.io/apimachinery/pkg/types"
)

// identities makes what the real server draws at random. Each value depends on the
// seed, on what it is for and on how often that was asked before, and on nothing else,
// so one more object in a run leaves the names of the others as they were.
type identities struct {
	seed   uint64
	mu     sync.Mutex
	counts map[string]uint64
}

func (n *identities) count(subject string) uint64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.counts[subject]
}

// advance returns the subject's count and raises it.
func (n *identities) advance(subject string) uint64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.counts == nil {
		n.counts = map[string]uint64{}
	}
	n.counts[subject]++
	return n.counts[subject] - 1
}

func (n *identities) draw(subject string, occurrence uint64) [sha256.Size]byte {
	input := binary.BigEndian.AppendUint64(make([]byte, 0, 128), n.seed)
	input = binary.BigEndian.AppendUint64(input, occurrence)
	return sha256.Sum256(append(input, subject...))
}

func (n *identities) uid(subject string, occurrence uint64) types.UID {
	b := n.draw(subject, occurrence)
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	h := hex.EncodeToString(b[:16])
	return types.UID(h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:])
}

// name completes a generateName.
func (n *identities) name(prefix, subject string, occurrence uint64) string {
	const alphabet, suffixLength, maxLength = "bcdfghjklmnpqrstvwxz2456789", 5, 63
	b := n.draw(subject, occurrence)
	name := []byte(prefix[:min(len(prefix), maxLength-suffixLength)])
	for i := range suffixLength {
		name = append(name, alphabet[int(binary.BigEndian.Uint16(b[2*i:]))%len(alphabet)])
	}
	return string(name)
}

func subjectOf(r *resource, namespace, name string) string {
	return r.home.Group + "/" + r.home.Kind + "/" + namespace + "/" + name
}
