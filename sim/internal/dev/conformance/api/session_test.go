package api

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 2 * time.Minute

// server is the real API server, the simulator or the fake client.
type server interface {
	// do answers a request. For a watch it also returns the events, which end with the context.
	do(context.Context, request) (answer, <-chan any, error)
}

// errCannotAsk means that a server has no way to be given the request.
var errCannotAsk = errors.New("the request cannot be expressed")

// session is one rule or random sequence under way on one server.
type session struct {
	server    server
	namespace string
	hook, ca  string
	lags      bool // whether "await" repeats
	answers   []answer
	events    <-chan any
}

//go:embed testdata/samples.yaml
var samplesText string

var samples = sync.OnceValues(func() (any, error) { return parseYAML(samplesText) })

func clone(value any) any { return runtime.DeepCopyJSONValue(value) }

func (s *session) sample(name string) (sample, error) {
	all, err := samples()
	if err != nil {
		return sample{}, err
	}
	entry, found := lookup(all, name).(object)
	if !found {
		return sample{}, fmt.Errorf("no sample is named %q", name)
	}
	own := mapStrings(entry, s.expand).(object)
	return sample{own["resource"].(string), own["scope"] == "Cluster", own["object"].(object)}, nil
}

// open makes the session's namespace, with the ServiceAccount that a pod needs.
func (s *session) open(ctx context.Context) error {
	for _, target := range []string{"namespace/$ns", "serviceaccount/default"} {
		if _, err := s.play(ctx, step{text: "create " + target, verb: "create", target: target, code: 201}); err != nil {
			return err
		}
	}
	return nil
}

// run plays a rule up to the first step that does not go as written, and returns the answers so far.
func (s *session) run(ctx context.Context, r rule) ([]answer, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := s.open(ctx); err != nil {
		return nil, err
	}
	for _, step := range r.steps {
		a, err := s.play(ctx, step)
		s.answers = append(s.answers, a)
		if err != nil {
			return s.answers, fmt.Errorf("%s: %w", step.place, err)
		}
	}
	return s.answers, nil
}

func (s *session) play(ctx context.Context, step step) (answer, error) {
	switch step.verb {
	case "define":
		return s.define(ctx, step)
	case "pause":
		time.Sleep(1100 * time.Millisecond)
		return answer{Code: http.StatusOK}, nil
	}
	a, err := s.try(ctx, step)
	for end := time.Now().Add(patience); err != nil && step.await && s.lags && time.Now().Before(end); {
		time.Sleep(50 * time.Millisecond)
		a, err = s.try(ctx, step)
	}
	return a, err
}

// define creates a CRD with the body as the schema of its spec, and waits until it is served.
func (s *session) define(ctx context.Context, definition step) (answer, error) {
	definition.verb = "create"
	definition.body = "{spec: {versions: [{schema: {openAPIV3Schema: {properties: {spec: " + cmp.Or(definition.body, "{}") + "}}}}]}}"
	a, err := s.play(ctx, definition)
	if err != nil || a.Code != http.StatusCreated {
		return a, err
	}
	established := step{await: true, verb: "get", target: "crd/widgets.$ns.example.com", code: http.StatusOK}
	if s.lags {
		established.pattern = `{status: {conditions: [{}, {type: Established, status: "True"}]}}`
	}
	if _, err = s.play(ctx, established); err == nil {
		_, err = s.play(ctx, step{await: true, verb: "get", target: "widget", code: http.StatusOK})
	}
	return answer{Code: a.Code}, err
}

func (s *session) try(ctx context.Context, step step) (answer, error) {
	pattern, err := s.parse(step.pattern)
	if err != nil {
		return answer{}, err
	}
	var a answer
	if events, _ := pattern.([]any); step.verb == "events" {
		a = s.readEvents(len(events))
	} else if a, err = s.send(ctx, step); err != nil {
		return a, err
	}
	if a.Code != step.code || pattern != nil && !matches(pattern, a.Body) {
		return a, fmt.Errorf("%s\ngot %.3000s", step.text, encode(a))
	}
	return a, nil
}

