package catalogue

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// StaleSurplus counts a Pool's pods in its cache. While that lacks the pods just made it
// makes more, and removes them once it has caught up.
var StaleSurplus = Pair[Setup]{
	Buggy: func(mgr ctrl.Manager) error { return fillPools(mgr, mgr.GetClient()) },
	Fixed: func(mgr ctrl.Manager) error { return fillPools(mgr, mgr.GetAPIReader()) },
}

func fillPools(mgr ctrl.Manager, pods client.Reader) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Pool{}).Owns(&corev1.Pod{}).
		Complete(whileWanted(c, func(ctx context.Context, pool *cataloguev1.Pool) error {
			workers, err := listWorkers(ctx, pods, pool)
			if err != nil {
				return err
			}
			wanted := int(pool.Spec.Workers)
			for range wanted - len(workers) {
				if err := createWorker(ctx, c, pool, metav1.ObjectMeta{GenerateName: pool.Name + "-"}); err != nil {
					return err
				}
			}
			for _, surplus := range workers[min(wanted, len(workers)):] {
				if err := c.Delete(ctx, &surplus); client.IgnoreNotFound(err) != nil {
					return err
				}
			}
			return reportWorkers(ctx, c, pool, wanted)
		}))
}

// listWorkers gives the Pool's pods that are not on their way out, oldest first.
func listWorkers(ctx context.Context, reader client.Reader, pool *cataloguev1.Pool) ([]corev1.Pod, error) {
	var pods corev1.PodList
	if err := reader.List(ctx, &pods, client.InNamespace(pool.Namespace)); err != nil {
		return nil, err
	}
	workers := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		return !metav1.IsControlledBy(&pod, pool) || pod.DeletionTimestamp != nil
	})
	slices.SortFunc(workers, func(a, b corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return workers, nil
}

func createWorker(ctx context.Context, c client.Client, pool *cataloguev1.Pool, name metav1.ObjectMeta) error {
	pod := &corev1.Pod{ObjectMeta: name, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "worker", Image: "example.com/worker:1"}}}}
	pod.Namespace = pool.Namespace
	if err := ctrl.SetControllerReference(pool, pod, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, pod)
}

func reportWorkers(ctx context.Context, c client.Client, pool *cataloguev1.Pool, workers int) error {
	if pool.Status.Workers == int32(workers) {
		return nil
	}
	pool.Status.Workers = int32(workers)
	return c.Status().Update(ctx, pool)
}
