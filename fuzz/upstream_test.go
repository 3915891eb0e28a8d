package fuzz

//reconsim:instrument github.com/openshift/machine-api-operator/pkg/controller/...

import (
	"testing"

	"github.com/openshift/api/features"
	"github.com/openshift/machine-api-operator/pkg/controller/machineset"
	"github.com/openshift/machine-api-operator/pkg/controller/nodelink"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/aws"
	"github.com/reconsim/reconsim/sim"
)

// awsMachine is a MachineSet, one of its Machines, and that Machine's Node.
var awsMachine = sim.Files("testdata/aws-machine.yaml")

func FuzzMachine(f *testing.F) {
	setup := func(mgr manager.Manager) error { return aws.AddProvider(mgr, service(mgr, "aws")) }
	sim.FuzzDirect(f, newScheme(), setup, machineAPI, awsMachine, serving("aws", aws.NewEC2))
}

func FuzzMachineSet(f *testing.F) {
	gate := featuregate.NewFeatureGate()
	if err := gate.Add(map[featuregate.Feature]featuregate.FeatureSpec{
		featuregate.Feature(features.FeatureGateMachineAPIMigration): {PreRelease: featuregate.Alpha},
	}); err != nil {
		f.Fatal(err)
	}
	setup := func(mgr manager.Manager) error { return machineset.Add(mgr, manager.Options{}, gate) }
	sim.FuzzDirect(f, newScheme(), setup, machineAPI, awsMachine)
}

func FuzzNodeLink(f *testing.F) {
	setup := func(mgr manager.Manager) error { return nodelink.Add(mgr, manager.Options{}) }
	sim.FuzzDirect(f, newScheme(), setup, machineAPI, awsMachine)
}
