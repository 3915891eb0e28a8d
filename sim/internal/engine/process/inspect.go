package process

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/trace"
)

// Inspect gives the name and reconciler of one of controller-runtime's controllers, and nil
// for any other runnable. kind is nil unless it queues a kind's objects under their own names.
func Inspect(runnable manager.Runnable, scheme *runtime.Scheme) (name string, reconciler reconcile.Reconciler, kind *schema.GroupVersionKind) {
	fields := reflect.Indirect(reflect.ValueOf(runnable))
	if !strings.HasSuffix(fields.Type().PkgPath(), "controller-runtime/pkg/internal/controller") {
		return "", nil, nil
	}
	named, do := field[string](fields, "Name"), field[reconcile.Reconciler](fields, "Do")
	if named == nil || do == nil {
		return "", nil, nil
	}
	return *named, *do, primaryVersionKind(fields.FieldByName("startWatches"), scheme)
}

// PanicStack gives the stack of the panic that the calling goroutine is recovering from.
func PanicStack() []trace.Frame {
	stack := belowPanic(frames())
	return stack[:min(len(stack), maxFrames)]
}
