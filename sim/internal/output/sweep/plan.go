// Package sweep lays out a grid of parameters and seeds, and sums up its results.
package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// mostJobs keeps a slip of the finger from filling memory.
const mostJobs = 1_000_000

// An Axis is one thing that a sweep varies.
type Axis struct {
	Name string `json:"name"`
	// Label names it on a plot, where Name would not be enough.
	Label  string   `json:"label,omitempty"`
	Values []string `json:"values"`
}

// A Subject is one variant of a scenario.
type Subject struct {
	Scenario string `json:"scenario"`
	Variant  string `json:"variant"`
}

// A Plan is a whole sweep. Every shard of it has the same Plan.
type Plan struct {
	Subjects []Subject `json:"subjects"`
	Axes     []Axis    `json:"axes"`
	// Set holds the parameters that are the same in every run.
	Set       map[string]string `json:"set,omitempty"`
	FirstSeed uint64            `json:"firstSeed"`
	Seeds     int               `json:"seeds"`
}

// Validate reports what makes a plan impossible to run.
func (p Plan) Validate() error {
	if p.Seeds < 1 {
		return fmt.Errorf("%d seeds: want at least 1", p.Seeds)
	}
	if len(p.Subjects) == 0 {
		return errors.New("nothing to run")
	}
	size := float64(p.Seeds) * float64(len(p.Subjects))
	for i, axis := range p.Axes {
		if _, fixed := p.Set[axis.Name]; fixed {
			return fmt.Errorf("%q is both set and varied", axis.Name)
		}
		if slices.ContainsFunc(p.Axes[:i], func(other Axis) bool { return other.Name == axis.Name }) {
			return fmt.Errorf("%q is varied twice", axis.Name)
		}
		if len(axis.Values) == 0 {
			return fmt.Errorf("%q has no values", axis.Name)
		}
		for j, value := range axis.Values {
			if slices.Contains(axis.Values[:j], value) {
				return fmt.Errorf("%q has the value %q twice", axis.Name, value)
			}
		}
		size *= float64(len(axis.Values))
	}
	if size > mostJobs {
		return fmt.Errorf("the grid has %.0f runs, and the limit is %d", size, mostJobs)
	}
	return nil
}

// Size counts the plan's jobs.
func (p Plan) Size() int {
	size := len(p.Subjects) * p.Seeds
	for _, axis := range p.Axes {
		size *= len(axis.Values)
	}
	return size
}

// A Job is one run of a plan.
type Job struct {
	// Subject indexes the plan's, and Values has one for each of its axes.
	Subject int
	Values  []string
	Seed    uint64
}

// Job gives the job with that number, from 0. Seeds vary fastest, and subjects slowest.
func (p Plan) Job(number int) Job {
	job := Job{Seed: p.FirstSeed + uint64(number%p.Seeds), Values: make([]string, len(p.Axes))}
	number /= p.Seeds
	for i, axis := range slices.Backward(p.Axes) {
		job.Values[i] = axis.Values[number%len(axis.Values)]
		number /= len(axis.Values)
	}
	job.Subject = number
	return job
}

// Plots reports whether a job is drawn over time: it has each axis at its first value, and one of the first hundred seeds.
func (p Plan) Plots(number int) bool { return number%(p.Size()/len(p.Subjects)) < min(p.Seeds, 100) }

func (a Axis) label() string { return cmp.Or(a.Label, a.Name) }
