package fuzz

import (
	"net/http"
	"path/filepath"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/cloudcredential/credentialsv1"
	"github.com/reconsim/reconsim/controllers/hive/hivev1"
	"github.com/reconsim/reconsim/sim"
)

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	types := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme,
		configv1.Install, machinev1.Install, machinev1beta1.Install, hivev1.Install, credentialsv1.Install)
	utilruntime.Must(types.AddToScheme(scheme))
	return scheme
}

// bundled names files of the bundled scenarios.
func bundled(names ...string) sim.Option {
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join("..", "scenarios", "data", "files", name+".yaml"))
	}
	return sim.Files(paths...)
}

var (
	machineAPI = bundled("crds/machines", "crds/machinesets", "machine-api-namespace")
	noNodes    = sim.Cluster{Name: "main", Nodes: []sim.Node{}}
)

func serving[H http.Handler](name string, model func() H) sim.Option {
	return sim.Serving(func() sim.Service { return sim.Service{Name: name, Handler: model()} })
}

func service(mgr manager.Manager, name string) cloud.Client {
	return cloud.Client{HTTP: sim.EnvOf(mgr).HTTP, URL: "http://" + name}
}
