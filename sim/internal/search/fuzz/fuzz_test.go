package fuzz_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/direct"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/testdata/planted"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func widgets(more string) []manifest.Object {
	objects := must(manifest.Load(manifest.Options{}, "testdata/planted/widget.yaml")).Objects
	if more != "" {
		objects = append(objects, must(manifest.Parse("more", []byte(more)))...)
	}
	return objects
}

func surveyed(t testing.TB, target *fuzz.Target) *fuzz.Target {
	target.Space.Base.Seed = 1
	if err := target.Survey(t.Context(), target.Runner); err != nil {
		t.Fatal(err)
	}
	return target
}

func directly(t testing.TB, setup func(manager.Manager) error, objects []manifest.Object) *fuzz.Target {
	scheme := planted.Scheme()
	if err := appsv1.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	r := must(direct.New(direct.Options{Scheme: scheme, Setup: setup, Objects: objects, Script: &script.Script{}}))
	t.Cleanup(r.Close)
	return surveyed(t, &fuzz.Target{Space: r.Space, Script: r.Script, Runner: r})
}

func simulated(t testing.TB, setup func(manager.Manager) error, objects []manifest.Object) *fuzz.Target {
	return surveyed(t, must(fuzz.Simulated(&script.Script{Steps: []script.Step{
		{Number: 1, Action: script.Apply{Objects: objects[:1]}},
		{Number: 2, Action: script.Start{Name: "operator", Program: process.Manager(planted.Scheme(), setup)}},
		{Number: 3, Action: script.Apply{Objects: objects[1:]}},
		{Number: 4, Action: script.Settle{}},
	}})))
}

// search tries seeded random inputs, with no coverage to guide it, and gives the first that fails.
func search(t testing.TB, target *fuzz.Target, inputs int) *session.Sighting {
	random := rand.NewChaCha8([32]byte{})
	for i := range inputs {
		data := make([]byte, i%40)
		must(random.Read(data))
		outcome := must(target.Try(t.Context(), data))
		if len(outcome.CannotJudge) > 0 {
			t.Fatalf("cannot judge %v: %v", outcome.Plan.Describe(), outcome.CannotJudge)
		}
		if failures := outcome.Failures(); len(failures) > 0 {
			return &session.Sighting{Plan: &outcome.Plan, Finding: &failures[0]}
		}
	}
	return nil
}

func shrunk(t testing.TB, target *fuzz.Target) (check.Finding, *repro.File, string) {
	t.Helper()
	if failures := must(target.Try(t.Context(), nil)).Failures(); len(failures) > 0 {
		t.Fatalf("the samples fail by themselves: %v", failures)
	}
	sighting := search(t, target, 20_000)
	if sighting == nil {
		panic("nothing was found")
	}
	triage := must(target.Triage(t.Context(), target.Runner, *sighting, repro.Origin{Package: "example.com/a", Test: "FuzzA"}))
	if !triage.Steady || triage.Finding.Check != check.Panic {
		t.Fatalf("got %+v", triage)
	}
	return *triage.Finding, must(repro.Parse("repro.yaml", []byte(triage.Reproducer))), triage.Reproducer
}

