package project

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

// ScenarioFile is the name of the scenario that a repository keeps.
const ScenarioFile = scenariofile.KeptFile

// Scenario gives the text of a scenario to keep in the project's folder.
func (p *Project) Scenario() ([]byte, error) {
	const head = `"reconsim check" explores this scenario. Edit it, and commit it.
Paths are relative to this file. The format is in reconsim's docs/scenarios.md.`
	const foot = `What the operator calls outside the cluster is stubbed under "services", and what pods answer under "pods".
What must hold at the end goes under "goal", and findings that you accept under "waive".`
	return writer{p, func(path string) string {
		if path = escape(p.show(path)); strings.HasPrefix(path, ".") {
			return path
		}
		return "./" + path
	}}.write(head, foot, nil)
}

// MovableScenario gives the text of a scenario that works from any folder.
func (p *Project) MovableScenario() ([]byte, error) {
	const head = `What "reconsim check" found. Its reproducers need this file. "reconsim init" writes one to keep.`
	parameters := mapping(scenariofile.RepositoryParameter, mapping("default", p.options.Dir, "description", "the operator's folder; change it with --set if that has moved"))
	return writer{p, func(path string) string {
		if within(p.tree.root, path) {
			return strings.TrimSuffix("${repository}/"+escape(p.show(path)), "/.")
		}
		return escape(path)
	}}.write(head, "", parameters)
}

// A writer writes a project as YAML.
type writer struct {
	*Project
	// path spells a path for the scenario.
	path func(string) string
}

// escape keeps text from being read as an expression.
func escape(text string) string { return strings.ReplaceAll(text, "${", "$${") }

func escapeMap(m map[string]string) map[string]string {
	if m == nil {
		return nil
	}
	escaped := map[string]string{}
	for key, value := range m {
		escaped[escape(key)] = escape(value)
	}
	return escaped
}

// texts is collect for lists in which nil and empty differ.
func texts(items []string, f func(string) string) []string {
	if items == nil {
		return nil
	}
	return collect(items, f)
}

// mapping makes a map of keys and values in the given order, without the values that are zero.
func mapping(pairs ...any) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	for pair := range slices.Chunk(pairs, 2) {
		if !reflect.ValueOf(pair[1]).IsZero() {
			n.Content = append(n.Content, node(pair[0]), node(pair[1]))
		}
	}
	return n
}

func node(value any) *yaml.Node {
	switch v := value.(type) {
	case *yaml.Node:
		return v
	case []*yaml.Node:
		return &yaml.Node{Kind: yaml.SequenceNode, Content: v}
	}
	n := new(yaml.Node)
	// Texts, numbers, and lists and maps of them always encode.
	_ = n.Encode(value)
	if n.Kind == yaml.SequenceNode && len(n.Content) == 1 && n.Content[0].Kind == yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	}
	return n
}

func (w writer) write(head, foot string, parameters *yaml.Node) ([]byte, error) {
	var steps []*yaml.Node
	add := func(comment string, group ...*yaml.Node) {
		if len(group) > 0 {
			group[0].HeadComment = comment
			steps = append(steps, group...)
		}
	}
	if from := w.options.Dump; from != "" {
		add("The cluster as it was.", mapping("restore", mapping("files", []string{w.path(from)})))
	}
	add("The CRDs that the install does not bring.", w.applies(w.crds)...)
	add("The install.", w.applies(w.install)...)
	add("The operator. Its Deployment gives what is not said here.", mapping("start", w.start()))
	add("The samples. They come after the start, since their webhooks are the operator's own.", w.applies(w.samples)...)
	add("", mapping("settle", mapping()))

	stubs := ""
	if w.options.Stubs != "" {
		stubs = w.path(w.options.Stubs)
	}
	// The scenario that a repository keeps finds the baseline beside it.
	baseline := ""
	if file := filepath.Join(w.options.Dir, scenariofile.BaselineFile); parameters != nil && exists(file) {
		baseline = w.path(file)
	}
	for _, note := range w.notes {
		head += "\nNote: " + strings.Join(strings.Fields(w.secrets.Hide(note)), " ") + "."
	}
	document := &yaml.Node{Kind: yaml.DocumentNode, HeadComment: head, FootComment: foot,
		Content: []*yaml.Node{mapping("format", 1, "name", w.Name, "parameters", parameters, "clusters", w.clusters(), "stubs", stubs, "baseline", baseline, "steps", steps)}}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return text.Bytes(), err
}

