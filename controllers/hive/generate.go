package hive

import (
	"maps"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/controllers/hive/hivev1"
	"github.com/reconsim/reconsim/controllers/machineapi"
	"github.com/reconsim/reconsim/controllers/ovirt"
)

// A generator builds the MachineSet that a pool asks for.
type generator func(infraID string, pool *hivev1.MachinePoolSpec) (*machinev1.MachineSet, error)

// generateBuggy has both faults: it takes optional fields for granted, and it names the set
// differently from the installer.
func generateBuggy(infraID string, pool *hivev1.MachinePoolSpec) (*machinev1.MachineSet, error) {
	size := pool.Platform.Ovirt
	vm := ovirt.ProviderSpec{MemoryMB: size.MemoryMB}
	vm.CPU = &ovirt.CPU{Cores: size.CPU.Cores, Sockets: size.CPU.Sockets}
	vm.OSDisk = &ovirt.Disk{SizeGB: size.OSDisk.SizeGB}
	set, err := installerSet(infraID, pool, vm)
	if err != nil {
		return nil, err
	}
	set.Name += "-0"
	return set, nil
}

func generateFixed(infraID string, pool *hivev1.MachinePoolSpec) (*machinev1.MachineSet, error) {
	size := pool.Platform.Ovirt
	vm := ovirt.ProviderSpec{MemoryMB: size.MemoryMB}
	if size.CPU != nil {
		vm.CPU = &ovirt.CPU{Cores: size.CPU.Cores, Sockets: size.CPU.Sockets}
	}
	if size.OSDisk != nil {
		vm.OSDisk = &ovirt.Disk{SizeGB: size.OSDisk.SizeGB}
	}
	return installerSet(infraID, pool, vm)
}

// installerSet builds a set as the installer would.
func installerSet(infraID string, pool *hivev1.MachinePoolSpec, vm ovirt.ProviderSpec) (*machinev1.MachineSet, error) {
	vm.TypeMeta = metav1.TypeMeta{APIVersion: "ovirtproviderconfig.machine.openshift.io/v1beta1", Kind: "OvirtMachineProviderSpec"}
	vm.TemplateName = "rhcos"
	providerSpec, err := machineapi.Encode(&vm)
	if err != nil {
		return nil, err
	}
	name := infraID + "-" + pool.Name
	selector := map[string]string{machinev1.MachineClusterIDLabel: infraID, machineapi.SetLabel: name}
	labels := maps.Clone(selector)
	labels[machineapi.RoleLabel], labels[machineapi.TypeLabel] = "worker", "worker"
	return &machinev1.MachineSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: machineapi.Namespace,
			Name:      name,
			Labels:    map[string]string{machinev1.MachineClusterIDLabel: infraID},
		},
		Spec: machinev1.MachineSetSpec{
			Replicas: ptr.To(pool.Replicas),
			Selector: metav1.LabelSelector{MatchLabels: selector},
			Template: machinev1.MachineTemplateSpec{
				ObjectMeta: machinev1.ObjectMeta{Labels: labels},
				Spec:       machinev1.MachineSpec{ProviderSpec: providerSpec},
			},
		},
	}, nil
}
