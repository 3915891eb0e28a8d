package binary

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// A session is one start of a binary, turn by turn.
//
// What a guest does follows from what it has been given. So while it has been given just what an
// earlier run's was, its answers come from the [memory], and no process runs. At the first new input,
// a process is copied from the latest checkpoint on that way, and is given the turns that it lacks.
type session struct {
	executable string
	image      *image
	kernel     *kernel.Kernel
	shares     bool

	// given stands for all the guest's inputs so far.
	given digest
	// owed are the turns that were answered from memory. child is nil until they have been made up.
	owed  []owedTurn
	child *child
	// copied is set once the child has been copied, or if it is a copy.
	copied bool
}

// A turn's input is messages, and the mounted files that have changed.
type input struct {
	messages []byte
	files    files
}

type owedTurn struct {
	input
	given  digest
	answer []byte
}

// worthACheckpoint is the traffic, in bytes, that takes about as long to make up as a fork does.
const worthACheckpoint = 64 << 10

func newSession(executable string, im *image, k *kernel.Kernel, shares bool) (s *session, err error) {
	s = &session{executable: executable, image: im, kernel: k, shares: shares && !remembered.unrepeatable[executable]}
	if s.shares {
		s.given = digest{}.then(slices.Concat([]string{executable}, im.describe())...)
		if _, started := remembered.answer(s.given); started {
			return s, nil
		}
	}
	if s.child, err = spawn(executable, im); err == nil && s.shares {
		remembered.learn(s.given, nil)
	}
	return s, err
}

func (s *session) turn(in input) (answer, error) {
	if s.shares {
		s.given = s.given.then(append(flatten(in.files), string(in.messages))...)
	}
	if s.child == nil {
		if encoded, known := remembered.answer(s.given); known {
			s.owed = append(s.owed, owedTurn{input{slices.Clone(in.messages), in.files}, s.given, encoded})
			return recall(encoded), nil
		}
		if err := s.catchUp(); err != nil {
			return answer{}, err
		}
	}
	a, encoded, err := s.play(in)
	if s.shares && a.idle != nil && len(a.did) < mostMessages {
		remembered.learn(s.given, encoded)
	}
	return a, err
}

func (s *session) play(in input) (a answer, encoded []byte, err error) {
	if err := s.child.root.write(in.files); err != nil {
		return answer{}, nil, err
	}
	s.kernel.AwaitProcess(func() { a, encoded = s.child.turn(in.messages) }, s.child.interrupt)
	return a, encoded, nil
}

var errUnrepeatable = errors.New("it answered the same input otherwise than before")

// catchUp makes a process that has had the owed turns, and leaves a checkpoint if that was much work.
func (s *session) catchUp() (err error) {
	owed, traffic := s.owed, 0
	s.owed = nil
	for i := len(owed) - 1; i >= 0 && s.child == nil; i-- {
		if checkpoint := remembered.checkpoint(owed[i].given); checkpoint != nil {
			if s.child = s.fork(checkpoint, false); s.child != nil {
				owed = owed[i+1:]
			}
		}
	}
	if s.child == nil {
		if s.child, err = spawn(s.executable, s.image); err != nil {
			return err
		}
		traffic = worthACheckpoint
	}
	for _, t := range owed {
		a, encoded, err := s.play(t.input)
		if err != nil {
			return err
		}
		if !bytes.Equal(encoded, t.answer) && !bytes.Equal(a.essence(), recall(t.answer).essence()) {
			remembered.distrust(s.executable)
			return errUnrepeatable
		}
		traffic += len(t.messages) + len(encoded)
	}
	if len(owed) > 0 && traffic >= worthACheckpoint {
		if checkpoint := s.fork(s.child, true); checkpoint != nil {
			remembered.keep(owed[len(owed)-1].given, checkpoint)
		}
	}
	return nil
}

// fork gives nil if there can be no copy. A run then starts its process afresh.
func (s *session) fork(original *child, collect bool) (copied *child) {
	s.copied = true
	s.kernel.AwaitProcess(func() { copied, _ = original.fork(collect) }, original.interrupt)
	return copied
}

func (s *session) kill() {
	if s.child != nil {
		s.child.kill()
	}
}

func recall(encoded []byte) answer { return readAnswer(bytes.NewReader(encoded), func() {}) }

// essence encodes an answer without the texts that may hold addresses, which differ between processes.
func (a answer) essence() (encoded []byte) {
	for _, m := range a.did {
		switch m := m.(type) {
		case *wire.Log, *wire.Panic, *wire.Refused:
		case *wire.Request:
			bare := *m
			bare.Stack = ""
			encoded = wire.Append(encoded, &bare)
		default:
			encoded = wire.Append(encoded, m)
		}
	}
	if a.idle == nil {
		return encoded
	}
	return wire.Append(encoded, a.idle)
}

// flatten gives each key and its value, in order.
func flatten(pairs map[string]string) (texts []string) {
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		texts = append(texts, key, pairs[key])
	}
	return texts
}
