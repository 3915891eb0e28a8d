package agent

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"unsafe"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// A task is what a goroutine works for. The goroutines that it starts inherit it, so it is
// replaced and never changed.
type task struct {
	reconcile *reconcile
	// muted is set while the goroutine's adds to a queue only carry out one that has been reported.
	muted bool
	// queueName is that of the queue that it is making. Registering a queue's metrics lets other goroutines run.
	queueName string
}

func currentTask() task {
	if t := (*task)(*local()); t != nil {
		return *t
	}
	return task{}
}

func setTask(t task) { *local() = unsafe.Pointer(&t) }

// current gives the reconcile that the calling goroutine works for, or nil.
func current() *reconcile {
	if r := currentTask().reconcile; r != nil && !r.reported {
		return r
	}
	return nil
}

func currentID() uint64 {
	if r := current(); r != nil {
		return r.end.Reconcile
	}
	return 0
}

// Mute hides the calling goroutine's adds, until undo is called.
func Mute() (undo func()) {
	before := currentTask()
	setTask(task{reconcile: before.reconcile, muted: true})
	return func() { setTask(before) }
}

// calledBy reports whether a function whose name starts with prefix is on the stack.
func calledBy(prefix string) bool {
	return firstCaller(func(name string) bool { return strings.HasPrefix(name, prefix) }) != ""
}

var functionAt map[uintptr]string

func firstCaller(wanted func(function string) bool) string {
	if functionAt == nil {
		functionAt = map[uintptr]string{}
	}
	var counters [96]uintptr
	for _, counter := range counters[:runtime.Callers(2, counters[:])] {
		name, known := functionAt[counter]
		if !known {
			name = runtime.FuncForPC(counter - 1).Name()
			functionAt[counter] = name
		}
		if wanted(name) {
			return name
		}
	}
	return ""
}

// Print takes a write to standard output or standard error.
func Print(text []byte) { send(&wire.Log{Reconcile: currentID(), Text: string(text)}) }

// Unwinding reports a panic, if the deferred call that calls it runs because of one.
func Unwinding() {
	if value, ok := panicking(); ok {
		Panicked(value)
	}
}

// Panicked reports a panic whose frames are still on the stack.
func Panicked(value any) {
	text := fmt.Sprint(value)
	if r := current(); r != nil {
		r.end.Panicked, r.end.Error = true, "panic: "+text
	}
	send(&wire.Panic{Reconcile: currentID(), Value: text, Stack: string(debug.Stack())})
}

// Refuse tells the host of an attempt to reach outside, which ends the run.
func Refuse(what string) error {
	send(&wire.Refused{What: what, Stack: string(debug.Stack())})
	return fmt.Errorf("a simulated process %s, which is refused", what)
}

// Breakpoint is where a debugger stops: just before a write of the reconcile that the host picked.
//
//go:noinline
func Breakpoint() {}
