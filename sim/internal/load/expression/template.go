package expression

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// IsTemplate reports whether text needs [Scope.Expand].
func IsTemplate(text string) bool { return strings.Contains(text, "${") }

type part struct {
	text   string
	isCode bool
}

func split(text string) ([]part, error) {
	var parts []part
	for text != "" {
		before, rest, found := strings.Cut(text, "${")
		if literal, escaped := strings.CutSuffix(before, "$"); found && escaped {
			parts, text = append(parts, part{text: literal + "${"}), rest
			continue
		}
		if before != "" {
			parts = append(parts, part{text: before})
		}
		if !found {
			break
		}
		end := closingBrace(rest)
		if end < 0 {
			return nil, errors.New(`"${" has no closing "}"; write "$${" for a literal one`)
		}
		parts, text = append(parts, part{rest[:end], true}), rest[end+1:]
	}
	return parts, nil
}

// closingBrace finds the end of an expression, past the braces of its own maps and strings.
func closingBrace(code string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}

// CheckTemplate compiles the expressions in text.
func (s *Scope) CheckTemplate(text string) error {
	parts, err := split(text)
	for _, p := range parts {
		if p.isCode && err == nil {
			_, err = s.compile(s.values, p.text)
		}
	}
	return err
}

// Expand replaces each "${…}" in text. Text that is one expression gives that
// expression's value, in JSON shape; any other gives a string.
func (s *Scope) Expand(text string, variables Variables) (any, error) {
	parts, err := split(text)
	if err != nil {
		return nil, err
	}
	var joined strings.Builder
	for _, p := range parts {
		if !p.isCode {
			joined.WriteString(p.text)
			continue
		}
		value, err := s.Evaluate(p.text, variables)
		if err != nil || len(parts) == 1 {
			return value, err
		}
		joined.WriteString(Text(value))
	}
	return joined.String(), nil
}

// Evaluate gives the value of one expression, in JSON shape.
func (s *Scope) Evaluate(code string, variables Variables) (any, error) {
	p, err := s.compile(s.values, code)
	if err != nil {
		return nil, err
	}
	var value any
	result, _, err := p.Eval(map[string]any(variables))
	if err == nil {
		value, err = native(result)
	}
	if err != nil {
		return nil, fmt.Errorf("in `%s`: %w", brief(code), err)
	}
	return value, nil
}

// Text gives a value in JSON shape as a user would type it.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(encoded)
}

func native(value ref.Val) (any, error) {
	switch v := value.(type) {
	case types.Null:
		return nil, nil
	case types.Bool, types.Int, types.String:
		return v.Value(), nil
	case types.Double:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return nil, fmt.Errorf("%v is not a number that JSON can hold", v)
		}
		return float64(v), nil
	case types.Uint:
		return native(v.ConvertToType(types.IntType))
	case types.Duration:
		return v.String(), nil
	case types.Timestamp:
		return v.UTC().Format(time.RFC3339), nil
	case traits.Lister:
		list := []any{}
		for it := v.Iterator(); it.HasNext() == types.True; {
			item, err := native(it.Next())
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		return list, nil
	case traits.Mapper:
		entries := map[string]any{}
		for it := v.Iterator(); it.HasNext() == types.True; {
			key := it.Next()
			entry, err := native(v.Get(key))
			if err != nil {
				return nil, err
			}
			entries[fmt.Sprint(key.Value())] = entry
		}
		return entries, nil
	}
	return nil, fmt.Errorf("a value of type %s has no YAML form", value.Type().TypeName())
}
