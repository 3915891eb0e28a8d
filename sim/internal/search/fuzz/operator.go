package fuzz

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
)

// A binary's run costs far more than the making of its input, so an input may hold more, and shrinking take longer.
const (
	denseRecords     = 64
	binaryShrinkTime = 10 * time.Minute
)

// OfScenario gives the target that plays s, the subject's script, with r. Its inputs change what is applied once
// a process has started, and any custom resource. The rest is the install, which is not the user's input.
func OfScenario(s *script.Script, r runner.Runner, subject runner.Subject) (*Target, error) {
	var crds, samples, others []manifest.Object
	var kinds []schema.GroupVersionKind
	namespaces, started := map[string]string{}, false
	for _, step := range s.Steps {
		var apply script.Apply
		switch a := step.Action.(type) {
		case script.Start:
			started = true
		case script.Restore:
			for _, o := range a.Set.Objects {
				if !o.Defines().Empty() {
					crds = append(crds, o)
				} else if o.GetKind() == "Secret" {
					others = append(others, o)
				}
			}
		case script.Apply:
			apply = a
		}
		if apply.Cluster != "" && apply.Cluster != plan.Clusters(s)[0] {
			others = append(others, apply.Objects...)
			continue
		}
		for _, o := range apply.Objects {
			kind := o.GroupVersionKind()
			custom := slices.ContainsFunc(crds, func(crd manifest.Object) bool { return crd.Defines() == kind.GroupKind() })
			if _, again := namespaces[plan.Title(o)]; !o.Defines().Empty() {
				crds = append(crds, o)
			} else if !again && (started || custom) {
				samples, namespaces[plan.Title(o)] = append(samples, o), apply.Namespace
				if custom {
					kinds = append(kinds, kind)
				}
			} else {
				others = append(others, o)
			}
		}
	}
	if len(samples) == 0 {
		return nil, errors.New("there is nothing to fuzz: no step applies a custom resource, or anything once the operator has started")
	}
	server, err := input.NewServer(crds)
	if err != nil {
		return nil, err
	}
	// With a focus that is not nil, no sample is made up that the scenario, and so a replay, would lack.
	space, err := input.New(server, append(crds, samples...), append([]schema.GroupVersionKind{}, kinds...), others...)
	if err != nil {
		return nil, err
	}
	space.Records = denseRecords
	for _, sample := range space.Subjects {
		if namespace := namespaces[plan.Title(sample.Object)]; namespace != "" && sample.Namespace != "" && sample.GetNamespace() == "" {
			if err := space.Place(sample, namespace); err != nil {
				return nil, err
			}
		}
	}
	return &Target{Space: space, Script: s, Runner: scenarioRunner{r, subject}, shrinkTime: binaryShrinkTime}, nil
}

// A scenarioRunner does a target's jobs for one subject.
type scenarioRunner struct {
	runner.Runner
	subject runner.Subject
}

// Do plays to their end only the runs that are surveyed, or that give a reproducer its story.
func (r scenarioRunner) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	job.Subject, job.UntilCrashLoop = r.subject, !job.Survey && !job.Explain
	return r.Runner.Do(ctx, job)
}
