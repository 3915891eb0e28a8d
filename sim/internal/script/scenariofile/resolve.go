package scenariofile

import (
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// Script resolves a variant for the simulator: it gives the parameters their values, reads
// the files, and checks every name. The variant "" is the first. set overrides
// parameters, as --set does. An error gives the place and the cause.
func (s *Scenario) Script(variant string, set map[string]string) (*script.Script, error) {
	if variant == "" {
		variant = s.Variants[0].Name
	}
	v, err := s.variant(variant)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.form.File, err)
	}
	if s.releases != nil {
		return s.joinReleases(variant, set)
	}
	r := &resolver{Scenario: s, variables: s.defaults(variant), script: &script.Script{Parameters: maps.Clone(set)}}
	maps.Copy(r.variables, v.set)
	for _, name := range slices.Sorted(maps.Keys(set)) {
		p, err := s.parameter(name)
		if err == nil {
			r.variables[name], err = p.parse(set[name])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: --set %s=%s: %w", s.form.File, name, set[name], err)
		}
	}
	r.script.World.Scenario, r.script.World.Variant = s.Name, variant
	r.script.Title, r.script.Description = s.Title, s.Description
	r.script.About, r.script.Rank = v.Description, s.rank(variant)
	r.script.Files = []manifest.FileHash{{Path: s.form.File, SHA256: s.hash}}
	for _, part := range []func() error{r.stubFile, r.baseline, r.setting, r.steps, r.faultProcesses, func() error { return r.expectations(v) }} {
		if err := part(); err != nil {
			return nil, err
		}
	}
	return r.script, nil
}

// A resolver makes the script of one variant.
type resolver struct {
	*Scenario
	variables expression.Variables
	script    *script.Script

	// The names declared so far.
	clusters, services, processes []string
	// faults wait to have their processes checked until all the steps have been read.
	faults []faultForm
}

// read expands n and fills a form from it.
func (r *resolver) read(n *yaml.Node, name string, form any) error {
	expanded, err := r.expand(n, r.scope, r.variables)
	if err != nil {
		return err
	}
	return r.form.Decode(expanded, name, form)
}

// known checks the name in a field of n, unless it is empty.
func (r *resolver) known(n *yaml.Node, field, what, name string, valid []string) error {
	if name == "" || slices.Contains(valid, name) {
		return nil
	}
	return r.form.Errorf(yamlform.At(n, field), "%w", spelling.Unknown(what, name, valid))
}

// declare adds a name to a list in which it must be new.
func (r *resolver) declare(n *yaml.Node, what, name string, names *[]string) error {
	if slices.Contains(*names, name) {
		return r.form.Errorf(yamlform.At(n, "name"), "there is already a %s named %q", what, name)
	}
	*names = append(*names, name)
	return nil
}

func (r *resolver) knownCheck(n *yaml.Node, name string) error {
	return r.known(n, "check", "check", name, slices.AppendSeq(check.Names(), maps.Keys(r.registry.Checks)))
}

func (r *resolver) expectations(v Variant) error {
	var form variantForm
	if err := r.read(without(v.node, "description", "set"), "variant "+v.Name, &form); err != nil {
		return err
	}
	r.script.LikeVariant = form.LikeVariant
	for i, e := range slices.Concat(form.Expect, form.Explore) {
		if err := r.knownCheck(e.Node, e.Check); err != nil {
			return err
		}
		if i < len(form.Expect) {
			r.script.Expect = append(r.script.Expect, e.Expectation)
		} else {
			r.script.Explore = append(r.script.Explore, e.Expectation)
		}
	}
	return nil
}

type conditionForm struct {
	Node *yaml.Node `yaml:",self"`
	Name string     `yaml:"name"`
	CEL  string     `yaml:"cel,required"`
}

func (r *resolver) condition(form conditionForm) (script.Condition, error) {
	compiled, err := r.scope.Condition(form.CEL, r.variables)
	if err != nil {
		return script.Condition{}, r.form.Errorf(yamlform.At(form.Node, "cel"), "%w", err)
	}
	if form.Name == "" {
		form.Name = form.CEL
	}
	return script.Condition{Name: form.Name, Condition: compiled}, r.places(form.Node, compiled.Places)
}

// places checks the clusters and services that the "cel" of n names.
func (r *resolver) places(n *yaml.Node, named func() (clusters, services []string)) error {
	clusters, services := named()
	return first(
		each(clusters, func(name string) error { return r.known(n, "cel", "cluster", name, r.clusters) }),
		each(services, func(name string) error { return r.known(n, "cel", "service", name, r.services) }))
}

// first gives the first error of several checks, so that a user reads one at a time.
func first(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// each calls f on items until one fails.
func each[T any](items []T, f func(T) error) error {
	for _, item := range items {
		if err := f(item); err != nil {
			return err
		}
	}
	return nil
}
