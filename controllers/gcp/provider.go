package gcp

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/machineapi"
)

// KeyField is where a credentials Secret holds its key.
const KeyField = "service_account.json"

// The annotations that let an autoscaler grow a MachineSet from zero.
const (
	cpuAnnotation    = "machine.openshift.io/vCPU"
	memoryAnnotation = "machine.openshift.io/memoryMb"
)

// AddProvider adds a Machine controller that launches instances in project, and a controller that
// annotates MachineSets with their machines' size. Both read the Secret that a provider spec
// names on every reconcile, and neither watches it.
func AddProvider(mgr manager.Manager, project cloud.Client) error {
	p := &provider{client: mgr.GetClient(), live: mgr.GetAPIReader(), project: project}
	if err := builder.ControllerManagedBy(mgr).Named("machineset-annotator").For(&machinev1.MachineSet{}).
		Complete(reconcile.AsReconciler(p.client, p)); err != nil {
		return err
	}
	return machineapi.AddMachines(mgr, &machineapi.Actuator{
		Connect: func(ctx context.Context, m *machinev1.Machine) (cloud.Client, error) {
			return p.connect(ctx, m.Namespace, m.Spec.ProviderSpec)
		},
		Describe: describe,
		Record:   machineapi.RecordChanges(p.client),
	})
}

type provider struct {
	client  client.Client
	live    client.Reader
	project cloud.Client
}

func (p *provider) connect(ctx context.Context, namespace string, spec machinev1.ProviderSpec) (cloud.Client, error) {
	config, err := machineapi.Decode[machinev1.GCPMachineProviderSpec](spec)
	if err != nil {
		return cloud.Client{}, err
	}
	if config.CredentialsSecret == nil {
		return cloud.Client{}, errors.New("the provider spec names no credentials Secret")
	}
	var secret corev1.Secret
	if err := p.live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: config.CredentialsSecret.Name}, &secret); err != nil {
		return cloud.Client{}, fmt.Errorf("reading credentials in namespace %q: %w", namespace, err)
	}
	project := p.project
	project.Key = string(secret.Data[KeyField])
	return project, nil
}

func describe(spec machinev1.ProviderSpec) (cloud.Spec, error) {
	config, err := machineapi.Decode[machinev1.GCPMachineProviderSpec](spec)
	if err != nil {
		return cloud.Spec{}, err
	}
	if len(config.Disks) == 0 || config.Disks[0] == nil {
		return cloud.Spec{}, errors.New("the provider spec has no boot disk")
	}
	return cloud.Spec{Type: config.MachineType, Image: config.Disks[0].Image, Zone: config.Zone}, nil
}

// Reconcile annotates a MachineSet.
func (p *provider) Reconcile(ctx context.Context, set *machinev1.MachineSet) (reconcile.Result, error) {
	spec, err := describe(set.Spec.Template.Spec.ProviderSpec)
	if err != nil {
		return reconcile.Result{}, reconcile.TerminalError(err)
	}
	project, err := p.connect(ctx, set.Namespace, set.Spec.Template.Spec.ProviderSpec)
	if err != nil {
		return reconcile.Result{}, err
	}
	hardware, err := project.MachineType(ctx, spec.Type)
	if err != nil {
		return reconcile.Result{}, err
	}
	cpus, memory := strconv.Itoa(hardware.CPUs), strconv.Itoa(hardware.MemoryMiB)
	if set.Annotations[cpuAnnotation] == cpus && set.Annotations[memoryAnnotation] == memory {
		return reconcile.Result{}, nil
	}
	patch := client.MergeFrom(set.DeepCopy())
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, cpuAnnotation, cpus)
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, memoryAnnotation, memory)
	return reconcile.Result{}, p.client.Patch(ctx, set, patch)
}
