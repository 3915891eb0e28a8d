package apiserver

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
)

func ownService() *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: metav1.NamespaceDefault, Name: "kubernetes", Labels: map[string]string{"component": "apiserver", "provider": "kubernetes"},
		},
		Spec: corev1.ServiceSpec{
			ClusterIP: addressAt(1), IPFamilyPolicy: new(corev1.IPFamilyPolicySingleStack),
			Ports: []corev1.ServicePort{{Name: "https", Port: 443, TargetPort: intstr.FromInt32(6443)}},
		},
	}
}

// StoreStandardObjects stores the standard ClusterRoles and PriorityClasses, so that clients can read them.
// They take effect without it, which spares each simulated run their cost.
func (s *Server) StoreStandardObjects() error {
	var objects []runtime.Object
	for _, role := range rbac.StandardRoles() {
		objects = append(objects, role)
	}
	for _, name := range slices.Sorted(maps.Keys(builtin.SystemPriorities)) {
		objects = append(objects, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Value: builtin.SystemPriorities[name]})
	}
	for _, object := range objects {
		if _, err := s.Create(context.Background(), ownManager, object); err != nil {
			return err
		}
	}
	return nil
}
