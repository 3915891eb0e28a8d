package scenariofile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

func isTemplate(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && expression.IsTemplate(n.Value)
}

// checkTemplates compiles every "${…}" under n.
func (s *Scenario) checkTemplates(n *yaml.Node, scope *expression.Scope) error {
	n = yamlform.Resolve(n)
	if isTemplate(n) {
		if err := scope.CheckTemplate(n.Value); err != nil {
			return s.form.Errorf(n, "%w", err)
		}
	}
	for _, child := range n.Content {
		if err := s.checkTemplates(child, scope); err != nil {
			return err
		}
	}
	return nil
}

// expand gives a copy of n with each "${…}" replaced. The copy keeps n's places.
func (s *Scenario) expand(n *yaml.Node, scope *expression.Scope, variables expression.Variables) (*yaml.Node, error) {
	n = yamlform.Resolve(n)
	if isTemplate(n) {
		value, err := scope.Expand(n.Value, variables)
		if err != nil {
			return nil, s.form.Errorf(n, "%w", err)
		}
		return nodeOf(value, n), nil
	}
	if len(n.Content) == 0 {
		return n, nil
	}
	expanded := *n
	expanded.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		var err error
		if expanded.Content[i], err = s.expand(child, scope, variables); err != nil {
			return nil, err
		}
	}
	return &expanded, nil
}

// nodeOf writes a value in JSON shape as YAML that stands at the given place.
func nodeOf(value any, at *yaml.Node) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: expression.Text(value), Line: at.Line, Column: at.Column}
	switch v := value.(type) {
	case string:
		n.Tag, n.Style = "!!str", yaml.DoubleQuotedStyle
	case float64:
		if n.Value = strconv.FormatFloat(v, 'f', -1, 64); strings.Contains(n.Value, ".") {
			n.Tag = "!!float"
		}
	case []any:
		n.Kind, n.Tag, n.Value = yaml.SequenceNode, "!!seq", ""
		for _, item := range v {
			n.Content = append(n.Content, nodeOf(item, at))
		}
	case map[string]any:
		n.Kind, n.Tag, n.Value = yaml.MappingNode, "!!map", ""
		for _, key := range slices.Sorted(maps.Keys(v)) {
			n.Content = append(n.Content, nodeOf(key, at), nodeOf(v[key], at))
		}
	}
	n.Tag = n.ShortTag()
	return n
}

// only gives a map with just the named fields, and without gives one with all the others.
func only(n *yaml.Node, fields ...string) *yaml.Node    { return filter(n, fields, true) }
func without(n *yaml.Node, fields ...string) *yaml.Node { return filter(n, fields, false) }

func filter(n *yaml.Node, fields []string, keep bool) *yaml.Node {
	if n.Kind != yaml.MappingNode {
		return n
	}
	filtered := *n
	filtered.Content = nil
	for key, value := range yamlform.Pairs(n) {
		if slices.Contains(fields, key.Value) == keep {
			filtered.Content = append(filtered.Content, key, value)
		}
	}
	return &filtered
}
