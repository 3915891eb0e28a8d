package kube

import (
	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// A kind reads and writes the objects of one built-in type. What it returns is shared
// and must not be modified. Lists are new slices, in order of namespace and name.
type kind[T apiObject] struct{ schema.GroupKind }

func kindOf[T apiObject](group, name string) kind[T] {
	return kind[T]{schema.GroupKind{Group: group, Kind: name}}
}

var (
	pods             = kindOf[*corev1.Pod]("", "Pod")
	nodes            = kindOf[*corev1.Node]("", "Node")
	namespaces       = kindOf[*corev1.Namespace]("", "Namespace")
	serviceAccounts  = kindOf[*corev1.ServiceAccount]("", "ServiceAccount")
	secrets          = kindOf[*corev1.Secret]("", "Secret")
	configMaps       = kindOf[*corev1.ConfigMap]("", "ConfigMap")
	services         = kindOf[*corev1.Service]("", "Service")
	endpoints        = kindOf[*corev1.Endpoints]("", "Endpoints") //nolint:staticcheck // Deprecated, but real clusters still keep them.
	events           = kindOf[*corev1.Event]("", "Event")
	quotas           = kindOf[*corev1.ResourceQuota]("", "ResourceQuota")
	claims           = kindOf[*corev1.PersistentVolumeClaim]("", "PersistentVolumeClaim")
	volumes          = kindOf[*corev1.PersistentVolume]("", "PersistentVolume")
	deployments      = kindOf[*appsv1.Deployment]("apps", "Deployment")
	replicaSets      = kindOf[*appsv1.ReplicaSet]("apps", "ReplicaSet")
	statefulSets     = kindOf[*appsv1.StatefulSet]("apps", "StatefulSet")
	daemonSets       = kindOf[*appsv1.DaemonSet]("apps", "DaemonSet")
	revisions        = kindOf[*appsv1.ControllerRevision]("apps", "ControllerRevision")
	jobs             = kindOf[*batchv1.Job]("batch", "Job")
	cronJobs         = kindOf[*batchv1.CronJob]("batch", "CronJob")
	endpointSlices   = kindOf[*discoveryv1.EndpointSlice]("discovery.k8s.io", "EndpointSlice")
	budgets          = kindOf[*policyv1.PodDisruptionBudget]("policy", "PodDisruptionBudget")
	storageClasses   = kindOf[*storagev1.StorageClass]("storage.k8s.io", "StorageClass")
	attributeClasses = kindOf[*storagev1.VolumeAttributesClass]("storage.k8s.io", "VolumeAttributesClass")
	autoscalers      = kindOf[*autoscalingv2.HorizontalPodAutoscaler]("autoscaling", "HorizontalPodAutoscaler")
	policies         = kindOf[*registrationv1.ValidatingAdmissionPolicy]("admissionregistration.k8s.io", "ValidatingAdmissionPolicy")
	clusterRoles     = kindOf[*rbacv1.ClusterRole]("rbac.authorization.k8s.io", "ClusterRole")
)

func (k kind[T]) key(namespace, name string) Key { return Key{k.Group, k.Kind, namespace, name} }

func (k kind[T]) is(key Key) bool { return key.Kind == k.Kind && key.Group == k.Group }

// of gives o as its type, or nil if it is nil or of another kind.
func (k kind[T]) of(o *object) (typed T) {
	if o != nil && k.is(o.key) {
		typed, _ = o.Typed().(T)
	}
	return typed
}

func (k kind[T]) get(c *Cluster, namespace, name string) T {
	return k.of(c.objects[k.key(namespace, name)])
}

func (k kind[T]) list(c *Cluster, keys []Key) []T {
	list := make([]T, 0, len(keys))
	for _, key := range keys {
		if k.is(key) {
			if typed, ok := c.objects[key].Typed().(T); ok {
				list = append(list, typed)
			}
		}
	}
	return list
}

func (k kind[T]) tagged(c *Cluster, t tag) []T { return k.list(c, c.keys(t)) }

func (k kind[T]) all(c *Cluster) []T { return k.tagged(c, ofKind(k.GroupKind, "")) }

// controlledBy lists the objects that owner manages.
func (k kind[T]) controlledBy(c *Cluster, owner metav1.Object) []T {
	return filter(k.tagged(c, ownedBy(owner.GetUID())), func(obj T) bool {
		return obj.GetNamespace() == owner.GetNamespace() && metav1.IsControlledBy(obj, owner)
	})
}

// matching lists the objects in a namespace that selector accepts. The kind's labels must be indexed.
func (k kind[T]) matching(c *Cluster, namespace string, selector labels.Selector) []T {
	return filter(k.list(c, c.candidates(k.GroupKind, namespace, selector)), func(obj T) bool {
		return selector.Matches(labels.Set(obj.GetLabels()))
	})
}

// controllerOf gives the object of this kind that manages child, or nil.
func (k kind[T]) controllerOf(c *Cluster, child metav1.Object) (typed T) {
	if ref := metav1.GetControllerOfNoCopy(child); ref != nil {
		return k.of(c.owner(child.GetNamespace(), *ref))
	}
	return typed
}

// ref gives the reference that makes owner the controller of an object.
func (k kind[T]) ref(owner T) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(owner, k.WithVersion("v1"))}
}

func (k kind[T]) refersTo(ref *metav1.OwnerReference) bool {
	return ref != nil && refKind(*ref) == k.GroupKind
}

func refKind(ref metav1.OwnerReference) schema.GroupKind {
	return schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
}

// owner gives the object that ref names, as seen from a namespace, or nil.
func (c *Cluster) owner(namespace string, ref metav1.OwnerReference) *object {
	gk := refKind(ref)
	for _, ns := range []string{namespace, ""} {
		if o := c.lookUp(Key{gk.Group, gk.Kind, ns, ref.Name}); o != nil && types.UID(o.UID) == ref.UID {
			return o
		}
	}
	return nil
}

// lookUp finds the standard objects too, which the index lacks until they change.
func (c *Cluster) lookUp(key Key) *object {
	if o := c.objects[key]; o != nil {
		return o
	}
	if stored := c.server.Get(key.groupKind(), key.Namespace, key.Name); stored != nil && stored.Standard {
		return newObject(stored)
	}
	return nil
}

// terminating reports whether a namespace refuses new content.
func (c *Cluster) terminating(namespace string) bool {
	o := c.objects[namespaces.key("", namespace)]
	return o != nil && o.deleting
}

// selectorOf converts a selector that the server has accepted. Nil selects nothing.
func selectorOf(s *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
