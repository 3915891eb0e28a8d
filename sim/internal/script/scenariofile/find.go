// Package scenariofile reads scripts written as YAML, in the format of docs/scenarios.md.
package scenariofile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/scenario"
)

// Names lists the bundled scenarios, sorted.
func Names(r scenario.Registry) []string {
	if r.Scenarios == nil {
		return nil
	}
	// Glob fails only for a bad pattern.
	names, _ := fs.Glob(r.Scenarios, "*.yaml")
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, ".yaml")
	}
	return names
}

// Find reads the bundled scenario of that name, or else the file at that path.
func Find(r scenario.Registry, nameOrFile string) (*Scenario, error) {
	names := Names(r)
	for _, name := range names {
		if name == nameOrFile {
			return bundled(r, name)
		}
	}
	info, err := os.Stat(nameOrFile)
	isPath := filepath.Ext(nameOrFile) != "" || filepath.Base(nameOrFile) != nameOrFile
	switch {
	case errors.Is(err, fs.ErrNotExist) && isPath:
		return nil, fmt.Errorf("%s: no such file", nameOrFile)
	case errors.Is(err, fs.ErrNotExist):
		return nil, spelling.Unknown("scenario", nameOrFile, names)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		// Each worker reads it again, which a pipe does not allow.
		return nil, fmt.Errorf("%s: a scenario must be an ordinary file, not a folder or a pipe", nameOrFile)
	}
	data, err := os.ReadFile(nameOrFile)
	if err != nil {
		return nil, err
	}
	return parse(r, nil, nameOrFile, data)
}

func bundled(r scenario.Registry, name string) (*Scenario, error) {
	file := name + ".yaml"
	data, err := fs.ReadFile(r.Scenarios, file)
	if err != nil {
		return nil, err
	}
	s, err := parse(r, r.Scenarios, file, data)
	if err == nil && s.Name != name {
		return nil, fmt.Errorf("%s: a bundled scenario has the name of its file, and this one is named %q", file, s.Name)
	}
	return s, err
}
