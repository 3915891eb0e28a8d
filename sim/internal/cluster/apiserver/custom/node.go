package custom

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A node is a part of a schema, laid out so that a valid object is recognised quickly
// and unchanged subtrees are skipped. It never explains: in doubt, the library decides.
type node struct {
	*structuralschema.Structural
	limits        structuralschema.ValueValidation
	pattern       *regexp.Regexp
	properties    map[string]*node
	items, others *node
	// intricate is set when the node has constraints that only the library checks.
	intricate bool

	// The rest covers the node and all that is below it.
	rules *cel.Validator
	// strict is set when a transition rule could refuse a value that did not change.
	strict           bool
	embeds, defaults bool
	// defaulted names the properties that have defaults at or below them.
	defaulted []string
}

func newNode(s *structuralschema.Structural, rules *cel.Validator) *node {
	if s == nil {
		return nil
	}
	n := &node{Structural: s, rules: rules, embeds: s.XEmbeddedResource, defaults: s.Default.Object != nil}
	if s.ValueValidation != nil {
		n.limits = *s.ValueValidation
	}
	l := &n.limits
	n.intricate = s.XEmbeddedResource || l.MultipleOf != nil || l.UniqueItems || l.Not != nil ||
		len(l.AllOf)+len(l.OneOf) > 0 || len(l.AnyOf) > 0 && !(s.XIntOrString && onlyIntOrString(l.AnyOf))
	if l.Pattern != "" {
		var err error
		n.pattern, err = regexp.Compile(l.Pattern)
		n.intricate = n.intricate || err != nil
	}
	n.strict = rules != nil && len(rules.AllOfValidators) > 0
	for _, r := range s.XValidations {
		rule := strings.Join(strings.Fields(r.Rule), "")
		unchangedPasses := (rule == "self==oldSelf" || rule == "oldSelf==self") && r.OptionalOldSelf == nil
		n.strict = n.strict || strings.Contains(rule, "oldSelf") && !unchangedPasses
	}
	if rules == nil {
		rules = &cel.Validator{}
	}
	n.items = n.adopt(newNode(s.Items, rules.Items))
	if s.AdditionalProperties != nil {
		n.others = n.adopt(newNode(s.AdditionalProperties.Structural, rules.AdditionalProperties))
		n.intricate = n.intricate || n.others == nil && !s.AdditionalProperties.Bool
	}
	n.properties = make(map[string]*node, len(s.Properties))
	for name, property := range s.Properties {
		var below *cel.Validator
		if v, ok := rules.Properties[name]; ok {
			below = &v
		}
		n.properties[name] = n.adopt(newNode(&property, below))
		if n.properties[name].defaults {
			n.defaulted = append(n.defaulted, name)
		}
	}
	return n
}

func (n *node) adopt(child *node) *node {
	if child != nil {
		n.strict, n.embeds, n.defaults = n.strict || child.strict, n.embeds || child.embeds, n.defaults || child.defaults
	}
	return child
}

func onlyIntOrString(choices []structuralschema.NestedValueValidation) bool {
	want := make([]structuralschema.NestedValueValidation, 2)
	want[0].ForbiddenGenerics.Type, want[1].ForbiddenGenerics.Type = "integer", "string"
	return reflect.DeepEqual(choices, want)
}

// keepsAll reports whether pruning would surely leave v as it is.
func (n *node) keepsAll(v any, isRoot bool) bool {
	switch v := v.(type) {
	case nil:
		return n.Nullable
	case map[string]any:
		for name, value := range v {
			switch property := cmp.Or(n.properties[name], n.others); {
			case isRoot && value != nil && (name == "apiVersion" || name == "kind"):
			case property == nil && n.XPreserveUnknownFields && n.AdditionalProperties == nil:
			case property == nil || !property.keepsAll(value, false):
				return false
			}
		}
	case []any:
		return n.items != nil && !slices.ContainsFunc(v, func(item any) bool { return !n.items.keepsAll(item, false) })
	}
	return true
}

func (n *node) setDefaults(v any) {
	if n == nil || !n.defaults {
		return
	}
	switch v := v.(type) {
	case map[string]any:
		for _, name := range n.defaulted {
			property := n.properties[name]
			if value, found := v[name]; property.Default.Object != nil && (!found || value == nil && !property.Nullable) {
				v[name] = content.Clone(property.Default.Object)
			}
			property.setDefaults(v[name])
		}
		if n.others != nil && n.others.defaults {
			for name, value := range v {
				if n.properties[name] == nil {
					v[name] = n.others.orDefault(value)
				}
			}
		}
	case []any:
		if n.items != nil {
			for i, item := range v {
				v[i] = n.items.orDefault(item)
			}
		}
	}
}

