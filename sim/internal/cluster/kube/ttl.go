package kube

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

var ttlRole = role{name: "ttl-after-finished", manager: controllerManager, watch: watchExpiry, sync: expireJob}

func watchExpiry(w waker, ch change) {
	for _, version := range ch.versions() {
		if job := jobs.of(version); job != nil && job.Spec.TTLSecondsAfterFinished != nil && jobFinished(job) != nil {
			w.wake(ch.key)
		}
	}
}

func expireJob(p *reconcile, key Key) error {
	job := jobs.get(p.Cluster, key.Namespace, key.Name)
	if job == nil || job.DeletionTimestamp != nil || job.Spec.TTLSecondsAfterFinished == nil || jobFinished(job) == nil {
		return nil
	}
	if at := jobFinished(job).LastTransitionTime.Add(seconds(*job.Spec.TTLSecondsAfterFinished)); !p.reached(at) {
		p.schedule(at)
		return nil
	}
	return p.delete(key, job.UID, propagate(metav1.DeletePropagationForeground))
}
