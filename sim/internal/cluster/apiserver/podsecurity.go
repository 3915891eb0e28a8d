package apiserver

import (
	"context"
	"sync"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	security "k8s.io/pod-security-admission/admission"
	securityconfig "k8s.io/pod-security-admission/admission/api"
	securityapi "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/metrics"
	"k8s.io/pod-security-admission/policy"

	"github.com/reconsim/reconsim/sim/internal/base/versions"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// podSecurity is Kubernetes' own plugin, with the default settings and no cluster to read.
var podSecurity = sync.OnceValues(func() (security.Admission, error) {
	// Later versions of the library take an emulation version as well.
	results := versions.Call(policy.NewEvaluator, policy.DefaultChecks())
	if err, failed := results[1].Interface().(error); failed {
		return security.Admission{}, err
	}
	const open, latest = string(securityapi.LevelPrivileged), securityapi.VersionLatest
	plugin := security.Admission{
		Evaluator: results[0].Interface().(policy.Evaluator), Metrics: noMetrics{},
		Configuration: &securityconfig.PodSecurityConfiguration{Defaults: securityconfig.PodSecurityDefaults{
			Enforce: open, EnforceVersion: latest, Audit: open, AuditVersion: latest, Warn: open, WarnVersion: latest,
		}},
	}
	err := plugin.CompleteConfiguration()
	return plugin, err
})

// checkPodSecurity holds pods to the level that their namespace enforces, and warns of workloads, and of the pods
// that a namespace's new level would refuse.
func checkPodSecurity(q *request, next, old *store.Object) error {
	if q.resource.home != namespaceKind && !(security.DefaultPodSpecExtractor{}).HasPodSpec(q.resource.groupResource()) {
		return nil
	}
	plugin, err := podSecurity()
	if err != nil {
		return err
	}
	plugin.NamespaceGetter, plugin.PodLister = securedCluster{q.server}, securedCluster{q.server}
	attributes := &securityapi.AttributesRecord{
		Name: next.Name, Namespace: q.Namespace, Kind: q.resource.gvk, Resource: q.resource.path(), Subresource: q.Subresource,
		Operation: admissionv1.Create, Object: next.Typed(), Username: q.user.Name,
	}
	if old != nil {
		attributes.Operation, attributes.OldObject = admissionv1.Update, old.Typed()
	}
	if q.resource.home == namespaceKind {
		attributes.Namespace = next.Name
	}
	response := plugin.Validate(q.ctx, attributes)
	if q.warn(response.Warnings...); response.Allowed {
		return nil
	}
	return &apierrors.StatusError{ErrStatus: *response.Result}
}

type securedCluster struct{ *Server }

func (c securedCluster) GetNamespace(_ context.Context, name string) (*corev1.Namespace, error) {
	if o := c.Get(namespaceKind, "", name); o != nil {
		return o.Typed().(*corev1.Namespace), nil
	}
	return &corev1.Namespace{}, nil // A restored object can outlive its namespace.
}

func (c securedCluster) ListPods(_ context.Context, namespace string) (pods []*corev1.Pod, _ error) {
	for _, o := range c.List(podKind, namespace) {
		pods = append(pods, o.Typed().(*corev1.Pod))
	}
	return pods, nil
}

type noMetrics struct{}

func (noMetrics) RecordEvaluation(metrics.Decision, securityapi.LevelVersion, metrics.Mode, securityapi.Attributes) {
}
func (noMetrics) RecordExemption(securityapi.Attributes)   {}
func (noMetrics) RecordError(bool, securityapi.Attributes) {}
