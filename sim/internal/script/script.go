// Package script holds a run's script as data: what a scenario's variant, or the
// arguments of sim.Check, come to once every name and file has been resolved.
package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// A Script serves any number of runs, so nothing may modify it.
type Script struct {
	// Title and Description are the scenario's, for readers.
	Title, Description string
	// About describes the variant. Rank is n for the scenario's nth sound variant, -n for its nth flawed one, and else 0.
	About string
	Rank  int
	// Quantities are for the plots, and have no part in the verdict.
	Quantities []Quantity
	// World lacks only what belongs to one run: the seed, the sink and the watchdog.
	World world.Config
	// Parameters are the values given in place of the defaults.
	Parameters map[string]string
	// Setting adds the outside services, made afresh for each run.
	Setting      []func(*world.World) error
	Faults       []fault.Fault
	Goal, Always []Condition
	Budget       check.Budget
	Waivers      []check.Waiver
	// Checks make the user's own checks, afresh for each run.
	Checks []func() check.Check
	Steps  []Step

	// Expect are the findings that a plain run must give, and Explore the further
	// ones that an exploration must.
	Expect, Explore []Expectation
	LikeVariant     string
	// Files are the inputs that were read from disk.
	Files []manifest.FileHash
	// Notes are remarks about those inputs, which each result repeats.
	Notes []string
}

// A Condition is a named [expression.Condition].
type Condition struct {
	Name string
	*expression.Condition
}

// In binds the condition to one run.
func (c Condition) In(w *world.World) world.Condition {
	return world.Condition{Name: c.Name, Holds: func() (bool, string) { return c.Holds(view{w}) }}
}

// A Quantity is a named [expression.Quantity], with the value that it should reach, if there is one.
type Quantity struct {
	Name string
	Goal *float64
	*expression.Quantity
}

// In measures the quantity in one run, as it is now.
func (q Quantity) In(w *world.World) (map[string]float64, error) { return q.Measure(view{w}) }

type view struct{ *world.World }

func (v view) Object(cluster, kind, namespace, name string) (map[string]any, error) {
	return v.World.Object(world.Target{Cluster: cluster, Kind: kind, Namespace: namespace, Name: name})
}

// An Expectation describes a finding. Empty fields match anything.
type Expectation struct {
	Check    string `json:"check" yaml:"check,required"`
	Contains string `json:"contains,omitempty" yaml:"contains"`
	Kind     string `json:"kind,omitempty" yaml:"kind"`
	Name     string `json:"name,omitempty" yaml:"name"`
	// Field is a path, or the start of one.
	Field string `json:"field,omitempty" yaml:"field"`
}

// Matches reports whether f is such a finding.
func (e Expectation) Matches(f check.Finding) bool {
	return e.Check == f.Check && strings.Contains(f.Message, e.Contains) &&
		(e.Kind == "" || e.Kind == f.Object.Kind || e.Kind == f.Object.Kind+"."+f.Object.Group) &&
		(e.Name == "" || e.Name == f.Object.Name || e.Name == f.Object.Namespace+"/"+f.Object.Name) &&
		(e.Field == "" || slices.ContainsFunc(f.Fields, func(path string) bool { return strings.HasPrefix(path, e.Field) }))
}

func (e Expectation) String() string {
	text := e.Check
	if object := strings.TrimSpace(e.Kind + " " + e.Name); object != "" {
		text += " on " + object
	}
	if e.Field != "" {
		text += " at " + e.Field
	}
	if e.Contains != "" {
		text += fmt.Sprintf(" containing %q", e.Contains)
	}
	return text
}

// Grade marks the findings that are required or allowed as expected, lists the required
// ones that are missing, and sets AsExpected.
func Grade(result *check.Result, required, allowed []Expectation) {
	result.Missing = nil
	for _, e := range required {
		if !slices.ContainsFunc(result.Findings, e.Matches) {
			result.Missing = append(result.Missing, e.String())
		}
	}
	result.AsExpected = len(result.Missing) == 0 && len(result.CannotJudge) == 0
	declared := slices.Concat(required, allowed)
	for i, f := range result.Findings {
		expected := slices.ContainsFunc(declared, func(e Expectation) bool { return e.Matches(f) })
		result.Findings[i].Expected = expected
		result.AsExpected = result.AsExpected && expected
	}
}
