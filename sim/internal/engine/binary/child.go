package binary

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// scratch is read early, since a script may set TMPDIR for its processes.
var scratch = os.TempDir()

// A child is the OS process of a guest, the pipes to it, and the folder that it sees as "/".
type child struct {
	process         *os.Process
	root            folder
	input, lifeline *os.File
	output          *os.File
	messages        *bufio.Reader
	// printed has no name. It takes what the Go runtime prints as it crashes.
	printed *os.File
	// state is set once the process has ended.
	state *os.ProcessState
	// interrupted is set once the watchdog has asked for the guest's stacks.
	interrupted atomic.Bool
}

// newChild makes the pipes and an empty folder, and has start make a process with the given files, by descriptor.
func newChild(start func(root folder, files []*os.File) (*os.Process, error)) (_ *child, err error) {
	c, theirs := new(child), make([]*os.File, wire.LifelineFD+1)
	defer func() {
		if closeAll(theirs[wire.InputFD:]...); err != nil {
			c.close()
		}
	}()
	var failures [5]error
	theirs[wire.InputFD], c.input, failures[0] = os.Pipe()
	c.output, theirs[wire.OutputFD], failures[1] = os.Pipe()
	theirs[wire.LifelineFD], c.lifeline, failures[2] = os.Pipe()
	c.printed, failures[3] = os.CreateTemp(scratch, "reconsim-output-")
	c.root, failures[4] = newFolder()
	if err := errors.Join(failures[:]...); err != nil {
		return nil, err
	}
	if err := os.Remove(c.printed.Name()); err != nil {
		return nil, err
	}
	c.output.Fd() // makes reads block, which is quicker than polling
	c.messages = bufio.NewReaderSize(c.output, 64<<10)
	theirs[1], theirs[2] = c.printed, c.printed
	if c.process, err = start(c.root, theirs); err != nil {
		return nil, err
	}
	return c, nil
}

// spawn starts an executable in a new copy of its image.
func spawn(executable string, im *image) (*child, error) {
	c, err := newChild(func(root folder, files []*os.File) (_ *os.Process, err error) {
		if err := im.unpack(root); err != nil {
			return nil, err
		}
		if files[0], err = os.Open(os.DevNull); err != nil {
			return nil, err
		}
		defer closeAll(files[0])
		return os.StartProcess(executable, im.container.args, &os.ProcAttr{Env: im.container.environ(), Dir: root.path(im.container.WorkingDir), Files: files})
	})
	if err == nil {
		c.tell(wire.Append(nil, &wire.Root{Path: string(c.root), Lacks: im.lacks}))
	}
	return c, err
}

var errNoCopy = errors.New("the process cannot be copied")

// fork makes a copy of a guest that waits for its turn, and of its folder.
func (c *child) fork(collect bool) (*child, error) {
	// The guest opens our files by the names that Linux gives them.
	self, err := os.Readlink("/proc/self")
	if err != nil {
		return nil, err
	}
	return newChild(func(root folder, files []*os.File) (*os.Process, error) {
		if err := root.copyFolder(c.root); err != nil {
			return nil, err
		}
		name := func(fd int) string { return fmt.Sprintf("/proc/%s/fd/%d", self, files[fd].Fd()) }
		c.tell(wire.Append(nil, &wire.Fork{Root: string(root), Collect: collect,
			Input: name(wire.InputFD), Output: name(wire.OutputFD), Lifeline: name(wire.LifelineFD), Printed: name(1)}))
		answer, _ := wire.Next(c.messages)
		if forked, ok := answer.(*wire.Forked); ok && forked.PID > 0 {
			return os.FindProcess(forked.PID)
		}
		return nil, errNoCopy
	})
}

// tell sends messages. If the guest has gone, the next read says so.
func (c *child) tell(messages []byte) { _, _ = c.input.Write(messages) }

// mostMessages bounds what a guest that spins can make the host keep.
const mostMessages = 500_000

// An answer is what a guest did in one turn. idle is nil if it ended.
type answer struct {
	did  []wire.Message
	idle *wire.Idle
}

// turn sends input, and returns the answer, also as it was encoded.
func (c *child) turn(input []byte) (answer, []byte) {
	c.tell(input)
	awaitBriefly(c.output)
	var encoded bytes.Buffer
	a := readAnswer(io.TeeReader(c.messages, &encoded), c.interrupt)
	return a, encoded.Bytes()
}

func readAnswer(from io.Reader, tooLong func()) (a answer) {
	for {
		m, err := wire.Next(from)
		if idle, ok := m.(*wire.Idle); ok || err != nil {
			a.idle = idle
			return a
		}
		if a.did = append(a.did, m); len(a.did) == mostMessages {
			tooLong()
		}
	}
}

// interrupt asks the guest to print its stacks and end, or the second time, kills it.
func (c *child) interrupt() {
	if c.interrupted.Swap(true) {
		_ = c.process.Kill()
		return
	}
	_, _ = c.lifeline.Write([]byte{0})
}

// wait returns what the guest printed, once it has ended.
func (c *child) wait() string {
	c.state, _ = c.process.Wait() // It is our child.
	text, _ := io.ReadAll(io.NewSectionReader(c.printed, 0, 32<<20))
	return string(text)
}

func (c *child) kill() {
	if c.state == nil {
		_ = c.process.Kill()
		c.state, _ = c.process.Wait()
	}
	c.close()
}

func (c *child) close() {
	closeAll(c.input, c.output, c.lifeline, c.printed)
	_ = os.RemoveAll(string(c.root))
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
