package manifest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	kubeyaml "sigs.k8s.io/yaml"
)

func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n"
}

func mustParse(t testing.TB, text string) []Object {
	t.Helper()
	objects, err := Parse("f.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func contents(objects []Object) []map[string]any {
	var all []map[string]any
	for _, o := range objects {
		all = append(all, o.Object)
	}
	return all
}

// listing is "Kind name@line" for each object.
func listing(objects []Object) string {
	var names []string
	for _, o := range objects {
		names = append(names, fmt.Sprintf("%s@%d", o.Title(), o.Line))
	}
	return strings.Join(names, ", ")
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Errorf("got %v, want an *Error with %q", err, parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("got %q, want %q in it", err, part)
		}
	}
}

// asKubectl reads one YAML document with kubectl's own libraries.
func asKubectl(text string) (value any, err error) {
	encoded, err := kubeyaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = utiljson.Unmarshal(encoded, &value)
	}
	return value, err
}

func TestValuesAreKubectls(t *testing.T) {
	values := strings.Fields(`yes No on OFF y n Y tRue ~ null Null nil 0644 0o644 0x1F 0b101 -0b11 089 1_000 +1 -0 1.0 1.10 1. .5
		-.5 1e3 1e-7 1E+30 12e03 1e999 0x 1:30 2024-01-02 2024-01-02T03:04:05Z 9223372036854775807 9223372036854775808
		123456789012345678901234567890 9007199254740993.0 1,5 100m 1Gi 1.2.3 "yes" '1' "\u00e9\t" = << - + . _1 Infinity 日本語`)
	values = append(values, "", "!!str 1", "!!int '7'", "!!float 1", "!!binary aGk=", "!!bool yes", "!!null ~", "|\n  a\n  b", ">-\n  a\n  b", "|+\n  a\n\n",
		"{on: 1, 2: x, 1.5: z, 0x10: w}", "[&a {x: 1, z: 1}, {<<: *a, x: 2}, {x: 2, <<: *a}, {<<: [{x: 3}, *a]}, {'<<': 1}]")
	for _, value := range values {
		text := "v: " + value + "\n"
		want, wantErr := asKubectl(text)
		roots, err := Documents("f.yaml", []byte(text))
		var got any
		if err == nil {
			got, err = Value(roots[0])
		}
		if (err != nil) != (wantErr != nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v; kubectl has %#v, %v", value, got, err, want, wantErr)
		}
	}
}

func toUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestOtherSpellingsReadTheSame(t *testing.T) {
	inYAML := configMap("a") + "data:\n  text: |\n    שלום 日本語 😀\n    two\n---\n" + configMap("b")
	want := mustParse(t, inYAML)
	inJSON, _ := json.MarshalIndent(contents(want), "", "\t")
	for _, clean := range []string{inYAML, string(inJSON)} {
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		for name, text := range map[string]string{
			"BOM":             "\uFEFF" + clean,
			"CRLF":            crlf,
			"CR":              strings.ReplaceAll(clean, "\n", "\r"),
			"UTF-16LE":        toUTF16("\uFEFF"+crlf, binary.LittleEndian),
			"UTF-16BE":        toUTF16("\uFEFF"+clean, binary.BigEndian),
			"no last newline": strings.TrimSuffix(clean, "\n"),
			"joined with cat": strings.ReplaceAll(clean, "---\n", "\uFEFF---\n\uFEFF"),
			"empty documents": "---\n# nothing\n---\n\n--- # here\n" + clean + "\n---\nnull\n---\n",
			"end marker":      "---\n" + clean + "\n...\n",
		} {
			got, err := Parse("f", []byte(text))
			if err != nil || !reflect.DeepEqual(contents(got), contents(want)) {
				t.Errorf("%s: got %v, %v", name, contents(got), err)
			}
		}
	}
}

