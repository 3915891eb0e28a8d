// Package planted is a small operator into which one panic at a time can be planted.
package planted

import (
	"context"
	"errors"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// A Flaw is what a panic takes.
type Flaw int

// The flaws.
const (
	None Flaw = iota
	// TwoFields takes the strict mode and no limits.
	TwoFields
	// Update takes a size that shrinks after the child was made.
	Update
	// Fault takes a create that fails.
	Fault
	// Goroutine takes no limits, and ends the process.
	Goroutine
	// MapOrder takes no limits, and luck.
	MapOrder
	// Webhook is in the validation of an update that removes the limits.
	Webhook
	// Guarded would take an owner with no slash, but the webhook lets none through.
	Guarded
)

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Size   int32   `json:"size"`
		Mode   string  `json:"mode,omitempty"`
		Owner  string  `json:"owner,omitempty"`
		Weight *int32  `json:"weight,omitempty"`
		Limits *Limits `json:"limits,omitempty"`
	} `json:"spec"`
	Status struct {
		Ready bool `json:"ready,omitempty"`
	} `json:"status,omitzero"`
}

type Limits struct {
	Burst int32 `json:"burst"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

func (w *Widget) DeepCopyObject() runtime.Object {
	copied := *w
	w.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	if w.Spec.Limits != nil {
		copied.Spec.Limits = new(*w.Spec.Limits)
	}
	if w.Spec.Weight != nil {
		copied.Spec.Weight = new(*w.Spec.Weight)
	}
	return &copied
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	copied := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: l.ListMeta}
	for _, w := range l.Items {
		copied.Items = append(copied.Items, *w.DeepCopyObject().(*Widget))
	}
	return copied
}

func Scheme() *runtime.Scheme {
	scheme, version := runtime.NewScheme(), schema.GroupVersion{Group: "example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, version)
	if err := corev1.AddToScheme(scheme); err != nil {
		panic(err)
	}
	return scheme
}

// Setup adds a controller that keeps a ConfigMap for each Widget.
func (flaw Flaw) Setup(mgr manager.Manager) error {
	if flaw == Webhook || flaw == Guarded {
		if err := builder.WebhookManagedBy(mgr).For(&Widget{}).WithValidator(validator{flaw}).Complete(); err != nil {
			return err
		}
	}
	return builder.ControllerManagedBy(mgr).For(&Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconciler{mgr.GetClient(), flaw})
}

type reconciler struct {
	client.Client
	flaw Flaw
}

func (r reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	w, child := &Widget{}, &corev1.ConfigMap{}
	if err := r.Get(ctx, request.NamespacedName, w); err != nil || w.DeletionTimestamp != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	// The CRD's default makes this safe.
	data := map[string]string{"size": strconv.Itoa(int(w.Spec.Size)), "weight": strconv.Itoa(int(*w.Spec.Weight))}
	r.read(w)
	switch err := r.Get(ctx, request.NamespacedName, child); {
	case apierrors.IsNotFound(err):
		if child, err = r.create(ctx, w, data); err != nil && r.flaw != Fault {
			return reconcile.Result{}, err
		}
	case err != nil:
		return reconcile.Result{}, err
	}
	if before, _ := strconv.Atoi(child.Data["size"]); r.flaw == Update {
		_ = make([]string, int(w.Spec.Size)-before)
	}
	if child.Data["size"] != data["size"] || child.Data["weight"] != data["weight"] {
		child.Data = data
		return reconcile.Result{}, r.Update(ctx, child)
	}
	if !w.Status.Ready {
		w.Status.Ready = true
		return reconcile.Result{}, r.Status().Update(ctx, w)
	}
	return reconcile.Result{}, nil
}

func (r reconciler) read(w *Widget) (n int32) {
	switch r.flaw {
	case TwoFields:
		if w.Spec.Mode == "Strict" {
			n = w.Spec.Limits.Burst
		}
	case Goroutine:
		burst := make(chan int32)
		go func() { burst <- w.Spec.Limits.Burst }()
		n = <-burst
	case MapOrder:
		for key := range map[int]bool{0: true, 1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true} {
			if key == 3 && !w.Status.Ready && w.Spec.Limits.Burst > 0 {
				n = 1
			}
			break
		}
	case Guarded:
		n = int32(len(strings.Split(w.Spec.Owner, "/")[1]))
	}
	return n
}

func (r reconciler) create(ctx context.Context, w *Widget, data map[string]string) (*corev1.ConfigMap, error) {
	child := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: data}
	if err := errors.Join(controllerutil.SetControllerReference(w, child, r.Scheme()), r.Create(ctx, child)); err != nil {
		return nil, err
	}
	return child, nil
}

// Team panics for an owner with no slash.
func Team(w *Widget) string { return strings.Split(w.Spec.Owner, "/")[1] }

type validator struct{ flaw Flaw }

func (v validator) ValidateCreate(_ context.Context, o runtime.Object) (admission.Warnings, error) {
	if !strings.Contains(o.(*Widget).Spec.Owner, "/") {
		return nil, errors.New("an owner is a group, a slash and a name")
	}
	return nil, nil
}

func (v validator) ValidateUpdate(ctx context.Context, before, after runtime.Object) (admission.Warnings, error) {
	old, next := before.(*Widget).Spec.Limits, after.(*Widget).Spec.Limits
	if v.flaw == Webhook && old != nil && next.Burst < old.Burst {
		return nil, errors.New("the burst cannot shrink")
	}
	return v.ValidateCreate(ctx, after)
}

func (validator) ValidateDelete(context.Context, runtime.Object) (admission.Warnings, error) {
	return nil, nil
}
