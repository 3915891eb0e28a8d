package manifest

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Parse reads the objects in one YAML or JSON file, with lists flattened. Unlike Load, it keeps
// each copy of a repeated object.
func Parse(name string, data []byte) ([]Object, error) {
	p := newParser(name, &budget{})
	if err := p.parse(data); err != nil {
		return nil, err
	}
	return p.objects, nil
}

// parser reads one file.
type parser struct {
	file   string
	budget *budget
	// keys holds how kubectl reads each tag and spelling of a key that it was asked about.
	keys map[[2]string]string
	// amongOthers is set for a file found in a folder, where other tools' YAML is no mistake.
	amongOthers bool
	// counted is called for each value that may be an object.
	counted func()

	objects  []Object
	lists    int
	skipped  []Skip
	warnings []string
}

func newParser(file string, b *budget) *parser {
	return &parser{file: file, budget: b, keys: map[[2]string]string{}, counted: func() {}}
}

func (p *parser) warn(line int, text string) {
	const mostInAFile = 20
	switch warning := place(p.file, line) + ": " + text; {
	case len(p.warnings) > mostInAFile || slices.Contains(p.warnings, warning):
	case len(p.warnings) == mostInAFile:
		p.warnings = append(p.warnings, p.file+": further warnings are left out")
	default:
		p.warnings = append(p.warnings, warning)
	}
}

func (p *parser) parse(data []byte) error {
	text, err := decodeText(p.file, data)
	if err != nil {
		return err
	}
	if err := checkEndStateFormat(p.file, text); err != nil {
		return err
	}
	err = p.eachDocument(text, func(s span) error {
		document, err := p.document(s)
		if err != nil || document.value == nil {
			return err
		}
		return p.addDocument(document)
	})
	if err != nil {
		return err
	}
	if len(p.objects) > 0 && p.objects[0].GetUID() == "" && bytes.Contains(text, []byte("{{")) {
		if at := helmAction.FindIndex(text); at != nil {
			p.warn(lineAt(text, at[0]), "this looks like a Helm template, and is read as it stands; `helm template CHART` renders it")
		}
	}
	return nil
}

// element is a decoded value that may be an object or a list of them.
type element struct {
	value any
	line  int
	// flaw is why the value cannot be an object. It is found while the node has its lines.
	flaw *Error
	// items are the elements of the value, or of its field "items".
	items []element
}

// document reads a long list in pieces if it can, and anything else at once.
func (p *parser) document(s span) (element, error) {
	if len(s.text) > pieceBytes {
		before := *p.budget
		e, err := p.inPieces(s)
		if err == nil && e.value != nil || err != nil && mostValues(s.text) > maxUnitValues {
			return e, err
		}
		*p.budget = before
	}
	e, _, err := p.atOnce(s)
	return e, err
}

// atOnce reads a span. An empty one has no value and no tree.
func (p *parser) atOnce(s span) (element, *yaml.Node, error) {
	root, err := p.tree(s)
	if err != nil || root == nil {
		return element{}, nil, err
	}
	value, err := s.value(p.file)
	e := p.locate(root, value)
	if err == nil && p.budget.objects > maxObjects {
		err = tooManyObjects(p.file, root.Line)
	}
	return e, root, err
}

// locate pairs a value with the lines of its node.
func (p *parser) locate(n *yaml.Node, value any) element {
	e := element{value: value, line: n.Line}
	list, listNode := value, unalias(n)
	object, isMapping := value.(map[string]any)
	if isMapping {
		list, listNode = object["items"], field(n, "items")
		e.flaw = p.identityFlaw(n, object)
	}
	if p.budget.objects++; isMapping && list == nil {
		p.counted()
	}
	values, _ := list.([]any)
	for i, item := range values {
		itemNode := n // of items that came through "<<"
		if listNode != nil && len(listNode.Content) == len(values) {
			itemNode = listNode.Content[i]
		}
		e.items = append(e.items, p.locate(itemNode, item))
	}
	return e
}
