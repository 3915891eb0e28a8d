package process

import (
	"encoding/binary"
	"io"
	mathrand "math/rand"
	randv2 "math/rand/v2"
	"os"
	"runtime"
	"strings"
	"sync"

	utilrand "k8s.io/apimachinery/pkg/util/rand"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// A randomStream is an instance's crypto/rand, and so its UUIDs and passwords.
type randomStream struct {
	mu     sync.Mutex
	source *randv2.ChaCha8
}

func newRandomStream(seed uint64) *randomStream {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return &randomStream{source: randv2.NewChaCha8(key)}
}

func (r *randomStream) Read(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.source.Read(p)
}

// scopedRandom gives simulated goroutines their instance's stream, and all others real randomness.
type scopedRandom struct{ real io.Reader }

func (r scopedRandom) Read(p []byte) (int, error) {
	if s := current(); s != nil && (len(p) != 1 || !skipsByChance()) {
		return s.instance.random.Read(p)
	}
	return r.real.Read(p)
}

// skipsByChance reports whether the caller of Read is the function with which Go's crypto packages discard a byte, or
// do not, so that a key does not follow from its reader. They use that reader only with cryptocustomrand=1.
func skipsByChance() bool {
	var caller [1]uintptr
	runtime.Callers(3, caller[:])
	frame, _ := runtime.CallersFrames(caller[:]).Next()
	return strings.HasSuffix(frame.Function, "randutil.MaybeReadByte")
}

// seedGlobals seeds the generators behind jitter and random suffixes. It needs randseednop=0.
func seedGlobals(seed uint64) {
	mathrand.Seed(int64(seed)) //nolint:staticcheck // Libraries draw from the global source.
	utilrand.Seed(int64(seed))
}

// unseedGlobals keeps tests that follow a run from all drawing the same names.
func unseedGlobals() { seedGlobals(randv2.Uint64()) }

// reseedAfterShutdown undoes the draws of a shutdown, whose number depends on which way
// each select goes once its context has ended.
func (i *Instance) reseedAfterShutdown() {
	i.kernel.After(0, 0, func() { seedGlobals(i.kernel.Draw(kernel.Key("reseed"))) })
}

func restoreVariable(name, value string, had bool) {
	if had {
		_ = os.Setenv(name, value)
	} else {
		_ = os.Unsetenv(name)
	}
}