func TestALastLineOfAnyLengthIsRead(t *testing.T) {
	for _, size := range []int{4095, 4096, 8192} {
		const object = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}}`
		if got := mustParse(t, object+strings.Repeat(" ", size-len(object))); len(got) != 1 {
			t.Errorf("a line of %d bytes gave %d objects", size, len(got))
		}
	}
}

func TestShapes(t *testing.T) {
	const a, b = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}}`, `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"b"}}`
	for _, c := range []struct{ name, text, want string }{
		{"documents", "# head\n" + configMap("a") + "---\n\n" + configMap("b"), "ConfigMap a@2, ConfigMap b@8"},
		{"list", "apiVersion: v1\nitems:\n- " + a + "\n- " + b + "\nkind: List\n", "Pod a@3, Pod b@4"},
		{"typed list", "apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}\n", "Pod a@4"},
		{"typed JSON list", `{"items":[` + "\n" + `{"metadata":{"name":"a"}}],"kind":"PodList","apiVersion":"v1"}`, "Pod a@2"},
		{"nested lists", `{"kind":"List","items":[{"kind":"List","items":[` + a + `]},` + "\n" + b + `]}`, "Pod a@1, Pod b@2"},
		{"empty lists", "kind: List\nitems: []\n---\nkind: PodList\nitems: null\n", ""},
		{"jq .items", "[\n" + a + ",\n" + b + "]", "Pod a@2, Pod b@3"},
		{"jq .items[]", a + "\nnull\n" + b, "Pod a@1, Pod b@3"},
		{"jq {items}", `{"items":[` + a + `]}`, "Pod a@1"},
		{"JSON documents", a + "\n---\n" + b, "Pod a@1, Pod b@3"},
		{"flow YAML", "---\n{\n  apiVersion: \"v1\",\n  kind: \"Pod\",\n  metadata: {name: \"a\",},\n}\n", "Pod a@2"},
		{"JSON with a last comma", `{"kind":"List","items":[` + a + `,]}`, "Pod a@1"},
		{"a kind named like a list", `{"apiVersion":"x.io/v1","kind":"AllowList","metadata":{"name":"a"},"items":[1]}`, "AllowList a@1"},
		{"generated name", "apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: x-}\n", "Job x-*@1"},
		{"a separator in a block", configMap("a") + "data:\n  x: |\n    ---\n    kind: Pod\n", "ConfigMap a@1"},
	} {
		if got, err := Parse("f.yaml", []byte(c.text)); err != nil || listing(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, listing(got), err, c.want)
		}
	}
}

func TestUnclearFilesAreRefused(t *testing.T) {
	head := configMap("a")
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{head + "data:\n  a: x\n  a: hunter2\n", 7, `duplicate key "a", first given on line 6`},
		{head + "data:\n  on: x\n  yes: z\n", 7, `duplicate key "true"`},
		{head + head, 5, `"---" missing`},
		{"{\"kind\":\"Pod\",\n\"kind\":\"Job\"}", 2, "duplicate key"},
		{head + "---\n" + head + "data:\n\ta: b\n", 11, "tab"},
		{head + "data:\n  a: b\n\tc: d\n", 7, "tab"},
		{head + "data:\n\u00a0\u00a0a: b\n", 6, "U+00A0"},
		{head + "data:\n  a:\n    b: c\n    d: e\n   f: g\n", 9, "indentation"},
		{head + "data:\n  a: hunter2: x\n", 6, "mapping values"},
		{head + "data:\n  a: \"hunter2\n  b: c\n", 6, "quote is not closed"},
		{head + "data:\n  a: *hunter2\n  b: c\n", 6, "no anchor"},
		{head + "data:\n  a: !hunter2\n", 6, "unknown YAML tag"},
		{head + "data:\n  a: !!int hunter2\n", 6, "does not fit"},
		{head + "data:\n  a: .inf\n", 6, "infinity"},
		{head + "data: &a\n  a: *a\n", 6, "contains it"},
		{head + "data:\n  a: caf\xe9\n", 6, "not valid UTF-8"},
		{head + "data:\n  a: \x1b[0m\n  b: c\n", 6, "control characters"},
		{"```yaml\n" + head + "```\n", 1, "Markdown"},
		{"apiVersion:\u00a0v1\nkind: Pod\n", 1, "no-break space"},
		{"// note\n{\n  \"kind\": \"Pod\"\n}\n", 1, "comments"},
		{"apiVersion: v1\nkind: Pod.\nmetadata: {name: a}\n", 1, "one word"},
		{head + "<<<<<<< HEAD\ndata: {}\n", 5, "merge conflict"},
		{toUTF16("\uFEFF"+head, binary.LittleEndian) + "x", 5, "cut off"},
		{toUTF16(head, binary.LittleEndian), 1, "save it as UTF-8"},
		{"%YAML 1.1\n---\n" + head, 1, "remove the line"},
		{head + "--- {a: hunter2}\n", 5, "on the next line"},
		{head + "data:\n  <<: hunter2\n", 6, "takes a mapping"},
		{head + "data:\n  ~: hunter2\n", 6, "a key is null"},
		{"{\"kind\": \"Pod\",\n\"a\": 1e999}", 2, "out of range"},
		{configMap("{{ .Release.Name }}"), 4, "helm template"},
		{configMap(`"{{ .Release.Name }}"`), 4, "helm template"},
		{configMap(`{{ include "name" . }}-x`), 4, "helm template"},
		{"{{- if .Values.enabled }}\n" + head + "{{- end }}\n", 1, "helm template"},
		{head + "  labels:\n    {{- include \"labels\" . | nindent 4 }}\n", 6, "helm template"},
		{configMap("123"), 4, "metadata.name must be text"},
		{head + "  labels:\n    a: b\n    version: 1.10\n", 7, "metadata.labels.version must be text"},
		{"apiVersion: v1\nkind: Pod\n", 1, "no metadata.name"},
		{"kind: Pod\nmetadata: {name: a}\n", 1, "no apiVersion"},
		{"a: b\n", 1, "not a Kubernetes object"},
		{"NAME   READY\npod-a  1/1\n", 1, "-o yaml"},
		{"apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {name: a}}\n", 1, "cut off"},
		{"apiVersion: v1\nkind: List\nitems:\n- metadata: {name: a}\n", 4, "no kind"},
		{"{\"kind\": \"List\",\n\"items\": [{\"a\":", 2, "cut off"},
		{"{\"kind\": \"List\",\n\"a\": \"hunter2\"\n\"b\": 1}", 3, "not valid JSON"},
		{endStateHeader + "2\n" + head, 1, "format 2"},
	} {
		_, err := Parse("f.yaml", []byte(c.text))
		wantError(t, err, fmt.Sprintf("f.yaml:%d: ", c.line), c.cause)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v quotes a value", err)
		}
	}
}

