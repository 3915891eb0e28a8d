package repro

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/scenario"
)

// ScenarioOrigin gives the origin of a subject that is one of a registry's scenarios, or a file.
func ScenarioOrigin(registry scenario.Registry, subject runner.Subject) Origin {
	o := Origin{Variant: subject.Variant, Set: subject.Set}
	if slices.Contains(scenariofile.Names(registry), subject.Scenario) {
		o.Scenario = subject.Scenario
	} else {
		o.File = subject.Scenario
		// It is only a hint.
		o.Directory, _ = os.Getwd()
	}
	return o
}

// RunPattern gives the -run pattern that selects just the named test.
func RunPattern(test string) string {
	parts := strings.Split(test, "/")
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	return strings.Join(parts, "/")
}

// Subject gives the scenario and variant of the reproducer at path. A file is looked for
// from here, then beside the reproducer, then where the run was made, and last by its name here.
func (o Origin) Subject(path string) runner.Subject {
	subject := runner.Subject{Scenario: o.locate(path), Variant: o.Variant, Set: map[string]string{}}
	maps.Copy(subject.Set, o.Set)
	return subject
}

func (o Origin) locate(path string) string {
	if o.File == "" {
		return o.Scenario
	}
	beside := filepath.Dir(path)
	for _, candidate := range []string{o.File, filepath.Join(beside, o.File), filepath.Join(beside, filepath.Base(o.File)), filepath.Join(cmp.Or(o.Directory, "."), o.File), filepath.Base(o.File)} {
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
			return candidate
		}
	}
	return o.File
}
