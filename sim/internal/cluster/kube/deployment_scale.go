package kube

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func size(rs *appsv1.ReplicaSet) int32 { return replicas(rs.Spec.Replicas) }

func sized(rs *appsv1.ReplicaSet) bool { return size(rs) > 0 }

func totalSize(sets []*appsv1.ReplicaSet) (n int32) {
	for _, rs := range sets {
		n += size(rs)
	}
	return n
}

// share resolves a number or a percentage of total. The server has refused any other text.
func share(v *intstr.IntOrString, total int32, roundUp bool) int32 {
	n, _ := intstr.GetScaledValueFromIntOrPercent(v, int(total), roundUp)
	return int32(min(n, math.MaxInt32))
}

func (r *rollout) wanted() int32 { return replicas(r.d.Spec.Replicas) }

// margins gives how many pods a rolling update may have above, and available below, what is wanted.
func (r *rollout) margins() (surge, unavailable int32) {
	rolling := r.d.Spec.Strategy.RollingUpdate
	if recreates(r.d) || rolling == nil {
		return 0, 0
	}
	surge, unavailable = share(rolling.MaxSurge, r.wanted(), true), share(rolling.MaxUnavailable, r.wanted(), false)
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	return min(surge, math.MaxInt32-r.wanted()), min(unavailable, r.wanted())
}

func (r *rollout) ceiling() int32 {
	surge, _ := r.margins()
	return r.wanted() + surge
}

func (r *rollout) floor() int32 {
	_, unavailable := r.margins()
	return r.wanted() - unavailable
}

// nextSize gives the size that the current ReplicaSet may have now, given its present one.
func (r *rollout) nextSize(present int32) int32 {
	if recreates(r.d) {
		return r.wanted()
	}
	return min(r.wanted(), max(present, r.ceiling()-totalSize(r.old)))
}

func (r *rollout) setSize(rs *appsv1.ReplicaSet, n int32) {
	rs.Spec.Replicas = &n
	metav1.SetMetaDataAnnotation(&rs.ObjectMeta, desiredAnnotation, strconv.Itoa(int(r.wanted())))
	metav1.SetMetaDataAnnotation(&rs.ObjectMeta, maxAnnotation, strconv.Itoa(int(r.ceiling())))
}

func (r *rollout) scale(rs *appsv1.ReplicaSet, n int32) error {
	scaled, err := replicaSets.edit(r.reconcile, "", rs, func(rs *appsv1.ReplicaSet) { r.setSize(rs, n) })
	if i := slices.Index(r.old, rs); i >= 0 {
		r.old[i] = scaled
	} else {
		r.current = scaled
	}
	return err
}

func (r *rollout) rollGradually() error {
	if r.current == nil {
		if err := r.createCurrent(); err != nil {
			return err
		}
	}
	if n := r.nextSize(size(r.current)); n != size(r.current) {
		return r.scale(r.current, n)
	}
	// New pods that are not yet available must not be counted on.
	spare := totalSize(r.all()) - r.floor() - (size(r.current) - r.current.Status.AvailableReplicas)
	if spare <= 0 {
		return nil
	}
	// Old pods that are unavailable anyway go first, or they would block the rollout.
	err := r.shrinkOld(spare, func(rs *appsv1.ReplicaSet) int32 { return size(rs) - rs.Status.AvailableReplicas })
	if err != nil {
		return err
	}
	spare = -r.floor()
	for _, rs := range r.all() {
		spare += min(size(rs), rs.Status.AvailableReplicas)
	}
	return r.shrinkOld(spare, size)
}

// shrinkOld takes up to total pods from the old ReplicaSets, oldest first, and up to limit from each.
func (r *rollout) shrinkOld(total int32, limit func(*appsv1.ReplicaSet) int32) error {
	for _, rs := range r.old {
		if n := min(total, limit(rs)); n > 0 {
			if err := r.scale(rs, size(rs)-n); err != nil {
				return err
			}
			total -= n
		}
	}
	return nil
}

func (r *rollout) recreate() error {
	if totalSize(r.old) > 0 {
		return r.shrinkOld(math.MaxInt32, size)
	}
	for _, rs := range r.old {
		if rs.Status.Replicas > 0 || slices.ContainsFunc(pods.controlledBy(r.Cluster, rs), func(pod *corev1.Pod) bool { return !podFinished(pod) }) {
			return nil
		}
	}
	if r.current == nil {
		return r.createCurrent()
	}
	if size(r.current) != r.wanted() {
		return r.scale(r.current, r.wanted())
	}
	return nil
}

// resized reports whether spec.replicas has changed since the ReplicaSets were last scaled.
func (r *rollout) resized() bool {
	return slices.ContainsFunc(r.all(), func(rs *appsv1.ReplicaSet) bool {
		desired, err := strconv.Atoi(rs.Annotations[desiredAnnotation])
		return sized(rs) && err == nil && desired != int(r.wanted())
	})
}

// resize follows a change of spec.replicas without advancing the rollout.
func (r *rollout) resize() error {
	all := r.all()
	active := filter(all, sized)
	switch {
	case len(all) == 0:
		return nil
	case len(active) == 0:
		return r.scale(all[len(all)-1], r.wanted())
	case len(active) == 1:
		return r.scale(active[0], r.wanted())
	case r.current != nil && size(r.current) == r.wanted() && r.current.Status.AvailableReplicas == r.wanted() &&
		r.current.Annotations[desiredAnnotation] == strconv.Itoa(int(r.wanted())):
		return r.shrinkOld(math.MaxInt32, size)
	case recreates(r.d):
		return nil
	}
	return r.resizeInProportion(active)
}

// resizeInProportion shares a change of size among the ReplicaSets of an unfinished rollout.
func (r *rollout) resizeInProportion(active []*appsv1.ReplicaSet) error {
	allowed := r.ceiling()
	if r.wanted() == 0 {
		allowed = 0
	}
	left := allowed - totalSize(active)
	growing := left > 0
	slices.SortFunc(active, func(a, b *appsv1.ReplicaSet) int {
		if growing {
			return cmp.Or(cmp.Compare(size(b), size(a)), olderFirst(b, a))
		}
		return cmp.Or(cmp.Compare(size(b), size(a)), olderFirst(a, b))
	})
	sizes := make([]int32, len(active))
	for i, rs := range active {
		before, err := strconv.Atoi(rs.Annotations[maxAnnotation])
		if err != nil || before == 0 {
			before = int(totalSize(active))
		}
		step := int32(math.Round(float64(size(rs))*float64(allowed)/float64(before))) - size(rs)
		switch {
		case left == 0:
			step = 0
		case growing:
			step = min(step, left)
		default:
			step = max(step, left)
		}
		sizes[i], left = size(rs)+step, left-step
	}
	sizes[0] = max(0, sizes[0]+left)
	for i, rs := range active {
		if err := r.scale(rs, sizes[i]); err != nil {
			return err
		}
	}
	return nil
}
