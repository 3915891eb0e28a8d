package yamlform

import (
	"fmt"
	"iter"

	"go.yaml.in/yaml/v3"
)

// Resolve follows aliases, and steps into a document.
func Resolve(n *yaml.Node) *yaml.Node {
	for {
		switch {
		case n.Kind == yaml.AliasNode && n.Alias != nil:
			n = n.Alias
		case n.Kind == yaml.DocumentNode && len(n.Content) > 0:
			n = n.Content[0]
		default:
			return n
		}
	}
}

// IsNull reports whether n is absent, empty or null.
func IsNull(n *yaml.Node) bool {
	if n == nil {
		return true
	}
	n = Resolve(n)
	return n.Kind == 0 || n.Kind == yaml.DocumentNode || n.ShortTag() == "!!null"
}

// Pairs gives the keys and values of a map in file order, then those merged in with "<<".
// It gives nothing for any other node.
func Pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n == nil {
			return
		}
		seen := map[string]bool{}
		for queue := []*yaml.Node{n}; len(queue) > 0; queue = queue[1:] {
			m := Resolve(queue[0])
			for i := 0; m.Kind == yaml.MappingNode && i+1 < len(m.Content); i += 2 {
				key, value := Resolve(m.Content[i]), Resolve(m.Content[i+1])
				switch {
				case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
					queue = append(queue, value.Content...)
				case key.ShortTag() == "!!merge":
					queue = append(queue, value)
				case !seen[key.Value]:
					seen[key.Value] = true
					if !yield(key, value) {
						return
					}
				}
			}
		}
	}
}

// Field gives the value of a map's key, or nil.
func Field(n *yaml.Node, name string) *yaml.Node {
	for key, value := range Pairs(n) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// At gives the best place for an error about a map's field: its value, or else the map.
func At(n *yaml.Node, name string) *yaml.Node {
	if value := Field(n, name); value != nil {
		return value
	}
	return n
}

func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		return "a map"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case IsNull(n):
		return "empty"
	}
	return fmt.Sprintf("%.60q", n.Value)
}
