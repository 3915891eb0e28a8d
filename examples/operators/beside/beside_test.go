// Package beside_test has sim.Check share a package with a Ginkgo and envtest suite, running
// at the same time. "make beside" runs it under the race detector.
package beside_test

import (
	"context"
	"os"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

// labeller labels each ConfigMap.
type labeller struct{ client.Client }

func (l labeller) Reconcile(ctx context.Context, cm *corev1.ConfigMap) (ctrl.Result, error) {
	if metav1.HasLabel(cm.ObjectMeta, "seen") {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataLabel(&cm.ObjectMeta, "seen", "true")
	return ctrl.Result{}, client.IgnoreNotFound(l.Update(ctx, cm))
}

func setup(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(c, labeller{c}))
}

func TestCheck(t *testing.T) {
	t.Parallel()
	sim.Check(t, sim.Manager(scheme.Scheme, setup), sim.Runs(30),
		sim.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"),
		sim.Goal("all are labelled", `objects("ConfigMap").all(c, "seen" in c.metadata.labels)`))
}

func TestSuite(t *testing.T) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("envtest needs KUBEBUILDER_ASSETS")
	}
	t.Parallel()
	RegisterFailHandler(Fail)
	RunSpecs(t, "Labeller")
}

var real client.Client

var _ = BeforeSuite(func() {
	ctrl.SetLogger(zap.New(zap.WriteTo(GinkgoWriter)))
	cluster := &envtest.Environment{ControlPlaneStartTimeout: 2 * time.Minute}
	config, err := cluster.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cluster.Stop)

	mgr, err := ctrl.NewManager(config, ctrl.Options{Metrics: metricsserver.Options{BindAddress: "0"}})
	Expect(err).NotTo(HaveOccurred())
	Expect(setup(mgr)).To(Succeed())
	real = mgr.GetClient()
	ctx, stop := context.WithCancel(context.Background())
	DeferCleanup(stop)
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctx)).To(Succeed())
	}()
})

var _ = It("labels a ConfigMap", func(ctx SpecContext) {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "settings"}}
	Expect(real.Create(ctx, cm)).To(Succeed())
	Eventually(func() (map[string]string, error) {
		err := real.Get(ctx, client.ObjectKeyFromObject(cm), cm)
		return cm.Labels, err
	}, "1m").Should(HaveKey("seen"))
})
