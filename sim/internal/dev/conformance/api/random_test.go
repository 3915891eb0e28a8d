package api

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

var (
	firstSeed = flag.Int("first-seed", 0, "the first random sequence to run on the real server")
	seedCount = flag.Int("seeds", recordedSeeds, "how many random sequences to run on the real server")
)

const (
	// recordedSeeds are the sequences whose real answers are committed, as digests.
	recordedSeeds  = 120
	sequenceLength = 20
)

//go:embed testdata/rich.yaml
var richText string

// rich has objects that use many of their kind's fields. Random objects are these, damaged.
var rich = sync.OnceValues(func() (any, error) { return parseYAML(richText) })

// sequence makes random calls about two objects of one kind. Its calls depend only on its seed and on the answers
// so far, so two servers that agree get the same calls.
type sequence struct {
	*session
	mutator
	sample
	model object

	canonical *canonical
	calls     []string
	transcript
}

func runSequence(ctx context.Context, seed int, newSession func(namespace string) *session) (*sequence, error) {
	all, err := rich()
	if err != nil {
		return nil, err
	}
	entries := lookup(all, "objects").([]any)
	q := &sequence{session: newSession(fmt.Sprintf("seq%06d", seed)), mutator: mutator{rand.New(rand.NewPCG(uint64(seed), 0))}}
	entry := mapStrings(entries[seed%len(entries)], q.expand)
	name := lookup(entry, "sample").(string)
	q.title, q.canonical = fmt.Sprintf("seed %d, %s", seed, name), q.session.canonical()
	q.canonical.anyPort = true
	if q.sample, err = q.session.sample(name); err != nil {
		return nil, err
	}
	q.model = overlay(q.object, lookup(entry, "object")).(object)
	if err := q.open(ctx); err != nil {
		return nil, err
	}
	if schema := lookup(entry, "schema"); schema != nil {
		if _, err := q.define(ctx, step{target: "crd", body: encode(schema), code: 201}); err != nil {
			return nil, err
		}
	}
	for range sequenceLength {
		if err := q.next(ctx); err != nil {
			// The real server panics on a few invalid objects, and resets the stream. The sequence ends there.
			if strings.Contains(err.Error(), "INTERNAL_ERROR") {
				break
			}
			return nil, err
		}
	}
	return q, nil
}

func (q *sequence) next(ctx context.Context) error {
	r := request{verb: "get", sample: q.sample, namespace: q.namespace, name: pick(q.Rand, "a", "a", "a", "b"), query: url.Values{}}
	if q.clusterScoped {
		r.name = q.namespace + r.name
	}
	current, _, err := q.server.do(ctx, r)
	if err != nil {
		return err
	}
	if current.Code == 200 {
		q.change(&r, current.Body.(object))
	} else {
		q.create(&r)
	}
	if r.verb != "get" {
		r.query.Set("fieldManager", pick(q.Rand, "one", "two"))
		if q.IntN(15) == 0 && r.verb != "delete" {
			r.query.Set("dryRun", "All")
		}
	}
	a, _, err := q.server.do(ctx, r)
	if err == nil && a.Code == 201 && !a.dryRun && (q.kind() == "Job" || q.kind() == "PersistentVolumeClaim") {
		// An empty patch takes the first rewrite, which is a known difference, out of the sequence.
		a.Body, err = q.rewrite(ctx, r)
	}
	if err != nil {
		return err
	}
	q.calls = append(q.calls, fmt.Sprintf("%s %s?%s %s", r.verb, r.urlPath(), r.query.Encode(), encode(r.body)))
	q.transcript.answers = append(q.transcript.answers, q.canonical.answer(a))
	return nil
}

func (q *sequence) rewrite(ctx context.Context, r request) (any, error) {
	r.verb, r.body = "merge", object{}
	a, _, err := q.server.do(ctx, r)
	return a.Body, err
}

func (q *sequence) randomObject(name string) object {
	obj := clone(q.model).(object)
	for range q.IntN(4) {
		q.drop(obj)
	}
	for range q.IntN(3) {
		q.mutate(obj, q.model, "")
	}
	return named(obj, name)
}

func (q *sequence) create(r *request) {
	r.verb, r.body = pick(q.Rand, "create", "create", "create", "create", "create", "apply", "apply", "put"), q.randomObject(r.name)
}

