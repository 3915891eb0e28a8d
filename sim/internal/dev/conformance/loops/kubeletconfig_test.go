package loops

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/kubeletconfig"
)

func (c cluster) kubeletConfigLoops(t *testing.T) {
	run := c.startKubeletConfig(t, "buggy", kubeletconfig.RunBuggy)
	await(t, "the key to be dropped, and to fail again", func() bool { return len(run.failures()) > 17 })
	failures := run.failures()
	for i, failure := range failures[:17] {
		if !strings.Contains(failure.line, "the object has been modified") || strings.Contains(failure.line, "Dropping") != (i+1 == 16) {
			t.Errorf("failure %d: want a conflict, and a drop only at the 16th; got %s", i+1, failure.line)
		}
	}
	// The client's burst is spent by the fourth sync. A loaded machine can only make the rest slower.
	period := failures[17].at.Sub(failures[4].at) / 13
	t.Logf("a conflict every %v", period.Round(time.Millisecond))
	if period < 400*time.Millisecond {
		t.Errorf("a conflict every %v: the client's rate limit should make that 0.8s", period)
	}
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(run.config), run.config))
	if len(run.config.Finalizers) < 5 || run.config.Status.ObservedGeneration != 0 {
		t.Errorf("want repeated finalizers and no status, got %v and %+v", run.config.Finalizers, run.config.Status)
	}
}

func (c cluster) kubeletConfigRests(t *testing.T) {
	run := c.startKubeletConfig(t, "fixed", kubeletconfig.RunFixed)
	await(t, "the status", func() bool {
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(run.config), run.config))
		return run.config.Status.ObservedGeneration == run.config.Generation
	})
	run.awaitSilence(t)
	if len(run.config.Finalizers) != 1 || len(run.failures()) > 0 || run.conflicts.Load() > 0 {
		t.Errorf("want one finalizer and no failure, got %v, %v and %d conflicts", run.config.Finalizers, run.failures(), run.conflicts.Load())
	}
}

type failure struct {
	at   time.Time
	line string
}

type kubeletConfigRun struct {
	meter
	config *mcfgv1.KubeletConfig

	mu     sync.Mutex
	logged []failure
}

func (r *kubeletConfigRun) log(_, line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if strings.Contains(line, `"error"=`) {
		r.logged = append(r.logged, failure{time.Now(), line})
	}
}

func (r *kubeletConfigRun) failures() []failure {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.logged)
}

// startKubeletConfig makes a pool and a KubeletConfig of that name, and starts a controller.
func (c cluster) startKubeletConfig(t *testing.T, name string, controller func(context.Context, *rest.Config, logr.Logger) error) *kubeletConfigRun {
	labels := map[string]string{"custom-kubelet": name}
	must(t, c.Create(t.Context(), &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}))
	run := &kubeletConfigRun{config: &mcfgv1.KubeletConfig{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: mcfgv1.KubeletConfigSpec{
			MachineConfigPoolSelector: &metav1.LabelSelector{MatchLabels: labels},
			KubeletConfig:             &runtime.RawExtension{Raw: []byte(`{"maxPods":249}`)},
		},
	}}
	must(t, c.Create(t.Context(), run.config))

	config := run.attach(c.config)
	config.QPS = 0 // client-go's default
	background(t, func(ctx context.Context) error { return controller(ctx, config, funcr.New(run.log, funcr.Options{})) })
	// The object has no namespace to hide in, so it must go before the next controller starts.
	t.Cleanup(func() {
		must(t, c.Delete(context.Background(), run.config))
		await(t, "the controller to remove its finalizers", func() bool {
			return apierrors.IsNotFound(c.Get(context.Background(), client.ObjectKeyFromObject(run.config), run.config))
		})
	})
	return run
}
