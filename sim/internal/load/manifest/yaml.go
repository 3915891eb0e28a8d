package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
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
	err = p.eachDocument(text, func(s span) error {
		root, err := p.tree(s)
		if root != nil {
			roots = append(roots, root)
		}
		if err == nil && p.budget.held > maxUnitValues*valueCost*4 {
			return tooManyValues(name, s.line)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return roots, nil
}

// tree parses a span and checks it. The tree holds the lines, which kubectl's library does not
// give. It is nil for an empty document.
func (p *parser) tree(s span) (root *yaml.Node, err error) {
	if mostValues(s.text) > maxUnitValues {
		return nil, tooManyValues(p.file, s.line)
	}
	c := checker{parser: p}
	if s.isJSON {
		r := newJSONReader(s)
		if root, err = r.node(); err != nil {
			return nil, refuse(p.file, r.line, "a number is out of range")
		}
	} else if root, err = parseYAML(s.text); err != nil {
		return nil, syntaxError(p.file, s, err)
	} else {
		c.lineShift = s.line - 1
	}
	if root == nil || isNull(root) {
		return nil, nil
	}
	size, err := c.visit(root, 1)
	if p.budget.held += size.bytes; err == nil && p.budget.held > maxHeldBytes {
		err = refuse(p.file, root.Line, "the objects need more than the limit of %s of memory; load fewer files", byteSize(maxHeldBytes))
	}
	return root, err
}

// parseYAML refuses anything after the first document, which kubectl's library would pass over.
func parseYAML(text []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if err == nil {
		err = cmp.Or(decoder.Decode(&second), errors.New("a second document starts within a line"))
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(first.Content) == 0 {
		return nil, nil
	}
	return first.Content[0], nil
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
	// lineShift is added to the line of each node.
	lineShift int
	// anchored holds the anchored nodes that are complete; an alias to another is a cycle.
	anchored map[*yaml.Node]extent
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
	if n.Kind == yaml.ScalarNode {
		if err := c.checkScalar(n); err != nil {
			return size, err
		}
	}
	keyLines := map[string]int{}
	for i, child := range n.Content {
		inner, err := c.visit(child, level+1)
		if err == nil && n.Kind == yaml.MappingNode && i%2 == 0 {
			err = c.checkKey(n, i, keyLines)
		}
		if err != nil {
			return size, err
		}
		size.bytes += inner.bytes
		size.depth = max(size.depth, inner.depth+1)
	}
	if n.Kind == yaml.MappingNode {
		size.bytes += mappingCost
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

// checkKey checks the key at index i, and adds it to the lines of those before it.
func (c *checker) checkKey(mapping *yaml.Node, i int, lines map[string]int) error {
	line, key := mapping.Content[i].Line, unalias(mapping.Content[i])
	first, _ := utf8.DecodeRuneInString(key.Value)
	switch {
	case key.Kind == yaml.MappingNode && key.Style&mapping.Style&yaml.FlowStyle != 0:
		return templateError(c.file, line) // "{{ x }}" is a mapping whose key is a mapping
	case key.Kind != yaml.ScalarNode:
		return refuse(c.file, line, "a key must be text, not a list or a mapping")
	case key.Style == 0 && unicode.IsSpace(first):
		return refuse(c.file, line, "the line is indented with %U; use plain spaces", first)
	case isMerge(key) && !mergeable(mapping.Content[i+1]):
		return refuse(c.file, line, `"<<" takes a mapping or a list of mappings`)
	case isMerge(key):
		return nil
	}
	name, err := c.key(key)
	if err != nil {
		return err
	}
	if earlier, seen := lines[name]; seen {
		return duplicateKey(c.file, line, name, earlier)
	}
	if lines[name] = line; name != key.Value {
		c.warn(line, fmt.Sprintf("the key %.80s is read as %.80q, as kubectl reads it; quote it to keep it", key.Value, name))
	}
	return nil
}

func mergeable(n *yaml.Node) bool {
	notMapping := func(n *yaml.Node) bool { return unalias(n).Kind != yaml.MappingNode }
	return !notMapping(n) || n.Kind == yaml.SequenceNode && !slices.ContainsFunc(n.Content, notMapping)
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
