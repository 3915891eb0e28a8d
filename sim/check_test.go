package sim_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

const (
	lampKind = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {watts: {type: integer}, supplier: {type: string}}}
            status: {type: object, properties: {ready: {type: boolean}, conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}}}
`
	deskLamp = "{apiVersion: example.com/v1, kind: Lamp, metadata: {name: desk}}"
	lit      = `{"status":{"conditions":[{"type":"Ready","status":"True"}]}}`
	unlit    = `{"status":{"conditions":[{"type":"Ready","status":"False","reason":"Fuse"},{"type":"Synced","status":"True"}]}}`
)

// A lampWork is one reconcile of a Lamp that exists.
type lampWork func(context.Context, client.Client, *unstructured.Unstructured) (reconcile.Result, error)

func (do lampWork) setUp(mgr manager.Manager) error {
	blank := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Lamp"}}
	return builder.ControllerManagedBy(mgr).For(blank).Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		lamp := blank.DeepCopy()
		if err := mgr.GetClient().Get(ctx, request.NamespacedName, lamp); err != nil {
			return reconcile.Result{}, client.IgnoreNotFound(err)
		}
		return do(ctx, mgr.GetClient(), lamp)
	}))
}

func (do lampWork) program(adjust ...func(*manager.Options)) sim.Program {
	return sim.Manager(scheme.Scheme, do.setUp, adjust...)
}

// patches sends each text as a merge patch: of the status if it starts with "status ", and else of the object.
func patches(texts ...string) lampWork {
	return func(ctx context.Context, c client.Client, lamp *unstructured.Unstructured) (_ reconcile.Result, err error) {
		for _, text := range texts {
			if text, ok := strings.CutPrefix(text, "status "); ok {
				err = errors.Join(err, c.Status().Patch(ctx, lamp, client.RawPatch(types.MergePatchType, []byte(text))))
			} else {
				err = errors.Join(err, c.Patch(ctx, lamp, client.RawPatch(types.MergePatchType, []byte(text))))
			}
		}
		return reconcile.Result{}, err
	}
}

var lights = patches("status " + lit)

// after does something first, and then lights the Lamp.
func after(first func(context.Context, client.Client, *unstructured.Unstructured) error) lampWork {
	return func(ctx context.Context, c client.Client, lamp *unstructured.Unstructured) (reconcile.Result, error) {
		if err := first(ctx, c, lamp); err != nil {
			return reconcile.Result{}, err
		}
		return lights(ctx, c, lamp)
	}
}

// verdictT keeps what Check tells its test.
type verdictT struct {
	*testing.T
	text     strings.Builder
	failed   bool
	deadline time.Time
}

func (v *verdictT) Error(args ...any) { v.failed = true; fmt.Fprint(&v.text, args...) }

func (v *verdictT) Log(args ...any) { v.T.Log(args...); fmt.Fprint(&v.text, args...) }

func (v *verdictT) Deadline() (time.Time, bool) { return v.deadline, !v.deadline.IsZero() }

// checked gives Check a Lamp's CRD and a small budget, and wants a verdict in those words.
func checked(t *testing.T, passes bool, says string, program sim.Program, options ...sim.Option) check.Result {
	t.Helper()
	told := &verdictT{T: t}
	t.Setenv("TMPDIR", t.TempDir())
	result := sim.Check(told, program, append([]sim.Option{sim.YAML(lampKind), sim.Runs(8)}, options...)...)
	if wantText(t, told.text.String(), says); told.failed == passes || result.AsExpected != passes {
		t.Errorf("want a pass: %v, got:%s", passes, &told.text)
	}
	return result
}

func TestAPassIsEarned(t *testing.T) {
	desk := sim.YAML(deskLamp)
	onlyDefault := func(o *manager.Options) { o.Cache.DefaultNamespaces = map[string]cache.Config{"default": {}} }
	withIdle := sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
		return errors.Join(lights.setUp(mgr), builder.ControllerManagedBy(mgr).For(&corev1.PersistentVolume{}).Complete(reconcile.Func(nil)))
	})
	for name, c := range map[string]struct {
		passes  bool
		says    string
		program sim.Program
		options []sim.Option
	}{
		"a controller has no sample": {true, "no sample woke the controller operator/persistentvolume", withIdle, []sim.Option{desk}},
		"built-in kinds only": {true, "ok ", operator(countTo(1)).Program,
			[]sim.Option{sim.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}}")}},
		"no sample": {false, "nothing is ever reconciled", lights.program(), nil},
		"one sample of two is out of sight": {false, "Lamp attic/old is never reconciled", lights.program(onlyDefault),
			[]sim.Option{desk, sim.YAML("{apiVersion: example.com/v1, kind: Lamp, metadata: {namespace: attic, name: old}}")}},
		"a goal that holds of nothing": {false, "never becomes ready", patches("status " + unlit).program(),
			[]sim.Option{desk, sim.Goal("up", `objects("Deployment").all(d, false)`)}},
		"a goal that is earned": {true, "Lamp default/desk ends with Ready=False (Fuse)", patches("status " + unlit).program(),
			[]sim.Option{desk, sim.Goal("seen", `objects("Lamp").all(l, has(l.status))`)}},
		"too few runs": {false, "too little was tried", lights.program(), []sim.Option{desk, sim.Runs(2)}},
	} {
		t.Run(name, func(t *testing.T) { checked(t, c.passes, c.says, c.program, c.options...) })
	}
}

func TestTheTestsOwnAssertionsCount(outer *testing.T) {
	for name, fail := range map[string]func(*testing.T){
		"fatal":            func(t *testing.T) { t.Fatal("an unexpected call") },
		"the outer test's": func(*testing.T) { outer.Error("an unexpected call") },
	} {
		outer.Run(name, func(t *testing.T) {
			checked(t, false, "an unexpected call", after(func(context.Context, client.Client, *unstructured.Unstructured) error {
				fail(t)
				return nil
			}).program(), sim.YAML(deskLamp))
		})
	}
}

var greeted bool

func TestMemoryThatOutlivesARunIsNoticed(t *testing.T) {
	result := checked(t, false, "carries over between runs", after(func(ctx context.Context, c client.Client, _ *unstructured.Unstructured) error {
		if greeted {
			return nil
		}
		greeted = true
		greeting := named("greeting")
		greeting.Namespace = "default"
		return c.Create(ctx, greeting)
	}).program(), sim.YAML(deskLamp))
	if len(result.Findings) > 0 {
		t.Errorf("a sound operator is blamed: %+v", result.Findings)
	}
}

func TestEachCaseOfAMapGetsItsOwnVerdict(t *testing.T) {
	for says, do := range map[string]lampWork{"ok ": lights, "never becomes ready": patches("status " + unlit), "dropped-write": patches(lit)} {
		checked(t, says == "ok ", says, do.program(), sim.YAML(deskLamp))
	}
}

func TestAWaivedLoopThatNeedsNoFaultIsNoPass(t *testing.T) {
	counter := operator(countTo(1 << 30)).Program
	checked(t, false, "a waiver sets aside a hot-loop that needs no fault", counter,
		sim.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}}"), sim.Waive(check.Waiver{Check: check.HotLoop, Reason: "Known"}))
}

func TestTheWaiverThatAFindingPrintsCoversIt(t *testing.T) {
	program := patches("status "+lit, `status {"status":{"colour":"red"}}`)
	waiver := checked(t, false, "{check: dropped-write, controller: lamp, kind: Lamp, name: desk, field: status.colour}", program.program(), sim.YAML(deskLamp)).Findings[0].Waiver
	waiver.Reason = "Known"
	checked(t, true, "this waiver matched nothing: {check: fight}", program.program(), sim.YAML(deskLamp), sim.Waive(waiver, check.Waiver{Check: check.Fight, Reason: "Old"}))
}

func TestAShardLeavesAWholeReport(t *testing.T) {
	out := t.TempDir()
	t.Setenv("RECONSIM_SHARD", "2/3")
	twoBugs := patches("status "+lit, `status {"status":{"colour":"red"}}`, `{"status":{"ready":true}}`)
	result := checked(t, false, "dropped-write", twoBugs.program(), sim.YAML(deskLamp), sim.Report(out))
	if len(result.Findings) != 2 {
		t.Errorf("got %+v", result.Findings)
	}
	for _, name := range []string{outdir.ShardFile, "*/*/trace.jsonl", "*/*/controllers.log", "*/*/*.svg"} {
		if found, _ := filepath.Glob(filepath.Join(out, name)); len(found) == 0 {
			t.Errorf("no %s", name)
		}
	}
}

func TestCheckEndsBeforeTheTestsTimeout(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	told := &verdictT{T: t, deadline: time.Now().Add(3 * time.Second)}
	text := failureOf(t, func(spy testing.TB) {
		sim.Check(hurriedT{told, spy}, lights.program(), sim.YAML(lampKind), sim.YAML(deskLamp), sim.Runs(1_000_000))
	})
	wantText(t, text+told.text.String(), "cannot judge: go test's -timeout")
}

// hurriedT also keeps a fatal error, which is all that there is if not even one run had time to end.
type hurriedT struct {
	*verdictT
	spy testing.TB
}

func (h hurriedT) Fatalf(format string, args ...any) { h.spy.Fatalf(format, args...) }

func TestAWriteThatTheServerDropsIsAFinding(t *testing.T) {
	const label, watts = `{"metadata":{"labels":{"seen":"yes"}}}`, `{"spec":{"watts":40}}`
	for name, c := range map[string]struct {
		do    lampWork
		field string
	}{
		"a status without its subresource":    {patches(`{"status":{"ready":true}}`), "status.ready"},
		"a label through the status":          {patches("status " + label), "metadata.labels[seen]"},
		"a spec through the status":           {patches("status " + watts), "spec.watts"},
		"a field that the schema lacks":       {patches(`{"spec":{"watts":40,"volts":230}}`), "spec.volts"},
		"one that lands later":                {patches(`{"status":{"ready":true}}`, `status {"status":{"ready":true}}`), ""},
		"a zero that the schema lacks":        {patches(`{"spec":{"watts":40,"volts":0,"made":null}}`), ""},
		"a default that goes with the status": {patches(`status {"spec":{"watts":40},"status":{"ready":true}}`), ""},
	} {
		t.Run(name, func(t *testing.T) {
			var options []sim.Option
			if c.field != "" {
				options = append(options, sim.Expect(check.DroppedWrite))
			}
			result := sim.Run(t, func(w *sim.World) {
				w.ApplyYAML(lampKind + "---\n" + deskLamp)
				w.Start(sim.Process{Name: "operator", Program: c.do.program()})
			}, options...)
			for _, f := range result.Findings {
				wantText(t, f.Message, "sends "+c.field+" of Lamp default/desk")
			}
		})
	}
}
