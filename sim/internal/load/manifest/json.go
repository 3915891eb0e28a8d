package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// startsAsJSON matches what kubectl reads as JSON if it can, and the arrays that jq prints.
var startsAsJSON = regexp.MustCompile(`^\s*[\[{]`)

// jsonReader is a JSON decoder that knows its line.
type jsonReader struct {
	*json.Decoder
	span
	counted int // the offset that line belongs to
}

func newJSONReader(s span) *jsonReader {
	return &jsonReader{Decoder: json.NewDecoder(bytes.NewReader(s.text)), span: s}
}

// advance moves line to the decoder's position.
func (r *jsonReader) advance() {
	offset := int(r.InputOffset())
	r.line += bytes.Count(r.text[r.counted:offset], newline)
	r.counted = offset
}

// length takes any JSON value, and keeps only its size.
type length int

func (l *length) UnmarshalJSON(text []byte) error {
	*l = length(len(text))
	return nil
}

// next returns the next value's text.
func (r *jsonReader) next() (span, error) {
	var size length
	if err := r.Decode(&size); err != nil {
		return span{}, err
	}
	r.advance()
	text := r.text[r.counted-int(size) : r.counted]
	return span{text, r.line - bytes.Count(text, newline), true}, nil
}

// eachValue visits the values of a stream of JSON, as jq prints them, or else the span as YAML.
func (p *parser) eachValue(s span, visit func(span) error) error {
	if !startsAsJSON.Match(s.text) {
		return visit(s)
	}
	var values []span
	for r := newJSONReader(s); len(values) <= maxObjects; {
		value, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && strings.Contains(err.Error(), "max depth") {
			return tooDeep(p.file, r.line)
		} else if err != nil {
			return visit(s)
		}
		values = append(values, value)
	}
	if len(values) > maxObjects {
		return tooManyObjects(p.file, s.line)
	}
	for _, value := range values {
		if err := visit(value); err != nil {
			return err
		}
	}
	return nil
}

// node reads one value as the tree that it would have in YAML, so that one set of checks serves
// both. The YAML parser cannot do that: it refuses some JSON, such as the escape of an emoji.
func (r *jsonReader) node() (*yaml.Node, error) {
	r.UseNumber()
	token, err := r.Token()
	if r.advance(); err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case string:
		n.Tag, n.Style, n.Value = "!!str", yaml.DoubleQuotedStyle, token
	case json.Delim:
		if n.Kind, n.Tag = yaml.SequenceNode, "!!seq"; token == '{' {
			n.Kind, n.Tag = yaml.MappingNode, "!!map"
		}
		for r.More() {
			child, err := r.node()
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err = r.Token()
	case json.Number:
		n.Value = token.String()
		n.Tag = n.ShortTag()
		_, err = token.Float64()
	case bool:
		n.Tag, n.Value = "!!bool", strconv.FormatBool(token)
	case nil:
		n.Tag, n.Value = "!!null", "null"
	}
	return n, err
}
