package content

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

type form uint8

const (
	asJSON form = iota // by way of encoding/json
	asString
	asBool
	asInt
	asBytes
	asTime
	asMicroTime
	asQuantity
	asIntOrString
	asStringMap
	asPointer
	asSlice
	asMap
	asStruct
)

// A layout says how a Go type reads as JSON. It is worked out once for each type.
type layout struct {
	form    form
	element *layout
	fields  []structField
	byName  map[string]*structField
}

type structField struct {
	name                string
	index               []int
	omitEmpty, omitZero bool
	*layout
}

var (
	layouts      sync.Map // reflect.Type to *layout
	specialForms = map[reflect.Type]form{
		reflect.TypeFor[[]byte]():             asBytes,
		reflect.TypeFor[metav1.Time]():        asTime,
		reflect.TypeFor[metav1.MicroTime]():   asMicroTime,
		reflect.TypeFor[resource.Quantity]():  asQuantity,
		reflect.TypeFor[intstr.IntOrString](): asIntOrString,
		reflect.TypeFor[map[string]string]():  asStringMap,
	}
)

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := buildLayout(t, map[reflect.Type]*layout{})
	layouts.Store(t, l)
	return l
}

func buildLayout(t reflect.Type, seen map[reflect.Type]*layout) *layout {
	if l := seen[t]; l != nil {
		return l
	}
	l := &layout{form: specialForms[t]}
	seen[t] = l
	if l.form != asJSON || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		return l
	}
	switch t.Kind() {
	case reflect.String:
		l.form = asString
	case reflect.Bool:
		l.form = asBool
	case reflect.Int, reflect.Int32, reflect.Int64:
		l.form = asInt
	case reflect.Pointer:
		l.form, l.element = asPointer, buildLayout(t.Elem(), seen)
	case reflect.Slice:
		l.form, l.element = asSlice, buildLayout(t.Elem(), seen)
	case reflect.Map:
		l.form, l.element = asMap, buildLayout(t.Elem(), seen)
	case reflect.Struct:
		l.form, l.fields, l.byName = asStruct, fieldsOf(t, nil, seen), map[string]*structField{}
		for i := range l.fields {
			l.byName[l.fields[i].name] = &l.fields[i]
		}
	}
	return l
}

func fieldsOf(t reflect.Type, prefix []int, seen map[reflect.Type]*layout) (fields []structField) {
	for i := range t.NumField() {
		f := t.Field(i)
		tag := strings.Split(f.Tag.Get("json"), ",")
		index := append(slices.Clone(prefix), i)
		switch {
		case !f.IsExported() || tag[0] == "-":
			continue
		case tag[0] == "" && f.Anonymous:
			fields = append(fields, fieldsOf(f.Type, index, seen)...)
			continue
		case tag[0] == "":
			tag[0] = f.Name
		}
		fields = append(fields, structField{
			name: tag[0], index: index, layout: buildLayout(f.Type, seen),
			omitEmpty: slices.Contains(tag[1:], "omitempty"), omitZero: slices.Contains(tag[1:], "omitzero"),
		})
	}
	return fields
}

func (f *structField) in(parent reflect.Value) reflect.Value {
	if len(f.index) == 1 {
		return parent.Field(f.index[0])
	}
	return parent.FieldByIndex(f.index)
}

// pointerTo returns the address of v, or of a copy if v has none.
func pointerTo[T any](v reflect.Value) *T {
	if v.CanAddr() {
		return v.Addr().Interface().(*T)
	}
	value := v.Interface().(T)
	return &value
}