func (s *session) readEvents(n int) answer {
	var events []any
	for timeout := time.After(patience); len(events) < n; {
		select {
		case event, open := <-s.events:
			if !open {
				return answer{Code: 200, Body: events}
			}
			events = append(events, event)
		case <-timeout:
			return answer{Code: 504, Body: events}
		}
	}
	return answer{Code: 200, Body: events}
}

func (s *session) send(ctx context.Context, step step) (answer, error) {
	r, err := s.address(step.verb, step.target)
	if err != nil {
		return answer{}, err
	}
	if r.body, err = s.parse(step.body); err != nil {
		return answer{}, err
	}
	patch := r.body
	if patch == nil {
		patch = object{}
	}
	switch step.verb {
	case "create", "put", "apply":
		if _, raw := r.body.(string); !raw {
			r.body = overlay(named(r.object, r.name), patch)
		}
	case "update":
		read := r
		read.verb, read.query, read.body = "get", nil, nil
		current, _, err := s.server.do(ctx, read)
		if err != nil {
			return answer{}, err
		}
		r.verb, r.body = "put", overlay(current.Body, patch)
	}
	a, events, err := s.server.do(ctx, r)
	if events != nil {
		s.events = events
	}
	return a, err
}

func named(obj object, name string) object {
	if name == "" {
		return obj
	}
	return overlay(obj, object{"metadata": object{"name": name}}).(object)
}

// address reads a target such as deployment/a/status?dryRun=All.
func (s *session) address(verb, target string) (r request, err error) {
	target, query, _ := strings.Cut(s.expand(target), "?")
	r = request{verb: verb, query: url.Values{}}
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		key, value, _ := strings.Cut(pair, "=")
		r.query.Add(key, strings.ReplaceAll(value, "%20", " "))
	}
	r.namespace = s.namespace
	if strings.HasPrefix(target, "/") {
		r.path = target
		return r, nil
	}
	parts := append(strings.Split(target, "/"), "", "")
	r.name, r.subresource = parts[1], parts[2]
	r.sample, err = s.sample(parts[0])
	return r, err
}

func (s *session) parse(text string) (any, error) {
	value, err := parseYAML(text)
	return mapStrings(value, s.expand), err
}

var (
	variable      = regexp.MustCompile(`\$(ns|hook|ca|(rv|uid|name|next|token|kb)(\d+))`)
	variablePaths = map[string]string{"rv": "metadata.resourceVersion", "uid": "metadata.uid", "name": "metadata.name", "next": "metadata.continue", "token": "status.token"}
)

func (s *session) expand(text string) string {
	return variable.ReplaceAllStringFunc(text, func(name string) string {
		m := variable.FindStringSubmatch(name)
		n, _ := strconv.Atoi(m[3]) // It matched as digits, or is unused.
		switch {
		case m[2] == "kb":
			return strings.Repeat("x", n<<10)
		case m[2] != "" && n <= len(s.answers):
			value, _ := lookup(s.answers[n-1].Body, variablePaths[m[2]]).(string)
			return value
		}
		return cmp.Or(map[string]string{"ns": s.namespace, "hook": s.hook, "ca": s.ca}[m[1]], name)
	})
}

// mapStrings returns a copy of the value with each string, and each key, passed through f.
func mapStrings(value any, f func(string) string) any {
	switch value := value.(type) {
	case string:
		return f(value)
	case []any:
		mapped := make([]any, len(value))
		for i := range value {
			mapped[i] = mapStrings(value[i], f)
		}
		return mapped
	case object:
		mapped := make(object, len(value))
		for key := range value {
			mapped[f(key)] = mapStrings(value[key], f)
		}
		return mapped
	}
	return value
}
