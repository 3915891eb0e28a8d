package managed

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// widgetModel has a field for each way of merging.
const widgetModel = `{"type": "object", "properties": {
	"apiVersion": {"type": "string"}, "kind": {"type": "string"},
	"metadata": {"$ref": "#/components/schemas/` + ObjectMeta + `"},
	"status": {"type": "object", "properties": {"size": {"type": "integer"}}},
	"spec": {"type": "object", "properties": {
		"size": {"type": "integer"},
		"args": {"type": "array", "items": {"type": "string"}},
		"tags": {"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"},
		"env": {"type": "object", "additionalProperties": {"type": "string"}},
		"selector": {"type": "object", "additionalProperties": {"type": "string"}, "x-kubernetes-map-type": "atomic"},
		"raw": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
		"ports": {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"],
			"items": {"type": "object", "properties": {"name": {"type": "string"}, "size": {"type": "integer"}}}}}}}}`

type oneVersion struct{ of Type }

func (v oneVersion) Type(schema.GroupVersion) (Type, bool) { return v.of, true }
func (oneVersion) Empty() map[string]any {
	return map[string]any{"apiVersion": "example.io/v1", "kind": "Widget"}
}

func (oneVersion) Convert(o map[string]any, _ schema.GroupVersion) (map[string]any, error) {
	return o, nil
}

func widgetTracker(t *testing.T) Tracker {
	var model spec.Schema
	if err := json.Unmarshal([]byte(widgetModel), &model); err != nil {
		t.Fatal(err)
	}
	widget, err := FromOpenAPI(&model)
	if err != nil {
		t.Fatal(err)
	}
	return Tracker{Kind: schema.GroupVersionKind{Group: "example.io", Version: "v1", Kind: "Widget"}, Ignored: [][]string{{"status"}}, Versions: oneVersion{widget}}
}

type dice struct{ *rand.Rand }

func (d dice) word() string { return string(rune('a' + d.IntN(3))) }

// some gives a map with up to three keys.
func (d dice) some(value func() any) map[string]any {
	m := map[string]any{}
	for range d.IntN(4) {
		m[d.word()] = value()
	}
	return m
}

func (d dice) list(item func(name string) any) []any {
	items := []any{}
	for _, n := range d.Perm(3)[:d.IntN(4)] {
		items = append(items, item(string(rune('a'+n))))
	}
	return items
}

func (d dice) anything() any {
	switch d.IntN(5) {
	case 0:
		return d.some(d.anything)
	case 1:
		return []any{d.word()}
	case 2:
		return nil
	}
	return d.word()
}

// edit sets or removes one field.
func (d dice) edit(object map[string]any) map[string]any {
	word, name := func() any { return d.word() }, func(name string) any { return name }
	fields := []struct {
		path  []string
		value any
	}{
		{[]string{"spec", "size"}, d.Int64N(3)},
		{[]string{"status", "size"}, d.Int64N(3)},
		{[]string{"spec", "args"}, d.list(name)},
		{[]string{"spec", "tags"}, d.list(name)},
		{[]string{"spec", "env"}, d.some(word)},
		{[]string{"spec", "selector"}, d.some(word)},
		{[]string{"spec", "raw"}, d.some(d.anything)},
		{[]string{"spec", "ports"}, d.list(func(name string) any { return map[string]any{"name": name, "size": d.Int64N(2)} })},
		{[]string{"metadata", "labels"}, d.some(word)},
		{[]string{"metadata", "finalizers"}, d.list(name)},
		{[]string{"spec"}, nil},
	}
	field := fields[d.IntN(len(fields))]
	if d.IntN(5) == 0 {
		field.value = nil
	}
	return content.With(object, field.value, field.path...)
}

// TestTheShortWaysGiveWhatTheLibraryDoes plays each history three times, the last a second
// later, so that remembered applies are met both when they hold and when they do not.
func TestTheShortWaysGiveWhatTheLibraryDoes(t *testing.T) {
	tracker := widgetTracker(t)
	direct, recalled := 0, 0
	for seed := range uint64(150) {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Duration(seed%3/2) * time.Second)
			d := dice{rand.New(rand.NewPCG(seed/3, 0))}
			blank := content.With(tracker.Versions.Empty(), "w", "metadata", "name")
			live, configuration := tracker.Versions.Empty(), d.edit(blank)
			for step := range 15 {
				time.Sleep(time.Duration(d.IntN(2)) * time.Second)
				manager, at := d.word(), fmt.Sprintf("seed %d, step %d, over %s", seed, step, content.Marshal(live))
				var next map[string]any
				var short bool
				if d.IntN(3) == 0 {
					if d.IntN(2) == 0 {
						configuration = d.edit(configuration)
					}
					next, short = compareApply(t, at, tracker, live, configuration, manager, d.IntN(2) == 0)
					recalled += count(short)
				} else {
					next, short = compareUpdate(t, at, tracker, live, d.edit(d.edit(content.With(live, "w", "metadata", "name"))), manager)
					direct += count(short)
				}
				live = content.With(next, strconv.Itoa(int(seed)*100+step), "metadata", "resourceVersion")
			}
		})
	}
	if direct < 1000 || recalled < 200 {
		t.Errorf("the short ways are seldom taken: %d updates and %d applies", direct, recalled)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func compareUpdate(t *testing.T, at string, tracker Tracker, live, next map[string]any, manager string) (map[string]any, bool) {
	want := tracker.updateByLibrary(live, next, manager)
	got, short := tracker.updateDirectly(live, next, manager)
	if short && !content.Equal(got, want) {
		t.Fatalf("%s\n%s writes %s\ngot  %s\nwant %s", at, manager, content.Marshal(next), content.Marshal(got), content.Marshal(want))
	}
	if len(want) == 0 {
		return content.With(next, nil, "metadata", "managedFields"), short
	}
	return content.With(next, want, "metadata", "managedFields"), short
}

func compareApply(t *testing.T, at string, tracker Tracker, live, configuration map[string]any, manager string, force bool) (map[string]any, bool) {
	q, _ := tracker.question(live, configuration, manager, force)
	_, short := recall(q, timestamp())
	want, refusal := tracker.applyByLibrary(live, configuration, manager, force)
	got, err := tracker.Apply(live, configuration, manager, force)
	if (err == nil) != (refusal == nil) || !content.Equal(got, want) {
		t.Fatalf("%s\n%s applies %s\ngot  %s, %v\nwant %s, %v", at, manager, content.Marshal(configuration), content.Marshal(got), err, content.Marshal(want), refusal)
	}
	if err != nil {
		return live, short
	}
	return want, short
}
