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
	file    string
	budget  *budget
	strings map[string]any
	// amongOthers is set for a file found in a folder, where other tools' YAML is no mistake.
	amongOthers bool
	// counted is called for each value that may be an object.
	counted func()
	// aside holds the items of a long list, under its emptied node, until the list is complete.
	aside map[*yaml.Node][]element

	objects  []Object
	lists    int
	skipped  []Skip
	warnings []string
}

func newParser(file string, b *budget) *parser {
	return &parser{file: file, budget: b, strings: map[string]any{}, aside: map[*yaml.Node][]element{}, counted: func() {}}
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
	for s := range documentSpans(text) {
		documents, err := p.documents(s)
		if err != nil {
			return err
		}
		for _, document := range documents {
			if err := p.addDocument(document); err != nil {
				return err
			}
		}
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

func (p *parser) documents(s span) ([]element, error) {
	defer clear(p.aside)
	if len(s.text) > pieceBytes && !mayBeJSON.Match(s.text) {
		before := *p.budget
		document, err := p.longDocument(s)
		if err == nil && document != nil {
			return []element{*document}, nil
		}
		if err != nil && mostValues(s.text) > maxUnitValues {
			return nil, err
		}
		*p.budget = before
	}
	var documents []element
	take := func(root *yaml.Node) error {
		document, err := p.element(root)
		documents = append(documents, document)
		return err
	}
	roots, err := p.jsonOrYAML(s, func(list, item *yaml.Node) error {
		if list == nil {
			return take(item)
		}
		return p.setAside(list, item)
	})
	if err != nil {
		return nil, err
	}
	if len(roots) > 0 {
		documents = nil // it was YAML after all
	}
	for _, root := range roots {
		if err := take(root); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func (p *parser) setAside(list, item *yaml.Node) error {
	e, err := p.element(item)
	p.aside[list] = append(p.aside[list], e)
	return err
}

func (p *parser) element(n *yaml.Node) (element, error) {
	value, err := p.value(n)
	if err != nil {
		return element{}, err
	}
	e := p.locate(n, value)
	if p.budget.objects > maxObjects {
		return e, refuse(p.file, n.Line, "there are more than the limit of %d objects; load fewer files", maxObjects)
	}
	return e, nil
}

// locate pairs a value with the lines of its node, and puts back the items that were set aside.
func (p *parser) locate(n *yaml.Node, value any) element {
	e := element{value: value, line: n.Line}
	list, listNode := value, unalias(n)
	content, isMapping := value.(map[string]any)
	if isMapping {
		list, listNode = content["items"], field(n, "items")
		e.flaw = p.identityFlaw(n, content)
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
	if aside := p.aside[listNode]; aside != nil {
		e.items = aside
		for _, item := range aside {
			values = append(values, item.value)
		}
		if isMapping {
			content["items"] = values
		} else {
			e.value = values
		}
	}
	return e
}
