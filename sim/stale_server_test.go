package sim_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
)

func TestARestartOnAStaleServerSeesThePastInItsCacheOnly(t *testing.T) {
	var seen []string
	p := probe(func(ctx context.Context, _ *sim.Env, maps typedcorev1.ConfigMapInterface) {
		began, named := time.Now(), "metadata.name=a"
		cached, _ := maps.List(ctx, metav1.ListOptions{FieldSelector: named, ResourceVersion: "0"})
		live, _ := maps.List(ctx, metav1.ListOptions{FieldSelector: named})
		seen = append(seen, fmt.Sprint(len(cached.Items), " cached, ", len(live.Items), " live"))
		events, _ := maps.Watch(ctx, metav1.ListOptions{FieldSelector: named, ResourceVersion: cached.ResourceVersion})
		_ = maps.Delete(ctx, "a", metav1.DeleteOptions{})
		for e := range events.ResultChan() {
			if _, is := e.Object.(*corev1.ConfigMap); is && e.Type == watch.Deleted {
				seen = append(seen, fmt.Sprint("deleted after ", time.Since(began).Round(time.Second)))
			}
		}
	})
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(p)
		for range 2 {
			w.Settle()
			w.Kill(p.Name)
		}
		w.Settle()
	}, sim.Faults(fault.Fault{Type: fault.StaleServer, Verb: "delete", Delay: 7 * time.Second}))
	if want := []string{"1 cached, 1 live", "deleted after 0s", "1 cached, 0 live", "deleted after 7s", "0 cached, 0 live"}; !slices.Equal(seen, want) {
		t.Errorf("saw %q, not %q", seen, want)
	}
}
