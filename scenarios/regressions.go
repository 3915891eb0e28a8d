package scenarios

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/aws"
	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/cloudcredential"
	"github.com/reconsim/reconsim/controllers/cloudcredential/credentialsv1"
	"github.com/reconsim/reconsim/controllers/clusteroperator"
	"github.com/reconsim/reconsim/controllers/cpms"
	"github.com/reconsim/reconsim/controllers/gcp"
	"github.com/reconsim/reconsim/controllers/hive"
	"github.com/reconsim/reconsim/controllers/hive/hivev1"
	"github.com/reconsim/reconsim/controllers/kubeletconfig"
	"github.com/reconsim/reconsim/controllers/machineapi"
	"github.com/reconsim/reconsim/controllers/ovirt"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

// addRegressions names the programs and models of the OpenShift regressions.
func addRegressions(r scenario.Registry) {
	maps.Copy(r.Programs, map[string]program.Program{
		"machine-api":                 machineManager(machineapi.AddSetsAndLinks),
		"machine-kubelets":            openShiftManager(addKubelets),
		"ovirt-provider-buggy":        machineManager(withOvirt(ovirt.AddBuggy)),
		"ovirt-provider-fixed":        machineManager(withOvirt(ovirt.AddFixed)),
		"ovirt-provider-upstream-fix": machineManager(withOvirt(ovirt.AddUpstreamFix)),
		"aws-provider":                machineManager(withService("aws", aws.AddProvider)),
		"gcp-provider":                machineManager(withService("gcp", gcp.AddProvider)),
		"cloud-credential":            openShiftManager(withService("gcp", cloudcredential.Add)),
		"ingress-and-dependents":      openShiftManager(clusteroperator.AddIngressChain),
		"cpms-buggy":                  openShiftManager(cpms.AddBuggy),
		"cpms-fixed":                  openShiftManager(cpms.AddFixed),
		"hive-buggy":                  openShiftManager(withSpokes(hive.AddBuggy)),
		"hive-fixed":                  openShiftManager(withSpokes(hive.AddFixed)),
		"kubeletconfig-buggy": func(ctx context.Context, env *program.Env) error {
			return kubeletconfig.RunBuggy(ctx, env.Config, env.Log)
		},
		"kubeletconfig-fixed": func(ctx context.Context, env *program.Env) error {
			return kubeletconfig.RunFixed(ctx, env.Config, env.Log)
		},
	})
	maps.Copy(r.Models, map[string]program.Model{
		"ovirt-engine": plainModel(ovirt.NewEngine),
		"ovirt-dns":    plainModel(ovirt.NewDNS),
		"aws-ec2":      plainModel(aws.NewEC2),
		"gcp-project":  plainModel(gcp.NewProject),
	})
}

type setup = func(manager.Manager) error

func openShiftManager(add setup, options ...func(*manager.Options)) program.Program {
	scheme := runtime.NewScheme()
	types := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme,
		configv1.Install, machinev1.Install, machinev1beta1.Install, hivev1.Install, credentialsv1.Install)
	utilruntime.Must(types.AddToScheme(scheme))
	return sim.Manager(scheme, add, options...)
}

func machineManager(add setup) program.Program {
	return openShiftManager(add, func(o *manager.Options) { o.Cache.SyncPeriod = ptr.To(machineapi.SyncPeriod) })
}

// service returns a client for the scenario's service of that name.
func service(mgr manager.Manager, name string) cloud.Client {
	return cloud.Client{HTTP: sim.EnvOf(mgr).HTTP, URL: "http://" + name}
}

func withService(name string, add func(manager.Manager, cloud.Client) error) setup {
	return func(mgr manager.Manager) error { return add(mgr, service(mgr, name)) }
}

func withOvirt(add func(manager.Manager, ovirt.Services) error) setup {
	return func(mgr manager.Manager) error {
		return add(mgr, ovirt.Services{Engine: service(mgr, "ovirt"), DNS: service(mgr, "dns")})
	}
}

// withSpokes lets Hive reach each cluster of the scenario as the ClusterDeployment of the same name.
func withSpokes(add func(manager.Manager, hive.Spokes) error) setup {
	return func(mgr manager.Manager) error { return add(mgr, sim.EnvOf(mgr).Configs) }
}

func addKubelets(mgr manager.Manager) error {
	args := sim.EnvOf(mgr).Args
	boot, err := time.ParseDuration(args["boot"])
	if err != nil || args["cloud"] == "" {
		return fmt.Errorf("machine-kubelets needs the args cloud (a service) and boot (a duration), and has %v", args)
	}
	return machineapi.AddKubelets(mgr, service(mgr, args["cloud"]), boot)
}

// plainModel makes a model of a service that has no settings.
func plainModel[H http.Handler](build func() H) program.Model {
	return func(args map[string]string) (http.Handler, error) {
		if len(args) > 0 {
			return nil, fmt.Errorf("the model takes no args, but has %q", slices.Sorted(maps.Keys(args)))
		}
		return build(), nil
	}
}
