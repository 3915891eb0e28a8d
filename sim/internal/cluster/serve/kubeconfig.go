package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
)

// entryName names the cluster, the user and the context in a kubeconfig of ours.
const entryName = "reconsim"

// CheckKubeconfigPath refuses a path where writing would lose something: anything but
// an empty file or a kubeconfig of an earlier server.
func CheckKubeconfigPath(path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file: choose another path for the kubeconfig", path)
	case info.Size() == 0:
		return nil
	}
	if info.Size() < 1<<20 {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if c, err := clientcmd.Load(data); err == nil && len(c.Clusters) == 1 && c.Clusters[entryName] != nil && len(c.AuthInfos) == 1 {
			return nil
		}
	}
	return fmt.Errorf("%s exists and reconsim did not write it: move it, or choose another path for the kubeconfig", path)
}

// WriteKubeconfig writes the server's address and credentials, for its owner alone to read.
// The file appears whole, so a script can wait for it.
func (s *Server) WriteKubeconfig(path string) error {
	if err := CheckKubeconfigPath(path); err != nil {
		return err
	}
	data, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{entryName: {Server: s.Config.Host, CertificateAuthorityData: s.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{entryName: {Token: s.Config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{entryName: {Cluster: entryName, AuthInfo: entryName}},
		CurrentContext: entryName,
	})
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = wholefile.Write(path, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}
