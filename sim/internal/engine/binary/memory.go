package binary

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"slices"
	"sync/atomic"
)

// A digest stands for all that a guest has been given, and so for its state.
type digest [sha256.Size]byte

func (d digest) then(texts ...string) (next digest) {
	h := sha256.New()
	h.Write(d[:])
	for _, text := range texts {
		h.Write(binary.AppendUvarint(nil, uint64(len(text))))
		_, _ = io.WriteString(h, text) // A hash takes anything.
	}
	h.Sum(next[:0])
	return next
}

// These bound a memory, however many runs it sees.
const (
	mostCheckpoints = 8
	generationBytes = 16 << 20
	bytesOfAnEntry  = 128
)

// A memory holds the answers that guests gave lately, and some guests that were left waiting for a turn.
type memory struct {
	// answers are dropped a generation at a time, unless they have been used since they grew old.
	young, old map[digest][]byte
	youngBytes int

	checkpoints []*checkpoint
	// clock counts the times that a checkpoint was kept or used.
	clock int

	// unrepeatable holds the executables that have answered one input in two ways. misled is set when one just has.
	unrepeatable map[string]bool
	misled       atomic.Bool
}

type checkpoint struct {
	*child
	given          digest
	uses, lastUsed int
}

// remembered is that of this OS process, which plays one run at a time. Checkpoints end themselves when it ends.
var remembered = memory{young: map[digest][]byte{}, unrepeatable: map[string]bool{}}

func (m *memory) answer(given digest) (encoded []byte, known bool) {
	if encoded, known = m.young[given]; known {
		return encoded, true
	}
	if encoded, known = m.old[given]; known {
		m.learn(given, encoded)
	}
	return encoded, known
}

func (m *memory) learn(given digest, encoded []byte) {
	if m.youngBytes += len(encoded) + bytesOfAnEntry; m.youngBytes > generationBytes {
		m.young, m.old, m.youngBytes = map[digest][]byte{}, m.young, len(encoded)
	}
	m.young[given] = slices.Clone(encoded)
}

func (m *memory) checkpoint(given digest) *child {
	for _, c := range m.checkpoints {
		if c.given == given {
			m.clock++
			c.uses, c.lastUsed = c.uses+1, m.clock
			return c.child
		}
	}
	return nil
}

// keep makes room by ending the checkpoint that has been of least use lately.
func (m *memory) keep(given digest, waiting *child) {
	if len(m.checkpoints) == mostCheckpoints {
		worth := func(c *checkpoint) int { return c.lastUsed + 4*mostCheckpoints*min(c.uses, 4) }
		slices.SortFunc(m.checkpoints, func(a, b *checkpoint) int { return cmp.Compare(worth(a), worth(b)) })
		m.checkpoints[0].kill()
		m.checkpoints = slices.Delete(m.checkpoints, 0, 1)
	}
	m.clock++
	m.checkpoints = append(m.checkpoints, &checkpoint{child: waiting, given: given, lastUsed: m.clock})
}

func (m *memory) distrust(executable string) {
	m.unrepeatable[executable] = true
	m.misled.Store(true)
}

// Misled reports whether a run since the last call was given remembered answers that its binary
// then did not repeat. Such a run means nothing. If it is played again, that binary starts afresh.
func Misled() bool { return remembered.misled.Swap(false) }
