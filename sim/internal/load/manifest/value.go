package manifest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Value returns what kubectl would read from a node that Documents gave: map[string]any, []any,
// string, int64, float64, bool or nil. That is YAML 1.1, where a bare yes or off is a boolean,
// even as a key. An error is an *Error with no File.
func Value(n *yaml.Node) (any, error) {
	return newParser("", &budget{}).value(n)
}

func (p *parser) value(n *yaml.Node) (any, error) {
	switch n = unalias(n); n.Kind {
	case yaml.DocumentNode:
		return p.value(n.Content[0])
	case yaml.MappingNode:
		return p.mapping(n)
	case yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if list[i], err = p.value(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	value, err := p.scalar(n)
	if err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case string:
		return p.shared(value), nil
	case float64:
		return p.number(n, value)
	}
	return value, nil
}

// shared returns one copy of each short string: keys and many values recur in every object.
func (p *parser) shared(s string) any {
	const longest, most = 48, 1 << 14
	if known, ok := p.strings[s]; ok {
		return known
	}
	var boxed any = s
	if len(s) <= longest && len(p.strings) < most {
		p.strings[s] = boxed
	}
	return boxed
}

// number passes a float through JSON, as kubectl does, which makes 1.0 an integer.
func (p *parser) number(n *yaml.Node, f float64) (any, error) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return nil, refuse(p.file, n.Line, "JSON has no infinity or NaN; quote the value if it is text")
	}
	if i, err := strconv.ParseInt(strconv.FormatFloat(f, 'f', -1, 64), 10, 64); err == nil {
		return i, nil
	}
	if !strings.Contains(n.Value, ".") && math.Abs(f) >= math.MaxInt64 {
		p.warn(n.Line, "a number does not fit 64 bits and is rounded, as kubectl rounds it; quote it if it is text")
	}
	return f, nil
}

func (p *parser) mapping(n *yaml.Node) (map[string]any, error) {
	result := make(map[string]any, len(n.Content)/2)
	retyped := false
	for i := 0; i < len(n.Content); i += 2 {
		keyNode := unalias(n.Content[i])
		value, err := p.value(n.Content[i+1])
		if err != nil {
			return nil, err
		}
		if isMerge(n.Content[i]) {
			if !merge(result, value) {
				return nil, refuse(p.file, keyNode.Line, `"<<" takes a mapping or a list of mappings`)
			}
			continue
		}
		key, err := p.key(keyNode)
		if err != nil {
			return nil, err
		}
		if key != keyNode.Value {
			retyped = true
			p.warn(keyNode.Line, fmt.Sprintf("the key %.80s is read as %.80q, as kubectl reads it; quote it to keep it", keyNode.Value, key))
		}
		result[key] = value
	}
	if retyped {
		return result, p.checkRetypedKeys(n)
	}
	return result, nil
}

// checkRetypedKeys finds keys that are spelled differently and read alike, such as on and yes.
func (p *parser) checkRetypedKeys(n *yaml.Node) error {
	lines := map[string]int{}
	for i := 0; i < len(n.Content); i += 2 {
		key, _ := p.key(unalias(n.Content[i])) // mapping has read it before
		if earlier, seen := lines[key]; seen && !isMerge(n.Content[i]) {
			return duplicateKey(p.file, n.Content[i].Line, key, earlier)
		}
		lines[key] = n.Content[i].Line
	}
	return nil
}

// merge applies "<<" as kubectl does: over the keys above it, and the first of a list wins.
func merge(into map[string]any, value any) bool {
	sources, isList := value.([]any)
	if !isList {
		sources = []any{value}
	}
	for _, source := range slices.Backward(sources) {
		fields, ok := source.(map[string]any)
		if !ok {
			return false
		}
		maps.Copy(into, fields)
	}
	return true
}

func (p *parser) key(n *yaml.Node) (string, error) {
	value, err := p.scalar(n)
	if err != nil {
		return "", err
	}
	switch value := value.(type) {
	case string:
		return p.shared(value).(string), nil
	case bool, int64:
		return fmt.Sprint(value), nil
	case float64:
		if math.Abs(value) < math.MaxInt64 {
			return strconv.FormatFloat(value, 'g', -1, 32), nil
		}
	}
	return "", refuse(p.file, n.Line, "a key is null or too large a number; quote it")
}

func (p *parser) scalar(n *yaml.Node) (any, error) {
	if n.Style == 0 {
		return plainScalar(n.Value), nil
	}
	if n.Style&yaml.TaggedStyle == 0 {
		return n.Value, nil
	}
	value, fits := plainScalar(n.Value), false
	switch n.Tag {
	case "!!str", "!!timestamp":
		return n.Value, nil
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(n.Value)
		if err != nil || !utf8.Valid(data) {
			return nil, refuse(p.file, n.Line, "a !!binary value must be the base64 of UTF-8 text; remove the tag to keep the base64")
		}
		return string(data), nil
	case "!!null":
		fits = value == nil
	case "!!bool":
		_, fits = value.(bool)
	case "!!int":
		_, fits = value.(int64)
	case "!!float":
		if i, ok := value.(int64); ok {
			value = float64(i)
		}
		_, fits = value.(float64)
	default:
		return nil, refuse(p.file, n.Line, `an unknown YAML tag; quote a value that starts with "!"`)
	}
	if !fits {
		return nil, refuse(p.file, n.Line, "the value does not fit its tag %s", n.Tag)
	}
	return value, nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func plainScalar(s string) any {
	switch s {
	case "", "~", "null", "Null", "NULL":
		return nil
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return false
	case ".nan", ".NaN", ".NAN":
		return math.NaN()
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return math.Inf(1)
	case "-.inf", "-.Inf", "-.INF":
		return math.Inf(-1)
	}
	switch first := s[0]; {
	case first == '.':
		if f, err := strconv.ParseFloat(s, 64); err == nil {
			return f
		}
	case first == '-', first == '+', '0' <= first && first <= '9':
		digits := strings.ReplaceAll(s, "_", "")
		if i, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return i
		}
		if u, err := strconv.ParseUint(digits, 0, 64); err == nil {
			return float64(u)
		}
		if decimal.MatchString(digits) {
			if f, err := strconv.ParseFloat(digits, 64); err == nil {
				return f
			}
		}
	}
	return s
}
