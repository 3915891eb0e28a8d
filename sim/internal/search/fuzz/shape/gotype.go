package shape

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// FromType gives the shape of an API type's JSON. A field without omitempty is required.
func FromType(t reflect.Type) *Shape { return fromType(t, map[reflect.Type]*Shape{}) }

func formatted(format string) *Shape {
	s := of(String)
	s.format = format
	return s
}

func fromType(t reflect.Type, seen map[reflect.Type]*Shape) *Shape {
	if s := seen[t]; s != nil {
		return s
	}
	switch t {
	case reflect.TypeFor[metav1.Time]():
		return formatted("date-time")
	case reflect.TypeFor[metav1.MicroTime]():
		return formatted("micro-time")
	case reflect.TypeFor[metav1.Duration]():
		return formatted("duration")
	case reflect.TypeFor[resource.Quantity]():
		return formatted("quantity")
	case reflect.TypeFor[[]byte]():
		return formatted("byte")
	case reflect.TypeFor[metav1.ObjectMeta]():
		return Resource(of(Object)).Fields["metadata"]
	case reflect.TypeFor[runtime.RawExtension]():
		return FromExample(map[string]any{})
	case reflect.TypeFor[intstr.IntOrString]():
		s := of(IntOrString)
		s.low, s.high = math.MinInt32, math.MaxInt32
		return s
	}
	switch t.Kind() {
	case reflect.Pointer:
		return fromType(t.Elem(), seen)
	case reflect.String:
		return of(String)
	case reflect.Bool:
		return of(Boolean)
	case reflect.Float32, reflect.Float64:
		return of(Number)
	case reflect.Int, reflect.Int64:
		return of(Integer)
	case reflect.Int32:
		s := of(Integer)
		s.low, s.high = math.MinInt32, math.MaxInt32
		return s
	case reflect.Slice:
		s := of(Array)
		s.Items = fromType(t.Elem(), seen)
		return s
	case reflect.Map:
		s := of(Object)
		s.Items = fromType(t.Elem(), seen)
		return s
	case reflect.Struct:
		return fromStruct(t, seen)
	}
	return of(Any)
}

func fromStruct(t reflect.Type, seen map[reflect.Type]*Shape) *Shape {
	s, fields := of(Object), map[string]*Shape{}
	seen[t] = s
	for field := range t.Fields() {
		tag := strings.Split(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || tag[0] == "-":
		case tag[0] == "" && field.Anonymous:
			inlined := fromType(field.Type, seen)
			maps.Copy(fields, inlined.Fields)
			s.Required = append(s.Required, inlined.Required...)
		case tag[0] != "":
			fields[tag[0]] = fromType(field.Type, seen)
			if !slices.Contains(tag[1:], "omitempty") && !slices.Contains(tag[1:], "omitzero") && field.Type.Kind() != reflect.Pointer {
				s.Required = append(s.Required, tag[0])
			}
		}
	}
	return s.withFields(fields)
}
