package pool

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/base/tail"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// outputVariable, if set, shows what the programs printed, after each job.
const outputVariable = "RECONSIM_OUTPUT"

// startDir is where this process began. A test may have moved since, and its copy will too.
var startDir, _ = os.Getwd()

// A child is the pool's end of a worker.
type child struct {
	cmd      *exec.Cmd
	orders   io.WriteCloser
	messages *bufio.Reader
	output   *tail.Buffer
	// secrets are the values that the worker has met in its latest job.
	secrets [][]byte
	jobs    int
	ended   bool
}

func startChild(ctx context.Context, o Options) (*child, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	c := &child{cmd: exec.Command(executable, o.Args...), output: new(tail.Buffer)}
	// One thread keeps a run's schedule steady; the cores are used by running many workers.
	c.cmd.Env = append(os.Environ(), workerVariable+"="+o.Role, "GOMAXPROCS=1", "GOTRACEBACK=single",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	c.cmd.Env = append(c.cmd.Env, o.Env...)
	c.cmd.Dir, c.cmd.Stderr, c.cmd.WaitDelay = startDir, c.output, time.Second
	detach(c.cmd)
	var stdout io.Reader
	if c.orders, err = c.cmd.StdinPipe(); err == nil {
		stdout, err = c.cmd.StdoutPipe()
	}
	if err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	c.messages = bufio.NewReaderSize(stdout, 64<<10)
	defer context.AfterFunc(ctx, c.kill)()
	if _, err := c.receive(); err != nil {
		c.stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("a copy of this process (%s) ended with %s before it could take a run; it must reach the same call by the same path. It printed:\n%s",
			strings.Join(c.cmd.Args, " "), c.cmd.ProcessState, c.output.Take())
	}
	return c, nil
}

func (c *child) do(ctx context.Context, o order, listen func(message)) (runner.Answer, error) {
	defer context.AfterFunc(ctx, c.kill)()
	c.jobs++
	c.takeOutput()
	c.secrets = nil
	encoded, err := json.Marshal(o)
	if err != nil {
		return runner.Answer{}, err
	}
	// If the worker has gone, the next read says so.
	_, _ = c.orders.Write(append(encoded, '\n'))
	for {
		m, err := c.receive()
		switch {
		case err != nil && ctx.Err() != nil:
			return runner.Answer{}, ctx.Err()
		case err != nil:
			c.wait()
			return runner.Answer{}, &death{state: c.cmd.ProcessState, output: c.takeOutput(), secrets: c.secrets}
		case m.Secret != nil:
			c.secrets = append(c.secrets, m.Secret)
		case m.Answer != nil:
			c.takeOutput()
			return *m.Answer, nil
		case m.Error != "":
			return runner.Answer{}, errors.New(m.Error)
		case listen != nil:
			listen(m)
		}
	}
}

// takeOutput gives what the worker has printed since the last call, Secret values included.
func (c *child) takeOutput() string {
	text := c.output.Take()
	if text != "" && os.Getenv(outputVariable) != "" {
		var known secret.Set
		for _, value := range c.secrets {
			known.Learn(value)
		}
		fmt.Fprint(os.Stderr, known.Hide(text))
	}
	return text
}

func (c *child) receive() (message, error) {
	for {
		line, err := c.messages.ReadBytes('\n')
		if err != nil {
			_, _ = c.output.Write(line)
			return message{}, err
		}
		var m message
		if encoded, ours := bytes.CutPrefix(line, []byte(marker)); ours && json.Unmarshal(encoded, &m) == nil {
			return m, nil
		} else if ours {
			c.kill()
		} else if len(line) > 1 {
			_, _ = c.output.Write(line)
		}
	}
}

func (c *child) kill() { _ = c.cmd.Process.Kill() }

func (c *child) stop() {
	c.kill()
	c.wait()
}

// dismiss lets an idle worker end by itself, since a test may have started a server that it has to stop.
func (c *child) dismiss() {
	const grace = 30 * time.Second
	defer time.AfterFunc(grace, c.kill).Stop()
	_ = c.orders.Close()
	go func() { _, _ = io.Copy(io.Discard, c.messages) }()
	c.wait()
	c.takeOutput()
}

func (c *child) wait() {
	if !c.ended {
		c.ended = true
		// How it ended is in ProcessState.
		_ = c.cmd.Wait()
	}
}
