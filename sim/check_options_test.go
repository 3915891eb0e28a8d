package sim_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
)

func TestAlwaysHoldsACheckToACondition(t *testing.T) {
	checked(t, false, "always", lights.program(), sim.YAML(deskLamp), sim.Always("dark", `objects("Lamp").all(l, !has(l.status))`))
}

func TestANeighbourBesideTheOperatorReadsAPodsLog(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: meter}, spec: {containers: [{name: main, image: meter}]}}"
	reader := sim.Process{Name: "reader", Neighbour: true, Program: func(ctx context.Context, env *sim.Env) error {
		time.Sleep(10 * time.Second)
		core := kubernetes.NewForConfigOrDie(env.Config).CoreV1()
		text, err := core.Pods("default").GetLogs("meter", &corev1.PodLogOptions{}).DoRaw(ctx)
		if err == nil {
			err = core.RESTClient().Post().Namespace("default").Resource("configmaps").Body(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: string(text)}}).Do(ctx).Error()
		}
		return err
	}}
	logs := sim.ServingPods(func() http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "forty-watts") })
	})
	checked(t, true, "ok ", lights.program(), sim.YAML(deskLamp), sim.YAML(pod), sim.Beside(reader), logs, sim.Families("forced"),
		sim.Goal("read", `objects("ConfigMap").exists(c, c.metadata.name == "forty-watts")`))
}

func TestAReproducerIsARegressionTest(t *testing.T) {
	out, desk := t.TempDir(), sim.YAML(deskLamp)
	panics := after(func(context.Context, client.Client, *unstructured.Unstructured) error { panic("fuse") })
	checked(t, false, "fuse", panics.program(), desk, sim.Report(out))
	saved, _ := filepath.Glob(filepath.Join(out, "*", "*", "repro*.yaml"))
	if len(saved) == 0 {
		t.Fatal("no reproducer was saved")
	}
	checked(t, false, "the finding repeats", panics.program(), desk, sim.Reproducer(saved[0]))
	checked(t, true, "the bug is gone", lights.program(), desk, sim.Reproducer(saved[0]))
}

func TestAnOperatorIsExploredWhileItsDatabaseIsDown(t *testing.T) {
	database := sim.Serving(func() sim.Service { return sim.Service{Name: "db.invalid", Down: true} })
	work := func(first lampWork) sim.Program {
		return after(func(ctx context.Context, c client.Client, lamp *unstructured.Unstructured) error {
			if _, err := first(ctx, c, lamp); err != nil {
				return err
			}
			_, err := http.Get("http://db.invalid/")
			return err
		}).program()
	}
	t.Run("sound", func(t *testing.T) {
		result := checked(t, false, "waits for db.invalid, which is down", work(patches("status "+unlit)), sim.YAML(deskLamp), database)
		if len(result.Findings) > 0 || result.Explored.Runs < 8 {
			t.Errorf("got %v in %d runs", result.Findings, result.Explored.Runs)
		}
	})
	t.Run("faulty", func(t *testing.T) {
		checked(t, false, "error-loop", work(patches(`{"spec":{"watts":"many"}}`)), sim.YAML(deskLamp), database)
	})
}

func TestAnErrorIsBlamedOnASampleThatNamesWhatIsNotThere(t *testing.T) {
	const lamp = "{apiVersion: v1, kind: ConfigMap, metadata: {name: bulbs, namespace: %s}}\n---\n" +
		"{apiVersion: example.com/v1, kind: Lamp, metadata: {name: desk}, spec: {supplier: %s}}"
	buys := after(func(ctx context.Context, c client.Client, lamp *unstructured.Unstructured) error {
		name, _, _ := unstructured.NestedString(lamp.Object, "spec", "supplier")
		return c.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: name}, &corev1.ConfigMap{})
	}).program()
	t.Run("there is none", func(t *testing.T) {
		checked(t, false, "cannot judge: the sample Lamp default/desk names ConfigMap kube-system/candles", buys, sim.YAML(fmt.Sprintf(lamp, "default", "candles")))
	})
	t.Run("it looks in the wrong place", func(t *testing.T) {
		checked(t, false, "error-loop", buys, sim.YAML(fmt.Sprintf(lamp, "default", "bulbs")))
	})
}
