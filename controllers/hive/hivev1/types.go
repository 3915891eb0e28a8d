// Package hivev1 holds the few fields of Hive's API that its MachinePool controller needs.
//
// +kubebuilder:object:generate=true
// +groupName=hive.openshift.io
// +versionName=v1
package hivev1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Install adds the types to a scheme.
func Install(s *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "hive.openshift.io", Version: "v1"}
	s.AddKnownTypes(version, &ClusterDeployment{}, &ClusterDeploymentList{}, &MachinePool{}, &MachinePoolList{})
	metav1.AddToGroupVersion(s, version)
	return nil
}

// A ClusterDeployment is a cluster that the hub manages.
//
// +kubebuilder:object:root=true
type ClusterDeployment struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              ClusterDeploymentSpec `json:"spec"`
}

// ClusterDeploymentSpec describes a cluster.
type ClusterDeploymentSpec struct {
	ClusterName string `json:"clusterName"`
	Installed   bool   `json:"installed,omitempty"`
	// ClusterMetadata is set once the installer has run.
	ClusterMetadata *ClusterMetadata `json:"clusterMetadata,omitempty"`
}

// ClusterMetadata is what the installer chose.
type ClusterMetadata struct {
	// InfraID is the cluster's name with a random ending.
	InfraID string `json:"infraID"`
}

// ClusterDeploymentList is a list of ClusterDeployments.
//
// +kubebuilder:object:root=true
type ClusterDeploymentList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterDeployment `json:"items"`
}

// A MachinePool asks for a group of like machines in a cluster.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type MachinePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              MachinePoolSpec   `json:"spec"`
	Status            MachinePoolStatus `json:"status,omitempty"`
}

// MachinePoolSpec describes a pool. The rules against change stand for Hive's admission webhook.
type MachinePoolSpec struct {
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="field is immutable"
	ClusterDeploymentRef corev1.LocalObjectReference `json:"clusterDeploymentRef"`
	// Name is the pool's name within the cluster, such as "worker".
	//
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="field is immutable"
	Name string `json:"name"`
	// +kubebuilder:validation:Minimum=0
	Replicas int32    `json:"replicas"`
	Platform Platform `json:"platform"`
}

// Platform holds a pool's settings for its cloud.
type Platform struct {
	Ovirt OvirtPool `json:"ovirt"`
}

// OvirtPool sizes a pool's VMs. Every field is optional.
type OvirtPool struct {
	CPU      *CPU  `json:"cpu,omitempty"`
	MemoryMB int32 `json:"memoryMB,omitempty"`
	OSDisk   *Disk `json:"osDisk,omitempty"`
}

// CPU is a VM's processor layout.
type CPU struct {
	Sockets int32 `json:"sockets"`
	Cores   int32 `json:"cores"`
}

// Disk is a VM's disk.
type Disk struct {
	SizeGB int64 `json:"sizeGB"`
}

// MachinePoolStatus is what Hive last saw in the cluster.
type MachinePoolStatus struct {
	Replicas    int32              `json:"replicas,omitempty"`
	MachineSets []MachineSetStatus `json:"machineSets,omitempty"`
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// MachineSetStatus sums up one of a pool's MachineSets.
type MachineSetStatus struct {
	Name          string `json:"name"`
	Replicas      int32  `json:"replicas"`
	ReadyReplicas int32  `json:"readyReplicas"`
}

// MachinePoolList is a list of MachinePools.
//
// +kubebuilder:object:root=true
type MachinePoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []MachinePool `json:"items"`
}
