// Package shape describes the values that a field can take, from a CRD's schema, a Go type
// or an example, and draws such values.
//
// A [Shape] comes from [FromSchema], [FromType] or [FromExample]. [Minimal] and [Empty] give its
// plainest values. Exploring takes [Changes], a list of what people write, with the likeliest first: everyday
// values and their neighbours (near.go), other spellings and bounds (spelling.go). Fuzzing takes a [Drawer], whose
// seeded values favour edge cases (draw.go), with strings that fit a format or a pattern (text.go).
// It knows nothing of CEL rules: a server has the last word.
package shape

import (
	"maps"
	"math"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A Type is a JSON type, as OpenAPI names it.
type Type string

// The types. Any is the zero value.
const (
	Any         Type = ""
	Object      Type = "object"
	Array       Type = "array"
	String      Type = "string"
	Integer     Type = "integer"
	Number      Type = "number"
	Boolean     Type = "boolean"
	IntOrString Type = "int-or-string"
)

// A Shape is immutable once it is built.
type Shape struct {
	Type Type
	// Fields are an object's, and Names their names in order.
	Fields   map[string]*Shape
	Names    []string
	Required []string
	// Items is the shape of a list's items, or of a map's values.
	Items *Shape
	// Unchecked is set where the server takes anything, as in a raw provider spec.
	Unchecked bool

	format string
	enum   []any
	// usual is the schema's default, or the example's value.
	usual     any
	low, high int64
	step      int64
	// fewest and most bound the length of a string, a list or a map.
	fewest, most int
	pattern      *pattern
	// keyShape is that of a map's keys, if they are restricted.
	keyShape *Shape
	// unique is set for a list whose items, or else whose keys, must differ.
	unique bool
	keys   []string
	// hasRules is set when CEL rules tie the parts of the value together.
	hasRules bool
}

func of(t Type) *Shape {
	return &Shape{Type: t, low: math.MinInt64, high: math.MaxInt64, step: 1, most: math.MaxInt}
}

func (s *Shape) withFields(fields map[string]*Shape) *Shape {
	s.Fields, s.Names = fields, slices.Sorted(maps.Keys(fields))
	return s
}

// Needs reports whether an object must have the field.
func (s *Shape) Needs(field string) bool { return slices.Contains(s.Required, field) }

// Fixed reports whether the shape allows one value only.
func (s *Shape) Fixed() bool { return len(s.enum) == 1 }

// Child gives the shape of a field, an entry or an item that holds value, which may be nil.
// Where the schema says nothing, the value stands in for it.
func (s *Shape) Child(key string, value any) *Shape {
	child := s.Fields[key]
	if child == nil {
		child = s.Items
	}
	if child == nil || value != nil && child.Unchecked && len(child.Fields) == 0 && child.Items == nil {
		inferred := FromExample(value)
		inferred.Unchecked = child == nil || child.Type == Any
		return inferred
	}
	return child
}

// FromSchema gives the shape of a part of a CRD's schema.
func FromSchema(p *apiextensionsv1.JSONSchemaProps) *Shape {
	s := of(Type(p.Type))
	if p.XIntOrString {
		s.Type = IntOrString
	}
	s.format, s.Required, s.hasRules = p.Format, p.Required, len(p.XValidations) > 0
	s.Unchecked = ptr.Deref(p.XPreserveUnknownFields, false) && !p.XEmbeddedResource
	s.unique, s.keys = ptr.Deref(p.XListType, "atomic") != "atomic", p.XListMapKeys
	for _, choice := range p.Enum {
		if value, _ := content.Parse(choice.Raw); value != nil {
			s.enum = append(s.enum, value)
		}
	}
	if p.Default != nil {
		s.usual, _ = content.Parse(p.Default.Raw)
	}
	if p.Pattern != "" {
		s.pattern = compile(p.Pattern)
	}
	s.bound(p)
	fields := map[string]*Shape{}
	for name, property := range p.Properties {
		fields[name] = FromSchema(&property)
	}
	if p.Items != nil && p.Items.Schema != nil {
		s.Items = FromSchema(p.Items.Schema)
	} else if p.AdditionalProperties != nil && p.AdditionalProperties.Schema != nil {
		s.Items = FromSchema(p.AdditionalProperties.Schema)
	}
	return s.withFields(fields)
}

func (s *Shape) bound(p *apiextensionsv1.JSONSchemaProps) {
	if p.Format == "int32" || p.XIntOrString {
		s.low, s.high = math.MinInt32, math.MaxInt32
	}
	// A float64 cannot hold the ends of the range.
	const exact = 1 << 62
	if m := p.Minimum; m != nil && math.Abs(*m) < exact {
		if s.low = int64(math.Ceil(*m)); p.ExclusiveMinimum && float64(s.low) == *m {
			s.low++
		}
	}
	if m := p.Maximum; m != nil && math.Abs(*m) < exact {
		if s.high = int64(math.Floor(*m)); p.ExclusiveMaximum && float64(s.high) == *m {
			s.high--
		}
	}
	if m := p.MultipleOf; m != nil && *m >= 1 && *m < exact {
		s.step = int64(*m)
	}
	for _, fewest := range []*int64{p.MinLength, p.MinItems, p.MinProperties} {
		if fewest != nil {
			s.fewest = int(*fewest)
		}
	}
	for _, most := range []*int64{p.MaxLength, p.MaxItems, p.MaxProperties} {
		if most != nil {
			s.most = int(*most)
		}
	}
}

// FromExample gives the shape of a value that has no schema. All its fields are optional.
func FromExample(value any) *Shape {
	s := of(Any)
	s.Unchecked = true
	switch v := value.(type) {
	case map[string]any:
		fields := map[string]*Shape{}
		for name, field := range v {
			fields[name] = FromExample(field)
		}
		s.withFields(fields).Type = Object
	case []any:
		if s.Type, s.Items = Array, FromExample(nil); len(v) > 0 {
			s.Items = FromExample(v[0])
		}
	case string:
		s.Type, s.usual = String, v
	case int64:
		s.Type, s.usual = Integer, v
	case float64:
		s.Type = Number
	case bool:
		s.Type = Boolean
	}
	return s
}

const qualifiedName = `[A-Za-z0-9]([-A-Za-z0-9_.]{0,20}[A-Za-z0-9])?`

// Resource gives the shape of a whole object: its body, and the metadata that a user may edit.
func Resource(body *Shape) *Shape {
	key := of(String)
	key.pattern = compile(`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?` + qualifiedName + `$`)
	labels, annotations := of(Object), of(Object)
	labels.keyShape, labels.Items = key, of(String)
	labels.Items.pattern = compile(`^(` + qualifiedName + `)?$`)
	annotations.keyShape, annotations.Items = key, of(String)

	whole := *body
	fields := map[string]*Shape{}
	maps.Copy(fields, body.Fields)
	delete(fields, "apiVersion")
	delete(fields, "kind")
	fields["metadata"] = of(Object).withFields(map[string]*Shape{"labels": labels, "annotations": annotations})
	return whole.withFields(fields)
}
