package kube

import (
	"fmt"
	"slices"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// The autoscaler has no metrics. As the real one does without them, it only keeps its target within its bounds.
var autoscalerRole = role{name: "autoscaler", manager: controllerManager, watch: watchAutoscalers, sync: syncAutoscaler}

// autoscalerPeriod is how often the real controller looks at a target.
const autoscalerPeriod = 15 * time.Second

func watchAutoscalers(w waker, ch change) {
	if autoscalers.is(ch.key) && ch.author != w.actor {
		w.wake(ch.key)
	}
	if ch.old != nil && ch.new != nil && ch.old.Meta().Generation == ch.Meta().Generation {
		return
	}
	for _, key := range filter(w.keys(needing(ch.key)), autoscalers.is) {
		w.wakeAt(key, time.Now().Truncate(autoscalerPeriod).Add(autoscalerPeriod))
	}
}

func targetOf(a *autoscalingv2.HorizontalPodAutoscaler) Key {
	ref := a.Spec.ScaleTargetRef
	return Key{schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group, ref.Kind, a.Namespace, ref.Name}
}

func syncAutoscaler(p *reconcile, key Key) error {
	a := autoscalers.get(p.Cluster, key.Namespace, key.Name)
	if a == nil {
		return nil
	}
	target, status := targetOf(a), *a.Status.DeepCopy()
	report := func(able bool, reason, message string) {
		c := autoscalingv2.HorizontalPodAutoscalerCondition{
			Type: autoscalingv2.AbleToScale, Status: conditionStatus(able), Reason: reason, Message: message, LastTransitionTime: p.stamp(),
		}
		i := slices.IndexFunc(status.Conditions, func(old autoscalingv2.HorizontalPodAutoscalerCondition) bool { return old.Type == c.Type })
		if i < 0 {
			status.Conditions = append(status.Conditions, c)
			return
		}
		if status.Conditions[i].Status == c.Status {
			c.LastTransitionTime = status.Conditions[i].LastTransitionTime
		}
		status.Conditions[i] = c
	}
	if scale, err := p.server.Scale(target.groupKind(), target.Namespace, target.Name); err != nil {
		p.warn(key, "FailedGetScale", err.Error())
		report(false, "FailedGetScale", "the HPA controller was unable to get the target's current scale: "+err.Error())
	} else {
		report(true, "SucceededGetScale", "the HPA controller was able to get the target's current scale")
		current := scale.Spec.Replicas
		status.CurrentReplicas, status.DesiredReplicas = current, current
		// A target that has been scaled to zero is left there.
		if wanted := min(max(current, replicas(a.Spec.MinReplicas)), a.Spec.MaxReplicas); current != 0 && wanted != current {
			err := p.patch("patch", target, "scale", types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, wanted))
			if err != nil {
				return p.reportFailure(err, "FailedRescale", fmt.Sprintf("New size: %d; error: ", wanted))
			}
			report(true, "SucceededRescale", fmt.Sprint("the HPA controller was able to update the target scale to ", wanted))
			status.DesiredReplicas, status.LastScaleTime = wanted, new(p.stamp())
			p.schedule(p.now.Add(autoscalerPeriod))
		}
	}
	_, err := autoscalers.edit(p, "status", a, func(a *autoscalingv2.HorizontalPodAutoscaler) { a.Status = status })
	return err
}
