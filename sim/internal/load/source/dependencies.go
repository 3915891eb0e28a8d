package source

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// A dependency is an entry of a Chart.yaml.
type dependency struct{ Name, Version, Repository string }

var fullVersion = regexp.MustCompile(`\d+\.\d+\.\d+(-[\w.]+)?`)

// unfetched gives the dependencies that a chart's folder lacks, as it does in most repositories.
func unfetched(chart string) []dependency {
	// Helm will say what is wrong with the file.
	var metadata struct{ Dependencies []dependency }
	data, _ := os.ReadFile(filepath.Join(chart, "Chart.yaml"))
	_ = yaml.Unmarshal(data, &metadata)
	present, _ := os.ReadDir(filepath.Join(chart, "charts"))
	return slices.DeleteFunc(metadata.Dependencies, func(d dependency) bool {
		return d.Name != filepath.Base(d.Name) || slices.ContainsFunc(present, func(e os.DirEntry) bool {
			return e.Name() == d.Name || strings.HasPrefix(e.Name(), d.Name+"-") && strings.HasSuffix(e.Name(), ".tgz")
		})
	})
}

// folder gives the place of a dependency that is on the disk, or "".
func (d dependency) folder(chart string) string {
	path, isLocal := strings.CutPrefix(d.Repository, "file://")
	if !isLocal {
		return ""
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(chart, path)
}

// complete fills the folder dir with links to a chart, and with what it lacks. A dependency that would have to be
// downloaded is stood in for by a chart that fails, so Helm itself decides whether the values switch it on.
func complete(dir, chart string, lacking []dependency) error {
	charts := filepath.Join(dir, "charts")
	errs := []error{os.Mkdir(charts, 0o700)}
	for _, sub := range []string{".", "charts"} {
		entries, _ := os.ReadDir(filepath.Join(chart, sub))
		for _, e := range entries {
			if name := filepath.Join(sub, e.Name()); name != "charts" {
				errs = append(errs, os.Symlink(filepath.Join(chart, name), filepath.Join(dir, name)))
			}
		}
	}
	done := map[string]bool{}
	for _, d := range lacking {
		// One chart may be named several times, under aliases.
		if done[d.Name] {
			continue
		}
		done[d.Name] = true
		if to := filepath.Join(charts, d.Name); d.folder(chart) != "" {
			errs = append(errs, os.Symlink(d.folder(chart), to))
		} else {
			errs = append(errs, d.standIn(to))
		}
	}
	return errors.Join(errs...)
}

func (d dependency) standIn(dir string) error {
	metadata := fmt.Sprintf("apiVersion: v2\nname: %q\nversion: %q\n", d.Name, cmp.Or(fullVersion.FindString(strings.ReplaceAll(d.Version, ".x", ".0")), "0.0.0"))
	failure := fmt.Sprintf("{{ fail %q }}", "the dependency "+d.Name+" is switched on, and not there; run \"helm dependency build\", or switch it off")
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "templates"), 0o700),
		os.WriteFile(filepath.Join(dir, "Chart.yaml"), []byte(metadata), 0o600),
		os.WriteFile(filepath.Join(dir, "templates", "missing.yaml"), []byte(failure), 0o600))
}
