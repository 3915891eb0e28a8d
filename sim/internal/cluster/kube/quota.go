package kube

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/quota"
)

var quotaRole = role{name: "resource-quota", manager: controllerManager, watch: watchQuotas, sync: syncQuota}

// watchQuotas leaves new objects to admission, which has charged for them.
func watchQuotas(w waker, ch change) {
	if ch.Namespace == "" || ch.old == nil && !quotas.is(ch.key) {
		return
	}
	if all := ofKind(quotas.GroupKind, ""); len(w.sets[all]) > 0 {
		pod := pods.of(ch.new)
		if ch.new == nil || pod != nil && podFinished(pod) || services.is(ch.key) || claims.is(ch.key) || quotas.is(ch.key) {
			w.wake(filter(w.keys(all), func(key Key) bool { return key.Namespace == ch.Namespace })...)
		}
	}
}

func syncQuota(p *reconcile, key Key) error {
	rq := quotas.get(p.Cluster, key.Namespace, key.Name)
	if rq == nil {
		return nil
	}
	used := corev1.ResourceList{}
	for item := range rq.Spec.Hard {
		if quota.CountedBy(item) != "" {
			used[item] = resource.Quantity{}
		}
	}
	for _, kind := range p.server.Kinds() {
		of := schema.GroupResource{Group: kind.GVK.Group, Resource: kind.Resource}.String()
		items := filter(slices.Collect(maps.Keys(rq.Spec.Hard)), func(item corev1.ResourceName) bool { return quota.CountedBy(item) == of })
		if len(items) == 0 {
			continue
		}
		var total corev1.ResourceList
		for _, o := range p.server.ListAll(kind.GVK.GroupKind(), key.Namespace) {
			if quota.Covers(rq, o) {
				total = quota.Add(total, quota.Usage(of, o))
			}
		}
		for _, item := range items {
			used[item] = total[item]
		}
	}
	_, err := quotas.edit(p, "status", rq, func(rq *corev1.ResourceQuota) {
		if wanted := (corev1.ResourceQuotaStatus{Hard: rq.Spec.Hard.DeepCopy(), Used: used}); !equal(rq.Status, wanted) {
			rq.Status = wanted
		}
	})
	return err
}
