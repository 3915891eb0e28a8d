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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var deploymentRole = role{name: "deployment", manager: controllerManager, watch: watchDeployments, sync: syncDeployment}

const (
	revisionAnnotation = "deployment.kubernetes.io/revision"
	historyAnnotation  = "deployment.kubernetes.io/revision-history"
	desiredAnnotation  = "deployment.kubernetes.io/desired-replicas"
	maxAnnotation      = "deployment.kubernetes.io/max-replicas"
	maxHistoryLength   = 2000
)

// ownAnnotations are not copied from a Deployment to its ReplicaSet.
var ownAnnotations = []string{
	revisionAnnotation, historyAnnotation, desiredAnnotation, maxAnnotation,
	corev1.LastAppliedConfigAnnotation, appsv1.DeprecatedRollbackTo,
}

func watchDeployments(w waker, ch change) {
	deployments.watchWith(replicaSets.GroupKind)(w, ch)
	// A ReplicaSet's status leaves out terminating pods, and Recreate waits for them.
	if pod := pods.of(ch.object); pod != nil && (ch.new == nil || podFinished(pod)) {
		if rs := replicaSets.controllerOf(w.Cluster, pod); rs != nil {
			if d := deployments.controllerOf(w.Cluster, rs); d != nil && recreates(d) {
				w.wake(deployments.keyOf(d))
			}
		}
	}
}

func recreates(d *appsv1.Deployment) bool {
	return d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

// A rollout is one reconcile over a Deployment.
type rollout struct {
	*reconcile
	// d is a copy, whose status and revision are written at the end of the reconcile.
	d *appsv1.Deployment
	// current has the Deployment's template, and is nil until it is made. old is oldest first.
	current *appsv1.ReplicaSet
	old     []*appsv1.ReplicaSet
}

func syncDeployment(p *reconcile, key Key) error {
	stored := deployments.get(p.Cluster, key.Namespace, key.Name)
	if stored == nil || p.tooLarge(replicas(stored.Spec.Replicas)) {
		return nil
	}
	owned, err := replicaSets.claim(p, stored, deployments.ref(stored), stored.Spec.Selector, nil)
	if err != nil {
		return err
	}
	r := &rollout{reconcile: p, d: stored.DeepCopy()}
	slices.SortFunc(owned, olderFirst)
	for _, rs := range owned {
		if r.current == nil && sameTemplate(rs.Spec.Template, stored.Spec.Template) {
			r.current = rs
		} else {
			r.old = append(r.old, rs)
		}
	}
	failure := r.advance()
	if !identical(&r.d.Status, &stored.Status) || !maps.Equal(r.d.Annotations, stored.Annotations) {
		// The revision goes with the status: an annotation changed by an update would raise the generation.
		_, err = deployments.update(p, "status", r.d)
	}
	return cmp.Or(ignoreTerminating(failure), err)
}

func sameTemplate(a, b corev1.PodTemplateSpec) bool {
	// A controller that loops leaves hundreds of ReplicaSets, and most differ in one of these.
	if !maps.Equal(a.Annotations, b.Annotations) || !slices.EqualFunc(a.Spec.Containers, b.Spec.Containers, mayBeSameContainer) {
		return false
	}
	for _, t := range []*corev1.PodTemplateSpec{&a, &b} {
		t.Labels = maps.Clone(t.Labels)
		delete(t.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	}
	return identical(&a, &b) || equal(a, b)
}

func mayBeSameContainer(a, b corev1.Container) bool {
	return a.Image == b.Image && slices.Equal(a.Args, b.Args) &&
		slices.EqualFunc(a.Env, b.Env, func(x, y corev1.EnvVar) bool { return x.Name == y.Name && x.Value == y.Value })
}

func (r *rollout) advance() error {
	if r.d.DeletionTimestamp != nil {
		r.countReplicas()
		return nil
	}
	r.notePause()
	if err := r.renewCurrent(); err != nil {
		return err
	}
	if r.d.Spec.Paused || r.resized() {
		if err := r.resize(); err != nil {
			return err
		}
		r.countReplicas()
		if r.d.Spec.Paused {
			return r.pruneHistory()
		}
		return nil
	}
	roll := r.rollGradually
	if recreates(r.d) {
		roll = r.recreate
	}
	if err := roll(); err != nil {
		return err
	}
	before := *r.d.Status.DeepCopy()
	r.countReplicas()
	r.reportProgress(before)
	if r.complete() {
		return r.pruneHistory()
	}
	return nil
}

func (r *rollout) all() []*appsv1.ReplicaSet {
	if r.current == nil {
		return slices.Clone(r.old)
	}
	return append(slices.Clone(r.old), r.current)
}

func revisionOf(rs *appsv1.ReplicaSet) int64 {
	n, _ := strconv.ParseInt(rs.Annotations[revisionAnnotation], 10, 64)
	return n
}

// annotate makes rs the latest revision, and gives it the Deployment's annotations.
func (r *rollout) annotate(rs *appsv1.ReplicaSet) {
	for key, value := range r.d.Annotations {
		if !slices.Contains(ownAnnotations, key) {
			metav1.SetMetaDataAnnotation(&rs.ObjectMeta, key, value)
		}
	}
	next := int64(1)
	for _, old := range r.old {
		next = max(next, revisionOf(old)+1)
	}
	if revisionOf(rs) >= next {
		return
	}
	if previous := rs.Annotations[revisionAnnotation]; previous != "" {
		history := strings.TrimPrefix(rs.Annotations[historyAnnotation]+","+previous, ",")
		for len(history) > maxHistoryLength {
			_, history, _ = strings.Cut(history, ",")
		}
		rs.Annotations[historyAnnotation] = history
	}
	metav1.SetMetaDataAnnotation(&rs.ObjectMeta, revisionAnnotation, strconv.FormatInt(next, 10))
}

// renewCurrent brings an existing ReplicaSet of the present template up to date, as after a rollback.
func (r *rollout) renewCurrent() (err error) {
	if r.current == nil {
		return nil
	}
	meta := &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Annotations: maps.Clone(r.current.Annotations)}}
	r.annotate(meta)
	if !maps.Equal(meta.Annotations, r.current.Annotations) || r.current.Spec.MinReadySeconds != r.d.Spec.MinReadySeconds {
		r.current, err = replicaSets.edit(r.reconcile, "", r.current, func(rs *appsv1.ReplicaSet) {
			rs.Annotations, rs.Spec.MinReadySeconds = meta.Annotations, r.d.Spec.MinReadySeconds
		})
		if err != nil {
			return err
		}
	}
	metav1.SetMetaDataAnnotation(&r.d.ObjectMeta, revisionAnnotation, r.current.Annotations[revisionAnnotation])
	if r.condition(appsv1.DeploymentProgressing) == nil {
		r.setProgress(corev1.ConditionTrue, "FoundNewReplicaSet", fmt.Sprintf("Found new replica set %q", r.current.Name))
	}
	return nil
}

