package api

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
)

// knownDifferences are the titles of the rules on which the simulator's answer is not the real server's.
// docs/fidelity.md explains each.
var knownDifferences = map[string]bool{
	"The first write to a new claim rewrites it, even if it changes nothing": true,
}

const fidelityPage = "../../../../../docs/fidelity.md"

func (s *session) transcribe(ctx context.Context, r rule) (transcript, error) {
	answers, err := s.run(ctx, r)
	tr, c := transcript{title: r.title}, s.canonical()
	for _, a := range answers {
		tr.answers = append(tr.answers, c.answer(a))
	}
	return tr, err
}

func TestSimulatorGivesTheRealAnswers(t *testing.T) {
	recordings := map[string]map[string][]string{}
	for _, r := range readRules(t) {
		if recordings[r.topic] == nil {
			recordings[r.topic] = readRecording(t, r.topic)
		}
		t.Run(r.topic+"/"+r.title, func(t *testing.T) {
			var tr transcript
			var err error
			synctest.Test(t, func(t *testing.T) { tr, err = simulatorSession(r.namespace()).transcribe(t.Context(), r) })
			i, how := firstDifference(recordings[r.topic][r.title], tr.answers)
			switch {
			case knownDifferences[r.title]:
				if i < 0 && err == nil {
					t.Error("the simulator now agrees: take this rule off the known differences")
				}
			case i >= 0 && i < len(tr.answers):
				t.Errorf("%s: %s\n%s", r.steps[i].place, r.steps[i].text, how)
			case i >= 0 || err != nil:
				t.Error(how, err)
			}
		})
	}
}

// score counts the rules of one topic.
type score struct{ rules, simulator, fake, fakeCannot int }

func (s score) row(topic string) string {
	return fmt.Sprintf("| %s | %d | %d | %d | %d | %d |\n", topic, s.rules, s.simulator, s.fake, s.rules-s.fake-s.fakeCannot, s.fakeCannot)
}

// TestScoresInTheDocs runs the rules on the fake client. The simulator's column is held by the test above.
func TestScoresInTheDocs(t *testing.T) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("a new fake client for each rule is slow: run `make conformance`")
	}
	rules := readRules(t)
	var table string
	var topic, total score
	for i, r := range rules {
		err := runOnFake(t, r)
		for _, s := range []*score{&topic, &total} {
			s.rules++
			if !knownDifferences[r.title] {
				s.simulator++
			}
			if err == nil {
				s.fake++
			} else if errors.Is(err, errCannotAsk) {
				s.fakeCannot++
			}
		}
		if i+1 == len(rules) || rules[i+1].topic != r.topic {
			table += topic.row(r.topic)
			topic = score{}
		}
	}
	table += total.row("**All**")
	if total.rules < 250 || 100*len(knownDifferences) > total.rules {
		t.Errorf("%d rules and %d known differences: want at least 250, and at most 1%%", total.rules, len(knownDifferences))
	}
	page, err := os.ReadFile(fidelityPage)
	must(t, err)
	if !strings.Contains(string(page), table) {
		t.Errorf("docs/fidelity.md should have these scores:\n%s", table)
	}
	for title := range knownDifferences {
		if !strings.Contains(string(page), title) {
			t.Errorf("docs/fidelity.md does not list the known difference %q", title)
		}
	}
}

// runOnFake uses virtual time, in which it costs nothing to wait for an event that never comes.
func runOnFake(t *testing.T, r rule) (err error) {
	synctest.Test(t, func(t *testing.T) {
		var s *session
		s, err = fakeSession(r.namespace())
		must(t, err)
		if _, err = s.run(t.Context(), r); err != nil && testing.Verbose() {
			t.Logf("the fake client fails %q: %.400s", r.title, err)
		}
	})
	return err
}
