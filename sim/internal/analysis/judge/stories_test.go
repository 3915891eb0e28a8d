package judge_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/trace"
)

var rewrite = flag.Bool("rewrite", false, "write each story's verdict into its file in testdata")

// TestStories plays the files in testdata. Each story there is "== its title", one sentence a
// line, "----", and the verdict. The table sentences has all that can be said.
func TestStories(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		stories := strings.Split(string(text), "\n== ")
		for i := 1; i < len(stories); i++ {
			story, want, _ := strings.Cut(stories[i], "\n----\n")
			lines := strings.Split(strings.TrimSpace(story), "\n")
			t.Run(filepath.Base(file)+"/"+lines[0], func(t *testing.T) {
				got := verdictOn(t, lines[1:])
				if stories[i] = strings.TrimSpace(story) + "\n----\n" + got; got != want && !*rewrite {
					t.Errorf("got:\n%swant:\n%s", got, want)
				}
			})
		}
		if *rewrite {
			if err := os.WriteFile(file, []byte(strings.Join(stories, "\n== ")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestEachCheckIsDefinedAndHasAStory(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	var text []byte
	for _, file := range files {
		more, _ := os.ReadFile(file)
		text = append(text, more...)
	}
	for _, name := range check.Names() {
		if judge.Lookup(name).Finds == "" || !strings.Contains(string(text), "\n"+name+": ") {
			t.Errorf("%s needs a Definition, and a story in testdata that trips it", name)
		}
	}
}

// A teller turns sentences into a trace.
type teller struct {
	*script
	t *testing.T
	// it is the reconcile that began last, and changes are the IDs of all the changes so far.
	it          scriptReconcile
	changes     []trace.ID
	finalizers  map[trace.Ref][]string
	owners      map[trace.Ref][]trace.Owner
	generations map[trace.Ref]int64
	terms       judge.Terms
	inFull      bool
}

func verdictOn(t *testing.T, lines []string) string {
	s := &teller{t: t, finalizers: map[trace.Ref][]string{}, owners: map[trace.Ref][]trace.Owner{}, generations: map[trace.Ref]int64{}}
	var options judge.Options
	for ; strings.HasPrefix(lines[0], "given "); lines = lines[1:] {
		s.must(yaml.Unmarshal([]byte(strings.TrimPrefix(lines[0], "given ")), &options))
	}
	s.script = newScript(options)
	s.tell(lines)

	result := s.judge.Verdict(s.terms)
	var text strings.Builder
	for _, f := range slices.Concat(result.Findings, result.Waived) {
		if f.Waived != "" {
			text.WriteString("waived ")
		}
		fmt.Fprintf(&text, "%s: %s\n", f.Check, f.Message)
		for i := 0; s.inFull && i < len(f.Story); i++ {
			fmt.Fprintf(&text, "  %s\n", f.Story[i].Text)
		}
		if s.inFull && f.Waived == "" {
			fmt.Fprintf(&text, "  waiver: %s\n", f.Waiver)
		}
	}
	for _, why := range result.CannotJudge {
		fmt.Fprintf(&text, "cannot judge: %s\n", why)
	}
	if text.Len() == 0 {
		return "no finding\n"
	}
	return text.String()
}

// loop heads a block of indented lines, in which $i counts from 0 and $j from 1.
var loop = regexp.MustCompile(`^(\d+) times(, backing off)?:$`)

func (s *teller) tell(lines []string) {
	for len(lines) > 0 {
		line := lines[0]
		lines = lines[1:]
		head := loop.FindStringSubmatch(line)
		if head == nil {
			s.say(line)
			continue
		}
		var block []string
		for ; len(lines) > 0 && strings.HasPrefix(lines[0], "  "); lines = lines[1:] {
			block = append(block, lines[0][2:])
		}
		for i := range s.number(head[1]) {
			if head[2] != "" {
				s.wait(min(5*time.Millisecond<<i, 1000*time.Second))
			}
			s.tell(strings.Split(strings.NewReplacer("$i", strconv.Itoa(i), "$j", strconv.Itoa(i+1)).Replace(strings.Join(block, "\n")), "\n"))
		}
	}
}

// say takes a line of sentences, which "; " separates.
func (s *teller) say(line string) {
	for text := range strings.SplitSeq(line, "; ") {
		i := slices.IndexFunc(sentences, func(known sentence) bool { return known.form.MatchString(text) })
		if i < 0 {
			s.t.Fatalf("no such sentence: %s", text)
		}
		sentences[i].do(s, sentences[i].form.FindStringSubmatch(text)[1:])
	}
}

type sentence struct {
	form *regexp.Regexp
	do   func(s *teller, words []string)
}

func says(form string, do func(*teller, []string)) sentence {
	return sentence{regexp.MustCompile("^" + form + "$"), do}
}

// Who acts is "operator", "standby" (its second instance), "other", "neighbour", "user", "cluster", or "it": the
// last reconcile. An object is Kind/name. A field is "path old -> new", in JSON with - for none.
var sentences = []sentence{
	says(`(\S+) go(?:es)? by`, func(s *teller, w []string) { s.wait(s.duration(w[0])) }),
	says(`the script takes the step (\S+)`, func(s *teller, w []string) { s.step(w[0]) }),
	says(`the world settles, and reconciles are forced`, func(s *teller, _ []string) { s.step("settle"); s.step("forcePasses") }),
	says(`the fault (\S+) strikes(?: for (\S+))?`, func(s *teller, w []string) {
		s.emit(trace.Record{Fault: &trace.Fault{Type: w[0], For: s.duration(cmp.Or(w[1], "0"))}})
	}),
	says(`the (goal|always|expect|assertion) "(.*)" is (met|not met)(?:: (.*))?`, func(s *teller, w []string) {
		s.emit(trace.Record{Condition: &trace.Condition{Kind: w[0], Name: w[1], Met: w[2] == "met", Detail: w[3]}})
	}),
	says(`an expect that reads (.*) fails`, func(s *teller, w []string) {
		condition := &trace.Condition{Kind: check.Expect, Name: "it"}
		for name := range strings.SplitSeq(w[0], " and ") {
			condition.Read = append(condition.Read, object(name))
		}
		s.emit(trace.Record{Condition: condition})
	}),
	says(`the run ends at rest`, func(s *teller, _ []string) { s.emit(trace.Record{End: &trace.End{AtRest: true}}) }),
	says(`the run rests for a minute, and ends`, func(s *teller, _ []string) { s.rest() }),
	says(`the run is cut off`, func(s *teller, _ []string) { s.cutOff() }),
	says(`(\S+) ends otherwise than in another run: (.*)`, func(s *teller, w []string) {
		s.terms.Differences = append(s.terms.Differences, trace.Condition{Object: object(w[0]), Detail: w[1]})
	}),
	says(`Jobs are made to fail`, func(s *teller, _ []string) { s.terms.Upsets |= judge.Sabotaged }),
	says(`it is compared with a run in which nothing happens`, func(s *teller, _ []string) { s.terms.Control = judge.Habits{} }),
	says(`in the runs that it is compared with, a pod of (\S+) is replaced`, func(s *teller, w []string) {
		s.terms.Control = judge.Habits{judge.Replacing(object(w[0]), 1): true}
	}),
	says(`the findings are told in full`, func(s *teller, _ []string) { s.inFull = true }),

	says(`(\w+) reconciles (\S+) on (event|two events|list|retry|timer|resync|force)`, func(s *teller, w []string) {
		trigger, causes := trace.Trigger(strings.Replace(w[2], "force", "forced", 1)), map[string]int{"event": 1, "two events": 2}[w[2]]
		if causes > 0 {
			trigger = trace.ByEvent
		}
		s.it = s.begin(s.who(w[0]).source, object(w[1]), trigger, s.changes[max(0, len(s.changes)-causes):]...)
	}),
	says(`it reads (\S+)`, func(s *teller, w []string) { s.it.read(object(w[0])) }),
	says(`it succeeds`, func(s *teller, _ []string) { s.it.finish(trace.Success) }),
	says(`it polls`, func(s *teller, _ []string) { s.it.finish(trace.RequeueAfter) }),
	says(`it fails: (.*)`, func(s *teller, w []string) { s.it.fail(w[0]) }),
	says(`it fails, since the database is down`, func(s *teller, _ []string) {
		s.emit(trace.Record{PassEnd: &trace.PassEnd{Pass: s.it.reconcile, Outcome: trace.Error, Error: "connection refused", Down: "database"}})
	}),
	says(`it hangs for (\S+)`, func(s *teller, w []string) {
		s.wait(s.duration(w[0]))
		s.emit(trace.Record{PassEnd: &trace.PassEnd{Pass: s.it.reconcile, Outcome: trace.Interrupted, Took: s.duration(w[0])}})
	}),
	// The braces hold fields of trace.Request or trace.Call, in lower case.
	says(`(\w+) asks to (\w+) (\S+?)(?:/(status))? (\{.*\})`, func(s *teller, w []string) {
		q := trace.Request{Verb: w[1], Object: object(w[2]), Subresource: w[3]}
		s.must(yaml.Unmarshal([]byte(w[4]), &q))
		s.who(w[0]).ask(q)
	}),
	says(`it calls the cloud (\{.*\})`, func(s *teller, w []string) {
		var call trace.Call
		s.must(yaml.Unmarshal([]byte(w[0]), &call))
		s.it.call(call)
	}),

	says(`(\w+) (updates|patches|applies) (\S+): (.*)`, func(s *teller, w []string) {
		c := trace.Change{Type: trace.Modified, Object: object(w[2])}
		for text := range strings.SplitSeq(w[3], " and ") {
			m := fieldChange.FindStringSubmatch(text)
			if m == nil {
				s.t.Fatalf("not a change of a field: %s", text)
			}
			if c.Fields = append(c.Fields, field(m[1], m[2], m[3])); m[1] == "metadata.finalizers" && m[3] != "" {
				s.must(json.Unmarshal([]byte(m[3]), &c.Finalizers))
				s.finalizers[c.Object] = c.Finalizers
			}
		}
		s.write(w[0], map[string]string{"updates": "update", "patches": "patch", "applies": "apply"}[w[1]], c)
	}),
	says(`(\w+) creates (\S+) for (\S+)`, func(s *teller, w []string) {
		owner := object(w[2])
		s.owners[object(w[1])] = []trace.Owner{{Kind: owner.Kind, Name: owner.Name, UID: owner.String(), Controller: true}}
		s.write(w[0], "create", trace.Change{Type: trace.Added, Object: object(w[1])})
	}),
	says(`(\w+) creates (\S+)(?: as (.*))?`, func(s *teller, w []string) {
		s.write(w[0], "create", trace.Change{Type: trace.Added, Object: object(w[1]), Content: json.RawMessage(w[2])})
	}),
	says(`(\w+) begins to delete (\S+)`, func(s *teller, w []string) {
		s.write(w[0], "delete", trace.Change{Type: trace.Modified, Object: object(w[1]), Deleting: true, Finalizers: s.finalizers[object(w[1])]})
	}),
	says(`(\w+) lets (\S+) go`, func(s *teller, w []string) {
		s.write(w[0], "update", trace.Change{Type: trace.Deleted, Object: object(w[1]), Deleting: true})
	}),
	says(`(\w+) deletes (\S+)`, func(s *teller, w []string) {
		s.write(w[0], "delete", trace.Change{Type: trace.Deleted, Object: object(w[1])})
	}),
	says(`(\w+) gives the Lease to (?:nobody|(\w+))`, func(s *teller, w []string) {
		s.write(w[0], "update", trace.Change{Type: trace.Modified, Object: trace.Ref{Group: "coordination.k8s.io", Kind: "Lease", Name: "l"},
			Content: json.RawMessage(`{"spec":{"holderIdentity":"` + w[1] + `","leaseDurationSeconds":15}}`)})
	}),
	says(`(\w+) exits: (.*)`, func(s *teller, w []string) {
		s.emit(trace.Record{Process: &trace.Process{Source: s.who(w[0]).source, Event: trace.Exited, Detail: w[1]}})
	}),
	says(`(\w+) panics in (.*): (.*)`, func(s *teller, w []string) {
		p := &trace.Panic{Source: s.who(w[0]).source, Value: w[2]}
		for function := range strings.SplitSeq(w[1], ", called by ") {
			p.Stack = append(p.Stack, trace.Frame{Function: function, File: "/src/" + function + ".go", Line: 7})
		}
		s.emit(trace.Record{Panic: p})
	}),
}

var fieldChange = regexp.MustCompile(`^(\S+) (?:-|(\S+)) -> (?:-|(.+))$`)

func (s *teller) write(by, verb string, c trace.Change) {
	who := s.who(by)
	if slices.ContainsFunc(c.Fields, func(f trace.Field) bool { return strings.HasPrefix(f.Path, "spec.") }) {
		s.generations[c.Object]++
	}
	c.Generation, c.Owners = s.generations[c.Object], s.owners[c.Object]
	s.changes = append(s.changes, s.changeBy(verb, who.source, who.reconcile, c))
}

func (s *teller) who(name string) scriptReconcile {
	if name == "it" {
		return s.it
	}
	source, ok := map[string]trace.Source{"operator": operator, "standby": standby, "other": other, "neighbour": neighbour, "user": user,
		"cluster": {Process: "kubelet", Role: trace.RoleActor}}[name]
	if !ok {
		s.t.Fatalf("nobody is called %s", name)
	}
	return scriptReconcile{s.script, source, 0}
}

func object(text string) trace.Ref {
	kind, name, _ := strings.Cut(text, "/")
	o := ref(kind, name)
	o.Kind, o.Group, _ = strings.Cut(kind, ".")
	return o
}

func (s *teller) number(text string) int {
	n, err := strconv.Atoi(text)
	s.must(err)
	return n
}

func (s *teller) duration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	s.must(err)
	return d
}

func (s *teller) must(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}
