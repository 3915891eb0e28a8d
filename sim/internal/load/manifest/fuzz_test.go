package manifest

import (
	"bytes"
	"errors"
	"reflect"
	"regexp"
	"testing"
	"testing/fstest"
)

// readsOtherwise matches the text that is deliberately not one document as kubectl's YAML
// library reads it: markers, other encodings and line ends, the tag "!", and JSON.
var readsOtherwise = regexp.MustCompile(`(?m)^(---|\.\.\.|%)|[\x00\r\x{FEFF}\x{FFFD}]|!(\s|<|$)|\A\s*[\[{]`)

// FuzzParse holds that any input is read or refused with a line, that what is read is what
// kubectl reads, and that it survives Write.
func FuzzParse(f *testing.F) {
	f.Add([]byte(configMap("a") + "data: &d\n  x: |\n    text\n  n: 0x1F\nspec: {<<: *d, z: [1.0, yes, ~]}\n"))
	f.Add([]byte("apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: a}\n  data: {k: aHVudGVyMg==}\n"))
	f.Add([]byte(`{"apiVersion":"v1","items":[{"apiVersion":"v1","kind":"Pod","metadata":{"name":"\ud83d\ude00"}}],"kind":"List"} null`))
	f.Add([]byte("\uFEFF--- # a\r\n" + configMap("{{ .Values.x }}")))
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, err := Parse("f", data)
		if refusal, ok := errors.AsType[*Error](err); err != nil && (!ok || refusal.File != "f" || refusal.Line < 1) {
			t.Fatalf("a refusal with no place: %v", err)
		}
		if err == nil {
			checkRoundTrip(t, contents(objects))
		}
		roots, err := Documents("f", data)
		if err != nil || len(roots) != 1 || readsOtherwise.Match(data) {
			return
		}
		got, err := Value(roots[0])
		want, wantErr := asKubectl(string(bytes.TrimSuffix(data, newline)) + "\n")
		if err == nil && wantErr == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, and kubectl has %#v", got, want)
		}
	})
}

// FuzzLoad holds that a damaged archive is read or refused, and nothing worse.
func FuzzLoad(f *testing.F) {
	for _, packed := range archives(f, map[string]string{"a/b.yaml": configMap("a"), "timestamp": "2022-10-12 08:15:01 +0000"}) {
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := Load(Options{FS: fstest.MapFS{"f": {Data: data}}}, "f")
		if refusal, ok := errors.AsType[*Error](err); err != nil && (!ok || refusal.File == "") {
			t.Fatalf("a refusal with no file: %v", err)
		}
	})
}
