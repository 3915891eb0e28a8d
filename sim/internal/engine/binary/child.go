package binary

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// scratch is read early, since a script may set TMPDIR for its processes.
var scratch = os.TempDir()

// A child is the OS process of a guest, and the pipes to it.
type child struct {
	cmd             *exec.Cmd
	input, lifeline *os.File
	output          *os.File
	messages        *bufio.Reader
	// printed has no name. It takes what the Go runtime prints as it crashes.
	printed *os.File
	pending []byte
	// interrupted is set once the watchdog has asked for the guest's stacks.
	interrupted atomic.Bool
}

func spawn(executable string, args, env []string, dir string) (_ *child, err error) {
	c := &child{cmd: &exec.Cmd{Path: executable, Args: args, Env: env, Dir: dir, ExtraFiles: make([]*os.File, 3)}}
	theirs := c.cmd.ExtraFiles
	defer func() {
		closeAll(theirs...)
		if err != nil {
			c.close()
		}
	}()
	var failures [4]error
	theirs[wire.InputFD-3], c.input, failures[0] = os.Pipe()
	c.output, theirs[wire.OutputFD-3], failures[1] = os.Pipe()
	theirs[wire.LifelineFD-3], c.lifeline, failures[2] = os.Pipe()
	c.printed, failures[3] = os.CreateTemp(scratch, "reconsim-output-")
	if err := errors.Join(failures[:]...); err != nil {
		return nil, err
	}
	if err := os.Remove(c.printed.Name()); err != nil {
		return nil, err
	}
	c.output.Fd() // makes reads block, which is quicker than polling
	c.messages = bufio.NewReaderSize(c.output, 64<<10)
	c.cmd.Stdout, c.cmd.Stderr = c.printed, c.printed
	return c, c.cmd.Start()
}

// mostMessages bounds what a guest that spins can make the host keep.
const mostMessages = 500_000

// turn sends what is pending, and returns what the guest did in answer. idle is nil if it ended.
func (c *child) turn() (did []wire.Message, idle *wire.Idle) {
	// If the guest has gone, the read says so.
	_, _ = c.input.Write(c.pending)
	c.pending = c.pending[:0]
	for {
		m, err := wire.Next(c.messages)
		if idle, ok := m.(*wire.Idle); ok || err != nil {
			return did, idle
		}
		if did = append(did, m); len(did) == mostMessages {
			c.interrupt()
		}
	}
}

// interrupt asks the guest to print its stacks and end, or the second time, kills it.
func (c *child) interrupt() {
	if c.interrupted.Swap(true) {
		_ = c.cmd.Process.Kill()
		return
	}
	_, _ = c.lifeline.Write([]byte{0})
}

// wait returns what the guest printed, once it has ended.
func (c *child) wait() string {
	// How it ended is in ProcessState.
	_ = c.cmd.Wait()
	text, _ := io.ReadAll(io.NewSectionReader(c.printed, 0, 32<<20))
	return string(text)
}

func (c *child) kill() {
	if c.cmd.ProcessState == nil {
		_ = c.cmd.Process.Kill()
		_ = c.cmd.Wait()
	}
	c.close()
}

func (c *child) close() { closeAll(c.input, c.output, c.lifeline, c.printed) }

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
