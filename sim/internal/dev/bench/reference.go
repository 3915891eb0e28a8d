package main

import (
	"io/fs"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/controllers/machineapi"
	"github.com/reconsim/reconsim/scenarios"
)

// The reference work is what this file and package work describe. The simulator and envtest are given just this.
const referenceMachines = 7

func readCRDs() (manifests [][]byte, err error) {
	for _, name := range []string{"machines", "machinesets"} {
		data, err := fs.ReadFile(scenarios.Registry().Scenarios, "files/crds/"+name+".yaml")
		if err != nil {
			return nil, err
		}
		manifests = append(manifests, data)
	}
	return manifests, nil
}

func newMachineSet(replicas int) *machinev1.MachineSet {
	labels := map[string]string{machinev1.MachineClusterIDLabel: "bench", machineapi.RoleLabel: "worker", machineapi.SetLabel: "workers"}
	return &machinev1.MachineSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: machinev1.GroupVersion.String(), Kind: "MachineSet"},
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "workers", Labels: labels},
		Spec: machinev1.MachineSetSpec{
			Replicas: new(int32(replicas)),
			Selector: metav1.LabelSelector{MatchLabels: labels},
			Template: machinev1.MachineTemplateSpec{
				ObjectMeta: machinev1.ObjectMeta{Labels: labels},
				Spec: machinev1.MachineSpec{ProviderSpec: machinev1.ProviderSpec{
					Value: &runtime.RawExtension{Raw: []byte(`{"template_name":"rhcos"}`)},
				}},
			},
		},
	}
}
