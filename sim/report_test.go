package sim_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

// reconcilesByResult reads controller-runtime's own counter, which spans the whole process.
func reconcilesByResult(t *testing.T) map[string]float64 {
	families, err := metrics.Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.Metric {
			if family.GetName() == "controller_runtime_reconcile_total" {
				counts[metric.Label[1].GetValue()] += metric.Counter.GetValue()
			}
		}
	}
	return counts
}

// reportFiles gives the files under dir, by name.
func reportFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[entry.Name()] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestReportedReconcilesAgreeWithControllerRuntime(t *testing.T) {
	dir, before, passes := t.TempDir(), reconcilesByResult(t), 0
	result := sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
			switch passes++; passes {
			case 1, 2:
				return reconcile.Result{}, errors.New("not yet")
			case 3:
				return reconcile.Result{RequeueAfter: time.Second}, nil
			}
			return countTo(3)(ctx, c, cm)
		}))
		w.Run(time.Minute)
	}, sim.Report(dir))

	theirs, total := reconcilesByResult(t), 0.0
	for label := range theirs {
		theirs[label] -= before[label]
		total += theirs[label]
	}
	maps.DeleteFunc(theirs, func(_ string, n float64) bool { return n == 0 })
	ours := map[string]float64{}
	samples := regexp.MustCompile(`(?m)^controller_runtime_reconcile_total\{.*result="(\w+)".*\} (\S+)`)
	for _, sample := range samples.FindAllStringSubmatch(reportFiles(t, dir)["metrics.om"], -1) {
		ours[sample[1]], _ = strconv.ParseFloat(sample[2], 64)
	}
	if !maps.Equal(ours, theirs) || ours["error"] != 2 || ours["requeue_after"] != 1 || float64(result.Totals.Reconciles) != total {
		t.Errorf("metrics.om has %v, the result %d, and controller-runtime %v", ours, result.Totals.Reconciles, theirs)
	}
}

func TestReportHidesAValueThatIsLoggedBeforeItIsASecret(t *testing.T) {
	const password = "correct-horse\"battery<staple>"
	dir := t.TempDir()
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(func(ctx context.Context, c client.Client, _ *corev1.ConfigMap) (reconcile.Result, error) {
			log.FromContext(ctx).Info("made up "+password, "password", password)
			secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: work, Name: "login"}, StringData: map[string]string{"password": password}}
			return reconcile.Result{}, c.Create(ctx, secret)
		}))
	}, sim.Report(dir))

	files := reportFiles(t, dir)
	if !strings.Contains(files["controllers.log"], "made up [secret") {
		t.Errorf("controllers.log:\n%s", files["controllers.log"])
	}
	for name, content := range files {
		if strings.Contains(content, "correct-horse") || strings.Contains(content, "Y29ycmVjdC1ob3Jz") {
			t.Errorf("%s holds the value", name)
		}
	}
}
