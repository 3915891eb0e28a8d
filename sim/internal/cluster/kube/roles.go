package kube

import "k8s.io/apimachinery/pkg/runtime/schema"

// A role is what an actor does.
type role struct {
	name string
	// manager is the field manager of its writes.
	manager string
	// watch queues the keys that a change may concern. It writes nothing.
	watch func(waker, change)
	// sync makes the writes that a key needs, and none if it needs none.
	sync func(*reconcile, Key) error
	// resume, if set, queues what a restored object needs without changing that object.
	resume func(waker, *object)
}

const controllerManager = "kube-controller-manager"

// A persona is how a real controller appears to others: as a user to admission, and as the source of its events.
type persona struct{ user, component string }

const systemAccount = "system:serviceaccount:kube-system:"

// personaOf goes by the actor's name, after which most of the real controllers are named.
func personaOf(actor string) persona {
	if p, odd := oddPersonas[actor]; odd {
		return p
	}
	return persona{systemAccount + actor + "-controller", actor + "-controller"}
}

var oddPersonas = map[string]persona{
	"garbage-collector":       {systemAccount + "generic-garbage-collector", "garbage-collector-controller"},
	"serviceaccount":          {user: systemAccount + "service-account-controller"},
	"root-ca-publisher":       {user: systemAccount + "root-ca-cert-publisher"},
	"resource-quota":          {user: systemAccount + "resourcequota-controller"},
	"policy-status":           {user: systemAccount + "validatingadmissionpolicy-status-controller"},
	"daemonset":               {systemAccount + "daemon-set-controller", "daemonset-controller"},
	"autoscaler":              {systemAccount + "horizontal-pod-autoscaler", "horizontal-pod-autoscaler"},
	"volume-binder":           {systemAccount + "persistent-volume-binder", "persistentvolume-controller"},
	"endpoints":               {user: systemAccount + "endpoint-controller"},
	"endpointslice-mirroring": {user: systemAccount + "endpointslicemirroring-controller"},
	"load-balancer":           {user: systemAccount + "service-controller"},
	"disruption":              {systemAccount + "disruption-controller", "controllermanager"},
	"scheduler":               {"system:kube-scheduler", "default-scheduler"},
	"kubelet":                 {"system:node:", "kubelet"}, // The node's name follows.
	"node-lifecycle":          {systemAccount + "node-controller", "node-controller"},
}

var roles = []role{
	garbageCollectorRole, namespaceRole, serviceAccountRole, rootCARole, quotaRole, clusterRoleAggregationRole, policyStatusRole,
	deploymentRole, replicaSetRole, statefulSetRole, daemonSetRole, autoscalerRole,
	jobRole, cronJobRole, ttlRole,
	volumeRole, provisionerRole, endpointSliceRole, endpointsRole, mirroringRole, loadBalancerRole, disruptionRole,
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
	{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}:           "scaling by metrics",
	{Group: "networking.k8s.io", Kind: "Ingress"}:                     "an ingress controller",
	{Group: "networking.k8s.io", Kind: "IPAddress"}:                   "the allocator that stores each Service's address",
	{Group: "certificates.k8s.io", Kind: "CertificateSigningRequest"}: "the certificate approver and signer",
	{Group: "storage.k8s.io", Kind: "VolumeAttachment"}:               "the attach-detach controller",
	{Group: "storage.k8s.io", Kind: "CSINode"}:                        "a CSI node driver",
	{Group: "resource.k8s.io", Kind: "ResourceClaim"}:                 "dynamic resource allocation",
	{Group: "apiregistration.k8s.io", Kind: "APIService"}:             "the API aggregator",
	{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshot"}:        "the snapshot controller",
}

// NotSimulated names what acts on a kind in a real cluster and has no actor here, or gives "".
func NotSimulated(gk schema.GroupKind) string { return notSimulated[gk] }
