package apiserver

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// plugins are in the real server's order.
var plugins = []plugin{
	{kind: "Pod", also: []string{"resize"}, mutate: onCreate(useLimitRanges), validate: checkLimitRanges},
	{kind: "PersistentVolumeClaim", validate: checkLimitRanges},
	{kind: "Pod", also: []string{"ephemeralcontainers"}, mutate: onCreate(useServiceAccount), validate: checkSecretUse},
	{kind: "Node", mutate: onCreate(taintNewNode)},
	{also: []string{"ephemeralcontainers", "resize"}, validate: checkPodSecurity},
	{kind: "Pod", mutate: resolvePriority},
	{kind: "PriorityClass", validate: checkDefaultPriority},
	{kind: "Pod", mutate: tolerateLostNodes},
	{kind: "PersistentVolumeClaim", mutate: onCreate(useDefaultStorageClass)},
	{kind: "PersistentVolumeClaim", mutate: protectWith("kubernetes.io/pvc-protection")},
	{kind: "PersistentVolume", mutate: protectWith("kubernetes.io/pv-protection")},
	{kind: "VolumeAttributesClass", mutate: protectWith("kubernetes.io/vac-protection")},
	{kind: "PersistentVolumeClaim", validate: checkResize},
	{kind: "Pod", mutate: onCreate(useRuntimeClass), validate: checkOverhead},
	{kind: "CertificateSigningRequest", also: []string{"approval", "status"}, validate: checkSigner},
	{kind: "Ingress", mutate: onCreate(useDefaultIngressClass)},
}

var (
	serviceAccountKind = schema.GroupKind{Kind: "ServiceAccount"}
	priorityClassKind  = schema.GroupKind{Group: schedulingv1.GroupName, Kind: "PriorityClass"}
	storageClassKind   = schema.GroupKind{Group: storagev1.GroupName, Kind: "StorageClass"}
	ingressClassKind   = schema.GroupKind{Group: networkingv1.GroupName, Kind: "IngressClass"}
)

func onCreate[T runtime.Object](mutate func(*request, T) error) func(*request, *draft, *store.Object) error {
	return func(q *request, d *draft, old *store.Object) error {
		if old != nil {
			return nil
		}
		return mutate(q, d.typed.(T))
	}
}

const tokenMountPath, tokenVolumePrefix = "/var/run/secrets/kubernetes.io/serviceaccount", "kube-api-access-"

func useServiceAccount(q *request, pod *corev1.Pod) error {
	if q.server.options.NoServiceAccounts {
		return nil
	}
	if _, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]; mirror {
		return nil
	}
	spec := &pod.Spec
	spec.ServiceAccountName = cmp.Or(spec.ServiceAccountName, "default")
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	o := q.server.Get(serviceAccountKind, q.Namespace, spec.ServiceAccountName)
	if o == nil {
		return q.forbidden(&pod.ObjectMeta, "error looking up service account %s/%s: serviceaccount %[2]q not found", q.Namespace, spec.ServiceAccountName)
	}
	account := o.Typed().(*corev1.ServiceAccount)
	if len(spec.ImagePullSecrets) == 0 {
		spec.ImagePullSecrets = slices.Clone(account.ImagePullSecrets)
	}
	if !ptr.Deref(spec.AutomountServiceAccountToken, ptr.Deref(account.AutomountServiceAccountToken, true)) {
		return nil
	}
	existing := slices.IndexFunc(spec.Volumes, func(v corev1.Volume) bool { return strings.HasPrefix(v.Name, tokenVolumePrefix) })
	volume := tokenVolume(q.server.names.name(tokenVolumePrefix, q.Namespace+"/"+pod.Name+pod.GenerateName, 0))
	if existing >= 0 {
		volume = spec.Volumes[existing]
	}
	mounted := false
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			c := &containers[i]
			if !slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenMountPath }) {
				c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: volume.Name, ReadOnly: true, MountPath: tokenMountPath})
				mounted = true
			}
		}
	}
	if mounted && existing < 0 {
		spec.Volumes = append(spec.Volumes, volume)
	}
	return nil
}

func tokenVolume(name string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		DefaultMode: new(corev1.ProjectedVolumeSourceDefaultMode),
		Sources: []corev1.VolumeProjection{
			{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}},
			{ConfigMap: &corev1.ConfigMapProjection{
				LocalObjectReference: corev1.LocalObjectReference{Name: "kube-root-ca.crt"},
				Items:                []corev1.KeyToPath{{Key: "ca.crt", Path: "ca.crt"}},
			}},
			{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{{
				Path: "namespace", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"},
			}}}},
		},
	}}}
}

func taintNewNode(_ *request, node *corev1.Node) error {
	taint := corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule}
	if !slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.MatchTaint(&taint) }) {
		node.Spec.Taints = append(node.Spec.Taints, taint)
	}
	return nil
}

