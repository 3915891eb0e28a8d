// Package api holds the two versions of Widget.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/conversion"
)

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Colour string `json:"colour,omitempty"`
	} `json:"spec"`
	Status Status `json:"status"`
}

type Status struct {
	Ready    bool   `json:"ready,omitempty"`
	LastSeen string `json:"lastSeen,omitempty"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

// OldWidget is v1alpha1, which spells the field another way.
type OldWidget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Paint string `json:"paint,omitempty"`
	} `json:"spec"`
	Status Status `json:"status"`
}

func AddToScheme(s *runtime.Scheme) error {
	v1 := schema.GroupVersion{Group: "example.reconsim.dev", Version: "v1"}
	s.AddKnownTypes(v1, &Widget{}, &WidgetList{})
	s.AddKnownTypeWithName(schema.GroupVersionKind{Group: v1.Group, Version: "v1alpha1", Kind: "Widget"}, &OldWidget{})
	metav1.AddToGroupVersion(s, v1)
	return nil
}

func (*Widget) Hub() {}

func (old *OldWidget) ConvertTo(hub conversion.Hub) error {
	w := hub.(*Widget)
	w.ObjectMeta, w.Spec.Colour, w.Status = old.ObjectMeta, old.Spec.Paint, old.Status
	return nil
}

func (old *OldWidget) ConvertFrom(hub conversion.Hub) error {
	w := hub.(*Widget)
	old.ObjectMeta, old.Spec.Paint, old.Status = w.ObjectMeta, w.Spec.Colour, w.Status
	return nil
}

func (w *Widget) DeepCopyObject() runtime.Object {
	copied := *w
	w.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	return &copied
}

func (old *OldWidget) DeepCopyObject() runtime.Object {
	copied := *old
	old.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	return &copied
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	copied := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: l.ListMeta}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopyObject().(*Widget))
	}
	return copied
}
