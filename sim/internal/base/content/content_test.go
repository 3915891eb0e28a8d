package content

import (
	"bytes"
	"encoding/json"
	randv1 "math/rand"
	"math/rand/v2"
	"reflect"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	"k8s.io/apimachinery/pkg/api/equality"
	metafuzzer "k8s.io/apimachinery/pkg/apis/meta/fuzzer"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

func anyValue(random *rand.Rand, depth int) any {
	texts := []string{"", "a", "b", `"`, `\`, "\n", "\t", "<&>", "é", "\u2028", "\x00", "😀"}
	text := func() string { return texts[random.IntN(len(texts))] + texts[random.IntN(len(texts))] }
	switch kind := random.IntN(6); {
	case kind < 2 && depth > 0:
		object := map[string]any{}
		for range random.IntN(4) {
			object[text()] = anyValue(random, depth-1)
		}
		return object
	case kind == 2 && depth > 0:
		items := []any{}
		for range random.IntN(4) {
			items = append(items, anyValue(random, depth-1))
		}
		return items
	case kind == 3:
		return text()
	}
	scalars := []any{nil, true, false, int64(0), int64(-7), int64(1) << 62, 0.5, -1e-9, 1e30}
	return scalars[random.IntN(len(scalars))]
}

func TestJSONIsWrittenAndReadAsTheStandardLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		value := anyValue(random, 3)
		data, _ := json.Marshal(value)
		if got := Marshal(value); !bytes.Equal(got, data) {
			t.Fatalf("wrote %s, want %s", got, data)
		}
		if got, ok := Parse(data); !ok || !reflect.DeepEqual(got, value) {
			t.Fatalf("read %s as %#v", data, got)
		}

		const damage = `{}[]",:\-+.e01 u` + "\xff"
		data[random.IntN(len(data))] = damage[random.IntN(len(damage))]
		var want any
		if got, ok := Parse(data); ok && (kjson.Unmarshal(data, &want) != nil || !Equal(got, Clone(want))) {
			t.Fatalf("read %q as %#v, want %#v", data, got, want)
		}
	}
}

func TestSharingChangesNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 10000 {
		next, previous := anyValue(random, 2), anyValue(random, 2)
		if random.IntN(3) == 0 {
			previous = Clone(next)
		}
		want := Clone(next)
		if got, equal := Share(next, previous); !reflect.DeepEqual(got, want) || equal != reflect.DeepEqual(want, previous) || equal && Hash(want) != Hash(previous) {
			t.Fatalf("sharing %v with %v gave %v, %v", want, previous, got, equal)
		}
	}
}

func TestTypedObjectsConvertAsTheyDoThroughJSON(t *testing.T) {
	fill := fuzzer.FuzzerFor(metafuzzer.Funcs, randv1.NewSource(1), serializer.NewCodecFactory(runtime.NewScheme())).NumElements(1, 2)
	for _, sample := range []runtime.Object{&corev1.Node{}, &corev1.Secret{}, &corev1.Service{}, &corev1.Event{}, &appsv1.StatefulSet{}} {
		var like map[string]any
		for range 30 {
			typed, got, want := sample.DeepCopyObject(), sample.DeepCopyObject(), sample.DeepCopyObject()
			fill.Fill(typed)
			data, err := json.Marshal(typed)
			if err == nil {
				err = kjson.Unmarshal(data, want)
			}
			if err != nil {
				t.Fatal(err)
			}
			parsed, _ := ParseMap(data)
			if like = FromTyped(typed, like); !Equal(like, parsed) {
				t.Fatalf("got  %s\nwant %s", Marshal(like), Marshal(parsed))
			}
			if !ToTyped(parsed, got) || !equality.Semantic.DeepEqual(got, want) {
				t.Fatalf("%s came back as %v", data, got)
			}
		}
	}
}
