package reported

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// App is every case's resource. A case's CRD has only the fields of the spec that it uses.
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              AppSpec   `json:"spec"`
	Status            AppStatus `json:"status,omitzero"`
}

type AppSpec struct {
	Image       string              `json:"image,omitempty"`
	Replicas    *int32              `json:"replicas,omitempty"`
	Partitions  *int32              `json:"partitions,omitempty"`
	Shards      int                 `json:"shards,omitempty"`
	Insecure    bool                `json:"insecure,omitempty"`
	Metrics     bool                `json:"metrics,omitempty"`
	Group       string              `json:"group,omitempty"`
	Host        string              `json:"host,omitempty"`
	LogLevel    string              `json:"logLevel,omitempty"`
	NodeLabel   string              `json:"nodeLabel,omitempty"`
	Secret      string              `json:"secret,omitempty"`
	ServiceType corev1.ServiceType  `json:"serviceType,omitempty"`
	Horizons    []string            `json:"horizons,omitempty"`
	Targets     []string            `json:"targets,omitempty"`
	Limits      corev1.ResourceList `json:"limits,omitempty"`
}

type AppStatus struct {
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	Phase              string             `json:"phase,omitempty"`
	Conditions         []metav1.Condition `json:"conditions,omitempty"`
}

type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []App `json:"items"`
}

func (a *App) DeepCopy() *App {
	c := *a
	a.DeepCopyInto(&c.ObjectMeta)
	c.Spec.Horizons, c.Spec.Targets = slices.Clone(a.Spec.Horizons), slices.Clone(a.Spec.Targets)
	c.Spec.Limits, c.Status.Conditions = maps.Clone(a.Spec.Limits), slices.Clone(a.Status.Conditions)
	if a.Spec.Replicas != nil {
		c.Spec.Replicas = new(*a.Spec.Replicas)
	}
	if a.Spec.Partitions != nil {
		c.Spec.Partitions = new(*a.Spec.Partitions)
	}
	return &c
}

func (a *App) DeepCopyObject() runtime.Object { return a.DeepCopy() }

func (l *AppList) DeepCopyObject() runtime.Object {
	c := &AppList{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy()}
	for i := range l.Items {
		c.Items = append(c.Items, *l.Items[i].DeepCopy())
	}
	return c
}

var version = schema.GroupVersion{Group: "example.com", Version: "v1"}

var scheme = func() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(s))
	s.AddKnownTypes(version, &App{}, &AppList{})
	metav1.AddToGroupVersion(s, version)
	return s
}()

// word is the schema of a string that is safe in a name or a label.
const word = `{type: string, maxLength: 30, pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$'}`

// manifests gives the case's CRD, its sample and what the sample refers to.
func (c Case) manifests() string {
	required, fields, sample := c.Required, c.Fields, c.Sample
	if !c.NoWorkload {
		required = "image, replicas, " + required
		fields = `image: {type: string, pattern: '^[a-z0-9][a-z0-9./:-]*$'}, replicas: {type: integer, format: int32, minimum: 0, maximum: 10}, ` + fields
		sample = `image: "shop:1.0", replicas: 2, ` + sample
	}
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  names: {kind: App, listKind: AppList, plural: apps, singular: app}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object, properties: {name: %s}}
          spec: {type: object, required: [%s], properties: {%s}}
          status:
            type: object
            properties:
              observedGeneration: {type: integer, format: int64}
              phase: {type: string}
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    reason: {type: string}
                    message: {type: string}
                    observedGeneration: {type: integer, format: int64}
                    lastTransitionTime: {type: string, format: date-time}
---
%s
---
{apiVersion: example.com/v1, kind: App, metadata: {name: shop, namespace: %s}, spec: {%s}}
`, word, required, fields, c.With, cmp.Or(c.Namespace, "default"), sample)
}

// secretYAML is a Secret for a sample to refer to.
func secretYAML(name string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {PASSWORD: correct-horse-battery}}", name)
}
