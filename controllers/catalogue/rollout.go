package catalogue

import (
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
		if slices.Contains(names, pod.Name) && pod.Status.Phase != corev1.PodFailed {
			phases[pod.Name] = pod.Status.Phase
		} else if err := c.Delete(ctx, &pod); client.IgnoreNotFound(err) != nil {
			return 0, err
		}
	}
	for i, name := range names {
		phase, exists := phases[name]
		if !exists {
			return i, createOrAdoptWorker(ctx, c, pool, name)
		}
		if phase != corev1.PodRunning {
			return i, nil
		}
	}
	return len(names), nil
}

// createOrAdoptWorker takes over a pod of that name which has no owner, as after a restore from a backup.
func createOrAdoptWorker(ctx context.Context, c client.Client, pool *cataloguev1.Pool, name string) error {
	var pod corev1.Pod
	err := c.Get(ctx, client.ObjectKey{Namespace: pool.Namespace, Name: name}, &pod)
	if apierrors.IsNotFound(err) {
		return client.IgnoreAlreadyExists(createWorker(ctx, c, pool, metav1.ObjectMeta{Name: name}))
	}
	if err != nil || metav1.GetControllerOf(&pod) != nil || pod.DeletionTimestamp != nil {
		return err
	}
	if err := ctrl.SetControllerReference(pool, &pod, c.Scheme()); err != nil {
		return err
	}
	return c.Update(ctx, &pod)
}
