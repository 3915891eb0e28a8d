package binary

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	home           = "/home/nonroot"
	kubeconfigPath = home + "/.kube/config"
	accountFolder  = "/var/run/secrets/kubernetes.io/serviceaccount"
	// controller-runtime looks for its webhooks' certificate here, and OLM mounts one.
	certificateFolder = "/tmp/k8s-webhook-server/serving-certs"
)

const kubeconfig = `apiVersion: v1
kind: Config
current-context: simulation
contexts: [{name: simulation, context: {cluster: simulation, user: operator, namespace: %q}}]
clusters: [{name: simulation, cluster: {server: "https://%s"}}]
users: [{name: operator, user: {token: %q}}]
`

// An image is what a guest finds in its folder as it starts.
type image struct {
	container *container
	// copied are the Spec's Files, and made those that a kubelet would add.
	copied map[string]string
	made   files
	lacks  []string
	// folders are there even if they are empty.
	folders []string
	mounts  []*mount
}

func newImage(c *container, copied map[string]string, lacks []string) (*image, error) {
	_, token := c.host.Account()
	im := &image{container: c, copied: copied, lacks: lacks, folders: []string{c.WorkingDir}, made: files{
		accountFolder + "/token": token, accountFolder + "/namespace": c.pod.Namespace, accountFolder + "/ca.crt": servingPair()["ca.crt"],
		kubeconfigPath: fmt.Sprintf(kubeconfig, c.pod.Namespace, c.api, token),
		"/etc/hosts":   "127.0.0.1 localhost " + c.pod.Name + "\n", "/dev/null": "", "/tmp/.keep": "",
		// Libraries that tune GOMAXPROCS read these.
		"/proc/self/cgroup": "", "/proc/self/mountinfo": "",
	}}
	mounted, err := im.mountAll()
	maps.Copy(im.made, mounted)
	return im, err
}

// describe gives texts that differ for any two starts that could go differently.
func (im *image) describe() []string {
	c := im.container
	return slices.Concat(c.args, []string{""}, c.environ(), im.folders, []string{""}, im.lacks, flatten(im.copied), flatten(im.made))
}

func (im *image) unpack(root folder) error {
	for _, name := range slices.Sorted(maps.Keys(im.copied)) {
		if err := root.copyIn(im.copied[name], name); err != nil {
			return err
		}
	}
	for _, name := range im.folders {
		if err := os.MkdirAll(root.path(name), 0o700); err != nil {
			return err
		}
	}
	if err := root.write(im.made); err != nil {
		return err
	}
	certificates := files{}
	for _, name := range certificateFolders(im.container) {
		if entries, _ := os.ReadDir(root.path(name)); len(entries) == 0 && !im.mounted(name) {
			certificates.add(name, servingPair())
		}
	}
	return root.write(certificates)
}

// certificateFolders are where a webhook server may look, if nothing is mounted there.
func certificateFolders(c *container) []string {
	folders := []string{certificateFolder}
	for n, arg := range c.args {
		flag, value, joined := strings.Cut(arg, "=")
		if !joined && n+1 < len(c.args) {
			value = c.args[n+1]
		}
		if strings.HasPrefix(flag, "-") && path.IsAbs(value) && (strings.HasSuffix(flag, "cert-dir") || strings.HasSuffix(flag, "cert-path")) {
			folders = append(folders, value)
		}
	}
	return folders
}

func (im *image) mounted(folder string) bool {
	return slices.ContainsFunc(im.mounts, func(m *mount) bool { return path.Clean(m.MountPath) == path.Clean(folder) })
}
