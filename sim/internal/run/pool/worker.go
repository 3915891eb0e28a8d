package pool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// workerVariable is set in a worker, to the role that its pool gave it.
	workerVariable = "RECONSIM_WORKER"
	// marker starts each message on a worker's standard output, where programs may print too.
	marker = "\x00reconsim "
)

// An order goes to a worker, on its standard input.
type order struct {
	Job runner.Job `json:"job"`
	// Stream asks for each record as it happens, since the worker may not live to answer.
	Stream bool `json:"stream,omitempty"`
}

// A message comes from a worker. One field is set.
type message struct {
	Ready  bool          `json:"ready,omitempty"`
	Record *trace.Record `json:"record,omitempty"`
	// Secret is a value to keep out of what the worker prints.
	Secret []byte         `json:"secret,omitempty"`
	Answer *runner.Answer `json:"answer,omitempty"`
	Error  string         `json:"error,omitempty"`
}

// The role is read once and unset, so that a process which a worker starts is not one.
var role = func() string {
	defer os.Unsetenv(workerVariable)
	return os.Getenv(workerVariable)
}()

// Role gives the [Options.Role] that this process was started for, or "" if it is no worker.
func Role() string { return role }

// Serve makes this process a worker. It returns once its pool has no more jobs, so that the
// caller can clean up. If the pool goes in the middle of a job, the process ends at once.
func Serve(scripts runner.Scripts) {
	local := runner.NewLocal(scripts)
	serve(func(o order) (runner.Answer, error) {
		var watch runner.Watcher
		if o.Stream {
			watch = stream
		}
		answer, _, err := local.Run(o.Job, watch)
		return answer, err
	})
}

// ServeWith is [Serve] for a Runner that leaves no trace.
func ServeWith(r runner.Runner) {
	serve(func(o order) (runner.Answer, error) { return r.Do(context.Background(), o.Job) })
}

func serve(do func(order) (runner.Answer, error)) {
	runner.TuneCollector()
	forbidConnections()
	secret.Listen(func(value []byte) { send(message{Secret: value}) })
	var busy atomic.Bool
	orders := make(chan order)
	go func() {
		defer close(orders)
		for decoder := json.NewDecoder(os.Stdin); ; {
			var o order
			if err := decoder.Decode(&o); err != nil && busy.Load() {
				os.Exit(1)
			} else if err != nil {
				return
			}
			busy.Store(true)
			orders <- o
		}
	}()
	send(message{Ready: true})
	for o := range orders {
		if process.ErrorLogged.Store(nil); o.Stream {
			process.ErrorLogged.Store(new(func(line string) { fmt.Fprintln(os.Stderr, line) }))
		}
		answer, err := do(o)
		if busy.Store(false); errors.Is(err, errTestFailed) {
			return
		} else if err != nil {
			send(message{Error: err.Error()})
		} else {
			send(message{Answer: &answer})
		}
	}
}

// pipe is standard output as it was before any program could replace it.
var pipe io.Writer = os.Stdout

// send writes a message in one call, on a line of its own.
func send(m message) {
	encoded, err := json.Marshal(m)
	if err != nil {
		encoded, _ = json.Marshal(message{Error: "the answer cannot be encoded: " + err.Error()})
	}
	if _, err := fmt.Fprintf(pipe, "\n%s%s\n", marker, encoded); err != nil {
		// The pool has gone.
		os.Exit(0)
	}
}

func stream(func() *world.World) trace.Sink {
	return trace.SinkFunc(func(r *trace.Record) { send(message{Record: r}) })
}
