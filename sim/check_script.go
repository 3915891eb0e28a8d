package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// script gives what [Check] plays: install, start, apply the samples, settle, upgrade.
func (s *settings) script(test string, call int, main Program) (*script.Script, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	if main == nil {
		return nil, errors.New("there is no program to check")
	}
	st := s.bareScript(test)
	if st.Explore = s.expectations(); call > 1 {
		st.World.Variant = fmt.Sprint("call-", call)
	}
	objects, err := load(st, s.files)
	if err != nil {
		return nil, err
	}
	for i, text := range s.check.manifests {
		parsed, err := manifest.Parse(fmt.Sprintf("YAML option %d", i+1), []byte(text))
		if err != nil {
			return nil, err
		}
		objects = append(objects, parsed...)
	}
	add := func(a script.Action) { st.Steps = append(st.Steps, script.Step{Number: len(st.Steps) + 1, Action: a}) }

	// The samples come after the start, since their webhooks are the program's own.
	install, samples := splitSamples(objects)
	// Objects that were copied from a cluster serve as samples, unless new UIDs would cut some off from their owners.
	if served, _ := manifest.SplitDump(objects); slices.ContainsFunc(served, hasOwner) {
		add(script.Restore{Set: manifest.Set{Objects: served}})
		_, samples = manifest.SplitDump(samples)
		_, install = manifest.SplitDump(install)
	}
	add(script.Apply{Objects: install})
	checked := s.check.as
	checked.Name, checked.Program = cmp.Or(checked.Name, "operator"), main
	for _, p := range append([]Process{checked}, s.check.beside...) {
		add(script.Start(p))
	}
	add(script.Apply{Objects: samples})
	add(script.Settle{})
	for _, u := range s.check.upgrades {
		release, err := load(st, u.Files)
		if err != nil {
			return nil, err
		}
		add(script.Upgrade{Name: cmp.Or(u.Name, checked.Name), Program: u.Program, Args: u.Args, Version: u.Version, Overlap: u.Overlap, Objects: release})
		add(script.Settle{})
	}

	for _, service := range s.check.services {
		st.Setting = append(st.Setting, func(w *world.World) error { return w.Serve(world.Service(service())) })
	}
	if pods := s.check.pods; pods != nil {
		st.Setting = append(st.Setting, func(w *world.World) error { w.ServeOperands(pods()); return nil })
	}
	if st.Goal, err = compile(s.check.goal); err != nil {
		return nil, err
	}
	st.Always, err = compile(s.check.always)
	return st, err
}

func load(st *script.Script, paths []string) ([]manifest.Object, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	set, err := manifest.Load(manifest.Options{}, paths...)
	if err != nil {
		return nil, err
	}
	st.Files, st.Notes = append(st.Files, set.Files...), append(st.Notes, set.Warnings...)
	st.World.Date = cmp.Or(st.World.Date, set.Date)
	return set.Objects, nil
}

func hasOwner(o manifest.Object) bool { return len(o.GetOwnerReferences()) > 0 }

// splitSamples takes out the objects whose kinds the CRDs among them define.
func splitSamples(objects []manifest.Object) (install, samples []manifest.Object) {
	var custom []schema.GroupKind
	for _, o := range objects {
		if o.GetKind() == "CustomResourceDefinition" {
			group, _, _ := unstructured.NestedString(o.Object, "spec", "group")
			kind, _, _ := unstructured.NestedString(o.Object, "spec", "names", "kind")
			custom = append(custom, schema.GroupKind{Group: group, Kind: kind})
		}
	}
	for _, o := range objects {
		if slices.Contains(custom, o.GroupVersionKind().GroupKind()) {
			samples = append(samples, o)
		} else {
			install = append(install, o)
		}
	}
	return install, samples
}

func compile(sources []namedCEL) ([]script.Condition, error) {
	var conditions []script.Condition
	for _, source := range sources {
		scope, err := expression.NewScope(nil)
		if err != nil {
			return nil, err
		}
		compiled, err := scope.Condition(source.cel, nil)
		if err != nil {
			return nil, fmt.Errorf("the condition %q: %w", source.name, err)
		}
		conditions = append(conditions, script.Condition{Name: source.name, Condition: compiled})
	}
	return conditions, nil
}
