// Package agent is the part of the simulator that lives in an operator's process. The build
// compiles it as the standard package reconsim/agent, and has hooks in Go and in the operator's
// libraries call its exported functions. No other program can link it.
//
// The process's goroutines take turns, as in exact mode, so nothing here needs a lock. Hooks can
// run before this package is initialised, so no variable has an initial value.
package agent

import (
	"bufio"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
	"unsafe"

	// The image of an operator has its time zones, and the folder that stands for it does not.
	_ "time/tzdata"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// The runtime provides these; see ../added/runtime.go.txt.

//go:linkname enterBubble
func enterBubble(now int64, seed uint64)

//go:linkname awaitIdle
func awaitIdle() (nextTimer int64)

//go:linkname setClock
func setClock(now int64)

//go:linkname local
func local() *unsafe.Pointer

//go:linkname panicking
func panicking() (value any, ok bool)

//go:linkname read
func read(fd int32, p []byte) int

//go:linkname write
func write(fd int32, p []byte)

//go:linkname awaitByte
func awaitByte(fd int32) bool

//go:linkname exit
func exit(code int32)

var (
	input  *bufio.Reader
	outbox []byte
	lastID uint64
)

func newID() uint64 {
	lastID++
	return lastID
}

// Start is called by the main goroutine, before the program's packages are initialised.
func Start() {
	input = bufio.NewReaderSize(inputPipe{}, 64<<10)
	given := receive().(*wire.Root)
	root, lacks = given.Path, given.Lacks
	start := receive().(*wire.Start)
	noteFiles()
	go watchHost()
	enterBubble(start.Now, start.Seed)
	setCryptoReader(new(cryptoReader))
	go pump()
}

// pump trades what the program has done for its next inputs, each time that it waits.
func pump() {
	for {
		timer := awaitIdle()
		reportFinished()
		send(&wire.Idle{Timer: timer})
		Flush()
		for apply(receive()) {
		}
	}
}

// apply reports whether more inputs follow. It must not block, so it starts goroutines.
func apply(m wire.Message) bool {
	switch m := m.(type) {
	case *wire.Step:
		setClock(m.Now)
		return false
	case *wire.Response:
		answered(m)
	case *wire.Chunk:
		streamed(m)
	case *wire.Proceed:
		proceed(m)
	case *wire.Requeue:
		go requeue(m)
	case *wire.Serve:
		go serve(m)
	case *wire.Terminate:
		go raise(syscall.SIGTERM)
	case *wire.Spare:
		spareRenewals(m)
	case *wire.Fork:
		if pid := forkAs(m); pid != 0 {
			send(&wire.Forked{PID: pid})
			Flush()
		}
	}
	return true
}

type inputPipe struct{}

func (inputPipe) Read(p []byte) (int, error) {
	n := read(wire.InputFD, p)
	if n <= 0 {
		orphaned()
	}
	return n, nil
}

func receive() wire.Message {
	m, _ := wire.Next(input) // inputPipe never returns from an error.
	return m
}

func send(m wire.Message) {
	if outbox = wire.Append(outbox, m); len(outbox) > 1<<20 {
		Flush()
	}
}

// Flush sends what is waiting. The runtime calls it as it crashes, so it must not allocate.
func Flush() {
	write(wire.OutputFD, outbox)
	outbox = outbox[:0]
}

// watchHost runs outside the bubble, and so even while the program spins.
func watchHost() {
	if !awaitByte(wire.LifelineFD) {
		orphaned()
	}
	stacks := make([]byte, 16<<20)
	write(2, stacks[:runtime.Stack(stacks, true)])
	Flush()
	exit(2)
}

// orphaned ends a process whose host has gone, and removes the Secrets that were mounted for it.
func orphaned() {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		_ = os.RemoveAll(root + "/" + entry.Name())
	}
	_ = syscall.Rmdir(root)
	exit(1)
}

// Reached is called by the operator's own code; see package cover.
func Reached(point uint64) { send(&wire.Reached{Point: point}) }

// Exiting is called by os.Exit, and when main returns.
func Exiting(code int) {
	reportFinished()
	send(&wire.Exit{Reconcile: currentID(), Code: code, Stack: string(debug.Stack())})
	Flush()
}
