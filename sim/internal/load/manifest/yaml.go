package manifest

import (
	"bytes"
	"errors"
	"io"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Documents returns the root node (not the yaml.DocumentNode) of each document that is not empty.
// It reads the same encodings as Load, refuses duplicate keys, and enforces the same limits.
func Documents(name string, data []byte) ([]*yaml.Node, error) {
	text, err := decodeText(name, data)
	if err != nil {
		return nil, err
	}
	p := newParser(name, &budget{})
	var roots []*yaml.Node
	for document := range documentSpans(text) {
		nodes, err := p.nodes(document)
		if err != nil {
			return nil, err
		}
		if p.budget.held > maxUnitValues*valueCost*4 {
			return nil, tooManyValues(name, document.line)
		}
		roots = append(roots, nodes...)
	}
	return roots, nil
}

// nodes parses a span at once.
func (p *parser) nodes(s span) ([]*yaml.Node, error) {
	return p.jsonOrYAML(s, nil)
}

// yamlNodes parses a span as YAML and checks it.
func (p *parser) yamlNodes(s span) ([]*yaml.Node, error) {
	if mostValues(s.text) > maxUnitValues {
		return nil, tooManyValues(p.file, s.line)
	}
	roots, err := parseYAML(s.text)
	if err != nil {
		return nil, syntaxError(p.file, s, err)
	}
	for _, root := range roots {
		if _, err := p.check(root, s.line-1); err != nil {
			return nil, err
		}
	}
	return roots, nil
}

func parseYAML(text []byte) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		if root := document.Content[0]; !isNull(root) {
			roots = append(roots, root)
		}
	}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// mostValues counts the marks that can start a value. The YAML library cannot be stopped
// part-way, so its memory has to be bounded before it starts.
func mostValues(text []byte) int {
	if len(text) <= maxUnitValues {
		return len(text)
	}
	count := 0
	for _, mark := range []string{",", "[", "{", "?", ": ", ":\n", ":\t", "- ", "-\n", "-\t"} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
}

// extent is the size of a node with its aliases expanded.
type extent struct {
	bytes int64
	depth int
}

// checker refuses what is unclear or too large in a tree, and charges the tree to the budget.
type checker struct {
	*parser
	lineShift int
	// anchored holds the anchored nodes that are complete; an alias to another is a cycle.
	anchored map[*yaml.Node]extent
}

// check also moves each node's line by lineShift.
func (p *parser) check(root *yaml.Node, lineShift int) (extent, error) {
	c := checker{parser: p, lineShift: lineShift}
	size, err := c.visit(root, 1)
	if err != nil {
		return size, err
	}
	if p.budget.held += size.bytes; p.budget.held > maxHeldBytes {
		return size, refuse(p.file, root.Line, "the objects need more than the limit of %s of memory; load fewer files", byteSize(maxHeldBytes))
	}
	return size, nil
}

func (c *checker) visit(n *yaml.Node, level int) (extent, error) {
	n.Line += c.lineShift
	if n.Kind == yaml.AliasNode {
		return c.visitAlias(n, level)
	}
	if level > maxDepth {
		return extent{}, tooDeep(c.file, n.Line)
	}
	size := extent{bytes: valueCost + int64(len(n.Value)), depth: 1}
	for _, child := range n.Content {
		inner, err := c.visit(child, level+1)
		if err != nil {
			return size, err
		}
		size.bytes += inner.bytes
		size.depth = max(size.depth, inner.depth+1)
	}
	if n.Kind == yaml.MappingNode {
		size.bytes += mappingCost
		if err := c.checkKeys(n); err != nil {
			return size, err
		}
	}
	if n.Anchor != "" {
		if c.anchored == nil {
			c.anchored = map[*yaml.Node]extent{}
		}
		c.anchored[n] = size
	}
	return size, nil
}

func (c *checker) visitAlias(n *yaml.Node, level int) (extent, error) {
	size, complete := c.anchored[n.Alias]
	c.budget.aliased += size.bytes
	switch {
	case !complete:
		return size, refuse(c.file, n.Line, "an alias refers to a value that contains it")
	case level+size.depth-1 > maxDepth:
		return size, tooDeep(c.file, n.Line)
	case c.budget.aliased > maxAliasBytes:
		return size, refuse(c.file, n.Line, "aliases expand to more than the limit of %s", byteSize(maxAliasBytes))
	}
	return size, nil
}

func (c *checker) checkKeys(mapping *yaml.Node) error {
	lines := make(map[string]int, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		line, key := mapping.Content[i].Line, unalias(mapping.Content[i])
		first, _ := utf8.DecodeRuneInString(key.Value)
		switch {
		case key.Kind == yaml.MappingNode && key.Style&mapping.Style&yaml.FlowStyle != 0:
			return templateError(c.file, line) // "{{ x }}" is a mapping whose key is a mapping
		case key.Kind != yaml.ScalarNode:
			return refuse(c.file, line, "a key must be text, not a list or a mapping")
		case key.Style == 0 && unicode.IsSpace(first):
			return refuse(c.file, line, "the line is indented with %U; use plain spaces", first)
		case isMerge(key):
			continue
		}
		if earlier, seen := lines[key.Value]; seen {
			return duplicateKey(c.file, line, key.Value, earlier)
		}
		lines[key.Value] = line
	}
	return nil
}

func duplicateKey(file string, line int, key string, earlier int) *Error {
	hint := ""
	if key == "apiVersion" || key == "kind" {
		hint = `; is a "---" missing between two objects?`
	}
	return refuse(file, line, "duplicate key %.80q, first given on line %d%s", key, earlier, hint)
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" && key.Value == "<<" }

func unalias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// field returns the value at a path of keys, or nil.
func field(n *yaml.Node, path ...string) *yaml.Node {
	if n = unalias(n); len(path) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == path[0] {
			return field(n.Content[i+1], path[1:]...)
		}
	}
	return nil
}