func TestLongListsReadAsShortOnes(t *testing.T) {
	const count = 1500
	item := func(indent, value string) string {
		return strings.ReplaceAll("\n- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: a\n# note\n  data:\n    x: "+value, "\n", "\n"+indent)
	}
	list := func(items string) string { return "apiVersion: v1\nitems:" + items + "\nkind: List\n" }
	for name, text := range map[string]string{
		"kubectl":              list(strings.Repeat(item("", "|+\n      - text\n"), count)),
		"indented":             list(strings.Repeat(item("  ", "z"), count)),
		"alias across items":   list(item("", "&a z") + strings.Repeat(item("", "*a"), count)),
		"dash inside a quote":  list(strings.Repeat(item("", "'a\n- b\n- c\n- d\n- e\n- f\n- g\n- h\n- i'"), count)),
		"items inside a quote": "note: 'a\nitems:\n- b\nc'\n" + list(strings.Repeat(item("", "z"), count)),
	} {
		want, err := asKubectl(text)
		if err != nil || len(text) < pieceBytes {
			t.Fatal(name, err, len(text))
		}
		got := mustParse(t, text)
		items := mappingsAt(want.(map[string]any), "items")
		if !reflect.DeepEqual(contents(got), items) {
			t.Errorf("%s: differs from kubectl's reading", name)
		}
		if last := lineAt([]byte(text), strings.LastIndex(text, "- apiVersion")); got[len(got)-1].Line != last {
			t.Errorf("%s: the last item is on line %d, not %d", name, last, got[len(got)-1].Line)
		}
	}
	_, err := Parse("f.yaml", []byte(list(strings.Repeat(item("", "z"), count)+item("", "z\n    x: z"))))
	wantError(t, err, fmt.Sprintf("f.yaml:%d: duplicate key", 2+7*count+8))
}

func TestLongJSONListsReadAsShortOnes(t *testing.T) {
	want := pods(t, 200)
	for _, list := range []any{want, map[string]any{"apiVersion": "v1", "items": want, "kind": "List"}} {
		text, _ := json.MarshalIndent(list, "", " ")
		got := mustParse(t, string(text))
		if len(text) < pieceBytes || !reflect.DeepEqual(contents(got), want) {
			t.Fatalf("%d bytes gave other objects", len(text))
		}
		if last := lineAt(text, bytes.LastIndex(text, []byte(`"apiVersion"`))) - 1; got[len(got)-1].Line != last {
			t.Errorf("the last item is on line %d, not %d", last, got[len(got)-1].Line)
		}
	}
}

func TestInstallOrder(t *testing.T) {
	var text string
	for _, kind := range []string{"admissionregistration.k8s.io/v1 MutatingWebhookConfiguration", "x.io/v1 Widget", "v1 Pod",
		"v1 ServiceAccount", "v1 Namespace", "apiextensions.k8s.io/v1 CustomResourceDefinition"} {
		text += "---\n{metadata: {name: a}, apiVersion: " + strings.Replace(kind, " ", ", kind: ", 1) + "}\n"
	}
	const want = "CustomResourceDefinition a@12, Namespace a@10, ServiceAccount a@8, Widget a@4, Pod a@6, MutatingWebhookConfiguration a@2"
	if got := listing(InstallOrder(mustParse(t, text))); got != want {
		t.Errorf("got %s", got)
	}
}
