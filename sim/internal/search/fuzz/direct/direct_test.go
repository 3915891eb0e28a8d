package direct

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/testdata/planted"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// options has the Widget's CRD and sample, and more objects.
func options(setup func(manager.Manager) error, more string) Options {
	objects := must(manifest.Load(manifest.Options{}, "../testdata/planted/widget.yaml")).Objects
	if more != "" {
		objects = append(objects, must(manifest.Parse("more", []byte(more)))...)
	}
	return Options{Scheme: planted.Scheme(), Setup: setup, Objects: objects, Script: &script.Script{}}
}

func play(t *testing.T, o Options, p plan.Plan) runner.Answer {
	r := must(New(o))
	defer r.Close()
	answer := must(r.Do(t.Context(), runner.Job{Plan: p, Survey: true}))
	for _, f := range answer.Result.Findings {
		t.Errorf("%s\n%v", f.Message, f.Stack)
	}
	return answer
}

func controller(do func(context.Context, manager.Manager) error) func(manager.Manager) error {
	return func(mgr manager.Manager) error {
		return builder.ControllerManagedBy(mgr).For(&planted.Widget{}).Complete(reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
			return reconcile.Result{}, do(ctx, mgr)
		}))
	}
}

// once is a controller that does something in its first reconcile only.
func once(do func(context.Context, manager.Manager)) func(manager.Manager) error {
	done := false
	return controller(func(ctx context.Context, mgr manager.Manager) error {
		if !done {
			done = true
			do(ctx, mgr)
		}
		return nil
	})
}

var sample = client.ObjectKey{Namespace: "default", Name: "sample"}

func TestAStatusWithRequiredFieldsStopsNoRun(t *testing.T) {
	var sizes []int32
	o := options(func(mgr manager.Manager) error {
		// This is what a Go defaulter does to an object that has no status yet.
		mgr.GetWebhookServer().Register("/mutate-example-com-v1-widget", &admission.Webhook{Handler: admission.HandlerFunc(func(_ context.Context, r admission.Request) admission.Response {
			object, _ := content.ParseMap(r.Object.Raw)
			return admission.PatchResponseFromRaw(r.Object.Raw, content.Marshal(content.With(content.With(object, false, "status", "ready"), "me", "spec", "owner")))
		})})
		return controller(func(ctx context.Context, mgr manager.Manager) error {
			w := new(planted.Widget)
			err := mgr.GetClient().Get(ctx, sample, w)
			if w.Spec.Owner == "me" && !w.Status.Ready {
				w.Status.Ready = true
				return mgr.GetClient().Status().Update(ctx, w)
			}
			sizes = append(sizes, w.Spec.Size)
			return err
		})(mgr)
	}, "")
	status := content.Map(content.List(o.Objects[0].Object, "spec", "versions")[0].(map[string]any), "schema", "openAPIV3Schema", "properties", "status")
	status["required"], content.Map(status, "properties")["phase"] = []any{"phase"}, map[string]any{"type": "string"}
	answer := play(t, o, plan.Plan{Edits: []plan.Edit{{Action: plan.Set, Kind: "Widget", Name: "sample", Field: "/spec/size", Value: []byte("5")}}})
	if answer.Inapplicable != "" || fmt.Sprint(sizes) != "[3 5]" {
		t.Errorf("it saw the sizes %v; %s", sizes, answer.Inapplicable)
	}
}

func TestAClientsetSeesWhatTheClientDoes(t *testing.T) {
	var got []any
	play(t, options(once(func(ctx context.Context, mgr manager.Manager) {
		clients := kubernetes.NewForConfigOrDie(mgr.GetConfig())
		maps, named := clients.CoreV1().ConfigMaps("default"), metav1.ObjectMeta{Name: "made", Labels: map[string]string{"a": "b"}}
		made := must(maps.Create(ctx, &corev1.ConfigMap{ObjectMeta: named}, metav1.CreateOptions{}))
		made.Data = map[string]string{"by": "update"}
		must(maps.Update(ctx, made, metav1.UpdateOptions{}))
		_, stale := maps.Update(ctx, made, metav1.UpdateOptions{})
		must(maps.Patch(ctx, "made", types.StrategicMergePatchType, []byte(`{"data":{"and":"patch"}}`), metav1.PatchOptions{}))
		must(maps.Apply(ctx, applycorev1.ConfigMap("made", "default").WithData(map[string]string{"also": "apply"}), metav1.ApplyOptions{FieldManager: "test"}))
		seen := new(corev1.ConfigMap)
		got = append(got, apierrors.IsConflict(stale), mgr.GetClient().Get(ctx, client.ObjectKeyFromObject(made), seen), seen.Data)

		factory := informers.NewSharedInformerFactory(clients, 0)
		lister := factory.Core().V1().ConfigMaps().Lister()
		factory.Start(ctx.Done())
		factory.WaitForCacheSync(ctx.Done())
		got = append(got, must(lister.ConfigMaps("default").Get("given")).Name,
			len(must(maps.List(ctx, metav1.ListOptions{LabelSelector: "a=b"})).Items), len(must(maps.List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=given"})).Items),
			maps.Delete(ctx, "made", metav1.DeleteOptions{}), apierrors.IsNotFound(maps.Delete(ctx, "made", metav1.DeleteOptions{})))

		// The scheme lacks Deployments.
		deployments := clients.AppsV1().Deployments("default")
		must(deployments.Create(ctx, &appsv1.Deployment{ObjectMeta: named}, metav1.CreateOptions{}))
		size := must(deployments.GetScale(ctx, "made", metav1.GetOptions{}))
		size.Spec.Replicas = 4
		must(deployments.UpdateScale(ctx, "made", size, metav1.UpdateOptions{}))
		w := new(planted.Widget)
		own := must(client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme()}))
		got = append(got, *must(deployments.Get(ctx, "made", metav1.GetOptions{})).Spec.Replicas, own.Get(ctx, sample, w), w.Spec.Size)
	}), "{apiVersion: v1, kind: ConfigMap, metadata: {name: given}}"), plan.Plan{})
	if want := "[true <nil> map[also:apply and:patch by:update] given 1 1 <nil> true 4 <nil> 3]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAClientsetMeetsFaults(t *testing.T) {
	var err error
	play(t, options(once(func(ctx context.Context, mgr manager.Manager) {
		_, err = kubernetes.NewForConfigOrDie(mgr.GetConfig()).CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	}), ""), plan.Plan{Faults: []fault.Fault{{Type: fault.Error, Verb: "list", Code: 503}}})
	if !apierrors.IsServiceUnavailable(err) {
		t.Errorf("got %v", err)
	}
}

