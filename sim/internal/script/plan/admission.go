package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// The values of an [Inject], and of a [Refuse].
const (
	Mirror       = "mirror"
	Sidecar      = "sidecar"
	FirstSidecar = "first-sidecar"
	Defaults     = "defaults"
	FailingJobs  = "failing-jobs"

	Quota  = "quota"
	Policy = "policy"
)

// An injection is what a webhook does to each new pod.
type injection struct {
	does   string
	change func(*corev1.Pod)
}

const injected = "example.net/injected"

var proxy = corev1.Container{Name: "mesh-proxy", Image: "example.net/proxy:1"}

var injections = map[string]injection{
	Mirror: {"points its images at a mirror", func(pod *corev1.Pod) {
		for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
			for i := range containers {
				containers[i].Image = "mirror.example.net/" + containers[i].Image
			}
		}
		pod.Spec.ImagePullSecrets = append(pod.Spec.ImagePullSecrets, corev1.LocalObjectReference{Name: "mirror"})
	}},
	FailingJobs: {"makes it crash if it is a Job's", func(pod *corev1.Pod) {
		if c := &pod.Spec.Containers[0]; pod.Labels[batchv1.JobNameLabel] != "" {
			c.Image = kube.CrashingRegistry + c.Image
		}
	}},
	Sidecar: {"adds a sidecar, an init container and a volume", func(pod *corev1.Pod) {
		pod.Spec.Containers = append(pod.Spec.Containers, proxy)
		pod.Spec.InitContainers = append(pod.Spec.InitContainers, corev1.Container{Name: "mesh-init", Image: proxy.Image})
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: "mesh"})
	}},
	FirstSidecar: {"puts a sidecar ahead of its containers", func(pod *corev1.Pod) {
		pod.Spec.Containers = slices.Insert(pod.Spec.Containers, 0, corev1.Container{Name: "first-proxy", Image: proxy.Image})
	}},
	Defaults: {"adds a label, an annotation, a variable, a request and a toleration", func(pod *corev1.Pod) {
		for _, entries := range []*map[string]string{&pod.Labels, &pod.Annotations} {
			if *entries == nil {
				*entries = map[string]string{}
			}
			(*entries)[injected] = "true"
		}
		for i := range pod.Spec.Containers {
			c := &pod.Spec.Containers[i]
			if c.Env = append(c.Env, corev1.EnvVar{Name: "CLOUD_REGION", Value: "north"}); c.Resources.Requests == nil {
				c.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m")}
			}
		}
		pod.Spec.Tolerations = append(pod.Spec.Tolerations, corev1.Toleration{Key: injected, Operator: corev1.TolerationOpExists})
	}},
}

// choice gives a value that is one word.
func (e Edit) choice() string { return strings.Trim(string(e.Value), `"`) }

func (in injection) ServeHTTP(out http.ResponseWriter, request *http.Request) {
	var review admissionv1.AdmissionReview
	var pod corev1.Pod
	if json.NewDecoder(request.Body).Decode(&review) != nil || review.Request == nil || json.Unmarshal(review.Request.Object.Raw, &pod) != nil {
		http.Error(out, "want the review of a pod", http.StatusBadRequest)
		return
	}
	in.change(&pod)
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	// A pod and a review encode, and the reply is in memory.
	patch, _ := json.Marshal([]operation{{"add", "/metadata", pod.ObjectMeta}, {"add", "/spec", pod.Spec}})
	review.Request, review.Response = nil, &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true, Patch: patch, PatchType: new(admissionv1.PatchTypeJSONPatch)}
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(review)
}

// inject installs a webhook that changes each new pod.
func (e Edit) inject(w *world.World) error {
	host := e.choice() + ".webhooks.invalid"
	if err := w.Serve(world.Service{Name: host, Handler: injections[e.choice()]}); err != nil {
		return err
	}
	objects, err := manifest.Parse("", fmt.Appendf(nil, `
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
- name: %[1]s
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: "https://%[1]s/"}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
`, host))
	if err != nil {
		return err
	}
	return script.Apply{Cluster: e.Cluster, Objects: objects}.Do(w)
}

// refusers gives the quota that lets no object of the edit's kind be made, or the policy that lets none be made or changed.
func (e Edit) refusers() ([]manifest.Object, error) {
	kind := schema.ParseGroupKind(e.Kind)
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	name := "no-" + plural.Resource
	if e.choice() == Quota {
		quota := object("v1", "ResourceQuota", e.Namespace, name)
		quota.Object = content.With(quota.Object, "0", "spec", "hard", "count/"+plural.GroupResource().String())
		return []manifest.Object{quota}, nil
	}
	return manifest.Parse("", fmt.Appendf(nil, `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]q}
spec:
  matchConstraints:
    resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [%[2]q], apiVersions: ["*"], resources: [%[3]q]}]
  validations: [{expression: "false", reason: Forbidden, message: not allowed in this cluster}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]q}
spec: {policyName: %[1]q, validationActions: [Deny]}
`, name, kind.Group, plural.Resource))
}

func (e Edit) refuse(w *world.World) error {
	objects, err := e.refusers()
	if err == nil {
		err = script.Apply{Cluster: e.Cluster, Objects: objects}.Do(w)
	}
	// A quota counts once it has a status.
	w.Run(100 * time.Millisecond)
	return err
}

// relenting ends a [Refuse].
type relenting Edit

// refusalLasts outlasts a Deployment's deadline for progress.
const refusalLasts = 15 * time.Minute

func (r relenting) Do(w *world.World) error {
	w.Run(refusalLasts)
	objects, err := Edit(r).refusers()
	for _, o := range objects {
		err = errors.Join(err, w.Delete(world.Target{Cluster: r.Cluster, Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}, ""))
	}
	return err
}

func (r relenting) String() string { return "remove the " + Edit(r).choice() }
