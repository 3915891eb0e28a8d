// Package realcluster starts the real Kubernetes control plane on loopback, for tests that hold the simulator
// to it. The programs come from the folder named by KUBEBUILDER_ASSETS.
package realcluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// ServiceRange is where the API server allocates cluster IPs.
const ServiceRange = "10.96.0.0/12"

// startTimeout is generous because the tests share a small machine.
const startTimeout = 4 * time.Minute

// Options choose what runs beside etcd and kube-apiserver.
type Options struct {
	ControllerManager bool
	Scheduler         bool
	// APIServerFlags and ControllerManagerFlags come after the defaults, and so override them.
	APIServerFlags         []string
	ControllerManagerFlags []string
}

// Cluster is a running control plane. It has no kubelet, and every admission plugin that is on by default: with
// no controller manager, a Pod needs its ServiceAccount to be made first.
type Cluster struct {
	// Config is an administrator's, with no client rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a file with the same credentials.
	Kubeconfig string

	dir     string
	daemons []*daemon
}

// Program returns the path of one of the real programs. It skips the test if KUBEBUILDER_ASSETS is not set.
func Program(t testing.TB, name string) string {
	t.Helper()
	assets := os.Getenv("KUBEBUILDER_ASSETS")
	if assets == "" {
		t.Skip("needs the real Kubernetes programs: run `make conformance`, or set KUBEBUILDER_ASSETS")
	}
	path := filepath.Join(assets, name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("KUBEBUILDER_ASSETS has no %s: %v", name, err)
	}
	return path
}

// Start returns a ready cluster, and stops it when the test ends. It skips the test if KUBEBUILDER_ASSETS is not set.
func Start(t testing.TB, o Options) *Cluster {
	t.Helper()
	Program(t, "etcd")
	c := &Cluster{dir: t.TempDir()}
	t.Cleanup(func() {
		for _, d := range c.daemons {
			d.stop()
		}
	})
	c.startAPIServer(t, o.APIServerFlags)
	client := []string{"--kubeconfig=" + c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
	if o.Scheduler {
		c.run(t, "kube-scheduler", client)
	}
	if o.ControllerManager {
		// With no kubelet to report, every node would soon be tainted and its pods evicted.
		flags := append(client, "--node-monitor-grace-period=24h", "--node-startup-grace-period=24h", "--root-ca-file="+c.path("tls.crt"),
			"--service-account-private-key-file="+c.path("accounts.key"))
		c.run(t, "kube-controller-manager", append(flags, o.ControllerManagerFlags...))
		if !strings.Contains(strings.Join(o.ControllerManagerFlags, " "), "--controllers") {
			c.await(t, "/api/v1/namespaces/default/serviceaccounts/default")
		}
	}
	return c
}

func (c *Cluster) startAPIServer(t testing.TB, extra []string) {
	t.Helper()
	ports := freePorts(t, 3)
	etcd, peer, port := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1], ports[2]
	c.run(t, "etcd", []string{"--data-dir=" + c.path("etcd"), "--unsafe-no-fsync", "--listen-client-urls=" + etcd,
		"--advertise-client-urls=" + etcd, "--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer,
		"--initial-cluster=default=" + peer})
	c.writeCredentials(t, "https://127.0.0.1:"+port)
	c.run(t, "kube-apiserver", append([]string{
		"--etcd-servers=" + etcd, "--bind-address=127.0.0.1", "--secure-port=" + port,
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--tls-cert-file=" + c.path("tls.crt"), "--tls-private-key-file=" + c.path("tls.key"),
		"--token-auth-file=" + c.path("tokens.csv"), "--authorization-mode=RBAC",
		"--service-account-key-file=" + c.path("accounts.key"), "--service-account-signing-key-file=" + c.path("accounts.key"),
		"--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=" + ServiceRange,
		"--allow-privileged", "--enable-priority-and-fairness=false",
	}, extra...))
	c.await(t, "/readyz")
	c.await(t, "/api/v1/namespaces/default")
}

func (c *Cluster) writeCredentials(t testing.TB, host string) {
	t.Helper()
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	must(t, err)
	accountKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	must(t, err)
	token := rand.Text()
	for name, data := range map[string][]byte{
		"tls.crt": certificate, "tls.key": key, "accounts.key": accountKey,
		"tokens.csv": fmt.Appendf(nil, "%s,system:admin,,system:masters\n", token),
	} {
		must(t, os.WriteFile(c.path(name), data, 0o600))
	}
	c.Config = &rest.Config{Host: host, BearerToken: token, QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: certificate}}
	c.Kubeconfig = c.path("kubeconfig")
	must(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"real": {Server: host, CertificateAuthorityData: certificate}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"admin": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"real": {Cluster: "real", AuthInfo: "admin"}},
		CurrentContext: "real",
	}, c.Kubeconfig))
}

// await returns once a GET of the path succeeds.
func (c *Cluster) await(t testing.TB, path string) {
	t.Helper()
	client, err := discovery.NewDiscoveryClientForConfig(c.Config)
	must(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for {
		err := client.RESTClient().Get().AbsPath(path).Do(ctx).Error()
		if err == nil {
			return
		}
		for _, d := range c.daemons {
			if d.exited() {
				t.Fatalf("%s ended while starting:\n%s", d.name, d.lastLines())
			}
		}
		if ctx.Err() != nil {
			last := c.daemons[len(c.daemons)-1]
			t.Fatalf("no %s after %v: %v\n%s said:\n%s", path, startTimeout, err, last.name, last.lastLines())
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (c *Cluster) run(t testing.TB, name string, args []string) {
	t.Helper()
	d, err := startDaemon(Program(t, name), args, c.path(name+".log"))
	must(t, err)
	c.daemons = append(c.daemons, d)
}

func (c *Cluster) path(name string) string { return filepath.Join(c.dir, name) }

// freePorts holds all the ports open until the last is chosen, so that they differ.
func freePorts(t testing.TB, n int) []string {
	t.Helper()
	var ports []string
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer l.Close()
		ports = append(ports, strconv.Itoa(l.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
