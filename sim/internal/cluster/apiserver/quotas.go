package apiserver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/quota"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var quotaKind = schema.GroupKind{Kind: "ResourceQuota"}

// chargeQuotas refuses a write that would take a quota past its limit, and otherwise adds to what is used.
// It goes by each quota's status, which the quota's actor keeps. old is nil on a create.
func (q *request) chargeQuotas(next, old *store.Object) error {
	if q.Namespace == "" || q.Subresource != "" && q.Subresource != "resize" {
		return nil
	}
	quotas := q.server.List(quotaKind, q.Namespace)
	charges := make([]corev1.ResourceList, len(quotas))
	for i, o := range quotas {
		var err error
		if charges[i], err = chargeFor(o.Typed().(*corev1.ResourceQuota), q.resource.groupResource().String(), next, old); err != nil {
			return q.forbidden(next.Meta(), "%w", err)
		}
	}
	for i, o := range quotas {
		if len(charges[i]) == 0 || old == nil && q.server.Get(q.resource.home, next.Namespace, next.Name) != nil {
			continue
		}
		own := q.consequence("update", builtins().byKind[quotaKind], q.Namespace, o.Name, "status")
		if _, err := own.rewrite(func(d *draft, old *store.Object) error {
			status := &d.typed.(*corev1.ResourceQuota).Status
			status.Used = quota.Add(status.Used, charges[i])
			own.track(d, old)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// chargeFor returns what a write adds to a quota's use, or why the quota refuses it.
func chargeFor(rq *corev1.ResourceQuota, of string, next, old *store.Object) (corev1.ResourceList, error) {
	items := slices.DeleteFunc(slices.Sorted(maps.Keys(rq.Status.Hard)), func(item corev1.ResourceName) bool { return quota.CountedBy(item) != of })
	mayGrow := of == "services" || of == "persistentvolumeclaims" || of == "pods" && old != nil && old.Meta().Generation != next.Meta().Generation
	if len(items) == 0 || old != nil && !mayGrow || !quota.Covers(rq, next) {
		return nil, nil
	}
	if unstated := unstatedResources(items, next); unstated != "" {
		return nil, fmt.Errorf("failed quota: %s: must specify %s", rq.Name, unstated)
	}
	usage, before := quota.Usage(of, next), corev1.ResourceList{}
	if old != nil {
		before = quota.Usage(of, old)
	}
	charge := corev1.ResourceList{}
	for _, item := range items {
		if _, known := rq.Status.Used[item]; !known {
			return nil, fmt.Errorf("status unknown for quota: %s, resources: %s", rq.Name, joinItems(items, nil))
		}
		more := usage[item].DeepCopy()
		if more.Sub(before[item]); more.Sign() > 0 {
			charge[item] = more
		}
	}
	total := quota.Add(rq.Status.Used, charge)
	exceeded := slices.DeleteFunc(items, func(item corev1.ResourceName) bool {
		sum, more := total[item], charge[item]
		return more.IsZero() || sum.Cmp(rq.Status.Hard[item]) <= 0
	})
	if len(exceeded) > 0 {
		return nil, fmt.Errorf("exceeded quota: %s, requested: %s, used: %s, limited: %s", rq.Name,
			joinItems(exceeded, charge), joinItems(exceeded, rq.Status.Used), joinItems(exceeded, rq.Status.Hard))
	}
	return charge, nil
}

// unstatedResources names the containers that say nothing of the processor or memory that a quota limits.
func unstatedResources(items []corev1.ResourceName, o *store.Object) string {
	pod, ok := o.Typed().(*corev1.Pod)
	if !ok || pod.Spec.Resources != nil {
		return ""
	}
	var lacks []string
	for _, item := range items {
		name, isLimit := strings.CutPrefix(string(item), "limits.")
		if name = strings.TrimPrefix(name, "requests."); name != "cpu" && name != "memory" {
			continue
		}
		var silent []string
		for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
			list := c.Resources.Requests
			if isLimit {
				list = c.Resources.Limits
			}
			if _, stated := list[corev1.ResourceName(name)]; !stated {
				silent = append(silent, c.Name)
			}
		}
		if slices.Sort(silent); len(silent) > 0 {
			lacks = append(lacks, fmt.Sprintf("%s for: %s", item, strings.Join(silent, ",")))
		}
	}
	return strings.Join(lacks, "; ")
}

// joinItems lists items, each with its amount if amounts has one.
func joinItems(items []corev1.ResourceName, amounts corev1.ResourceList) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
		if amount, found := amounts[item]; found {
			texts[i] += "=" + amount.String()
		}
	}
	return strings.Join(texts, ",")
}
