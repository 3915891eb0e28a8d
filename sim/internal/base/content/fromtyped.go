package content

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// FromTyped returns the JSON shape of a pointer to an API struct, sharing with like
// whatever equals it, up to the whole.
//
// The result is what comes back from the real server's storage: an empty list or map
// reads as null, and times lose their fractions. The times in typed are cut to match.
func FromTyped(typed any, like map[string]any) map[string]any {
	v := reflect.ValueOf(typed).Elem()
	out, _ := layoutOf(v.Type()).encode(v, like)
	m, _ := out.(map[string]any)
	return m
}

// encode returns v's JSON shape, and whether that is like itself.
func (l *layout) encode(v reflect.Value, like any) (any, bool) {
	switch l.form {
	case asString:
		return stringLike(v.String(), like)
	case asBool:
		b, ok := like.(bool)
		return v.Bool(), ok && b == v.Bool()
	case asInt:
		return intLike(v.Int(), like)
	case asTime:
		return timeLike(&pointerTo[metav1.Time](v).Time, time.Second, time.RFC3339, like)
	case asMicroTime:
		return timeLike(&pointerTo[metav1.MicroTime](v).Time, time.Microsecond, metav1.RFC3339Micro, like)
	case asQuantity:
		q := *pointerTo[resource.Quantity](v) // String writes to its receiver
		return stringLike(q.String(), like)
	case asIntOrString:
		x := pointerTo[intstr.IntOrString](v)
		if x.Type == intstr.String {
			return stringLike(x.StrVal, like)
		}
		return intLike(int64(x.IntVal), like)
	case asBytes:
		if v.IsNil() {
			return nil, like == nil
		}
		return stringLike(base64.StdEncoding.EncodeToString(v.Bytes()), like)
	case asPointer:
		if v.IsNil() {
			return nil, like == nil
		}
		return l.element.encode(v.Elem(), like)
	case asStruct:
		return l.encodeStruct(v, like)
	case asSlice, asMap, asStringMap:
		if v.Len() == 0 {
			return nil, like == nil
		}
		if l.form == asSlice {
			return l.encodeSlice(v, like)
		}
		return l.encodeMap(v, like)
	}
	data, err := json.Marshal(v.Interface())
	if err != nil {
		return nil, like == nil
	}
	out, _ := Parse(data)
	return Share(out, like)
}

func stringLike(s string, like any) (any, bool) {
	if old, ok := like.(string); ok && old == s {
		return like, true
	}
	return s, false
}

func intLike(n int64, like any) (any, bool) {
	if old, ok := like.(int64); ok && old == n {
		return like, true
	}
	return n, false
}

func timeLike(t *time.Time, precision time.Duration, format string, like any) (any, bool) {
	if t.IsZero() {
		return nil, like == nil
	}
	if t.Nanosecond()%int(precision) != 0 {
		*t = t.Truncate(precision)
	}
	text := t.UTC().AppendFormat(make([]byte, 0, 40), format)
	if old, ok := like.(string); ok && old == string(text) {
		return like, true
	}
	return string(text), false
}

func (l *layout) encodeStruct(v reflect.Value, like any) (any, bool) {
	old, _ := like.(map[string]any)
	same := old != nil
	members := make([]member, 0, 24)
	for i := range l.fields {
		f := &l.fields[i]
		field := f.in(v)
		if f.omitEmpty && isEmpty(field) || f.omitZero && f.isZero(field) {
			continue
		}
		before, found := old[f.name]
		value, unchanged := f.encode(field, before)
		same = same && found && unchanged
		members = append(members, member{f.name, value})
	}
	if same && len(members) == len(old) {
		return like, true
	}
	return mapOf(members), false
}

func (l *layout) isZero(v reflect.Value) bool {
	if l.form == asTime {
		return pointerTo[metav1.Time](v).IsZero()
	}
	return v.IsZero()
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Struct:
		return false
	}
	return v.IsZero()
}

func (l *layout) encodeSlice(v reflect.Value, like any) (any, bool) {
	old, _ := like.([]any)
	same := len(old) == v.Len()
	items := make([]any, 0, 16)
	for i := range v.Len() {
		var before any
		if i < len(old) {
			before = old[i]
		}
		item, unchanged := l.element.encode(v.Index(i), before)
		same = same && unchanged
		items = append(items, item)
	}
	if same {
		return like, true
	}
	return append(make([]any, 0, len(items)), items...), false
}

func (l *layout) encodeMap(v reflect.Value, like any) (any, bool) {
	old, _ := like.(map[string]any)
	same := len(old) == v.Len()
	members := make([]member, 0, 16)
	if l.form == asStringMap {
		for key, s := range v.Interface().(map[string]string) {
			value, unchanged := stringLike(s, old[key])
			same = same && unchanged
			members = append(members, member{key, value})
		}
	} else {
		for entries := v.MapRange(); entries.Next(); {
			key := entries.Key().String()
			before, found := old[key]
			value, unchanged := l.element.encode(entries.Value(), before)
			same = same && found && unchanged
			members = append(members, member{key, value})
		}
	}
	if same {
		return like, true
	}
	return mapOf(members), false
}

func mapOf(members []member) map[string]any {
	out := make(map[string]any, len(members))
	for _, m := range members {
		out[m.key] = m.value
	}
	return out
}
