package builtin

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
)

// quoted returns a bad value in the form in which the real server quotes it. The server validates private twins
// of the API types, which have no JSON tags, so a struct appears with its Go field names and its empty fields.
// Where a twin's layout differs from the public type's, as a pod spec's does, the quotation differs too.
func quoted(value any) any {
	v := reflect.ValueOf(value)
	if !v.IsValid() || !holdsAPIStruct(v.Type()) {
		return value
	}
	var b bytes.Buffer
	writeUntagged(&b, v)
	return json.RawMessage(b.Bytes())
}

func holdsAPIStruct(t reflect.Type) bool {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "k8s.io/api/")
}

func writeUntagged(b *bytes.Buffer, v reflect.Value) {
	switch {
	case !holdsAPIStruct(v.Type()) || v.Kind() != reflect.Struct && v.IsNil():
		data, _ := json.Marshal(v.Interface()) // API objects always encode.
		b.Write(data)
	case v.Kind() == reflect.Pointer:
		writeUntagged(b, v.Elem())
	case v.Kind() == reflect.Slice:
		b.WriteByte('[')
		for i := range v.Len() {
			separate(b)
			writeUntagged(b, v.Index(i))
		}
		b.WriteByte(']')
	default:
		b.WriteByte('{')
		writeFields(b, v)
		b.WriteByte('}')
	}
}

func writeFields(b *bytes.Buffer, v reflect.Value) {
	for f, value := range v.Fields() {
		if !f.Anonymous {
			separate(b)
			b.WriteString(`"` + f.Name + `":`)
			writeUntagged(b, value)
			continue
		}
		var embedded bytes.Buffer
		writeUntagged(&embedded, value)
		if members := embedded.Bytes()[1 : embedded.Len()-1]; len(members) > 0 {
			separate(b)
			b.Write(members)
		}
	}
}

func separate(b *bytes.Buffer) {
	if last := b.Bytes()[b.Len()-1]; last != '{' && last != '[' {
		b.WriteByte(',')
	}
}
