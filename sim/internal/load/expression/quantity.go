package expression

import (
	"fmt"
	"strings"

	"github.com/google/cel-go/cel"
)

// A Quantity is a compiled expression that measures a world. It gives a number, or a list
// of texts, each of which is counted.
type Quantity struct{ query }

const quantityRule = "a quantity must be a number, or a list of texts to count"

// Quantity compiles code.
func (s *Scope) Quantity(code string, variables Variables) (*Quantity, error) {
	p, err := s.compile(s.conditions, code)
	if err != nil {
		return nil, err
	}
	for _, allowed := range []*cel.Type{cel.IntType, cel.UintType, cel.DoubleType, cel.ListType(cel.StringType)} {
		if p.output.IsAssignableType(allowed) {
			return &Quantity{query{s, code, variables}}, nil
		}
	}
	return nil, fmt.Errorf("in `%s`: %s, and this is of type %s", brief(code), quantityRule, p.output)
}

// Measure gives the count of each text, or under "", the number.
func (q *Quantity) Measure(w World) (map[string]float64, error) {
	result, err := q.evaluator(w)(q.code)
	var value any
	if err == nil {
		value, err = native(result)
	}
	switch value := value.(type) {
	case int64:
		return map[string]float64{"": float64(value)}, nil
	case float64:
		return map[string]float64{"": value}, nil
	}
	items, isList := value.([]any)
	counts := map[string]float64{}
	for _, item := range items {
		text, isText := item.(string)
		counts[text]++
		isList = isList && isText
	}
	switch {
	case q.readsSecrets():
		return nil, fmt.Errorf("a quantity that reads Secrets must be a number, and `%s` gives none", brief(q.code))
	case err != nil:
		return nil, fmt.Errorf("cannot be evaluated: %w", err)
	case !isList:
		return nil, fmt.Errorf("%s, and `%s` is neither", quantityRule, brief(q.code))
	}
	return counts, nil
}

// readsSecrets is true of code that may cut or re-encode a Secret's value, past any scrubbing.
func (q query) readsSecrets() bool { return strings.Contains(q.code, "Secret") }
