package explore_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

// Widget is the resource that all the operators in these tests serve.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Image      string            `json:"image"`
		Replicas   *int32            `json:"replicas,omitempty"`
		Env        map[string]string `json:"env,omitempty"`
		SecretName string            `json:"secretName,omitempty"`
		Parent     string            `json:"parent,omitempty"`
		Prefix     string            `json:"prefix,omitempty"`
		Hold       bool              `json:"hold,omitempty"`
		Monitoring bool              `json:"monitoring,omitempty"`
		Every      *metav1.Duration  `json:"every,omitempty"`
		TLS        *struct {
			Issuer *struct {
				Name string `json:"name"`
			} `json:"issuer,omitempty"`
		} `json:"tls,omitempty"`
	} `json:"spec"`
	Status struct {
		Conditions         []metav1.Condition `json:"conditions,omitempty"`
		ObservedGeneration int64              `json:"observedGeneration,omitempty"`
		ID                 string             `json:"id,omitempty"`
		Image              string             `json:"image,omitempty"`
		LastImage          string             `json:"lastImage,omitempty"`
		Revision           int                `json:"revision,omitempty"`
		Checked            *metav1.Time       `json:"checked,omitempty"`
	} `json:"status,omitzero"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Widget `json:"items"`
}

func (w *Widget) DeepCopyObject() runtime.Object     { return clone(w) }
func (l *WidgetList) DeepCopyObject() runtime.Object { return clone(l) }

func clone[T any](value *T) *T {
	copied := new(T)
	encoded, _ := json.Marshal(value)
	_ = json.Unmarshal(encoded, copied)
	return copied
}

var (
	widgetVersion = schema.GroupVersion{Group: "example.com", Version: "v1"}
	scheme        = runtime.NewScheme()
)

func init() {
	_ = clientgoscheme.AddToScheme(scheme)
	scheme.AddKnownTypes(widgetVersion, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, widgetVersion)
}

func definition(scope string) sim.Option {
	return sim.YAML(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: ` + scope + `
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            required: [image]
            properties:
              image: {type: string}
              replicas: {type: integer, minimum: 0}
              env: {type: object, additionalProperties: {type: string}}
              secretName: {type: string}
              parent: {type: string}
              prefix: {type: string}
              hold: {type: boolean}
              monitoring: {type: boolean}
              every: {type: string}
              tls: {type: object, properties: {issuer: {type: object, properties: {name: {type: string}}}}}
`)
}

func sample(name, spec string) sim.Option {
	return sim.YAML(fmt.Sprintf("{apiVersion: example.com/v1, kind: Widget, metadata: {name: %s}, spec: {image: 'web:1', %s}}", name, spec))
}

var credentials = sim.YAML("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: sesame-open}}")

// A pass reconciles a Widget that exists.
type pass func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error)

// wanted makes a pass of work that is skipped once the Widget is being deleted.
func wanted(work func(ctx context.Context, c client.Client, w *Widget) error) pass {
	return func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		if w.DeletionTimestamp != nil {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, work(ctx, c, w)
	}
}

func (p pass) in(mgr ctrl.Manager) reconcile.Func {
	return func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		var w Widget
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, &w); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return p(ctx, mgr.GetClient(), &w)
	}
}

func controller(mgr ctrl.Manager, owns ...client.Object) *builder.Builder {
	b := ctrl.NewControllerManagedBy(mgr).For(&Widget{})
	for _, kind := range owns {
		b = b.Owns(kind)
	}
	return b
}

func operator(p pass, owns ...client.Object) sim.Program {
	return sim.Manager(scheme, func(mgr ctrl.Manager) error { return controller(mgr, owns...).Complete(p.in(mgr)) })
}

func named(w *Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}
}

func owned(w *Widget) metav1.ObjectMeta {
	meta := named(w)
	meta.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(w, widgetVersion.WithKind("Widget"))}
	return meta
}

func ensure(ctx context.Context, c client.Client, w *Widget, child client.Object, set func()) error {
	_, err := controllerutil.CreateOrPatch(ctx, c, child, func() error {
		set()
		return ctrl.SetControllerReference(w, child, scheme)
	})
	return err
}

func apply(ctx context.Context, c client.Client, child client.Object) error {
	kind, _ := c.GroupVersionKindFor(child)
	child.GetObjectKind().SetGroupVersionKind(kind)
	return c.Patch(ctx, child, client.Apply, client.FieldOwner("widgets"), client.ForceOwnership) //nolint:staticcheck // The newest release deprecates it.
}

func labelsOf(w *Widget) map[string]string { return map[string]string{"app": w.Name} }

func template(w *Widget) corev1.PodTemplateSpec {
	server := corev1.Container{Name: "server", Image: w.Spec.Image}
	for _, name := range slices.Sorted(maps.Keys(w.Spec.Env)) {
		server.Env = append(server.Env, corev1.EnvVar{Name: name, Value: w.Spec.Env[name]})
	}
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labelsOf(w)}, Spec: corev1.PodSpec{Containers: []corev1.Container{server}}}
}

func deployment(w *Widget) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: owned(w), Spec: appsv1.DeploymentSpec{
		Replicas: w.Spec.Replicas, Selector: &metav1.LabelSelector{MatchLabels: labelsOf(w)}, Template: template(w)}}
}