func TestServicesAreReachedByHostAndPort(t *testing.T) {
	var got []string
	o := options(once(func(context.Context, manager.Manager) {
		for _, url := range []string{"https://db.invalid:8443/a", "https://db.invalid:9000/b"} {
			if response, err := http.Get(url); err == nil {
				got = append(got, response.Request.URL.Path, string(must(io.ReadAll(response.Body))))
			}
		}
	}), "")
	o.Services = append(o.Services, func() world.Service {
		return world.Service{Name: "db", Hosts: []string{"db.invalid:8443"}, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprint(w, r.Host, len(must(io.ReadAll(r.Body))) == 0)
		})}
	})
	why := play(t, o, plan.Plan{}).Result.CannotJudge
	if fmt.Sprint(got) != "[/a db.invalid:8443true]" || len(why) != 1 || !strings.Contains(why[0], "calls db.invalid:9000, which is not simulated") {
		t.Errorf("got %q, and %q", got, why)
	}
}

func TestNoDiallerGetsOut(t *testing.T) {
	server := must(net.Listen("tcp", "127.0.0.1:0"))
	defer server.Close()
	var err error
	why := play(t, options(once(func(context.Context, manager.Manager) { _, err = net.Dial("tcp", server.Addr().String()) }), ""), plan.Plan{}).Result.CannotJudge
	if err == nil || len(why) != 1 || !strings.Contains(why[0], "calls "+server.Addr().String()) {
		t.Errorf("got %v, and %q", err, why)
	}
}

func TestTheSetUpCanReadASample(t *testing.T) {
	answer := play(t, options(func(mgr manager.Manager) error {
		settings := client.ObjectKey{Namespace: "default", Name: "settings"}
		return errors.Join(mgr.GetAPIReader().Get(context.Background(), settings, new(corev1.ConfigMap)), planted.None.Setup(mgr))
	}, "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"), plan.Plan{})
	if answer.Inapplicable != "" || !answer.Result.Converged || answer.Result.Totals.Writes != 2 || len(answer.Evidence.Gaps) > 0 {
		t.Errorf("got %+v", answer)
	}
}

func TestSamplesThatReachTooLittleAreNamed(t *testing.T) {
	for want, do := range map[string]func(context.Context, manager.Manager) error{
		"never reads a sample": func(context.Context, manager.Manager) error { return nil },
		`fails on Widget default/sample: secrets "login" not found`: func(ctx context.Context, mgr manager.Manager) error {
			return mgr.GetClient().Get(ctx, client.ObjectKey{Namespace: "default", Name: "login"}, new(corev1.Secret))
		},
		"Does it loop?": func(ctx context.Context, mgr manager.Manager) error {
			for {
				_ = mgr.GetClient().Get(ctx, sample, new(planted.Widget))
			}
		},
	} {
		if gaps := play(t, options(controller(do), ""), plan.Plan{}).Evidence.Gaps; len(gaps) != 1 || !strings.Contains(gaps[0], want) {
			t.Errorf("got %q, want %q", gaps, want)
		}
	}
}

func TestAnEndlessLoopIsNotConverged(t *testing.T) {
	o := options(controller(func(ctx context.Context, mgr manager.Manager) error {
		return mgr.GetClient().Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "a-"}})
	}), "")
	if result := play(t, o, plan.Plan{}).Result; result.Converged || result.Totals.Writes != mostRounds {
		t.Errorf("got %+v", result)
	}
}
