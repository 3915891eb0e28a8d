package expression

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var variables = Variables{"replicas": int64(3), "name": "web"}

func scope(t *testing.T) *Scope {
	t.Helper()
	s, err := NewScope(variables)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTemplates(t *testing.T) {
	s := scope(t)
	for text, want := range map[string]any{
		"plain":                    "plain",
		"${replicas * 2}":          int64(6),
		"${name}-${replicas}":      "web-3",
		"$${name} ${name}":         "${name} web",
		`${{"a": [1.5, null]}}`:    map[string]any{"a": []any{1.5, nil}},
		`${"\"}"}`:                 `"}`,
		"of ${[replicas, true]}":   "of [3,true]",
		"${duration('90s')}":       "1m30s",
		"${name.upperAscii()} too": "WEB too",
	} {
		if got, err := s.Expand(text, variables); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v; want %#v", text, got, err, want)
		}
	}
}

func TestABadTemplateGetsItsCause(t *testing.T) {
	s := scope(t)
	for text, want := range map[string]string{
		"${name":            `no closing "}"`,
		"${replcas}":        `did you mean "replicas"`,
		"${index}":          `only in the objects of an apply with "repeat"`,
		`${objects("Pod")}`: "only a condition can call objects()",
		"${name + 1}":       "no matching overload",
		"${1.0 / 0.0}":      "not a number that JSON can hold",
		"${b'a'}":           "has no YAML form",
		"${lists.range(2000).map(i, lists.range(2000))}": "cost limit",
	} {
		if _, err := s.Expand(text, variables); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// fivePods has one cluster, in which only the first of five objects of any kind is ready.
type fivePods struct{}

func (fivePods) Objects(cluster, _ string) (objects []map[string]any, err error) {
	if cluster != "" {
		return nil, errors.New("no such cluster")
	}
	for i := range 5 {
		objects = append(objects, map[string]any{"metadata": map[string]any{"name": fmt.Sprint("p", i)}, "ready": i == 0})
	}
	return objects, nil
}

func (fivePods) Object(_, _, namespace, name string) (map[string]any, error) {
	if namespace != "shop" || name != "p0" {
		return nil, nil
	}
	return map[string]any{"value": "hunter2"}, nil
}

func (fivePods) State(string) (any, error) { return map[string]any{"machines": int64(2)}, nil }

func TestAConditionSaysWhyItIsFalse(t *testing.T) {
	s := scope(t)
	for code, want := range map[string]string{
		`object("Pod", "shop/p0") != null && object("Pod", "p0") == null`: "",
		`true && service("cloud").machines == replicas`:                   "`service(\"cloud\").machines` is 2, and `replicas` is 3",
		`objects("Pod").all(p, p.ready)`:                                  "is false for p1, p2, p3 and 1 more",
		`object("Pod", "shop/p0").value == "x"`:                           `is "hunter2"`,
		`object("Secret", "shop/p0").value.substring(1) == "x"`:           "== \"x\"` is false",
		`objects("other", "Pod").size() > 0`:                              "cannot be evaluated: no such cluster",
		`service("cloud").machines`:                                       "is of type int, not true or false",
	} {
		c, err := s.Condition(code, variables)
		if err != nil {
			t.Fatal(err)
		}
		if holds, why := c.Holds(fivePods{}); holds != (want == "") || !strings.HasSuffix(why, want) {
			t.Errorf("%s: got %v, %q; want it to end in %q", code, holds, why, want)
		}
	}
	if _, err := s.Condition("replicas", variables); err == nil || !strings.Contains(err.Error(), "must be true or false") {
		t.Errorf("a number as a condition: got %v", err)
	}
}

func TestPlacesAreThoseNamedAsText(t *testing.T) {
	c, err := scope(t).Condition(`objects("hub", "Pod").all(p, object("spoke", "Node", "n") == service("cloud")) && objects("Pod") == objects(name, "Pod")`, variables)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(c.Places()); got != "[hub spoke] [cloud]" {
		t.Errorf("got %s", got)
	}
}

func TestAQuantityIsANumberOrATally(t *testing.T) {
	s := scope(t)
	for code, want := range map[string]string{
		`objects("Pod").size()`:                               "map[:5] <nil>",
		`double(replicas) / 2.0`:                              "map[:1.5] <nil>",
		`objects("Pod").map(p, p.ready ? "up" : "down")`:      "map[down:4 up:1] <nil>",
		`objects("Pod").map(p, p.ready)`:                      "a list of texts to count",
		`object("Pod", "shop/p0").absent`:                     "cannot be evaluated: no such key",
		`object("Secret", "shop/p0").value.size()`:            "map[:7] <nil>",
		`[object("Secret", "shop/p0").value.substring(1, 4)]`: "map[] a quantity that reads Secrets must be a number",
		`name == "web"`:                                       "this is of type bool",
	} {
		var values map[string]float64
		q, err := s.Quantity(code, variables)
		if err == nil {
			values, err = q.Measure(fivePods{})
		}
		if got := fmt.Sprint(values, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}
