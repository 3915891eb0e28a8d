package api

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	firstTrial = flag.Int("first-trial", 0, "the seed of the fuzzer's first trial")
	fuzzTime   = flag.Duration("fuzz-time", 0, "how long to fuzz for, in place of the short slice")
)

// fuzzed are the samples of the built-in kinds, and managed those of the kinds that an actor works on at once.
var (
	fuzzed = append(strings.Fields(`configmap secret serviceaccount namespace node lease endpoints endpointslice networkpolicy pdb
		csidriver role clusterrole rolebinding clusterrolebinding pv pvc service event newevent pod pod pod podtemplate deployment replicaset
		statefulset daemonset rc revision job cronjob hpa hpav1 ingress limitrange quota runtimeclass csr`), dryKinds...)
	managed = strings.Fields("deployment replicaset statefulset job service pdb quota")
)

//go:embed testdata/differences.txt
var knownText string

// known matches the differences that docs/fidelity.md lists.
var known = sync.OnceValue(func() *regexp.Regexp {
	patterns := slices.DeleteFunc(strings.Split(knownText, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")$")
})

// A fuzzer plays seeded trials on the real server and on the simulator, and shrinks each new difference.
type fuzzer struct {
	t    *testing.T
	real func(namespace string) *session
	// plays counts the trials and the attempts at shrinking, and gives each a namespace.
	plays atomic.Int64

	mu sync.Mutex
	// codes counts the real server's answers, and met the trials that showed each difference.
	codes map[int]int
	met   map[string]int
}

// fuzz plays slice trials, or as many as -fuzz-time allows.
func fuzz(t *testing.T, real func(string) *session, samples []string, actors bool, slice int) {
	f := &fuzzer{t: t, real: real, codes: map[int]int{}, met: map[string]int{}}
	models, err := readSchemas(t.Context(), real("default"), samples)
	must(t, err)
	began, trials := time.Now(), 0
	for ; trials == 0 || time.Since(began) < *fuzzTime; trials += slice {
		concurrently(slice, func(n int) {
			seed := *firstTrial + trials + n
			name := samples[seed%len(samples)]
			of, _ := real("default").sample(name) // Its schema has been read.
			f.try(seed, generator{rand.New(rand.NewPCG(uint64(seed), 1)), models, actors}.trial(name, of))
		})
	}
	t.Logf("%d trials in %v; the real server's answers, by code: %v", trials, time.Since(began).Round(time.Second), f.codes)
	for _, name := range slices.Sorted(maps.Keys(f.met)) {
		t.Logf("%5d %s", f.met[name], name)
	}
}

func (f *fuzzer) try(seed int, tr trial) {
	o := f.play(tr)
	f.mu.Lock()
	for _, code := range o.codes {
		f.codes[code]++
	}
	novel := ""
	for _, name := range o.differences {
		if f.met[name]++; f.met[name] == 1 && novel == "" && !known().MatchString(name) {
			novel = name
		}
	}
	f.mu.Unlock()
	if novel == "" {
		return
	}
	tr.moves = tr.moves[:len(o.codes)]
	// The real controllers race with their caches, so a difference must come twice.
	if tr.actors && !slices.Contains(f.play(tr).differences, novel) {
		return
	}
	tr, o = f.shrink(tr, o, novel)
	var rule strings.Builder
	for i, code := range o.codes {
		fmt.Fprintf(&rule, "%s %s %s => %d\n", tr.moves[i].verb, tr.moves[i].target, encode(tr.moves[i].body), code)
	}
	f.t.Errorf("trial %d\n== %s\n%s%.1500s", seed, novel, &rule, o.detail)
}

// shrink drops steps, fields and items for as long as the difference stays.
func (f *fuzzer) shrink(tr trial, o outcome, name string) (trial, outcome) {
	attempts := 60
	if tr.actors {
		attempts = 6 // Each that still differs waits out the real controllers.
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for _, moves := range smallerTrials(tr.moves) {
			if attempts--; attempts < 0 {
				break
			}
			candidate := trial{tr.sample, tr.actors, moves}
			if next := f.play(candidate); slices.Contains(next.differences, name) {
				tr, o, shrunk = candidate, next, true
				break
			}
		}
	}
	return tr, o
}

func smallerTrials(moves []move) (all [][]move) {
	if last := moves[len(moves)-1]; len(moves) > 2 {
		all = append(all, []move{{"create", moves[0].target, object{}}, last})
	}
	for i := range len(moves) - 1 {
		all = append(all, slices.Delete(slices.Clone(moves), i, i+1))
	}
	for i, m := range slices.Backward(moves) {
		for _, m.body = range smaller(m.body) {
			all = append(all, slices.Replace(slices.Clone(moves), i, i+1, m))
		}
	}
	return all
}

// smaller gives the values that lack one field or item of value, at any depth.
func smaller(value any) (all []any) {
	switch value := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			rest := maps.Clone(value)
			delete(rest, key)
			all = append(all, rest)
			for _, part := range smaller(value[key]) {
				changed := maps.Clone(value)
				changed[key], all = part, append(all, changed)
			}
		}
	case []any:
		for i := range value {
			if len(value) > 1 {
				all = append(all, slices.Delete(slices.Clone(value), i, i+1))
			}
			for _, part := range smaller(value[i]) {
				all = append(all, slices.Replace(slices.Clone(value), i, i+1, part))
			}
		}
	}
	return all
}

