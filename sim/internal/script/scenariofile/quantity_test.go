package scenariofile

import (
	"strings"
	"testing"
)

func TestAQuantityIsCheckedAndAVariantRanked(t *testing.T) {
	const rest = `
parameters: {n: {default: 3}}
steps: [{run: 1s}]
variants: {a: {}, b: {expect: [{check: panic}]}, c: {description: Third}, d: {explore: [{check: panic}]}}`
	for variant, rank := range map[string]int{"a": 1, "b": -1, "c": 2, "d": -2} {
		s, err := resolve(head+`plot: [{name: pods, goal: "${n}", cel: 'objects("Pod").size()'}]`+rest, variant, nil)
		if err != nil || s.Rank != rank || *s.Quantities[0].Goal != 3 || (s.About == "Third") != (variant == "c") {
			t.Errorf("%s: %+v, %v", variant, s, err)
		}
	}
	for plot, want := range map[string]string{
		`{name: a, cel: n > 1}`:                          "widgets.yaml:3:23: in `n > 1`: a quantity must be a number",
		`{name: a, cel: 'objects("hub", "Pod").size()'}`: `"hub"`,
		`{name: a, cel: n}, {name: a, cel: "n + 1"}`:     `already a quantity named "a"`,
		`{cel: n}`: "name",
		`{name: a, cel: 'objects("Pod").size()', gol: 1}`: `did you mean "goal"`,
	} {
		if _, err := resolve(head+"plot: ["+plot+"]"+rest, "", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", plot, err, want)
		}
	}
}
