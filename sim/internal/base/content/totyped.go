package content

import (
	"encoding/base64"
	"math"
	"reflect"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/json"
)

// ToTyped fills a pointer to an empty API struct, which then shares nothing with m.
// It reports false for an unknown field or a value of the wrong type, and leaves it
// to a slower decoder to say which.
func ToTyped(m map[string]any, typed any) bool {
	v := reflect.ValueOf(typed).Elem()
	return layoutOf(v.Type()).decode(m, v)
}

func (l *layout) decode(from any, v reflect.Value) bool {
	if from == nil && l.form != asJSON {
		return true
	}
	switch l.form {
	case asString:
		s, ok := from.(string)
		v.SetString(s)
		return ok
	case asBool:
		b, ok := from.(bool)
		v.SetBool(b)
		return ok
	case asInt:
		n, ok := from.(int64)
		v.SetInt(n)
		return ok && !v.OverflowInt(n)
	case asBytes:
		s, ok := from.(string)
		data, err := base64.StdEncoding.DecodeString(s)
		v.SetBytes(data)
		return ok && err == nil
	case asTime:
		s, _ := from.(string)
		t, err := time.Parse(time.RFC3339, s)
		pointerTo[metav1.Time](v).Time = t.Local()
		return err == nil
	case asIntOrString:
		if s, ok := from.(string); ok {
			*pointerTo[intstr.IntOrString](v) = intstr.FromString(s)
			return true
		}
		n, ok := from.(int64)
		*pointerTo[intstr.IntOrString](v) = intstr.FromInt32(int32(n))
		return ok && n >= math.MinInt32 && n <= math.MaxInt32
	case asPointer:
		v.Set(reflect.New(v.Type().Elem()))
		return l.element.decode(from, v.Elem())
	case asSlice:
		items, ok := from.([]any)
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			ok = ok && l.element.decode(item, v.Index(i))
		}
		return ok
	case asStringMap, asMap, asStruct:
		m, ok := from.(map[string]any)
		return ok && l.decodeMembers(m, v)
	}
	if u, ok := v.Addr().Interface().(interface{ UnmarshalJSON([]byte) error }); ok {
		return u.UnmarshalJSON(Marshal(from)) == nil
	}
	return json.Unmarshal(Marshal(from), v.Addr().Interface()) == nil
}

func (l *layout) decodeMembers(m map[string]any, v reflect.Value) bool {
	switch l.form {
	case asStruct:
		for key, value := range m {
			if f := l.byName[key]; f == nil || !f.decode(value, f.in(v)) {
				return false
			}
		}
	case asStringMap:
		out := make(map[string]string, len(m))
		for key, value := range m {
			s, ok := value.(string)
			if !ok && value != nil {
				return false
			}
			out[key] = s
		}
		v.Set(reflect.ValueOf(out))
	default:
		t := v.Type()
		v.Set(reflect.MakeMapWithSize(t, len(m)))
		name, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		for key, value := range m {
			element.SetZero()
			if !l.element.decode(value, element) {
				return false
			}
			name.SetString(key)
			v.SetMapIndex(name, element)
		}
	}
	return true
}