// An outcome is a trial as far as the first step at which the servers differ.
type outcome struct {
	codes []int
	// differences name what differs, with no value or index, so that one cause has few names.
	differences []string
	detail      string
}

func (f *fuzzer) play(tr trial) (o outcome) {
	ctx, namespace := f.t.Context(), fmt.Sprintf("fuzz%07d", f.plays.Add(1))
	real := f.real(namespace)
	var simulated []observation
	var err error
	if tr.actors {
		simulated, err = observeActors(namespace, tr)
	} else {
		simulated, err = observe(ctx, simulatorSession(namespace), tr, nil)
	}
	if err == nil {
		err = real.prepare(ctx)
	}
	names := real.canonical()
	names.anyPort = true
	for i := 0; err == nil && i < len(simulated) && len(o.differences) == 0; i++ {
		var a answer
		// The real server panics on a few invalid objects. The trial ends there.
		if a, err = real.send(ctx, tr.moves[i].step()); err != nil && strings.Contains(err.Error(), "INTERNAL_ERROR") || strings.Contains(encode(lookup(a.Body, "message")), "panic") {
			return o
		}
		o.codes = append(o.codes, a.Code)
		want, got := gist(a, names, tr.actors), simulated[i].gist
		if tr.actors && encode(want) == encode(got) && a.Code < 400 {
			want, got = awaitView(ctx, real, tr.sample, simulated[i].view), simulated[i].view
		}
		if o.differences = differences(tr.sample, want, got); len(o.differences) > 0 {
			_, o.detail = firstDifference([]string{encode(want)}, []string{encode(got)})
		}
	}
	if err != nil {
		f.t.Errorf("%v: %v", tr, err)
	}
	return o
}

// prepare is open for a server whose controller manager may be first to make the ServiceAccount.
func (s *session) prepare(ctx context.Context) error {
	for _, target := range []string{"namespace/$ns", "serviceaccount/default"} {
		if _, err := s.send(ctx, step{verb: "create", target: target}); err != nil {
			return err
		}
	}
	return nil
}

// An observation is the gist of a step's answer, and with actors, the objects in which they then rest.
type observation struct{ gist, view object }

func observe(ctx context.Context, s *session, tr trial, settle func() object) (seen []observation, err error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	names := s.canonical()
	names.anyPort = true
	for _, m := range tr.moves {
		a, err := s.send(ctx, m.step())
		if err != nil {
			return nil, err
		}
		if seen = append(seen, observation{gist: gist(a, names, tr.actors)}); settle != nil {
			seen[len(seen)-1].view = settle()
		}
	}
	return seen, nil
}

// gist is what a controller can act on: the code, each cause's field and reason, and the stored object.
func gist(a answer, names *canonical, withoutObject bool) object {
	names.passing = a.dryRun || a.Code >= 400
	g := object{"code": int64(a.Code)}
	if a.Code < 400 {
		if !withoutObject {
			g["stores"] = withoutIdleOwners(names.value("", a.Body))
		}
		return g
	}
	causes := object{}
	listed, _ := lookup(a.Body, "details.causes").([]any)
	for _, c := range listed {
		causes[names.text(fmt.Sprint(lookup(c, "field"), " ", lookup(c, "reason")))] = lookup(c, "message")
	}
	g["causes"], g["message"] = causes, lookup(a.Body, "message")
	return g
}

// withoutIdleOwners drops the ownership of fields that an object does not hold, such as those of a feature that is off.
func withoutIdleOwners(stored any) any {
	var prune func(owned object, value any) (holdsAny bool)
	prune = func(owned object, value any) (holdsAny bool) {
		fields, isObject := value.(object)
		if list, isList := value.([]any); !isObject {
			return value != nil && (!isList || len(list) > 0)
		}
		for key, below := range owned {
			if name, isField := strings.CutPrefix(key, "f:"); isField && !prune(below.(object), fields[name]) {
				delete(owned, key)
			}
		}
		return true
	}
	entries, _ := lookup(stored, "metadata.managedFields").([]any)
	for _, entry := range entries {
		owned, _ := lookup(entry, "fieldsV1").(object)
		prune(owned, stored)
	}
	return stored
}

