package scenariofile

import (
	"context"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

func idle(context.Context, *program.Env) error { return nil }

// resolve reads text as the bundled scenario "widgets", and gives a variant's script.
func resolve(text, variant string, set map[string]string) (*script.Script, error) {
	s, err := Find(scenario.Registry{
		Programs: map[string]program.Program{"widget-v1": idle, "widget-v2": idle},
		Models:   map[string]program.Model{"cloud": func(map[string]string) (http.Handler, error) { return http.NotFoundHandler(), nil }},
		Scenarios: fstest.MapFS{
			"widgets.yaml":     {Data: []byte(text)},
			"crds/widget.yaml": {Data: []byte("{apiVersion: v1, kind: Namespace, metadata: {name: widgets}}")},
		},
	}, "widgets")
	if err != nil {
		return nil, err
	}
	return s.Script(variant, set)
}

const head = "format: 1\nname: widgets\n"

func manual(t *testing.T) string {
	text, err := os.ReadFile("../../../../docs/scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheManualsExampleResolves(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(manual(t))[1]
	s, err := resolve(example, "buggy", map[string]string{"count": "2"})
	if err != nil {
		t.Fatal(err)
	}
	widgets := s.Steps[2].Action.(script.Apply).Objects
	if len(widgets) != 2 || widgets[1].GetName() != "widget-1" || len(s.Goal) != 1 || len(s.Expect) != 1 || len(s.Files) != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestTheManualHasEveryStep(t *testing.T) {
	text := manual(t)
	for name := range Steps() {
		if !strings.Contains(text, "`"+name+": ") {
			t.Errorf("the step %s is not described", name)
		}
	}
}

func TestValuesComeFromTheFlagThenTheVariantThenTheDefault(t *testing.T) {
	const text = head + `parameters: {wait: {default: 1s}, more: {default: false}}
steps:
  - run: ${wait}
  - {when: more, run: 9s}
  - {when: '${variant == "long"}', run: 8s}
variants:
  plain: {}
  long: {set: {wait: 2s}}`
	for _, c := range []struct {
		variant string
		set     map[string]string
		seconds []int
	}{
		{"", nil, []int{1}},
		{"long", nil, []int{2, 8}},
		{"long", map[string]string{"wait": "3s", "more": "true"}, []int{3, 9, 8}},
	} {
		s, err := resolve(text, c.variant, c.set)
		if err != nil {
			t.Fatal(err)
		}
		var seconds []int
		for _, step := range s.Steps {
			seconds = append(seconds, int(time.Duration(step.Action.(script.Run)).Seconds()))
		}
		if !slices.Equal(seconds, c.seconds) {
			t.Errorf("%+v: got %v", c, seconds)
		}
	}
}

func TestAValueKeepsItsTypeAndNeverBecomesSyntax(t *testing.T) {
	const awkward = "007\nkind: ${n} # '"
	s, err := resolve(head+`parameters: {n: {default: 3}, text: {default: ""}}
steps:
  - apply: {objects: [{apiVersion: v1, kind: Thing, metadata: {name: a}, whole: "${n}", in: "n=${n}", text: "${text}", literal: "$${n}"}]}`,
		"", map[string]string{"text": awkward})
	if err != nil {
		t.Fatal(err)
	}
	got := s.Steps[0].Action.(script.Apply).Objects[0].Object
	if got["whole"] != int64(3) || got["in"] != "n=3" || got["text"] != awkward || got["literal"] != "${n}" {
		t.Errorf("got %#v", got)
	}
}

func TestAFaultsPatchIsAMapOrJSONText(t *testing.T) {
	s, err := resolve(head+`faults: [{type: conflict, patch: {spec: {size: 2}}}]
steps: [{inject: {type: conflict, patch: '{"spec":{"size":2}}'}}]`, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	if a, b := s.Faults[0].Patch, s.Steps[0].Action.(script.Inject).Patch; a != `{"spec":{"size":2}}` || b != a {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestEditorsHabitsAreAccepted(t *testing.T) {
	const text = head + "steps:\n  - &pause {run: 1s}\n  - *pause\n  - settle:\n"
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), "# mine\n---\n" + text + "---\n"} {
		if s, err := resolve(saved, "", nil); err != nil || len(s.Steps) != 3 {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

// Each line of testdata/mistakes.txt is the third of a scenario, and is followed by its error.
func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	data, err := os.ReadFile("testdata/mistakes.txt")
	if err != nil {
		t.Fatal(err)
	}
	for entry := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		line, want, _ := strings.Cut(entry, "\n")
		text := head + line
		if !strings.HasPrefix(line, "steps:") {
			text += "\nsteps: [{run: 1s}]"
		}
		if _, err := resolve(text, "", nil); err == nil || err.Error() != want {
			t.Errorf("\n%s\n%v", line, err)
		}
	}
}
