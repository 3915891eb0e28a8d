package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

var statefulSetRole = role{name: "statefulset", manager: controllerManager, watch: watchStatefulSets, sync: syncStatefulSet}

func watchStatefulSets(w waker, ch change) {
	statefulSets.watchWith(pods.GroupKind)(w, ch)
	if ch.new != nil {
		return
	}
	// A name that comes free can unblock the set whose pod or claim needs it.
	var name string
	if pods.is(ch.key) {
		name, _ = splitOrdinal(ch.Name)
	} else if claim := claims.of(ch.object); claim != nil {
		w.wake(w.selecting(scope{statefulSets.Kind, ch.Namespace}, claim.Labels)...)
	}
	if key := statefulSets.key(ch.Namespace, name); name != "" && w.objects[key] != nil {
		w.wake(key)
	}
}

// splitOrdinal splits "web-2" into "web" and 2. The set is "" if the name has no ordinal.
func splitOrdinal(name string) (set string, ordinal int) {
	i := strings.LastIndexByte(name, '-')
	ordinal, err := strconv.Atoi(name[i+1:])
	if i < 0 || err != nil {
		return "", 0
	}
	return name[:i], ordinal
}

// A statefulReconcile is one reconcile over a StatefulSet.
type statefulReconcile struct {
	*reconcile
	set *appsv1.StatefulSet
	// current is the revision that the set is leaving, and update the one that it is going to.
	current, update *appsv1.ControllerRevision
	// The set wants the ordinals from first up to, but not including, limit.
	first, limit int
}

func syncStatefulSet(p *reconcile, key Key) error {
	set := statefulSets.get(p.Cluster, key.Namespace, key.Name)
	if set == nil || p.tooLarge(replicas(set.Spec.Replicas)) {
		return nil
	}
	owned, err := pods.claim(p, set, statefulSets.ref(set), set.Spec.Selector, func(pod *corev1.Pod) bool {
		parent, _ := splitOrdinal(pod.Name)
		return parent == set.Name
	})
	if err != nil {
		return err
	}
	h := &history{
		owner: set, ref: statefulSets.ref(set), selector: set.Spec.Selector, template: set.Spec.Template,
		hashLabel: "controller.kubernetes.io/hash", collisions: new(valueOr(set.Status.CollisionCount, 0)),
	}
	if err := h.record(p); err != nil || h.latest == nil {
		return ignoreTerminating(err)
	}
	s := &statefulReconcile{reconcile: p, set: set, current: h.latest, update: h.latest}
	for _, revision := range h.all {
		if revision.Name == set.Status.CurrentRevision && p.templateOf(revision) != nil {
			s.current = revision
		}
	}
	if set.Spec.Ordinals != nil {
		s.first = int(set.Spec.Ordinals.Start)
	}
	s.limit = s.first + int(replicas(set.Spec.Replicas))

	var failure error
	if set.DeletionTimestamp == nil {
		failure = ignoreTerminating(s.advance(owned))
		owned = pods.controlledBy(p.Cluster, set)
	}
	if _, err := statefulSets.edit(p, "status", set, func(set *appsv1.StatefulSet) {
		set.Status = s.status(owned)
		set.Status.CollisionCount = h.collisions
	}); err != nil || failure != nil {
		return cmp.Or(failure, err)
	}
	live := map[string]bool{s.current.Name: true, s.update.Name: true}
	for _, pod := range owned {
		live[pod.Labels[appsv1.StatefulSetRevisionLabel]] = true
	}
	inUse := func(r *appsv1.ControllerRevision) bool { return live[r.Name] }
	return h.prune(p, len(h.all)-int(count(h.all, inUse)+valueOr(set.Spec.RevisionHistoryLimit, 10)), inUse)
}

func (s *statefulReconcile) healthy(pod *corev1.Pod) bool {
	return podActive(pod) && s.available(pod, s.set.Spec.MinReadySeconds)
}

// advance takes the next step: it fills the ordinals upwards, then removes the surplus
// downwards, then replaces outdated pods downwards. In order, each waits for the last.
func (s *statefulReconcile) advance(owned []*corev1.Pod) error {
	inOrder := s.set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
	byOrdinal := map[int]*corev1.Pod{}
	for _, pod := range owned {
		_, ordinal := splitOrdinal(pod.Name)
		byOrdinal[ordinal] = pod
		if err := s.settleClaimOwners(pod, ordinal); err != nil {
			return err
		}
	}
	for ordinal, created := s.first, 0; ordinal < s.limit && created < burst; ordinal++ {
		pod := byOrdinal[ordinal]
		var err error
		switch {
		case pod == nil:
			created++
			err = s.createMember(ordinal)
		case podFinished(pod):
			err = s.deletePods([]*corev1.Pod{pod})
		case pod.Status.Phase == corev1.PodPending && pod.DeletionTimestamp == nil:
			err = s.createClaims(pod.Name)
		}
		if err != nil || inOrder && (pod == nil || !s.healthy(pod)) {
			return err
		}
		if pod != nil && podActive(pod) {
			if err := s.conform(pod, ordinal); err != nil {
				return err
			}
		}
	}

	ordinals := slices.Sorted(maps.Keys(byOrdinal))
	surplus := filter(ordinals, func(ordinal int) bool { return !s.wants(ordinal) })
	firstUnhealthy := slices.IndexFunc(surplus, func(ordinal int) bool { return !s.healthy(byOrdinal[ordinal]) })
	for i, ordinal := range slices.Backward(surplus) {
		pod := byOrdinal[ordinal]
		if inOrder && !s.healthy(pod) && i != firstUnhealthy {
			return nil
		}
		if err := s.deletePods([]*corev1.Pod{pod}); err != nil || inOrder {
			return err
		}
	}

	if s.set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType {
		return nil
	}
	for ordinal := s.limit - 1; ordinal >= s.partition(); ordinal-- {
		pod := byOrdinal[ordinal]
		if pod != nil && pod.Labels[appsv1.StatefulSetRevisionLabel] != s.update.Name {
			return s.deletePods([]*corev1.Pod{pod})
		}
		if pod == nil || !s.healthy(pod) {
			return nil
		}
	}
	return nil
}