func TestPlantedPanicsAreFoundShrunkAndReplayed(t *testing.T) {
	type tier = func(testing.TB, func(manager.Manager) error, []manifest.Object) *fuzz.Target
	for _, c := range []struct {
		name          string
		tier          tier
		flaw          planted.Flaw
		fields        []string
		edits, faults int
		spec          string
	}{
		{"two fields", directly, planted.TwoFields, []string{"spec.limits", "spec.mode"}, 0, 0, `{"mode":"Strict","size":3}`},
		{"an update", directly, planted.Update, []string{"spec.size"}, 1, 0, `{"size":3}`},
		{"a fault", directly, planted.Fault, nil, 0, 1, `{"size":3}`},
		{"a webhook", directly, planted.Webhook, []string{"spec.limits"}, 1, 0, `{"limits":{"burst":10},"owner":"team/blue","size":3}`},
		{"an update, simulated", simulated, planted.Update, []string{"spec.size"}, 1, 0, `{"size":3}`},
		{"a fault, simulated", simulated, planted.Fault, nil, 0, 1, `{"size":3}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var file *repro.File
			t.Run("flawed", func(t *testing.T) {
				target := c.tier(t, c.flaw.Setup, widgets(""))
				finding, shrunkFile, text := shrunk(t, target)
				file = shrunkFile
				slices.Sort(finding.Fields)
				widget := `{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"sample"},"spec":` + c.spec + `}`
				if !slices.Equal(finding.Fields, c.fields) || len(file.Edits) != c.edits || len(file.Faults) != c.faults ||
					len(file.Objects) != 1 || string(file.Objects[0]) != widget {
					t.Errorf("the fields are %v, and the reproducer\n%s", finding.Fields, text)
				}
				if result := must(file.Replay(t.Context(), target.Runner, runner.Job{}, nil)); result.AsExpected || !strings.Contains(result.Notes[0], "repeats") {
					t.Errorf("the replay gives %+v", result)
				}
			})
			if file == nil {
				return
			}
			fixed := c.tier(t, planted.None.Setup, widgets(""))
			if result := must(file.Replay(t.Context(), fixed.Runner, runner.Job{}, nil)); !result.AsExpected || !strings.Contains(result.Notes[0], "the bug is gone") {
				t.Errorf("the replay on the fix gives %+v", result)
			}
		})
	}
}

func TestSoundCodeRaisesNoAlarm(t *testing.T) {
	quiet := func(t *testing.T, target *fuzz.Target, inputs int) {
		if s := search(t, target, inputs); s != nil {
			t.Errorf("%s, with %v", s.Finding.Message, s.Plan.Describe())
		}
	}
	t.Run("simulated", func(t *testing.T) { quiet(t, simulated(t, planted.None.Setup, widgets("")), 30) })
	t.Run("behind defaults and a webhook", func(t *testing.T) { quiet(t, directly(t, planted.Guarded.Setup, widgets("")), 500) })
	t.Run("reading the defaults of its own child", func(t *testing.T) {
		quiet(t, directly(t, onWidgets(func(ctx context.Context, c client.Client, w *planted.Widget) error {
			child := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
			if c.Create(ctx, child) == nil && (*child.Spec.Replicas != 1 || child.UID == "") {
				panic(child)
			}
			return nil
		}), widgets("")), 50)
	})
	t.Run("applying", func(t *testing.T) {
		quiet(t, directly(t, onWidgets(func(ctx context.Context, c client.Client, w *planted.Widget) error {
			child, stored := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap",
				"metadata": map[string]any{"namespace": w.Namespace, "name": w.Name}, "data": map[string]any{"mode": w.Spec.Mode}}}, &corev1.ConfigMap{}
			err := c.Apply(ctx, client.ApplyConfigurationFromUnstructured(child), client.FieldOwner("test"))
			if err != nil && !strings.Contains(err.Error(), "injected") && !strings.Contains(err.Error(), "lost") && !strings.Contains(err.Error(), "too many") &&
				!strings.Contains(err.Error(), "unavailable") || err == nil && c.Get(ctx, client.ObjectKeyFromObject(w), stored) == nil && stored.Data["mode"] != w.Spec.Mode {
				panic(err)
			}
			return nil
		}), widgets("")), 200)
	})
	t.Run("making objects without end", func(t *testing.T) {
		made := 0
		quiet(t, directly(t, onWidgets(func(ctx context.Context, c client.Client, w *planted.Widget) error {
			for ; w.Spec.Size != 3; made++ {
				_ = c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: "a-"}})
			}
			return nil
		}), widgets("")), 40)
		if made < 300 {
			t.Errorf("no input set the loop off: it made %d objects", made)
		}
	})
}

func onWidgets(call func(context.Context, client.Client, *planted.Widget) error) func(manager.Manager) error {
	return direct.Func(widgets("")[1].GroupVersionKind(), func(ctx context.Context, c client.Client, o client.Object) error {
		return call(ctx, c, o.(*planted.Widget))
	})
}

func TestAKnownCrashIsPassedOverAndAnotherIsNot(t *testing.T) {
	target := directly(t, onWidgets(func(_ context.Context, _ client.Client, w *planted.Widget) error {
		if planted.Team(w); w.Spec.Size == 9 {
			panic("too large")
		}
		return nil
	}), widgets(""))
	target.Known = []fuzz.Known{{Function: "planted.Team", Reason: "reported already"}}
	if finding, _, _ := shrunk(t, target); !strings.Contains(finding.Message, "too large; it takes Widget spec.size set to 9") {
		t.Error(finding.Message)
	}
}

func TestABuiltInKindStartsFromNothing(t *testing.T) {
	target := directly(t, direct.Func(appsv1.SchemeGroupVersion.WithKind("Deployment"), func(_ context.Context, _ client.Client, o client.Object) error {
		spec := o.(*appsv1.Deployment).Spec
		_ = spec.Strategy.RollingUpdate.MaxSurge.IntValue() / int(*spec.Replicas)
		return nil
	}), nil)
	if finding, _, text := shrunk(t, target); !slices.Equal(finding.Fields, []string{"spec.replicas"}) {
		t.Error(text)
	}
}

func TestNoSecretValueReachesAReproducer(t *testing.T) {
	target := directly(t, onWidgets(func(ctx context.Context, c client.Client, w *planted.Widget) error {
		secret := &corev1.Secret{}
		if c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "login"}, secret) == nil && secret.Data["user"] == nil && secret.Data["password"] != nil {
			panic("no user for " + string(secret.Data["password"]))
		}
		return nil
	}), widgets("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: someone, password: hunter2222}}"))
	finding, _, text := shrunk(t, target)
	if strings.Contains(text, "hunter2222") || strings.Contains(text, "aHVudGVyMjIy") || !strings.Contains(finding.Message, "no user for [secret 1]") {
		t.Error(text)
	}
}

// An option sends a write past the shortcuts, to the fake client.
func TestShortcutsAgreeWithTheFakeClient(t *testing.T) {
	var scripts [2][]string
	for i := range scripts {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			owner := slices.Repeat([]client.FieldOwner{"test"}, i)
			directly(t, onWidgets(func(ctx context.Context, c client.Client, w *planted.Widget) error {
				if len(scripts[i]) > 0 {
					return nil
				}
				stale := w.DeepCopyObject().(client.Object)
				for _, write := range []func(before client.Object) error{
					func(client.Object) error { return c.Update(ctx, w, as[client.UpdateOption](owner)...) },
					func(client.Object) error {
						return c.Status().Update(ctx, w, as[client.SubResourceUpdateOption](owner)...)
					},
					func(o client.Object) error {
						return c.Patch(ctx, w, client.MergeFrom(o), as[client.PatchOption](owner)...)
					},
					func(o client.Object) error {
						return c.Status().Patch(ctx, w, client.MergeFrom(o), as[client.SubResourcePatchOption](owner)...)
					},
					func(client.Object) error { return c.Update(ctx, stale, as[client.UpdateOption](owner)...) },
				} {
					before := w.DeepCopyObject().(client.Object)
					w.Spec.Size, w.Spec.Weight, w.Status.Ready = w.Spec.Size+1, nil, !w.Status.Ready
					err := write(before)
					if c.Get(ctx, client.ObjectKeyFromObject(w), w) == nil {
						scripts[i] = append(scripts[i], fmt.Sprint(err, w.Generation, w.Spec.Size, *w.Spec.Weight, w.Status))
					}
				}
				return nil
			}), widgets(""))
		})
	}
	if len(scripts[0]) != 5 || !slices.Equal(scripts[0], scripts[1]) {
		t.Errorf("with shortcuts\n%q\nand without\n%q", scripts[0], scripts[1])
	}
}

func as[Option any](owners []client.FieldOwner) (options []Option) {
	for _, owner := range owners {
		options = append(options, any(owner).(Option))
	}
	return options
}

func BenchmarkDirect(b *testing.B) {
	target, random := directly(b, planted.None.Setup, widgets("")), rand.NewChaCha8([32]byte{})
	for data := make([]byte, 16); b.Loop(); {
		must(random.Read(data))
		must(target.Try(b.Context(), data))
	}
}

func TestATargetThatReachesNothingCannotBeJudged(t *testing.T) {
	idle := func(mgr manager.Manager) error {
		return builder.ControllerManagedBy(mgr).For(&planted.Widget{}).Complete(reconcile.Func(func(context.Context, reconcile.Request) (reconcile.Result, error) {
			return reconcile.Result{}, nil
		}))
	}
	for name, tier := range map[string]func(testing.TB, func(manager.Manager) error, []manifest.Object) *fuzz.Target{"direct": directly, "simulated": simulated} {
		t.Run(name, func(t *testing.T) {
			target := tier(t, idle, widgets(""))
			outcome := must(target.Try(t.Context(), nil))
			triage := must(target.Triage(t.Context(), target.Runner, session.Sighting{Plan: &outcome.Plan}, repro.Origin{}))
			if len(outcome.CannotJudge) == 0 || !slices.Equal(triage.CannotJudge, outcome.CannotJudge) {
				t.Errorf("the empty input gives %q, and its triage %q", outcome.CannotJudge, triage.CannotJudge)
			}
		})
	}
}

func TestAScenariosInputsChangeItsSamplesAndNotItsInstall(t *testing.T) {
	config := func(name string) string { return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}" }
	s := &script.Script{Steps: []script.Step{
		{Action: script.Apply{Namespace: "shop", Objects: widgets(config("install"))}},
		{Action: script.Start{}},
		{Action: script.Apply{Objects: must(manifest.Parse("more", []byte(config("beside"))))}},
	}}
	space := must(fuzz.OfScenario(s, nil, runner.Subject{})).Space
	edited := map[string]int{}
	for _, seed := range space.Seeds(1) {
		p, _ := space.Plan(seed)
		for _, e := range p.Edits {
			edited[e.Object().String()]++
		}
	}
	if len(edited) != 2 || edited["ConfigMap default/beside"] == 0 || edited["Widget shop/sample"] < 300 {
		t.Errorf("the seeds edit %v", edited)
	}
	// The sample's owner is also the value of a Secret in the install.
	install := widgets("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: s3cr3t/Zx81kq}}")
	for _, o := range install {
		if o.GetKind() == "Widget" {
			o.Object["spec"].(map[string]any)["owner"] = "s3cr3t/Zx81kq"
		}
	}
	s.Steps[0].Action = script.Apply{Objects: install}
	if subjects := must(fuzz.OfScenario(s, nil, runner.Subject{})).Space.Subjects; !slices.ContainsFunc(subjects, func(s *input.Subject) bool { return s.Secret }) {
		t.Error("the sample would be written out")
	}
	s.Steps = []script.Step{{Action: s.Steps[2].Action}, {Action: script.Start{}}}
	if _, err := fuzz.OfScenario(s, nil, runner.Subject{}); err == nil || !strings.Contains(err.Error(), "nothing to fuzz") {
		t.Errorf("an install alone gives %v", err)
	}
}