func (r *rollout) createCurrent() error {
	suffix := templateHash(r.d.Spec.Template, r.d.Status.CollisionCount)
	name := hashedName(r.d.Name, suffix, 253)
	if r.objects[replicaSets.key(r.d.Namespace, name)] != nil {
		r.d.Status.CollisionCount = new(valueOr(r.d.Status.CollisionCount, 0) + 1)
		return r.createCurrent()
	}
	spec := r.d.Spec.DeepCopy()
	spec.Template.Labels = withEntry(spec.Template.Labels, appsv1.DefaultDeploymentUniqueLabelKey, suffix)
	spec.Selector.MatchLabels = withEntry(spec.Selector.MatchLabels, appsv1.DefaultDeploymentUniqueLabelKey, suffix)
	rs := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.d.Namespace, Name: name, Labels: maps.Clone(spec.Template.Labels), OwnerReferences: deployments.ref(r.d),
		},
		Spec: appsv1.ReplicaSetSpec{MinReadySeconds: spec.MinReadySeconds, Selector: spec.Selector, Template: spec.Template},
	}
	r.annotate(rs)
	r.setSize(rs, r.nextSize(0))
	created, err := replicaSets.create(r.reconcile, rs)
	if err != nil {
		if ignoreTerminating(err) != nil {
			message := fmt.Sprintf("Failed to create new replica set %q: %v", name, err)
			r.setProgress(corev1.ConditionFalse, "ReplicaSetCreateError", message)
			r.warn(r.work.key, "ReplicaSetCreateError", message)
		}
		return err
	}
	r.current = created
	metav1.SetMetaDataAnnotation(&r.d.ObjectMeta, revisionAnnotation, created.Annotations[revisionAnnotation])
	r.setProgress(corev1.ConditionTrue, "NewReplicaSetCreated", fmt.Sprintf("Created new replica set %q", name))
	return nil
}

func (r *rollout) pruneHistory() error {
	old := filter(r.old, func(rs *appsv1.ReplicaSet) bool { return rs.DeletionTimestamp == nil })
	slices.SortStableFunc(old, func(a, b *appsv1.ReplicaSet) int { return cmp.Compare(revisionOf(a), revisionOf(b)) })
	for _, rs := range old[:max(0, len(old)-int(valueOr(r.d.Spec.RevisionHistoryLimit, 10)))] {
		if size(rs) == 0 && rs.Status.Replicas == 0 && rs.Status.ObservedGeneration >= rs.Generation {
			if err := replicaSets.delete(r.reconcile, rs); err != nil {
				return err
			}
		}
	}
	return nil
}