func (s *statefulReconcile) wants(ordinal int) bool { return ordinal >= s.first && ordinal < s.limit }

// partition is the lowest ordinal that a rolling update touches.
func (s *statefulReconcile) partition() int {
	if rolling := s.set.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		return s.first + int(valueOr(rolling.Partition, 0))
	}
	return s.first
}

func (s *statefulReconcile) createMember(ordinal int) error {
	name := s.set.Name + "-" + strconv.Itoa(ordinal)
	if s.hasStaleClaim(name) {
		return nil
	}
	if err := s.createClaims(name); err != nil {
		return err
	}
	revision, template := s.update, &s.set.Spec.Template
	if ordinal < s.partition() {
		revision, template = s.current, s.templateOf(s.current)
	}
	pod := newPod(template, s.set.Namespace, statefulSets.ref(s.set))
	pod.Name, pod.Spec.Hostname, pod.Spec.Subdomain = name, name, s.set.Spec.ServiceName
	pod.Labels = withEntry(pod.Labels, appsv1.StatefulSetRevisionLabel, revision.Name)
	identify(pod, ordinal)
	s.mountClaims(pod)
	_, err := pods.create(s.reconcile, pod)
	return s.reportFailure(err, "FailedCreate", fmt.Sprintf("create Pod %s in StatefulSet %s failed error: ", name, s.set.Name))
}

func (s *statefulReconcile) mountClaims(pod *corev1.Pod) {
	var mounts []corev1.Volume
	for _, t := range s.set.Spec.VolumeClaimTemplates {
		mounts = append(mounts, corev1.Volume{Name: t.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: t.Name + "-" + pod.Name},
		}})
		pod.Spec.Volumes = filter(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name != t.Name })
	}
	pod.Spec.Volumes = append(mounts, pod.Spec.Volumes...)
}

// conform gives a pod the labels and the claims that it lacks. A pod's volumes cannot change, so as in a real cluster,
// a set that has adopted a pod with too few is stuck until someone deletes the pod.
func (s *statefulReconcile) conform(pod *corev1.Pod, ordinal int) error {
	unmounted := slices.ContainsFunc(s.set.Spec.VolumeClaimTemplates, func(t corev1.PersistentVolumeClaim) bool {
		return !slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
			return v.Name == t.Name && v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == t.Name+"-"+pod.Name
		})
	})
	if !unmounted && pod.Labels[appsv1.StatefulSetPodNameLabel] == pod.Name {
		return nil
	}
	err := s.createClaims(pod.Name)
	if err == nil {
		_, err = pods.edit(s.reconcile, "", pod, func(pod *corev1.Pod) {
			if identify(pod, ordinal); unmounted {
				s.mountClaims(pod)
			}
		})
	}
	return s.reportFailure(err, "FailedUpdate", fmt.Sprintf("update Pod %s in StatefulSet %s failed error: ", pod.Name, s.set.Name))
}

func identify(pod *corev1.Pod, ordinal int) {
	pod.Labels = withEntry(pod.Labels, appsv1.StatefulSetPodNameLabel, pod.Name)
	pod.Labels[appsv1.PodIndexLabel] = strconv.Itoa(ordinal)
}

func (s *statefulReconcile) status(owned []*corev1.Pod) appsv1.StatefulSetStatus {
	at := func(revision *appsv1.ControllerRevision) int32 {
		return count(owned, func(pod *corev1.Pod) bool {
			return pod.DeletionTimestamp == nil && pod.Labels[appsv1.StatefulSetRevisionLabel] == revision.Name
		})
	}
	status := appsv1.StatefulSetStatus{
		ObservedGeneration: s.set.Generation,
		Replicas:           int32(len(owned)),
		ReadyReplicas:      count(owned, podReady),
		AvailableReplicas:  count(owned, func(pod *corev1.Pod) bool { return s.available(pod, s.set.Spec.MinReadySeconds) }),
		CurrentRevision:    s.current.Name, CurrentReplicas: at(s.current),
		UpdateRevision: s.update.Name, UpdatedReplicas: at(s.update),
	}
	n := replicas(s.set.Spec.Replicas)
	if s.set.Spec.UpdateStrategy.Type == appsv1.RollingUpdateStatefulSetStrategyType &&
		status.UpdatedReplicas >= n && status.ReadyReplicas >= n && status.Replicas == n {
		status.CurrentRevision, status.CurrentReplicas = status.UpdateRevision, status.UpdatedReplicas
	}
	return status
}
