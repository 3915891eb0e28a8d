// Package cataloguev1 holds the small APIs that the catalogue's controllers serve.
//
// +kubebuilder:object:generate=true
// +groupName=catalogue.reconsim.dev
// +versionName=v1
package cataloguev1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is that of every kind here.
var GroupVersion = schema.GroupVersion{Group: "catalogue.reconsim.dev", Version: "v1"}

// AddToScheme registers the kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &App{}, &AppList{}, &Backup{}, &BackupList{}, &Database{}, &DatabaseList{},
		&Disk{}, &DiskList{}, &Migration{}, &MigrationList{}, &Pool{}, &PoolList{}, &Queue{}, &QueueList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}

// An App is a server to keep running.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              AppSpec   `json:"spec"`
	Status            AppStatus `json:"status,omitempty"`
}

// AppSpec is what is asked for.
type AppSpec struct {
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:Pattern=`^\S+$`
	Image string            `json:"image"`
	Env   map[string]string `json:"env,omitempty"`
}

// AppStatus is what has been seen.
type AppStatus struct {
	ReadyReplicas int32 `json:"readyReplicas,omitempty"`
}

// +kubebuilder:object:root=true
type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []App `json:"items"`
}

// A Backup is a Job to run again and again.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              BackupSpec   `json:"spec"`
	Status            BackupStatus `json:"status,omitempty"`
}

// BackupSpec is what is asked for.
type BackupSpec struct {
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=5
	EveryMinutes int32 `json:"everyMinutes,omitempty"`
}

// BackupStatus is what has been seen.
type BackupStatus struct {
	LastRun *metav1.Time `json:"lastRun,omitempty"`
}

// +kubebuilder:object:root=true
type BackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Backup `json:"items"`
}

// A Database is a server's configuration.
//
// +kubebuilder:object:root=true
type Database struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              DatabaseSpec `json:"spec"`
}

// DatabaseSpec is what is asked for.
type DatabaseSpec struct {
	Version string   `json:"version"`
	Archive *Archive `json:"archive,omitempty"`
}

// Archive says where a Database keeps its logs.
type Archive struct {
	Bucket string `json:"bucket"`
}

// +kubebuilder:object:root=true
type DatabaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Database `json:"items"`
}

// A Disk is a disk in the cloud.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Disk struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            DiskStatus `json:"status,omitempty"`
}

// DiskStatus is what has been seen.
type DiskStatus struct {
	ID          string       `json:"id,omitempty"`
	CloudState  string       `json:"cloudState,omitempty"`
	LastChecked *metav1.Time `json:"lastChecked,omitempty"`
}

// +kubebuilder:object:root=true
type DiskList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Disk `json:"items"`
}

// A Migration takes a schema to a version, one step at a time.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Migration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              MigrationSpec   `json:"spec"`
	Status            MigrationStatus `json:"status,omitempty"`
}

// MigrationSpec is what is asked for.
type MigrationSpec struct {
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=600
	Version int32 `json:"version"`
}

// MigrationStatus is what has been seen.
type MigrationStatus struct {
	// +optional
	Version int32 `json:"version"`
}

// +kubebuilder:object:root=true
type MigrationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Migration `json:"items"`
}

// A Pool is a number of worker pods.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Pool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              PoolSpec   `json:"spec"`
	Status            PoolStatus `json:"status,omitempty"`
}

// PoolSpec is what is asked for.
type PoolSpec struct {
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=30
	Workers int32 `json:"workers"`
}

// PoolStatus is what has been seen.
type PoolStatus struct {
	// +optional
	Workers int32 `json:"workers"`
}

// +kubebuilder:object:root=true
type PoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Pool `json:"items"`
}

// A Queue is a message queue.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Queue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            QueueStatus `json:"status,omitempty"`
}

// QueueStatus is what has been seen.
type QueueStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// +kubebuilder:object:root=true
type QueueList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Queue `json:"items"`
}
