// Command manager is an operator as they were written in 2019. It keeps a ConfigMap for each Note.
package main

import (
	"context"
	"os"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
)

type Note struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Text string `json:"text"`
	} `json:"spec"`
	Status struct {
		Ready    bool   `json:"ready,omitempty"`
		LastSeen string `json:"lastSeen,omitempty"`
	} `json:"status"`
}

type NoteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Note `json:"items"`
}

func (n *Note) DeepCopyObject() runtime.Object {
	copied := *n
	n.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	return &copied
}

func (l *NoteList) DeepCopyObject() runtime.Object {
	copied := &NoteList{TypeMeta: l.TypeMeta, ListMeta: l.ListMeta}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopyObject().(*Note))
	}
	return copied
}

type reconciler struct {
	client.Client
	scheme *runtime.Scheme
}

func (r *reconciler) Reconcile(request ctrl.Request) (ctrl.Result, error) {
	ctx, note := context.TODO(), &Note{}
	if err := r.Get(ctx, request.NamespacedName, note); errors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	page := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: note.Namespace, Name: note.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r, page, func() error {
		page.Data = map[string]string{"text": note.Spec.Text}
		return ctrl.SetControllerReference(note, page, r.scheme)
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	before := note.Status
	if note.Status.Ready = true; os.Getenv("FLAW") == "status-loop" {
		note.Status.LastSeen = metav1.Now().String()
	}
	if reflect.DeepEqual(before, note.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, note)
}

func main() {
	ctrl.SetLogger(zap.Logger(false))
	scheme, version := runtime.NewScheme(), schema.GroupVersion{Group: "example.reconsim.dev", Version: "v1"}
	scheme.AddKnownTypes(version, &Note{}, &NoteList{})
	metav1.AddToGroupVersion(scheme, version)
	check(corev1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme, Namespace: os.Getenv("WATCH_NAMESPACE"), MetricsBindAddress: ":8383",
		// The lock is a ConfigMap.
		LeaderElection: os.Getenv("ELECT") != "", LeaderElectionID: "notes-lock",
	})
	check(err)
	check(ctrl.NewControllerManagedBy(mgr).For(&Note{}).Owns(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient(), scheme}))
	check(mgr.Start(ctrl.SetupSignalHandler()))
}

func check(err error) {
	if err != nil {
		ctrl.Log.Error(err, "cannot go on")
		os.Exit(1)
	}
}