func resolvePriority(q *request, d *draft, old *store.Object) error {
	pod := d.typed.(*corev1.Pod)
	spec := &pod.Spec
	if old != nil {
		before := &old.Typed().(*corev1.Pod).Spec
		spec.Priority, spec.PreemptionPolicy = cmp.Or(spec.Priority, before.Priority), cmp.Or(spec.PreemptionPolicy, before.PreemptionPolicy)
		return nil
	}
	var class *schedulingv1.PriorityClass
	for _, o := range q.server.ListAll(priorityClassKind, "") {
		c := o.Typed().(*schedulingv1.PriorityClass)
		if c.Name == spec.PriorityClassName || spec.PriorityClassName == "" && c.GlobalDefault && (class == nil || c.Value < class.Value) {
			class = c
		}
	}
	value, policy := int32(0), corev1.PreemptLowerPriority
	if class != nil {
		spec.PriorityClassName, value, policy = class.Name, class.Value, ptr.Deref(class.PreemptionPolicy, policy)
	} else if spec.PriorityClassName != "" {
		return q.forbidden(d.meta, "no PriorityClass with name %s was found", spec.PriorityClassName)
	}
	if ptr.Deref(spec.Priority, value) != value {
		return q.forbidden(d.meta, "the integer value of priority (%d) must not be provided in pod spec; priority admission controller computed %d from the given PriorityClass name", *spec.Priority, value)
	}
	if ptr.Deref(spec.PreemptionPolicy, policy) != policy {
		return q.forbidden(d.meta, "the string value of PreemptionPolicy (%s) must not be provided in pod spec; priority admission controller computed %s from the given PriorityClass name", *spec.PreemptionPolicy, policy)
	}
	spec.Priority, spec.PreemptionPolicy = &value, &policy
	return nil
}

func checkDefaultPriority(q *request, next, _ *store.Object) error {
	for _, o := range q.server.List(priorityClassKind, "") {
		if o.Name != next.Name && o.Typed().(*schedulingv1.PriorityClass).GlobalDefault && next.Typed().(*schedulingv1.PriorityClass).GlobalDefault {
			return q.forbidden(next.Meta(), "PriorityClass %v is already marked as default. Only one default can exist", o.Name)
		}
	}
	return nil
}

func tolerateLostNodes(_ *request, d *draft, _ *store.Object) error {
	spec := &d.typed.(*corev1.Pod).Spec
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			spec.Tolerations = append(spec.Tolerations, corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300)),
			})
		}
	}
	return nil
}

// defaultClass returns the name of the newest class that one of the annotations marks as the default, or nil.
func (s *Server) defaultClass(kind schema.GroupKind, annotations ...string) *string {
	var newest *store.Object
	for _, o := range s.List(kind, "") {
		marked := slices.ContainsFunc(annotations, func(key string) bool { return o.Meta().Annotations[key] == "true" })
		if marked && (newest == nil || o.Meta().CreationTimestamp.After(newest.Meta().CreationTimestamp.Time)) {
			newest = o
		}
	}
	if newest == nil {
		return nil
	}
	return new(newest.Name)
}

func useDefaultStorageClass(q *request, claim *corev1.PersistentVolumeClaim) error {
	if _, named := claim.Annotations[corev1.BetaStorageClassAnnotation]; !named && claim.Spec.StorageClassName == nil {
		claim.Spec.StorageClassName = q.server.defaultClass(storageClassKind,
			"storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class")
	}
	return nil
}

func useDefaultIngressClass(q *request, ingress *networkingv1.Ingress) error {
	if _, named := ingress.Annotations["kubernetes.io/ingress.class"]; !named && ingress.Spec.IngressClassName == nil {
		ingress.Spec.IngressClassName = q.server.defaultClass(ingressClassKind, networkingv1.AnnotationIsDefaultIngressClass)
	}
	return nil
}

func protectWith(finalizer string) func(*request, *draft, *store.Object) error {
	return func(_ *request, d *draft, old *store.Object) error {
		if old == nil && !slices.Contains(d.meta.Finalizers, finalizer) {
			d.meta.Finalizers = append(d.meta.Finalizers, finalizer)
		}
		return nil
	}
}

func checkResize(q *request, next, old *store.Object) error {
	if old == nil {
		return nil
	}
	claim, before := next.Typed().(*corev1.PersistentVolumeClaim), old.Typed().(*corev1.PersistentVolumeClaim)
	size, was := claim.Spec.Resources.Requests[corev1.ResourceStorage], before.Spec.Resources.Requests[corev1.ResourceStorage]
	if size.Cmp(was) <= 0 {
		return nil
	}
	if before.Status.Phase != corev1.ClaimBound {
		return q.forbidden(next.Meta(), "Only bound persistent volume claims can be expanded")
	}
	class := q.server.Get(storageClassKind, "", cmp.Or(claim.Annotations[corev1.BetaStorageClassAnnotation], ptr.Deref(claim.Spec.StorageClassName, "")))
	if class == nil || !ptr.Deref(class.Typed().(*storagev1.StorageClass).AllowVolumeExpansion, false) {
		return q.forbidden(next.Meta(), "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize")
	}
	return nil
}
