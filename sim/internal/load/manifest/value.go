package manifest

import (
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// Value returns what kubectl would read from a node that Documents gave: map[string]any, []any,
// string, int64, float64, bool or nil. That is YAML 1.1, where a bare yes or off is a boolean,
// even as a key. An error is an *Error with no File.
func Value(n *yaml.Node) (any, error) {
	text, err := yaml.Marshal(standalone(n))
	if err != nil {
		return nil, refuse("", n.Line, "the value cannot be written as YAML")
	}
	return span{text: text, line: n.Line}.value("")
}

// standalone copies a tree with its aliases expanded, in the styles that are written most exactly.
func standalone(n *yaml.Node) *yaml.Node {
	n = unalias(n)
	out := &yaml.Node{Kind: n.Kind, Value: n.Value}
	switch {
	case n.Kind != yaml.ScalarNode:
	case n.Style&yaml.TaggedStyle != 0:
		out.Tag, out.Style = n.Tag, yaml.TaggedStyle|yaml.DoubleQuotedStyle
	case n.Style != 0 || strings.Contains(n.Value, "\n"):
		out.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		out.Content = append(out.Content, standalone(child))
	}
	return out
}

// value reads a span with kubectl's library. Its errors are not shown, since they quote values.
func (s span) value(file string) (_ any, err error) {
	text := s.text
	if !s.isJSON {
		text, err = kubeyaml.YAMLToJSON(text)
	}
	value, ok := content.Parse(text)
	if err != nil || !ok {
		return nil, refuse(file, s.line, "kubectl cannot read this either; `kubectl create --dry-run=client -f` says why")
	}
	return value, nil
}

var knownTags = []string{"!!str", "!!timestamp", "!!binary", "!!null", "!!bool", "!!int", "!!float"}

// checkScalar gives a line to what the library would refuse, and warns of what it would round.
func (p *parser) checkScalar(n *yaml.Node) error {
	const safeDigits = 18
	tagged := n.Style&yaml.TaggedStyle != 0
	if !tagged && n.Tag != "!!float" && (n.Tag != "!!int" || len(n.Value) <= safeDigits) {
		return nil
	}
	value, err := Value(n)
	rounded, _ := value.(float64)
	switch {
	case tagged && !slices.Contains(knownTags, n.Tag):
		return refuse(p.file, n.Line, `an unknown YAML tag; quote a value that starts with "!"`)
	case tagged && err != nil:
		return refuse(p.file, n.Line, "the value does not fit its tag %s", n.Tag)
	case err != nil:
		return refuse(p.file, n.Line, "JSON has no infinity or NaN; quote the value if it is text")
	case math.Abs(rounded) >= math.MaxInt64 && !strings.Contains(n.Value, "."):
		p.warn(n.Line, "a number does not fit 64 bits and is rounded, as kubectl rounds it; quote it if it is text")
	}
	return nil
}

// key returns a key as kubectl reads it, where on and yes are both "true".
func (p *parser) key(n *yaml.Node) (string, error) {
	const longestBoolean = len("off") // of those that only YAML 1.1 has
	if n.Tag == "!!str" && (n.Style != 0 || len(n.Value) > longestBoolean) {
		return n.Value, nil
	}
	spelling := [2]string{n.Tag, n.Value}
	if _, known := p.keys[spelling]; !known {
		mapping, err := Value(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{n, n}})
		if err != nil {
			return "", refuse(p.file, n.Line, "a key is null or too large a number; quote it")
		}
		for key := range mapping.(map[string]any) {
			p.keys[spelling] = key
		}
	}
	return p.keys[spelling], nil
}
