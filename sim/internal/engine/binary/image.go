package binary

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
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

// An image is the folder that a guest sees as "/". Each start gets a new one.
type image struct {
	root      string
	container *container
	mounts    []*mount
}

func newImage(c *container, files map[string]string) (*image, error) {
	folder, err := os.MkdirTemp(scratch, "reconsim-root-")
	if err != nil {
		return nil, err
	}
	im := &image{root: folder, container: c}
	// The guest compares it with what the system tells it.
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		im.root = real
	}
	if err := im.fill(files); err != nil {
		im.remove()
		return nil, err
	}
	return im, nil
}

func (im *image) remove() { _ = os.RemoveAll(im.root) }

func (im *image) path(name string) string { return filepath.Join(im.root, path.Join("/", name)) }

func (im *image) write(folder string, files map[string]string) error {
	for name, text := range files {
		name = im.path(path.Join(folder, name))
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (im *image) fill(copied map[string]string) error {
	c := im.container
	for _, name := range slices.Sorted(maps.Keys(copied)) {
		if err := im.copy(copied[name], name); err != nil {
			return err
		}
	}
	_, token := c.host.Account()
	pair := servingPair()
	files := map[string]string{
		accountFolder + "/token": token, accountFolder + "/namespace": c.pod.Namespace, accountFolder + "/ca.crt": pair["ca.crt"],
		kubeconfigPath: fmt.Sprintf(kubeconfig, c.pod.Namespace, c.api, token),
		"/etc/hosts":   "127.0.0.1 localhost " + c.pod.Name + "\n", "/dev/null": "", "/tmp/.keep": "",
		// Libraries that tune GOMAXPROCS read these.
		"/proc/self/cgroup": "", "/proc/self/mountinfo": "",
	}
	if err := im.write("/", files); err != nil {
		return err
	}
	if err := os.MkdirAll(im.path(c.WorkingDir), 0o700); err != nil {
		return err
	}
	if err := im.mountAll(); err != nil {
		return err
	}
	for _, folder := range certificateFolders(c) {
		if entries, _ := os.ReadDir(im.path(folder)); len(entries) == 0 && !im.mounted(folder) {
			if err := im.write(folder, pair); err != nil {
				return err
			}
		}
	}
	return nil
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

// copy takes what a link to a file leads to, so that no link leads out of the image.
func (im *image) copy(from, to string) error {
	from, err := filepath.EvalSymlinks(from)
	if err != nil {
		return err
	}
	return filepath.WalkDir(from, func(name string, _ fs.DirEntry, err error) error {
		if info, absent := os.Stat(name); err != nil || absent != nil || !info.Mode().IsRegular() {
			return err
		}
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return im.write(to, map[string]string{strings.TrimPrefix(name, from): string(data)})
	})
}
