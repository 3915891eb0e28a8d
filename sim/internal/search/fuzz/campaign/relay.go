package campaign

import (
	"context"
	"crypto/sha256"
	_ "embed"
	endian "encoding/binary"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
)

//go:embed relay.go.txt
var relaySource string

const (
	// These two are named in relaySource.
	relayTarget, relaySocket = "FuzzOperator", "socket"
	// mostAnswers bounds the memory of a long search.
	mostAnswers = 20_000
)

// A relay runs the inputs of Go's fuzzer on an operator's binary, and answers with what they reached.
type relay struct {
	target  *fuzz.Target
	journal *fuzz.Journal
	// bits gives each point its place in an answer, which has size bytes.
	bits map[cover.ID]int
	size int

	// running is read-locked for each run.
	running sync.RWMutex
	// mu guards the target's space, the journal, and what follows.
	mu      sync.Mutex
	reached cover.Set
	// answers holds those of the plans that have run. Most changes to an input's bytes change nothing.
	answers map[[sha256.Size]byte][]byte
	runs    int
}

func newRelay(target *fuzz.Target, points cover.Map, journal *fuzz.Journal) *relay {
	r := &relay{target: target, journal: journal, bits: map[cover.ID]int{}, size: 32, reached: cover.Set{}, answers: map[[sha256.Size]byte][]byte{}}
	for _, f := range points {
		for _, p := range f.Points {
			r.bits[p.ID] = len(r.bits)
		}
	}
	// With few sizes, the build is most often in Go's cache.
	for 8*r.size < len(r.bits) {
		r.size *= 2
	}
	return r
}

// build makes the test binary that talks to the relay. It needs only the standard library.
func (r *relay) build(ctx context.Context, b *binary) error {
	points := "package points\n\nvar All = [...]func(){\n" + strings.Repeat("\tfunc() {},\n", 8*r.size) + "}\n"
	dir, err := overlay.CachePath("relays", relaySource+points, "relay")
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, "points"), 0o755)
	}
	for name, text := range map[string]string{"go.mod": "module relay\n\ngo 1.21\n", "relay_test.go": relaySource, "points/points.go": points} {
		if err == nil {
			err = wholefile.Write(filepath.Join(dir, name), []byte(text), 0o600)
		}
	}
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", append(append([]string{"test"}, b.flags(b.path)...), "-buildvcs=false", "-gcflags=relay/points=-d=libfuzzer")...)
	cmd.Dir = dir
	// The user's settings are for the operator's module.
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	_, err = outputOf(ctx, cmd)
	return err
}

// serve answers each of the fuzzer's processes until the listener is closed. fail is told of a run that could not be made.
func (r *relay) serve(ctx context.Context, listener net.Listener, fail func(error)) {
	for {
		fuzzer, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer fuzzer.Close()
			for length := uint32(0); endian.Read(fuzzer, endian.BigEndian, &length) == nil; {
				input := make([]byte, length)
				if _, err := io.ReadFull(fuzzer, input); err != nil {
					return
				}
				answer, err := r.try(ctx, input)
				if err != nil {
					fail(err)
					return
				}
				// If the fuzzer has gone, the next read says so.
				_, _ = fuzzer.Write(answer)
			}
		}()
	}
}

func (r *relay) try(ctx context.Context, input []byte) ([]byte, error) {
	r.running.RLock()
	defer r.running.RUnlock()
	r.mu.Lock()
	p, valid := r.target.Space.Plan(input)
	encoded, err := json.Marshal(p)
	key := sha256.Sum256(encoded)
	answer := r.answers[key]
	r.mu.Unlock()
	if answer != nil || err != nil {
		return answer, err
	}
	outcome, err := r.target.Run(ctx, p, valid)
	if err != nil {
		return nil, err
	}
	answer = make([]byte, r.size)
	for _, id := range outcome.Reached {
		// The points of an earlier release have no place.
		if bit, known := r.bits[id]; known {
			answer[bit/8] |= 1 << (bit % 8)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.answers) == mostAnswers {
		clear(r.answers)
	}
	r.answers[key] = answer
	r.runs++
	r.reached.Add(outcome.Reached)
	return answer, r.journal.Add(outcome)
}

func (r *relay) inputs() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.runs
}

// drain waits for the runs that have outlasted the fuzzer, so that what they find is not lost.
func (r *relay) drain() error {
	r.running.Lock()
	defer r.running.Unlock()
	return r.journal.Flush()
}
