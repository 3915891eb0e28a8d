package scenariofile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// A Parameter is a value that a variant or the command line can change.
type Parameter struct {
	Name string `json:"name"`
	// Default is in JSON shape, and gives the parameter's type.
	Default     any    `json:"default"`
	Description string `json:"description,omitempty"`
}

type parameterForm struct {
	Default     *yaml.Node `yaml:"default"`
	Description string     `yaml:"description"`
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// reserved are our own variables, and CEL's reserved words and type names.
	reserved = []string{"variant", "index", "true", "false", "null", "in", "as", "break", "const", "continue", "else",
		"for", "function", "if", "import", "let", "loop", "package", "namespace", "return", "var", "void", "while",
		"bool", "bytes", "double", "int", "uint", "list", "map", "string", "type", "null_type", "optional_type"}
)

func (s *Scenario) parseParameters(parameters *yaml.Node) error {
	for key, value := range yamlform.Pairs(parameters) {
		if value.Kind == yaml.ScalarNode && !yamlform.IsNull(value) {
			return s.form.Errorf(value, "give the parameter as %s: {default: %s}", key.Value, value.Value)
		}
	}
	var forms map[string]parameterForm
	if parameters != nil {
		if err := s.form.Decode(parameters, "parameters", &forms); err != nil {
			return err
		}
	}
	for key := range yamlform.Pairs(parameters) {
		name, form := key.Value, forms[key.Value]
		switch {
		case !identifier.MatchString(name):
			return s.form.Errorf(key, "%q cannot name a parameter: use letters, digits and '_'", name)
		case slices.Contains(reserved, name):
			return s.form.Errorf(key, "%q cannot name a parameter: expressions reserve that word", name)
		case yamlform.IsNull(form.Default):
			return s.form.Errorf(key, "parameter %q needs a default, which gives its type", name)
		}
		value, err := parameterValue(form.Default)
		if err != nil {
			return s.form.Errorf(form.Default, "parameter %q: %w", name, err)
		}
		s.Parameters = append(s.Parameters, Parameter{name, value, form.Description})
	}
	variables := s.defaults("")
	var err error
	if s.scope, err = expression.NewScope(variables); err != nil {
		return s.form.Errorf(yamlform.At(s.root, "parameters"), "%w", err)
	}
	s.indexed, err = expression.NewScope(withIndex(variables, 0))
	return err
}

// parameterValue keeps 1.0 a fraction, which JSON would not.
func parameterValue(n *yaml.Node) (any, error) {
	value, err := manifest.Value(n)
	if whole, ok := value.(int64); ok && n.ShortTag() == "!!float" {
		return float64(whole), err
	}
	return value, err
}

func (s *Scenario) defaults(variant string) expression.Variables {
	variables := expression.Variables{"variant": variant}
	for _, p := range s.Parameters {
		variables[p.Name] = p.Default
	}
	return variables
}

func withIndex(variables expression.Variables, index int) expression.Variables {
	variables = maps.Clone(variables)
	variables["index"] = int64(index)
	return variables
}

func (s *Scenario) parameter(name string) (Parameter, error) {
	var names []string
	for _, p := range s.Parameters {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Parameter{}, spelling.Unknown("parameter", name, names)
}

// parseSet reads a variant's values.
func (s *Scenario) parseSet(set *yaml.Node) (expression.Variables, error) {
	if set != nil {
		if err := s.form.Decode(set, "set", new(map[string]*yaml.Node)); err != nil {
			return nil, err
		}
	}
	values := expression.Variables{}
	for key, node := range yamlform.Pairs(set) {
		p, err := s.parameter(key.Value)
		if err != nil {
			return nil, s.form.Errorf(key, "%w", err)
		}
		if values[p.Name], err = p.accept(node); err != nil {
			return nil, s.form.Errorf(node, "%w", err)
		}
	}
	return values, nil
}

// parse reads a value from the command line.
func (p Parameter) parse(text string) (any, error) {
	if _, isText := p.Default.(string); isText {
		return text, nil
	}
	documents, err := manifest.Documents(p.Name, []byte(text))
	if err != nil || len(documents) != 1 {
		return nil, p.mismatch()
	}
	return p.accept(yamlform.Resolve(documents[0]))
}

func (p Parameter) accept(n *yaml.Node) (any, error) {
	value, err := parameterValue(n)
	if err != nil {
		return nil, errors.Join(p.mismatch(), err)
	}
	switch p.Default.(type) {
	case string:
		if n.Kind == yaml.ScalarNode && !yamlform.IsNull(n) {
			return n.Value, nil
		}
	case float64:
		if whole, ok := value.(int64); ok {
			return float64(whole), nil
		}
	}
	if typeName(value) != typeName(p.Default) {
		return nil, p.mismatch()
	}
	return value, nil
}

func (p Parameter) mismatch() error {
	return fmt.Errorf("parameter %q takes %s, like its default %s", p.Name, typeName(p.Default), expression.Text(p.Default))
}

func typeName(value any) string {
	switch value.(type) {
	case bool:
		return "true or false"
	case int64:
		return "a whole number"
	case float64:
		return "a number"
	case string:
		return "text"
	case []any:
		return "a list"
	case map[string]any:
		return "a map"
	}
	return "nothing"
}
