package fuzz

import (
	"context"
	"errors"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/cloudcredential"
	"github.com/reconsim/reconsim/controllers/clusteroperator"
	"github.com/reconsim/reconsim/controllers/cpms"
	"github.com/reconsim/reconsim/controllers/gcp"
	"github.com/reconsim/reconsim/controllers/hive"
	"github.com/reconsim/reconsim/controllers/kubeletconfig"
	"github.com/reconsim/reconsim/controllers/ovirt"
	"github.com/reconsim/reconsim/sim"
)

var hiveHub = bundled("crds/clusterdeployments", "crds/machinepools", "hive/hub")

// ownSpoke lets the hub stand in for the cluster that it manages.
func ownSpoke(add func(manager.Manager, hive.Spokes) error) func(manager.Manager) error {
	return func(mgr manager.Manager) error { return add(mgr, hive.Spokes{"spoke": mgr.GetConfig()}) }
}

// FuzzHiveBuggy is the canary: its sample is sound, and fuzzing must find the pool that is not.
func FuzzHiveBuggy(f *testing.F) {
	sim.FuzzDirect(f, newScheme(), ownSpoke(hive.AddBuggy), hiveHub, sim.Files("testdata/machinepool.yaml"))
}

func FuzzHiveFixed(f *testing.F) {
	sim.Fuzz(f, sim.Manager(newScheme(), ownSpoke(hive.AddFixed)), noNodes, hiveHub, machineAPI, sim.Files("testdata/machinepool.yaml"),
		// No provider runs, so the pool's Machines never become ready.
		sim.Goal("the pool has a MachineSet", `objects("MachineSet").size() == 1`))
}

func addOvirt(mgr manager.Manager) error {
	return ovirt.AddFixed(mgr, ovirt.Services{Engine: service(mgr, "ovirt"), DNS: service(mgr, "dns")})
}

func FuzzOvirtFixed(f *testing.F) {
	sim.FuzzDirect(f, newScheme(), addOvirt, machineAPI, sim.Files("testdata/ovirt-machine.yaml"),
		serving("ovirt", ovirt.NewEngine), serving("dns", ovirt.NewDNS))
}

func FuzzKubeletConfigFixed(f *testing.F) {
	run := func(ctx context.Context, env *sim.Env) error { return kubeletconfig.RunFixed(ctx, env.Config, env.Log) }
	sim.Fuzz(f, run, noNodes, bundled("crds/kubeletconfigs", "crds/machineconfigs", "crds/machineconfigpools"), sim.Files("testdata/kubeletconfig.yaml"))
}

func FuzzCPMSFixed(f *testing.F) {
	sim.FuzzDirect(f, newScheme(), cpms.AddFixed, machineAPI,
		bundled("crds/controlplanemachinesets", "cpms/installer-set", "cpms/masters", "cpms/workers-2a-2c"))
}

// FuzzGCP covers the chain from a CredentialsRequest to the Machines and operators that wait for it.
func FuzzGCP(f *testing.F) {
	setup := func(mgr manager.Manager) error {
		project := service(mgr, "gcp")
		return errors.Join(cloudcredential.Add(mgr, project), gcp.AddProvider(mgr, project), clusteroperator.AddIngressChain(mgr))
	}
	sim.FuzzDirect(f, newScheme(), setup, machineAPI, bundled("crds/clusteroperators", "crds/credentialsrequests", "gcp/release"),
		sim.Files("testdata/gcp.yaml"), serving("gcp", gcp.NewProject))
}