var (
	index = regexp.MustCompile(`\[[^]]*\]`)
	// podPart is the way to a pod's spec.
	podPart = regexp.MustCompile(`^\w+ (spec\.)?(jobTemplate\.spec\.)?template\.spec\.|^pod spec\.`)
	// freeKeys are the maps whose keys are data.
	freeKeys = regexp.MustCompile(`\b(managedFields|labels|annotations|data|limits|requests|hard|used|capacity|allocatable)\..*`)
)

// differences compares two gists or two views.
func differences(kind string, real, got object) (names []string) {
	add := func(how, place string) {
		place = podPart.ReplaceAllString(kind+" "+index.ReplaceAllString(place, ""), kind+" (pod) ")
		names = append(names, how+" "+strings.Replace(place, "initContainers", "containers", 1))
	}
	realCauses, _ := real["causes"].(object)
	gotCauses, _ := got["causes"].(object)
	for _, side := range []struct {
		has, lacks object
		how        [2]string
		accepts    bool
	}{
		{realCauses, gotCauses, [2]string{"omits", "accepts"}, gotCauses == nil},
		{gotCauses, realCauses, [2]string{"adds", "refuses"}, realCauses == nil},
	} {
		for cause := range side.has {
			if _, found := side.lacks[cause]; !found && side.accepts {
				add(side.how[1], cause)
			} else if !found {
				add(side.how[0], cause)
			}
		}
	}
	if len(names) == 0 && real["code"] != got["code"] {
		add("answers", fmt.Sprint(got["code"], " for ", real["code"]))
	}
	for _, part := range []string{"stores", "makes"} {
		if len(names) == 0 {
			eachDifference(real[part], got[part], "", func(path string) { add(part, freeKeys.ReplaceAllString(path[min(1, len(path)):], "$1")) })
		}
	}
	slices.Sort(names)
	// Ownership follows from the other fields.
	if others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.HasSuffix(name, "managedFields") }); len(others) > 0 {
		names = others
	}
	return slices.Compact(names)
}

func eachDifference(a, b any, path string, found func(path string)) {
	aFields, aIsObject := a.(object)
	bFields, bIsObject := b.(object)
	aItems, _ := a.([]any)
	bItems, _ := b.([]any)
	switch {
	case aIsObject && bIsObject:
		keys := maps.Clone(aFields)
		maps.Copy(keys, bFields)
		for key := range keys {
			eachDifference(aFields[key], bFields[key], path+"."+key, found)
		}
	case len(aItems) > 0 && len(aItems) == len(bItems):
		for i := range aItems {
			eachDifference(aItems[i], bItems[i], path, found)
		}
	case encode(a) != encode(b):
		found(path)
	}
}

// Here the real server is a simulator with one more rule.
func TestTheFuzzerNamesAndShrinksADifference(t *testing.T) {
	f := &fuzzer{t: t, real: func(namespace string) *session {
		s := simulatorSession(namespace)
		s.server = pausing{s.server}
		return s
	}}
	tr := trial{sample: "deployment", moves: []move{
		{"create", "deployment/a", object{"spec": object{"replicas": int64(2)}}},
		{"update", "deployment/a", object{"spec": object{"minReadySeconds": int64(1)}}},
		{"update", "deployment/a", object{"spec": object{"paused": true, "replicas": int64(3)}}},
	}}
	const name = "accepts deployment spec.paused FieldValueForbidden"
	o := f.play(tr)
	if !slices.Equal(o.differences, []string{name}) {
		t.Fatalf("the differences are %q", o.differences)
	}
	tr, _ = f.shrink(tr, o, name)
	if got := fmt.Sprint(tr.moves); got != "[{create deployment/a map[]} {update deployment/a map[spec:map[paused:true]]}]" {
		t.Errorf("it shrank to %s", got)
	}
}

// pausing is a server that refuses to pause a Deployment.
type pausing struct{ server }

func (p pausing) do(ctx context.Context, r request) (answer, <-chan any, error) {
	if lookup(r.body, "spec.paused") == true {
		return answer{Code: 422, Body: object{"details": object{"causes": []any{object{"field": "spec.paused", "reason": "FieldValueForbidden"}}}}}, nil, nil
	}
	return p.server.do(ctx, r)
}
