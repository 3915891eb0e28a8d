package sim

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/direct"
)

// Fuzz fuzzes a whole operator in a simulated cluster, with every check on. The fuzzer's bytes
// change the samples in [Files], in ways that the API server accepts, and choose later edits,
// faults and the schedule. It takes the options of [Check], except for the budget. See docs/fuzzing.md.
//
//	func FuzzWidget(f *testing.F) {
//		sim.Fuzz(f, sim.Manager(scheme, setup), sim.Files("config/crd/bases", "config/samples"))
//	}
//
// Crashes are shrunk in copies of the test binary, so what precedes the call must be safe to repeat.
func Fuzz(f *testing.F, main Program, options ...Option) {
	f.Helper()
	s := fuzzSettings(f, options)
	st, err := s.script(f.Name(), 1, main)
	must(f, err)
	target, err := fuzz.Simulated(st)
	must(f, err)
	fuzzing{f, s, target, nextCall(f)}.run(func() { pool.Serve(target.Scripts) })
}

// FuzzDirect fuzzes the reconcilers and admission webhooks that setup adds to a manager, for
// panics alone, about a hundred times as fast as [Fuzz]. They run over controller-runtime's
// fake client, and each object is reconciled until nothing changes. Watches, predicates and
// other runnables do not run. setup is called for each input.
func FuzzDirect(f *testing.F, scheme *runtime.Scheme, setup func(manager.Manager) error, options ...Option) {
	f.Helper()
	s := fuzzSettings(f, options)
	if c := s.check; len(c.beside)+len(c.upgrades)+len(c.goal)+len(c.always)+len(s.checks)+len(s.faults)+len(s.world.Clusters) > 0 || c.pods != nil {
		f.Fatal("sim: a direct fuzz target has no cluster and no trace; for processes, conditions, checks and faults of your own, use Fuzz")
	}
	// The script only brings the files, and is never played.
	st, err := s.script(f.Name(), 1, func(context.Context, *Env) error { return nil })
	must(f, err)
	o := direct.Options{Scheme: scheme, Setup: setup, Script: st, Args: s.check.as.Args}
	for _, step := range st.Steps {
		if apply, ok := step.Action.(script.Apply); ok {
			o.Objects = append(o.Objects, apply.Objects...)
		}
	}
	for _, service := range s.check.services {
		o.Services = append(o.Services, func() world.Service { return world.Service(service()) })
	}
	r, err := direct.New(o)
	must(f, err)
	defer r.Close()
	fuzzing{f, s, &fuzz.Target{Space: r.Space, Script: st, Runner: r}, nextCall(f)}.run(func() { pool.ServeWith(r) })
}

// FuzzFunc is [FuzzDirect] for a plain function, which is called with each object of type T
// until it changes nothing through c. An error is no failure; to assert something, panic.
func FuzzFunc[T client.Object](f *testing.F, scheme *runtime.Scheme, call func(ctx context.Context, c client.Client, object T) error, options ...Option) {
	f.Helper()
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Pointer {
		f.Fatalf("sim: FuzzFunc needs a function of an API type, such as *corev1.Pod, not of %s", t)
	}
	gvk, err := apiutil.GVKForObject(reflect.New(t.Elem()).Interface().(T), scheme)
	if err != nil {
		must(f, fmt.Errorf("FuzzFunc needs a type of the scheme: %w", err))
	}
	FuzzDirect(f, scheme, direct.Func(gvk, func(ctx context.Context, c client.Client, o client.Object) error { return call(ctx, c, o.(T)) }), options...)
}

// KnownCrash has a fuzz target go on past the panics whose top frame in the code under test is
// function, such as "widget.(*Reconciler).resize". They are listed as waived, with the reason.
func KnownCrash(function, reason string) Option {
	return forCheck("KnownCrash", func(s *checkSettings) { s.known = append(s.known, fuzz.Known{Function: function, Reason: reason}) })
}

func fuzzSettings(f *testing.F, options []Option) *settings {
	f.Helper()
	s := settingsOf(options)
	if s.check.runs != 0 || s.check.time != 0 {
		f.Fatal("sim: a fuzz target takes no Runs or Time; give the budget to \"reconsim fuzz --time\" or \"go test -fuzztime\"")
	}
	if len(s.sinks) > 0 {
		f.Fatal("sim: a fuzz target takes no Trace; use Checks to watch every run")
	}
	for _, known := range s.check.known {
		if known.Function == "" || known.Reason == "" {
			f.Fatal("sim: KnownCrash needs a function and a reason")
		}
	}
	return s
}
