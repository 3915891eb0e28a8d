package process

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/trace"
)

const maxFrames = 32

// panicked runs on the goroutine that panicked, while its stack is still there.
func (i *Instance) panicked(reconciling *Reconcile, value any, recovered bool) {
	i.report(reconciling, fmt.Sprint(value), recovered, belowPanic(frames()))
}

func (i *Instance) report(reconciling *Reconcile, value string, recovered bool, stack []trace.Frame) {
	if i.excuse(stack) || i.noticeRestart(value, func() string { return stacks.Place(stack) }) {
		return
	}
	record := &trace.Panic{Source: i.Source, Pass: reconciling.Record(), Value: value, Recovered: recovered, Stack: stack[:min(len(stack), maxFrames)]}
	i.postKeyed(reconciling.lane(), 0, func() { i.host.Emit(&trace.Record{Panic: record}) })
	if !recovered {
		i.post(laneEnd-1, func() { i.End(trace.Crashed, value) })
	}
}

func frames() []trace.Frame {
	var counters [128]uintptr
	var stack []trace.Frame
	callers := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = callers.Next()
		stack = append(stack, trace.Frame{Function: frame.Function, File: frame.File, Line: frame.Line})
	}
	return stack
}

// belowPanic drops the frames above the one that first panicked.
func belowPanic(stack []trace.Frame) []trace.Frame {
	for n, frame := range slices.Backward(stack) {
		if frame.Function == "runtime.gopanic" {
			stack = stack[n:]
			break
		}
	}
	return stacks.BelowRuntime(stack)
}

// onPanic is apimachinery's panic handler. Through HandleCrash a real process would die;
// controller-runtime calls it directly for panics that it survives.
func (s *scope) onPanic(_ context.Context, value any) {
	if s.reconciling != nil && s.reconciling.reported.Swap(false) {
		return
	}
	stack := frames()
	fatal := slices.ContainsFunc(stack, func(f trace.Frame) bool {
		return strings.HasPrefix(f.Function, "k8s.io/apimachinery/pkg/util/runtime.HandleCrash")
	})
	s.instance.report(s.instance.runningReconcile(context.Background()), fmt.Sprint(value), !fatal, belowPanic(stack))
}

// onExit stands in for os.Exit after klog.Fatal.
func (s *scope) onExit(code int) {
	i := s.instance
	value := fmt.Sprintf("fatal exit with status %d", code)
	if text := i.lastLine.Load(); text != nil {
		value += ": " + *text
	}
	stack := stacks.Own(frames())
	i.report(i.runningReconcile(context.Background()), value, false, stack)
	<-i.dead
	runtime.Goexit()
}
