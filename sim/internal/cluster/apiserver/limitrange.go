package apiserver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/quota"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var limitRangeKind = schema.GroupKind{Kind: "LimitRange"}

// useLimitRanges gives containers the requests and limits that they lack, and notes on the pod which.
func useLimitRanges(q *request, pod *corev1.Pod) error {
	for _, o := range q.server.List(limitRangeKind, q.Namespace) {
		requests, limits := corev1.ResourceList{}, corev1.ResourceList{}
		for _, item := range o.Typed().(*corev1.LimitRange).Spec.Limits {
			if item.Type == corev1.LimitTypeContainer {
				maps.Copy(requests, item.DefaultRequest)
				maps.Copy(limits, item.Default)
			}
		}
		var notes []string
		fill := func(list *corev1.ResourceList, defaults corev1.ResourceList, what string) {
			var added []string
			for _, name := range slices.Sorted(maps.Keys(defaults)) {
				if _, set := (*list)[name]; !set {
					*list = quota.Add(*list, corev1.ResourceList{name: defaults[name]})
					added = append(added, string(name))
				}
			}
			if len(added) > 0 {
				notes = append(notes, strings.Join(added, ", ")+" "+what)
			}
		}
		fillAll := func(containers []corev1.Container, sort string) {
			for i := range containers {
				c := &containers[i]
				fill(&c.Resources.Requests, requests, "request for "+sort+" "+c.Name)
				fill(&c.Resources.Limits, limits, "limit for "+sort+" "+c.Name)
			}
		}
		fillAll(pod.Spec.Containers, "container")
		fillAll(pod.Spec.InitContainers, "init container")
		if len(notes) > 0 {
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "kubernetes.io/limit-ranger", "LimitRanger plugin set: "+strings.Join(notes, "; "))
		}
	}
	return nil
}

func checkLimitRanges(q *request, next, old *store.Object) error {
	if old != nil && (q.resource.home == podKind && q.Subresource == "" || old.Meta().DeletionTimestamp != nil) {
		return nil
	}
	for _, o := range q.server.List(limitRangeKind, q.Namespace) {
		var errs []error
		for _, item := range o.Typed().(*corev1.LimitRange).Spec.Limits {
			for _, used := range boundedBy(item.Type, next) {
				errs = append(errs, breaches(item, used)...)
			}
		}
		if len(errs) > 0 {
			return q.forbidden(next.Meta(), "%w", utilerrors.NewAggregate(errs))
		}
	}
	return nil
}

// boundedBy returns the parts of a pod or a claim to which a type of limit applies.
func boundedBy(limit corev1.LimitType, o *store.Object) (parts []corev1.ResourceRequirements) {
	switch typed := o.Typed().(type) {
	case *corev1.PersistentVolumeClaim:
		if limit == corev1.LimitTypePersistentVolumeClaim {
			parts = append(parts, corev1.ResourceRequirements{Requests: typed.Spec.Resources.Requests})
		}
	case *corev1.Pod:
		if limit == corev1.LimitTypePod {
			options := resourcehelper.PodResourcesOptions{ExcludeOverhead: true}
			return []corev1.ResourceRequirements{{Requests: resourcehelper.PodRequests(typed, options), Limits: resourcehelper.PodLimits(typed, options)}}
		}
		for _, c := range slices.Concat(typed.Spec.Containers, typed.Spec.InitContainers) {
			if limit == corev1.LimitTypeContainer {
				parts = append(parts, c.Resources)
			}
		}
	}
	return parts
}

func breaches(item corev1.LimitRangeItem, used corev1.ResourceRequirements) (errs []error) {
	// check holds the requests and then the limits to each bound. One of the two is needed.
	check := func(word string, bounds corev1.ResourceList, beyond int, needed, other side) {
		for _, name := range slices.Sorted(maps.Keys(bounds)) {
			bound := bounds[name]
			rule := fmt.Sprintf("%s %s usage per %s is %s", word, name, item.Type, bound.String())
			if _, set := needed.list[name]; !set {
				errs = append(errs, fmt.Errorf("%s.  No %s is specified", rule, needed.name))
				continue
			}
			for _, s := range []side{needed, other} {
				if amount, set := s.list[name]; set && amount.Cmp(bound) == beyond {
					errs = append(errs, fmt.Errorf("%s, but %s is %s", rule, s.name, amount.String()))
					break
				}
			}
		}
	}
	requests, limits := side{"request", used.Requests}, side{"limit", used.Limits}
	check("minimum", item.Min, -1, requests, limits)
	if item.Type == corev1.LimitTypePersistentVolumeClaim {
		check("maximum", item.Max, 1, requests, limits)
		return errs
	}
	check("maximum", item.Max, 1, limits, requests)
	for _, name := range slices.Sorted(maps.Keys(item.MaxLimitRequestRatio)) {
		most, request, limit := item.MaxLimitRequestRatio[name], used.Requests[name], used.Limits[name]
		rule := fmt.Sprintf("%s max limit to request ratio per %s is %s", name, item.Type, most.String())
		switch ratio := float64(limit.MilliValue()) / float64(request.MilliValue()); {
		case request.IsZero():
			errs = append(errs, fmt.Errorf("%s, but no request is specified or request is 0", rule))
		case limit.IsZero():
			errs = append(errs, fmt.Errorf("%s, but no limit is specified or limit is 0", rule))
		case ratio*1000 > float64(most.MilliValue()):
			errs = append(errs, fmt.Errorf("%s, but provided ratio is %f", rule, ratio))
		}
	}
	return errs
}

// A side is the requests or the limits of something.
type side struct {
	name string
	list corev1.ResourceList
}
