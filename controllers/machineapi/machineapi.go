// Package machineapi sets up the Machine, MachineSet and node-link controllers of OpenShift's
// machine-api-operator, which are upstream's own code. It adds an actuator for the cloud models,
// and a stand-in for the kubelets of the machines.
package machineapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/openshift/api/features"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	"github.com/openshift/machine-api-operator/pkg/controller/machine"
	"github.com/openshift/machine-api-operator/pkg/controller/machineset"
	"github.com/openshift/machine-api-operator/pkg/controller/nodelink"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

const (
	// Namespace holds a cluster's Machines and MachineSets.
	Namespace = "openshift-machine-api"
	// SyncPeriod is the resync period that upstream's binaries give their managers.
	SyncPeriod = 10 * time.Minute

	// The labels of a Machine, beside [machinev1.MachineClusterIDLabel].
	RoleLabel = "machine.openshift.io/cluster-api-machine-role"
	TypeLabel = "machine.openshift.io/cluster-api-machine-type"
	SetLabel  = "machine.openshift.io/cluster-api-machineset"
)

// AddMachines adds upstream's Machine controller and its drain controller.
func AddMachines(mgr manager.Manager, actuator machine.Actuator) error {
	gate, err := featureGate()
	if err != nil {
		return err
	}
	return machine.AddWithActuator(mgr, actuator, gate)
}

// AddSets adds upstream's MachineSet controller.
func AddSets(mgr manager.Manager) error {
	gate, err := featureGate()
	if err != nil {
		return err
	}
	return machineset.Add(mgr, manager.Options{}, gate)
}

// AddSetsAndLinks adds upstream's MachineSet and node-link controllers, which need no cloud.
func AddSetsAndLinks(mgr manager.Manager) error {
	if err := AddSets(mgr); err != nil {
		return err
	}
	return nodelink.Add(mgr, manager.Options{})
}

// featureGate knows the one feature that upstream's controllers ask about; they panic otherwise.
func featureGate() (featuregate.MutableFeatureGate, error) {
	gate := featuregate.NewFeatureGate()
	return gate, gate.Add(map[featuregate.Feature]featuregate.FeatureSpec{
		featuregate.Feature(features.FeatureGateMachineAPIMigration): {Default: false, PreRelease: featuregate.Alpha},
	})
}

// Decode reads a provider spec as a T.
func Decode[T any](spec machinev1.ProviderSpec) (*T, error) {
	if spec.Value == nil {
		return nil, errors.New("the provider spec has no value")
	}
	decoded := new(T)
	if err := json.Unmarshal(spec.Value.Raw, decoded); err != nil {
		return nil, fmt.Errorf("decoding the provider spec: %w", err)
	}
	return decoded, nil
}

// Encode makes a provider spec of a provider's own type.
func Encode[T any](config *T) (machinev1.ProviderSpec, error) {
	raw, err := json.Marshal(config)
	return machinev1.ProviderSpec{Value: &runtime.RawExtension{Raw: raw}}, err
}
