package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

var (
	mayBeJSON = regexp.MustCompile(`^\s*[\[{]`)
	meantJSON = regexp.MustCompile(`^[\s\[]*\{\s*"`)
)

// itemSink takes the items of long lists as they are parsed, so that their nodes need not be kept.
type itemSink func(list, item *yaml.Node) error

// jsonOrYAML parses a span as a stream of JSON values if it is one, as jq prints them, or else as YAML.
func (p *parser) jsonOrYAML(s span, sink itemSink) ([]*yaml.Node, error) {
	if !mayBeJSON.Match(s.text) {
		return p.yamlNodes(s)
	}
	if at := firstExcess(s.text, sink != nil); at >= 0 {
		return nil, tooManyValues(p.file, s.line-1+lineAt(s.text, at))
	}
	before := *p.budget
	r := jsonReader{parser: p, decoder: json.NewDecoder(bytes.NewReader(s.text)), text: s.text, line: s.line, sink: sink}
	r.decoder.UseNumber()
	roots, err := r.stream()
	var refusal *Error
	if err == nil || errors.As(err, &refusal) {
		return roots, err
	}
	*p.budget = before
	roots, yamlErr := p.yamlNodes(s)
	if yamlErr == nil || !meantJSON.Match(s.text) {
		return roots, yamlErr
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, refuse(p.file, s.line-1+lineAt(s.text, len(s.text)-1), "the JSON ends early; is the file cut off?")
	}
	// The library's own message quotes the text.
	r.advance()
	return nil, refuse(p.file, r.line, "not valid JSON: a comment, or a comma, colon, quote or bracket that is missing or out of place")
}

// firstExcess returns where JSON comes to hold too many values at once, or -1. It allocates
// nothing. If streamed is set, a document or an object in a list is let go when it ends.
func firstExcess(text []byte, streamed bool) int {
	values, depth, listDepth := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[':
			if depth == 0 || depth == 1 && bytes.HasSuffix(bytes.TrimRight(text[:i], ": \t\n"), []byte(`"items"`)) {
				listDepth = depth + 1
			}
			depth++
			values++
		case '{':
			depth++
			values++
		case ',':
			values++
		case ']':
			if depth--; depth < listDepth {
				listDepth = 0
			}
		case '}':
			if depth--; streamed && depth == listDepth {
				values = 0
			}
		}
		if values > maxUnitValues {
			return i
		}
	}
	return -1
}

// jsonReader builds the nodes that the same data would have in YAML, so that one set of rules serves both.
type jsonReader struct {
	*parser
	decoder      *json.Decoder
	text         []byte
	offset, line int
	sink         itemSink
}

func (r *jsonReader) stream() ([]*yaml.Node, error) {
	var roots []*yaml.Node
	for len(bytes.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n")) > 0 {
		root, err := r.value(1, true)
		if err != nil {
			return nil, err
		}
		if _, err := r.check(root, 0); err != nil {
			return nil, err
		}
		if isNull(root) {
			continue
		}
		if r.sink == nil {
			roots = append(roots, root)
			continue
		}
		if err := r.sink(nil, root); err != nil {
			return nil, err
		}
	}
	return roots, nil
}

// advance moves line to the decoder's position.
func (r *jsonReader) advance() {
	offset := int(r.decoder.InputOffset())
	r.line += bytes.Count(r.text[r.offset:offset], newline)
	r.offset = offset
}

// value reads one value. If it is an array and listed is set, its items go to the sink.
func (r *jsonReader) value(level int, listed bool) (*yaml.Node, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, err
	}
	r.advance()
	if level > maxDepth {
		return nil, tooDeep(r.file, r.line)
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case string:
		n.Tag, n.Style, n.Value = "!!str", yaml.DoubleQuotedStyle, token
	case json.Number:
		if _, err := token.Float64(); err != nil {
			return nil, refuse(r.file, r.line, "a number is out of range")
		}
		n.Value = token.String()
	case bool:
		n.Tag, n.Value = "!!bool", strconv.FormatBool(token)
	case nil:
		n.Tag, n.Value = "!!null", "null"
	case json.Delim:
		if token == '{' {
			return n, r.object(n, level)
		}
		return n, r.array(n, level, listed && r.sink != nil)
	}
	return n, nil
}

func (r *jsonReader) object(n *yaml.Node, level int) error {
	n.Kind, n.Tag = yaml.MappingNode, "!!map"
	for r.decoder.More() {
		key, err := r.value(level+1, false)
		if err != nil {
			return err
		}
		value, err := r.value(level+1, level == 1 && key.Value == "items")
		if err != nil {
			return err
		}
		n.Content = append(n.Content, key, value)
	}
	_, err := r.decoder.Token()
	return err
}

func (r *jsonReader) array(n *yaml.Node, level int, listed bool) error {
	n.Kind, n.Tag = yaml.SequenceNode, "!!seq"
	for r.decoder.More() {
		item, err := r.value(level+1, false)
		if err != nil {
			return err
		}
		if !listed {
			n.Content = append(n.Content, item)
			continue
		}
		if _, err := r.check(item, 0); err != nil {
			return err
		}
		if err := r.sink(n, item); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}