func (n *node) orDefault(v any) any {
	if v == nil && !n.Nullable {
		v = content.Clone(n.Default.Object)
	}
	n.setDefaults(v)
	return v
}

// surelyValid reports whether the library would find no error. old is nil or has passed this schema.
func (n *node) surelyValid(object, old map[string]any) bool {
	if old == nil {
		return n.fits(object, nil) && n.obeys(object, nil)
	}
	return n.fits(object, old) && n.obeys(object, old)
}

func (n *node) fits(v, old any) bool {
	if n == nil || old != nil && content.Same(v, old) {
		return true
	}
	l := &n.limits
	if n.intricate {
		return false
	}
	if len(l.Enum) > 0 && !slices.ContainsFunc(l.Enum, func(e structuralschema.JSON) bool { return content.Equal(v, e.Object) }) {
		return false
	}
	anyType := n.Type == "" && !n.XIntOrString
	switch v := v.(type) {
	case string:
		return (anyType || n.Type == "string" || n.XIntOrString) && n.fitsString(v)
	case int64:
		return (anyType || n.Type == "integer" || n.Type == "number" || n.XIntOrString) && n.fitsNumber(float64(v))
	case float64:
		return (anyType || n.Type == "number") && n.fitsNumber(v)
	case bool:
		return (anyType || n.Type == "boolean") && l.Format == ""
	case []any:
		return (anyType || n.Type == "array") && l.Format == "" && n.fitsList(v)
	case map[string]any:
		before, _ := old.(map[string]any)
		return (anyType || n.Type == "object") && l.Format == "" && n.fitsObject(v, before)
	}
	return n.Nullable && len(l.Enum)+len(l.AnyOf) == 0
}

func within(count int, least, most *int64) bool {
	return (least == nil || int64(count) >= *least) && (most == nil || int64(count) <= *most)
}

func (n *node) fitsString(s string) bool {
	l := &n.limits
	return within(utf8.RuneCountInString(s), l.MinLength, l.MaxLength) &&
		(n.pattern == nil || n.pattern.MatchString(s)) &&
		(l.Format == "" || strfmt.Default.Validates(l.Format, s))
}

func (n *node) fitsNumber(x float64) bool {
	l := &n.limits
	largest := float64(1 << 52) // beyond it a float64 may have rounded
	switch l.Format {
	case "", "int64", "double":
	case "int32":
		largest = math.MaxInt32
	default:
		return false
	}
	sane := func(limit *float64) bool {
		return limit == nil || math.Abs(*limit) <= largest && *limit == math.Trunc(*limit)
	}
	return math.Abs(x) <= largest && sane(l.Minimum) && sane(l.Maximum) &&
		(x == math.Trunc(x) || !strings.HasPrefix(l.Format, "int")) &&
		(l.Minimum == nil || x > *l.Minimum || x == *l.Minimum && !l.ExclusiveMinimum) &&
		(l.Maximum == nil || x < *l.Maximum || x == *l.Maximum && !l.ExclusiveMaximum)
}

func (n *node) fitsObject(v, old map[string]any) bool {
	for _, name := range n.limits.Required {
		if _, found := v[name]; !found {
			return false
		}
	}
	for name, value := range v {
		property := n.properties[name]
		if property == nil {
			property = n.others
		}
		if !property.fits(value, old[name]) {
			return false
		}
	}
	return within(len(v), n.limits.MinProperties, n.limits.MaxProperties)
}

func (n *node) fitsList(items []any) bool {
	unique := n.XListType != nil && *n.XListType != "atomic"
	seen := map[string]bool{}
	for _, item := range items {
		if !n.items.fits(item, nil) {
			return false
		}
		if !unique {
			continue
		}
		var key []byte
		if fields, ok := item.(map[string]any); ok && len(n.XListMapKeys) > 0 {
			for _, name := range n.XListMapKeys {
				key = append(content.Append(key, fields[name]), ',')
			}
		} else {
			key = content.Append(key, item)
		}
		if seen[string(key)] {
			return false
		}
		seen[string(key)] = true
	}
	return within(len(items), n.limits.MinItems, n.limits.MaxItems)
}

// obeys runs the CEL rules of the subtrees that changed.
func (n *node) obeys(v, old any) bool {
	if n.rules == nil || v == nil || !n.strict && content.Same(v, old) {
		return true
	}
	fields, isObject := v.(map[string]any)
	if !isObject || len(n.XValidations) > 0 || n.others != nil || n.intricate {
		errs, _ := n.rules.Validate(context.Background(), nil, n.Structural, v, old, celconfig.RuntimeCELCostBudget)
		return len(errs) == 0
	}
	before, _ := old.(map[string]any)
	for name := range n.rules.Properties {
		if property := n.properties[name]; property == nil || !property.obeys(fields[name], before[name]) {
			return false
		}
	}
	return true
}
