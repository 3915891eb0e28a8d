package ovirt

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ProviderSpec is the provider spec of an oVirt Machine.
type ProviderSpec struct {
	metav1.TypeMeta `json:",inline"`
	TemplateName    string `json:"template_name"`
	ClusterID       string `json:"cluster_id,omitempty"`
	CPU             *CPU   `json:"cpu,omitempty"`
	MemoryMB        int32  `json:"memory_mb,omitempty"`
	OSDisk          *Disk  `json:"os_disk,omitempty"`
}

// CPU is a VM's processor layout.
type CPU struct {
	Sockets int32 `json:"sockets"`
	Cores   int32 `json:"cores"`
}

// Disk is a VM's disk.
type Disk struct {
	SizeGB int64 `json:"size_gb"`
}

type providerStatus struct {
	InstanceID string      `json:"instanceId"`
	Conditions []condition `json:"conditions"`
}

type condition struct {
	Type               string                 `json:"type"`
	Status             metav1.ConditionStatus `json:"status"`
	LastTransitionTime metav1.Time            `json:"lastTransitionTime"`
}
