package source

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

const (
	// kubeVersion is the version that the simulated cluster reports.
	kubeVersion = "1.34.0"
	helmTimeout = 2 * time.Minute
)

// A Chart is a Helm chart on the disk, and how to install it.
type Chart struct {
	// Path is a folder or a packed chart.
	Path string `yaml:"chart,required"`
	// Release defaults to "release", and Namespace to "default".
	Release   string `yaml:"release"`
	Namespace string `yaml:"namespace"`
	// Values are files, and Set is helm's --set.
	Values []string          `yaml:"values"`
	Set    map[string]string `yaml:"set"`
}

// Render gives the objects that "helm install" would make, and the hashes of the chart and its values.
// Helm runs once for the same content, so a chart that draws random values always gives the same ones.
func (c Chart) Render() (*manifest.Set, error) {
	options := []string{"template", "--include-crds", "--kube-version=" + kubeVersion, "--namespace=" + cmp.Or(c.Namespace, "default")}
	for _, key := range slices.Sorted(maps.Keys(c.Set)) {
		options = append(options, "--set="+key+"="+c.Set[key])
	}
	release := cmp.Or(c.Release, "release")
	set, inputs := &manifest.Set{}, fmt.Appendf(nil, "%q %q", options, release)
	var paths []string
	for _, path := range append([]string{c.Path}, c.Values...) {
		data, err := contentOf(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: no such file or folder; only local charts and values are read", path)
		}
		// Helm would take some relative paths for a chart in a repository.
		absolute, absErr := filepath.Abs(path)
		if err := cmp.Or(err, absErr); err != nil {
			return nil, err
		}
		sum := sha256.Sum256(data)
		set.Files = append(set.Files, manifest.FileHash{Path: path, SHA256: hex.EncodeToString(sum[:])})
		paths, inputs = append(paths, absolute), append(inputs, data...)
	}
	for _, values := range paths[1:] {
		options = append(options, "--values="+values)
	}
	lacking := unfetched(paths[0])
	for _, d := range lacking {
		// Helm will say if it cannot be read. One that is not on the disk has no content.
		data, _ := contentOf(d.folder(paths[0]))
		inputs = append(inputs, data...)
	}
	output, err := once(inputs, func() ([]byte, error) { return render(append(options, "--", release), paths[0], lacking) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	objects, err := manifest.Parse("the output of helm template", output)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	for _, o := range objects {
		// Hooks for tests, upgrades and deletion are no part of an install.
		if hook := o.GetAnnotations()["helm.sh/hook"]; hook == "" || strings.Contains(hook, "install") {
			o.File, o.Line = c.Path, 0
			set.Objects = append(set.Objects, o)
		}
	}
	return set, nil
}

// contentOf gives the bytes of a file, or the names and bytes of all below a folder.
func contentOf(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() {
		return os.ReadFile(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, entry := range entries {
		if entry.Name() == ".git" {
			continue
		}
		// Helm follows links, so this does. The system ends a cycle of them with an error.
		data, err := contentOf(filepath.Join(path, entry.Name()))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		all = append(fmt.Appendf(all, "%q %d\n", entry.Name(), len(data)), data...)
	}
	return all, nil
}

func render(args []string, chart string, lacking []dependency) ([]byte, error) {
	if len(lacking) == 0 {
		return helm(append(args, chart))
	}
	dir, err := os.MkdirTemp("", "reconsim-chart-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := complete(dir, chart, lacking); err != nil {
		return nil, err
	}
	return helm(append(args, dir))
}

// helm runs the user's helm, with no way to find a cluster.
func helm(args []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), helmTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "helm", args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "HELM_KUBE") || strings.HasPrefix(variable, "HELM_DEBUG") || strings.HasPrefix(variable, "KUBE")
	}), "KUBECONFIG="+os.DevNull)
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("a chart needs helm, and there is none on the PATH")
	case ctx.Err() != nil:
		return nil, fmt.Errorf("helm template did not end within %s", helmTimeout)
	case err != nil:
		// Warnings, as of each link that it follows, come first.
		said := stderr.String()
		said = said[max(0, strings.Index(said, "Error: ")):]
		return nil, fmt.Errorf("helm template: %s", cmp.Or(phrase.Cut(strings.Join(strings.Fields(said), " "), 600), err.Error()))
	}
	return output, nil
}
