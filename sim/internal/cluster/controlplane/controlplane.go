// Package controlplane starts the real Kubernetes programs on loopback: etcd and kube-apiserver, and on
// request kube-controller-manager and kube-scheduler. Each start has new credentials and an empty store.
package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// AssetsVariable names the folder that holds the programs, as it does for envtest.
const AssetsVariable = "KUBEBUILDER_ASSETS"

// The programs.
const (
	Etcd              = "etcd"
	APIServer         = "kube-apiserver"
	ControllerManager = "kube-controller-manager"
	Scheduler         = "kube-scheduler"
)

// ServiceRange is where the API server allocates cluster IPs.
const ServiceRange = "10.96.0.0/12"

// Patience bounds each wait for a program. It is long enough for a machine that is very busy.
const Patience = 5 * time.Minute

// Options configure a [Plane].
type Options struct {
	// Assets is the folder of the programs, and Dir an empty one for their data and logs.
	Assets, Dir string
	// APIServerFlags come after the defaults, and so override them.
	APIServerFlags []string
	// Env is all the environment that the programs have.
	Env []string
}

// A Plane is a running control plane. It has no kubelet, and every admission plugin that is on by default.
// It is not safe for concurrent use.
type Plane struct {
	// Config is an administrator's, with no client rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a file with the same credentials.
	Kubeconfig string
	// EtcdURL reaches etcd's client port.
	EtcdURL string

	options Options
	daemons []*daemon
}

// Start returns once the API server is ready. Call Stop.
func Start(ctx context.Context, o Options) (*Plane, error) {
	ports, err := freePorts(3)
	if err != nil {
		return nil, err
	}
	p := &Plane{options: o, EtcdURL: "http://127.0.0.1:" + ports[0]}
	peer, port := "http://127.0.0.1:"+ports[1], ports[2]
	if err := p.writeCredentials("https://127.0.0.1:" + port); err != nil {
		return nil, err
	}
	err = errors.Join(
		p.run(Etcd, "--data-dir="+p.path("etcd"), "--unsafe-no-fsync", "--listen-client-urls="+p.EtcdURL,
			"--advertise-client-urls="+p.EtcdURL, "--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer,
			"--initial-cluster=default="+peer),
		p.run(APIServer, append([]string{
			"--etcd-servers=" + p.EtcdURL, "--bind-address=127.0.0.1", "--secure-port=" + port,
			"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
			"--tls-cert-file=" + p.path("tls.crt"), "--tls-private-key-file=" + p.path("tls.key"),
			"--token-auth-file=" + p.path("tokens.csv"), "--authorization-mode=RBAC",
			"--service-account-key-file=" + p.path("accounts.key"), "--service-account-signing-key-file=" + p.path("accounts.key"),
			"--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=" + ServiceRange,
			"--allow-privileged", "--enable-priority-and-fairness=false",
		}, o.APIServerFlags...)...))
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default", "/api/v1/namespaces/kube-system"} {
		if err == nil {
			err = p.Await(ctx, path)
		}
	}
	if err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

// StartScheduler starts kube-scheduler.
func (p *Plane) StartScheduler() error { return p.run(Scheduler, p.clientFlags()...) }

// StartControllerManager starts kube-controller-manager, in place of any that runs. flags override the defaults.
func (p *Plane) StartControllerManager(flags ...string) error {
	// With no kubelet to report, every node would soon be tainted and its pods evicted.
	return p.run(ControllerManager, slices.Concat(p.clientFlags(), []string{
		"--node-monitor-grace-period=24h", "--node-startup-grace-period=24h", "--root-ca-file=" + p.path("tls.crt"),
		"--service-account-private-key-file=" + p.path("accounts.key"), "--flex-volume-plugin-dir=" + p.path("plugins"),
	}, flags)...)
}

func (p *Plane) clientFlags() []string {
	return []string{"--kubeconfig=" + p.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
}

// Stop kills the programs, and returns once they have gone.
func (p *Plane) Stop() {
	for _, d := range p.daemons {
		d.stop()
	}
}

func (p *Plane) writeCredentials(host string) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		return err
	}
	accountKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	token := rand.Text()
	for name, data := range map[string][]byte{
		"tls.crt": certificate, "tls.key": key, "accounts.key": accountKey,
		"tokens.csv": fmt.Appendf(nil, "%s,system:admin,,system:masters\n", token),
	} {
		err = errors.Join(err, os.WriteFile(p.path(name), data, 0o600))
	}
	p.Config = &rest.Config{Host: host, BearerToken: token, QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: certificate}}
	p.Kubeconfig = p.path("kubeconfig")
	return errors.Join(err, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"real": {Server: host, CertificateAuthorityData: certificate}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"admin": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"real": {Cluster: "real", AuthInfo: "admin"}},
		CurrentContext: "real",
	}, p.Kubeconfig))
}

// Await returns once a GET of the path succeeds.
func (p *Plane) Await(ctx context.Context, path string) error {
	client, err := discovery.NewDiscoveryClientForConfig(p.Config)
	if err != nil {
		return err
	}
	return p.Until(ctx, func(ctx context.Context) error {
		if err := client.RESTClient().Get().AbsPath(path).Do(ctx).Error(); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
}

// Until repeats try until it succeeds. It gives up when a program ends, or after [Patience].
func (p *Plane) Until(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for {
		err := try(ctx)
		if err == nil {
			return nil
		}
		for _, d := range p.daemons {
			if d.exited() {
				return fmt.Errorf("%s ended (%s):\n%s", d.name, d.cmd.ProcessState, d.lastLines())
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w while waiting for the control plane: %v", ctx.Err(), err)
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (p *Plane) run(name string, args ...string) error {
	if i := slices.IndexFunc(p.daemons, func(d *daemon) bool { return d.name == name }); i >= 0 {
		p.daemons[i].stop()
		p.daemons = slices.Delete(p.daemons, i, i+1)
	}
	// A program that is named with no folder would be looked for in PATH.
	program, err := filepath.Abs(filepath.Join(p.options.Assets, name))
	if err != nil {
		return err
	}
	d, err := startDaemon(program, args, p.options.Env, p.path(name+".log"))
	if err == nil {
		p.daemons = append(p.daemons, d)
	}
	return err
}

func (p *Plane) path(name string) string { return filepath.Join(p.options.Dir, name) }

// freePorts holds all the ports open until the last is chosen, so that they differ.
func freePorts(n int) (ports []string, err error) {
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer l.Close()
		ports = append(ports, strconv.Itoa(l.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
