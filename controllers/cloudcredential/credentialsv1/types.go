// Package credentialsv1 holds the few fields of a CredentialsRequest that GCP needs.
//
// +kubebuilder:object:generate=true
// +groupName=cloudcredential.openshift.io
// +versionName=v1
package credentialsv1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Install adds the types to a scheme.
func Install(s *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "cloudcredential.openshift.io", Version: "v1"}
	s.AddKnownTypes(version, &CredentialsRequest{}, &CredentialsRequestList{})
	metav1.AddToGroupVersion(s, version)
	return nil
}

// ProvisionFailure is the condition of a request that could not be met.
const ProvisionFailure = "CredentialsProvisionFailure"

// A CredentialsRequest asks for cloud credentials to be put in a Secret.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type CredentialsRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Spec   `json:"spec"`
	Status            Status `json:"status,omitempty"`
}

// Spec says which credentials are wanted, and where.
type Spec struct {
	SecretRef    SecretRef       `json:"secretRef"`
	ProviderSpec GCPProviderSpec `json:"providerSpec"`
}

// SecretRef names a Secret.
type SecretRef struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// GCPProviderSpec describes a service account.
type GCPProviderSpec struct {
	PredefinedRoles []string `json:"predefinedRoles"`
	// SkipServiceCheck grants the roles even if they mention services that are not enabled.
	SkipServiceCheck bool `json:"skipServiceCheck,omitempty"`
}

// Status is the outcome of the last sync.
type Status struct {
	Provisioned        bool  `json:"provisioned"`
	LastSyncGeneration int64 `json:"lastSyncGeneration,omitempty"`
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// CredentialsRequestList is a list of CredentialsRequests.
//
// +kubebuilder:object:root=true
type CredentialsRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []CredentialsRequest `json:"items"`
}
