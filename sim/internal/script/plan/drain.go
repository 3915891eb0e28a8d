package plan

import (
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
)

const (
	// drainTaint is set along with the cordon, as autoscalers set theirs.
	drainTaint = "example.net/draining"
	// A refused eviction is tried evictionTries times, evictionPause apart.
	evictionTries, evictionPause = 20, 30 * time.Second
	// mostDrained bounds the nodes of one [Drain].
	mostDrained = 5
)

// drain takes the nodes in turn, as an upgrade of the cluster does.
func (e Edit) drain(w *world.World) error {
	nodes, err := w.Objects(e.Cluster, "Node")
	if err != nil {
		return err
	}
	for _, node := range nodes[:min(len(nodes), mostDrained)] {
		target := world.Target{Cluster: e.Cluster, Kind: "Node", Name: content.String(node, "metadata", "name")}
		taints := content.List(node, "spec", "taints")
		cordon := func(unschedulable any, taints []any) error {
			return w.Patch(target, "", content.Marshal(map[string]any{"spec": map[string]any{"unschedulable": unschedulable, "taints": taints}}))
		}
		if err := cordon(true, append(slices.Clip(taints), map[string]any{"key": drainTaint, "effect": "NoSchedule"})); err != nil {
			return err
		}
		emptied, err := empty(w, target)
		if err != nil {
			return err
		}
		w.Run(2 * time.Minute)
		if err := cordon(content.Get(node, "spec", "unschedulable"), taints); err != nil || !emptied {
			return err
		}
		w.Settle(0)
	}
	return nil
}

// empty evicts the pods that kubectl drain would, and reports whether all were let go.
func empty(w *world.World, node world.Target) (bool, error) {
	all, err := w.Objects(node.Cluster, "Pod")
	pods := slices.DeleteFunc(all, func(pod map[string]any) bool {
		owner, phase := metav1.GetControllerOf(&unstructured.Unstructured{Object: pod}), content.String(pod, "status", "phase")
		return content.String(pod, "spec", "nodeName") != node.Name || owner == nil || owner.Kind == "DaemonSet" || phase == "Succeeded" || phase == "Failed"
	})
	for try := 0; err == nil && try < evictionTries; try++ {
		pods = slices.DeleteFunc(pods, func(pod map[string]any) bool {
			refusal := w.Evict(node.Cluster, content.String(pod, "metadata", "namespace"), content.String(pod, "metadata", "name"))
			if apierrors.IsTooManyRequests(refusal) {
				return false
			}
			if !apierrors.IsNotFound(refusal) {
				err = errors.Join(err, refusal)
			}
			return true
		})
		if len(pods) == 0 {
			return true, err
		}
		w.Run(evictionPause)
	}
	if err != nil {
		return false, err
	}
	return false, blameBudget(w, node, content.String(pods[0], "metadata", "namespace"))
}

// blameBudget fails the run if a controller's budget lets no pod go even though all are healthy.
func blameBudget(w *world.World, node world.Target, namespace string) error {
	budgets, err := w.Objects(node.Cluster, "PodDisruptionBudget")
	for _, budget := range budgets {
		count := func(field string) int64 { n, _ := content.Get(budget, "status", field).(int64); return n }
		if content.String(budget, "metadata", "namespace") == namespace && len(content.List(budget, "metadata", "ownerReferences")) > 0 &&
			count("expectedPods") > 0 && count("currentHealthy") >= count("expectedPods") && count("disruptionsAllowed") == 0 {
			why := fmt.Sprintf("PodDisruptionBudget %s/%s lets no pod leave %s, though all are healthy", namespace, content.String(budget, "metadata", "name"), node.Name)
			w.Goal(world.Condition{Name: "each PodDisruptionBudget lets a node be drained", Holds: func() (bool, string) { return false, why }})
			break
		}
	}
	return err
}