// clusters gives nil for the default, which has three nodes and today's APIs.
func (w writer) clusters() []*yaml.Node {
	var nodes []*yaml.Node
	for i, all := 0, w.options.Architectures; len(all) > 0 && i < max(3, len(all)); i++ {
		nodes = append(nodes, mapping("name", fmt.Sprint("node-", i+1), "arch", all[i%len(all)]))
	}
	apisOf := ""
	if w.apisOf > 0 {
		apisOf = fmt.Sprint("1.", w.apisOf)
	} else if nodes == nil {
		return nil
	}
	return []*yaml.Node{mapping("name", "main", "apisOf", apisOf, "nodes", nodes)}
}

func (w writer) start() *yaml.Node {
	var deployment, container, account string
	if w.workload != nil {
		if deployment = w.workload.reference(); len(w.workload.pod.Spec.Containers) > 1 {
			container = w.workload.container.Name
		}
	}
	if a, _ := w.account(); w.options.ServiceAccount != "" {
		account = a.namespace + "/" + a.name
	}
	var files, env map[string]string
	if found := w.imageFiles(); len(found) > 0 {
		files = map[string]string{}
		for inImage, onDisk := range found {
			files[escape(inImage)] = w.path(onDisk)
		}
	}
	if found := w.environment(); len(found) > 0 {
		env = escapeMap(found)
	}
	workingDir := ""
	if i := w.main.image; i != nil && i.workdir != "/" {
		workingDir = i.workdir
	}
	binary := mapping("package", w.path(w.main.dir), "tags", texts(w.tags(), escape), "deployment", deployment, "container", container,
		"args", texts(w.args, escape), "workingDir", escape(workingDir), "files", files, "lacks", texts(w.imageLacks(), escape))
	return mapping("name", "operator", "binary", binary, "env", env, "replicas", w.options.Replicas, "serviceAccount", escape(account))
}

func (p *Project) tags() []string {
	if p.options.Tags != nil || p.main.image == nil {
		return p.options.Tags
	}
	return p.main.image.buildOf(p.main, p.code).tags
}

// applies writes steps, and joins neighbours that differ only in their files.
func (w writer) applies(steps []*step) []*yaml.Node {
	var joined []*step
	for _, s := range filter(steps, func(s *step) bool { return len(s.taken) > 0 }) {
		if last := len(joined) - 1; last >= 0 && joined[last].canJoin(s) {
			both := *joined[last]
			both.files, both.all, both.taken = slices.Concat(both.files, s.files), slices.Concat(both.all, s.all), slices.Concat(both.taken, s.taken)
			joined[last] = &both
		} else {
			joined = append(joined, s)
		}
	}
	return collect(joined, func(s *step) *yaml.Node { return mapping("apply", w.apply(s)) })
}

func (s *step) canJoin(next *step) bool {
	return s.files != nil && next.files != nil && s.namespace == next.namespace && reflect.DeepEqual(s.changes, next.changes) &&
		len(s.taken) == len(s.all) && len(next.taken) == len(next.all)
}

func (w writer) apply(s *step) *yaml.Node {
	var chart *yaml.Node
	var objects []any
	namespace := s.namespace
	if c := s.chart; c != nil {
		set := escapeMap(c.Set)
		if len(set) == 0 {
			set = nil
		}
		chart = mapping("chart", w.path(c.Path), "release", c.Release, "namespace", c.Namespace, "values", texts(c.Values, w.path), "set", set)
		namespace = ""
	}
	if s.madeUp != "" {
		objects = collect(s.taken, func(o manifest.Object) any { return source.MapTexts(o.Object, escape) })
	}
	only, except := s.selectors()
	c := s.changes
	return mapping("files", texts(s.files, w.path), "helm", chart, "objects", objects, "namespace", namespace, "olm", c.OLM,
		"variables", escapeMap(c.Variables), "replace", escapeMap(c.Replace), "convert", c.Convert, "without", texts(c.Without, escape),
		"only", texts(only, escape), "except", texts(except, escape), "moveTo", c.MoveTo)
}

// selectors gives the shorter way to say which objects a step takes.
func (s *step) selectors() (only, except []string) {
	left := filter(s.all, func(o manifest.Object) bool { return !slices.Contains(s.taken, o) })
	if len(left) == 0 {
		return nil, nil
	}
	describe := func(these, others []manifest.Object) []string {
		names := map[string]bool{}
		for _, o := range these {
			if slices.ContainsFunc(others, isKind(o.GetKind())) {
				names[o.Title()] = true
			} else {
				names[o.GetKind()] = true
			}
		}
		return slices.Sorted(maps.Keys(names))
	}
	if only, except = describe(s.taken, left), describe(left, s.taken); len(only) < len(except) {
		return only, nil
	}
	return nil, except
}
