package apiserver

import (
	"math/rand/v2"
	"strings"
	"testing"

	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
)

func TestAPlainLabelIsOneThatTheLibraryAccepts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "a", "b7", "0", "Z", "-", "_", ".", ".", "/", "/", " ", "é", "\n", strings.Repeat("x", 62), strings.Repeat("y.", 125) + "y"}
	text := func() (s string) {
		for range random.IntN(6) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	plain := 0
	for range 20000 {
		key, value := text(), text()
		if !plainLabel(key, value) {
			continue
		}
		plain++
		if errs := metav1validation.ValidateLabels(map[string]string{key: value}, nil); len(errs) > 0 {
			t.Fatalf("%q: %q passed, but: %v", key, value, errs)
		}
	}
	if plain < 500 || !plainLabel("app.kubernetes.io/part-of", "Shop_1.0") {
		t.Errorf("the short way is not taken: it passed %d labels", plain)
	}
}
