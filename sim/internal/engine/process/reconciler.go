package process

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/trace"
)

// A reconciler stands between a linked controller of controller-runtime and its own reconciler.
type reconciler struct {
	*Controller
	inner    reconcile.Reconciler
	recovers bool
	queue    atomic.Pointer[queue]

	mu  sync.Mutex
	ops []queueOp
}

func (i *Instance) newReconciler(name string, inner reconcile.Reconciler, recovers bool) *reconciler {
	c := &reconciler{Controller: i.addController(name), inner: inner, recovers: recovers}
	c.requeue = func(key Key) {
		var op queueOp
		op.request.Namespace, op.request.Name = key.Namespace, key.Name
		c.queue.Load().reconciling(op)
	}
	c.spinPlaces = func() (string, string) {
		return placeOf(inner), ptr.Deref(c.queue.Load().spinner.Load(), "(no stack: the reconcile had returned)")
	}
	return c
}

func keyOf(request reconcile.Request) Key {
	return Key{Namespace: request.Namespace, Name: request.Name}
}

// Reconcile runs on a worker's goroutine.
func (c *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
	i := c.instance
	key, reconciling, turn := keyOf(request), new(Reconcile), make(chan struct{})
	i.postKeyed(laneGate, c.hash(key), func() { c.begin(key, reconciling, func() { close(turn) }) })
	select {
	case <-turn:
	case <-i.dead:
		return result, nil
	}
	// The scope outlasts the reconcile, so that controller-runtime's report of its error is linked to it.
	s := &scope{instance: i, reconciling: reconciling}
	enter(s)
	defer func() {
		r := recover()
		reconciling.returned.Store(true)
		end := reconcileEnd(result, err)
		if r != nil {
			i.panicked(reconciling, r, c.recovers)
			end = &trace.PassEnd{Outcome: trace.Panicked, Error: fmt.Sprint("panic: ", r)}
		}
		i.post(reconciling.lane(), func() { c.end(c.state(key), end) })
		if r != nil && c.recovers {
			reconciling.reported.Store(true)
			panic(r)
		}
	}()
	return c.inner.Reconcile(context.WithValue(ctx, reconcileKey{}, s), request)
}

func reconcileEnd(result reconcile.Result, err error) *trace.PassEnd {
	switch {
	case err != nil:
		return &trace.PassEnd{Outcome: trace.Error, Error: err.Error(), Terminal: errors.Is(err, reconcile.TerminalError(nil))}
	case result.RequeueAfter > 0:
		return &trace.PassEnd{Outcome: trace.RequeueAfter, After: result.RequeueAfter}
	case result.Requeue: //nolint:staticcheck // Controllers still use it.
		return &trace.PassEnd{Outcome: trace.Requeue}
	}
	return &trace.PassEnd{Outcome: trace.Success}
}

// nearSpin asks the queue to keep the stack of the next add, for the report.
func (c *reconciler) nearSpin(state *keyState) bool { return state.burst > spinReconciles-10 }

func stackText() *string {
	text := string(debug.Stack())
	return &text
}

func runtimeName(function any) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
}

// placeOf says where a reconciler's code is.
func placeOf(r reconcile.Reconciler) string {
	code := reflect.ValueOf(r)
	if method, ok := code.Type().MethodByName("Reconcile"); ok && code.Kind() != reflect.Func {
		code = method.Func
	}
	function := runtime.FuncForPC(code.Pointer())
	if function == nil {
		return ""
	}
	file, line := function.FileLine(function.Entry())
	return fmt.Sprintf(" (%s at %s:%d)", function.Name(), file, line)
}
