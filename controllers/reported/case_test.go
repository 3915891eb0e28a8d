package reported

import (
	"context"
	"flag"
	"fmt"
	"regexp"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

var (
	all  = flag.Bool("all", false, "explore every case and every twin")
	runs = flag.Int("runs", 300, "the budget of each exploration")
	seed = flag.Uint64("seed", 1, "the seed of each exploration")
)

// A Case is the mechanism of one bug report. Its functions read [reconciler.fixed] to act as the twin.
type Case struct {
	Name string
	// Set is the batch in which the case was first run.
	Set string
	// About matches a finding about this bug. It only scores the result: sim.Check never sees it.
	About string

	// Fields, Required and Sample are added to the CRD's spec, its required fields and the sample's spec, as YAML in flow style.
	Fields, Required, Sample string
	// NoWorkload leaves out the fields image and replicas.
	NoWorkload bool
	// Namespace is the sample's, and With is what the sample refers to.
	Namespace, With string

	// Owns are the kinds of the children.
	Owns []client.Object
	// Watch adds any other watches, and Options changes the manager's.
	Watch   func(*reconciler, *builder.Builder) error
	Options func(*ctrl.Options)
	// Reconcile is called for an App that is not being deleted.
	Reconcile func(context.Context, *reconciler, *App) error
	// CleanUp, if set, gives each App a finalizer, which goes once it returns true.
	CleanUp func(context.Context, *reconciler, *App) (bool, error)
	// Before, if set, is called first, for any App.
	Before func(context.Context, *reconciler, *App) error
}

var cases []Case

func add(c Case) { cases = append(cases, c) }

func (c Case) program(fixed bool) sim.Program {
	return sim.Manager(scheme, func(mgr ctrl.Manager) error { return setUp(mgr, c, fixed) }, func(o *ctrl.Options) {
		if c.Options != nil {
			c.Options(o)
		}
	})
}

func (c Case) explore(t testing.TB, fixed bool) check.Result {
	return sim.Check(t, c.program(fixed), sim.YAML(c.manifests()), sim.Runs(*runs), sim.Seed(*seed))
}

// quiet turns a finding into a line of the log, so that the score decides whether the test passes.
type quiet struct{ testing.TB }

func (q quiet) Error(args ...any) { q.Log(args...) }

func eachCase(t *testing.T, test func(*testing.T, Case)) {
	for _, c := range cases {
		t.Run(c.Set+"/"+c.Name, func(t *testing.T) { test(t, c) })
	}
}

func TestBugIsFound(t *testing.T) {
	if !*all {
		t.Skip("needs -all")
	}
	eachCase(t, func(t *testing.T, c Case) {
		found := false
		for _, f := range c.explore(quiet{t}, false).Findings {
			text := fmt.Sprint(f.Check, " ", f.Object, " ", f.Fields, " ", f.Message)
			about := regexp.MustCompile(c.About).MatchString(text)
			t.Logf("about this bug: %t: %s", about, text)
			found = found || about
		}
		if !found {
			t.Error("no finding is about this bug")
		}
	})
}

func TestTwinIsClean(t *testing.T) {
	if !*all {
		t.Skip("needs -all")
	}
	eachCase(t, func(t *testing.T, c Case) { c.explore(t, true) })
}

func TestTwinComesToRest(t *testing.T) {
	eachCase(t, func(t *testing.T, c Case) {
		sim.Run(t, func(w *sim.World) {
			w.ApplyYAML(c.manifests())
			w.Start(sim.Process{Name: "operator", Program: c.program(true)})
			w.Goal("the status is written", func() bool {
				var apps AppList
				return w.Client(scheme).List(context.Background(), &apps) == nil && apps.Items[0].Status.ObservedGeneration > 0
			})
			w.Settle()
		})
	})
}