func (q *sequence) change(r *request, current object) {
	changed := clone(current).(object)
	part := ""
	if q.model["status"] != nil && q.IntN(4) == 0 {
		r.subresource, part = "status", "status"
		changed["status"] = overlay(changed["status"], q.model["status"])
	}
	for range 1 + q.IntN(2) {
		q.mutate(changed, q.model, part)
	}
	switch n := q.IntN(20); {
	case n < 7:
		r.verb, r.body = "put", changed
	case n < 11:
		r.verb, r.body = pick(q.Rand, "merge", "merge", "strategic"), mergePatch(current, changed)
	case n < 12:
		key := pick(q.Rand, slices.Sorted(maps.Keys(changed))...)
		r.verb, r.body = "json", []any{object{"op": "add", "path": "/" + key, "value": changed[key]}}
	case n < 15:
		r.verb, r.body = "apply", q.randomObject(r.name)
		if q.IntN(2) == 0 {
			r.query.Set("force", "true")
		}
	case n < 16:
		r.verb, r.body = pick(q.Rand, "put", "create"), q.randomObject(r.name)
	case n < 17:
		r.verb, r.body = "merge", object{"metadata": object{"finalizers": pick[any](q.Rand, nil, []any{"example.com/f"})}}
	case n < 18 && !q.clusterScoped:
		r.name, r.subresource = "", ""
		r.query.Set("labelSelector", pick(q.Rand, "", "app=a", "!app"))
	default:
		r.verb, r.subresource = "delete", ""
		r.body = object{"propagationPolicy": pick[any](q.Rand, nil, "Background", "Background", "Foreground")}
	}
}

func mergePatch(from, to object) object {
	patch := object{}
	for key := range from {
		if to[key] == nil {
			patch[key] = nil
		}
	}
	for key, value := range to {
		a, wasObject := from[key].(object)
		b, isObject := value.(object)
		if encode(from[key]) != encode(value) {
			if patch[key] = value; wasObject && isObject {
				patch[key] = mergePatch(a, b)
			}
		}
	}
	return patch
}

func (q *sequence) digests() transcript {
	tr := transcript{title: q.title}
	for _, a := range q.transcript.answers {
		sum := sha256.Sum256([]byte(a))
		tr.answers = append(tr.answers, fmt.Sprintf("%s %x", a[len(`{"code":`):][:3], sum[:6]))
	}
	return tr
}

func TestRandomSequencesGiveTheRealAnswers(t *testing.T) {
	recorded := readRecording(t, "random")
	for seed := range recordedSeeds {
		q, err := runSequence(t.Context(), seed, simulatorSession)
		must(t, err)
		want, found := recorded[q.title]
		if !found {
			t.Fatalf("%s is not recorded: run `make conformance-record`", q.title)
		}
		if i, how := firstDifference(want, q.digests().answers[:len(want)]); i >= 0 {
			t.Errorf("%s: call %d differs\n%s\nTo see how, with KUBEBUILDER_ASSETS set: go test -run RealServer/random -first-seed %d -seeds 1", q.title, i+1, how, seed)
		}
	}
}

// compareRandomSequences runs each sequence on both servers.
func compareRandomSequences(t *testing.T, real func(string) *session) {
	digests := make([]transcript, *seedCount)
	concurrently(*seedCount, func(n int) {
		want, err := runSequence(t.Context(), *firstSeed+n, real)
		if err != nil {
			t.Errorf("seed %d on the real server: %v", *firstSeed+n, err)
			return
		}
		digests[n] = want.digests()
		got, err := runSequence(t.Context(), *firstSeed+n, simulatorSession)
		if err != nil {
			t.Errorf("%s on the simulator: %v", want.title, err)
		} else if i, how := firstDifference(want.transcript.answers, got.transcript.answers[:len(want.calls)]); i >= 0 {
			t.Errorf("%s: call %d differs\n%s\nThe call: %s", want.title, i+1, how, want.calls[i])
		}
	})
	codes := map[string]int{}
	for _, tr := range digests {
		for _, a := range tr.answers {
			codes[a[:3]]++
		}
	}
	t.Logf("the real server's answers, by code: %v", codes)
	if *record && *firstSeed == 0 && *seedCount >= recordedSeeds {
		writeRecording(t, "random", digests[:recordedSeeds])
	}
}
