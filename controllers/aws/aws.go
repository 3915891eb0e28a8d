// Package aws models EC2 in us-east-2, and OpenShift's machine provider for it.
package aws

import (
	"context"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/machineapi"
)

// NewEC2 returns a region with three zones, and machine types and images for amd64 and arm64.
func NewEC2() *cloud.Compute {
	return cloud.NewCompute(cloud.Offer{
		Scheme: "aws",
		Types: map[string]cloud.MachineType{
			"m6i.large":  {Arch: "amd64", CPUs: 2, MemoryMiB: 8192},
			"m6i.xlarge": {Arch: "amd64", CPUs: 4, MemoryMiB: 16384},
			"m6g.large":  {Arch: "arm64", CPUs: 2, MemoryMiB: 8192},
			"m6g.xlarge": {Arch: "arm64", CPUs: 4, MemoryMiB: 16384},
		},
		Images: map[string]string{"ami-rhcos-amd64": "amd64", "ami-rhcos-arm64": "arm64"},
		Zones:  map[string]bool{"us-east-2a": true, "us-east-2b": true, "us-east-2c": true},
	})
}

// AddProvider adds a Machine controller that launches instances in ec2.
func AddProvider(mgr manager.Manager, ec2 cloud.Client) error {
	return machineapi.AddMachines(mgr, &machineapi.Actuator{
		Connect:  func(context.Context, *machinev1.Machine) (cloud.Client, error) { return ec2, nil },
		Describe: describe,
		Record:   machineapi.RecordChanges(mgr.GetClient()),
	})
}

func describe(spec machinev1.ProviderSpec) (cloud.Spec, error) {
	config, err := machineapi.Decode[machinev1.AWSMachineProviderConfig](spec)
	if err != nil {
		return cloud.Spec{}, err
	}
	return cloud.Spec{Type: config.InstanceType, Image: ptr.Deref(config.AMI.ID, ""), Zone: config.Placement.AvailabilityZone}, nil
}
