package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

// workerRole marks the copies of this process that do its runs.
const workerRole = "cli"

// pool returns the workers for a command. Close it.
func (a *app) pool() *pool.Pool {
	return pool.New(pool.Options{Scripts: a.scripts, Role: workerRole})
}

// scenarios reads the named scenarios, or with none named all the bundled ones.
func (a *app) scenarios(args []string) ([]*scenariofile.Scenario, error) {
	if len(args) == 0 {
		if args = scenariofile.Names(a.registry); len(args) == 0 {
			return nil, fmt.Errorf("this program bundles no scenarios; name a file")
		}
	}
	var all []*scenariofile.Scenario
	for _, arg := range args {
		s, err := scenariofile.Find(a.registry, arg)
		if err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(all, func(other *scenariofile.Scenario) bool { return strings.EqualFold(other.Name, s.Name) }); {
		case i < 0:
			all = append(all, s)
		case all[i].File != s.File:
			return nil, fmt.Errorf("%s and %s are both named %q, and their results would share a folder", cmp.Or(all[i].File, "the bundled scenario"), arg, s.Name)
		}
	}
	return all, nil
}

// jobs gives a plain run of each variant, or of those named, once all have proved to be
// good input. A variant or a parameter need only be known to one of the scenarios.
func (a *app) jobs(scenarios []*scenariofile.Scenario, named []string, set map[string]string) ([]runner.Job, error) {
	named = slices.DeleteFunc(slices.Clone(named), func(name string) bool { return name == "" })
	var jobs []runner.Job
	var variants, parameters []string
	for _, s := range scenarios {
		for _, v := range s.Variants {
			variants = append(variants, v.Name)
			if len(named) > 0 && !slices.Contains(named, v.Name) {
				continue
			}
			subject := runner.Subject{Scenario: cmp.Or(s.File, s.Name), Variant: v.Name, Set: map[string]string{}}
			for _, p := range s.Parameters {
				parameters = append(parameters, p.Name)
				if value, given := set[p.Name]; given {
					subject.Set[p.Name] = value
				}
			}
			jobs = append(jobs, runner.Job{Subject: subject, Plan: plan.Plan{Seed: a.seed}})
		}
	}
	place := ""
	if len(scenarios) == 1 {
		place = cmp.Or(scenarios[0].File, scenarios[0].Name) + ": "
	}
	for _, name := range named {
		if !slices.Contains(variants, name) {
			return nil, fmt.Errorf("%s%w", place, spelling.Unknown("variant", name, variants))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if !slices.Contains(parameters, name) {
			return nil, fmt.Errorf("%s--set: %w", place, spelling.Unknown("parameter", name, parameters))
		}
	}
	for _, job := range jobs {
		if _, err := a.scripts(job.Subject); err != nil {
			return nil, err
		}
	}
	return jobs, nil
}

// origin says in a reproducer where a subject comes from.
func (a *app) origin(subject runner.Subject) repro.Origin {
	return repro.ScenarioOrigin(a.registry, subject)
}

// commandLine gives this program with args, for a shell.
func commandLine(args ...string) string {
	line := phrase.ShellWord(filepath.Base(os.Args[0]))
	for _, arg := range args {
		line += " " + phrase.ShellWord(arg)
	}
	return line
}

// completeScenarios offers the bundled scenarios, and failing those, files.
func (a *app) completeScenarios(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(scenariofile.Names(a.registry), func(name string) bool { return !strings.HasPrefix(name, typed) }),
		cobra.ShellCompDirectiveDefault
}

// variantFlag adds --variant, which completes from the scenarios that are named.
func (a *app) variantFlag(cmd *cobra.Command, variants *[]string) {
	cmd.Flags().StringArrayVar(variants, "variant", nil, "only the variant of this `name` (repeatable)")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("variant", func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		var names []string
		scenarios, _ := a.scenarios(args)
		for _, s := range scenarios {
			for _, v := range s.Variants {
				names = append(names, v.Name)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(names))), cobra.ShellCompDirectiveNoFileComp
	})
}
