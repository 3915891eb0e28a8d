package kube

import "k8s.io/apimachinery/pkg/runtime/schema"

// A role is what an actor does.
type role struct {
	name string
	// manager is the field manager of its writes.
	manager string
	// watch queues the keys that a change may concern. It reads only the index.
	watch func(waker, change)
	// sync makes the writes that a key needs, and none if it needs none.
	sync func(*reconcile, Key) error
	// resume, if set, queues what a restored object needs without changing that object.
	resume func(waker, *object)
}

const controllerManager = "kube-controller-manager"

var roles = []role{
	garbageCollectorRole, namespaceRole, serviceAccountRole, quotaRole, clusterRoleAggregationRole,
	deploymentRole, replicaSetRole, statefulSetRole, daemonSetRole,
	jobRole, cronJobRole, ttlRole,
	volumeRole, endpointSliceRole, endpointsRole, mirroringRole, loadBalancerRole, disruptionRole,
	schedulerRole, kubeletRole, nodeLifecycleRole,
}

// Actors gives the names of the actors.
func Actors() []string {
	names := make([]string, len(roles))
	for i, r := range roles {
		names[i] = r.name
	}
	return names
}

var notSimulated = map[schema.GroupKind]string{
	{Kind: "ReplicationController"}:                                   "the replication controller",
	{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}:           "the horizontal pod autoscaler",
	{Group: "networking.k8s.io", Kind: "Ingress"}:                     "an ingress controller",
	{Group: "certificates.k8s.io", Kind: "CertificateSigningRequest"}: "the certificate approver and signer",
	{Group: "storage.k8s.io", Kind: "VolumeAttachment"}:               "the attach-detach controller",
	{Group: "storage.k8s.io", Kind: "CSINode"}:                        "a CSI node driver",
	{Group: "resource.k8s.io", Kind: "ResourceClaim"}:                 "dynamic resource allocation",
	{Group: "apiregistration.k8s.io", Kind: "APIService"}:             "the API aggregator",
	{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshot"}:        "the snapshot controller",
}

// NotSimulated names what acts on a kind in a real cluster and has no actor here, or gives "".
func NotSimulated(gk schema.GroupKind) string { return notSimulated[gk] }
