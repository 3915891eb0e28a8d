package catalogue

import (
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// RollingOut starts a Pool's workers one at a time, each once the one before it runs.
func RollingOut(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Pool{}).Owns(&corev1.Pod{}).
		Complete(whileWanted(c, func(ctx context.Context, pool *cataloguev1.Pool) error {
			running, err := rollOut(ctx, c, pool)
			if err != nil {
				return err
			}
			return reportWorkers(ctx, c, pool, running)
		}))
}

func rollOut(ctx context.Context, c client.Client, pool *cataloguev1.Pool) (running int, err error) {
	workers, err := listWorkers(ctx, c, pool)
	if err != nil {
		return 0, err
	}
	names := make([]string, pool.Spec.Workers)
	for i := range names {
		names[i] = pool.Name + "-" + strconv.Itoa(i)
	}
	phases := map[string]corev1.PodPhase{}
	for _, pod := range workers {
		if slices.Contains(names, pod.Name) {
			phases[pod.Name] = pod.Status.Phase
		} else if err := c.Delete(ctx, &pod); client.IgnoreNotFound(err) != nil {
			return 0, err
		}
	}
	for i, name := range names {
		phase, exists := phases[name]
		if !exists {
			return i, client.IgnoreAlreadyExists(createWorker(ctx, c, pool, metav1.ObjectMeta{Name: name}))
		}
		if phase != corev1.PodRunning {
			return i, nil
		}
	}
	return len(names), nil
}
