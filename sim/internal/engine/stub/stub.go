// Package stub answers for the world outside a cluster from data: HTTP services, and the
// logs, proxies and commands of pods. docs/stubs.md describes the YAML.
//
// A [Stub] pairs a match (match.go) with a reply (reply.go), and may act on a store of
// things on the way (store.go). A [Server] tries its stubs in order. When none matches, it
// tells its [Run], and gives the stub to paste (suggest.go). hosts.go chooses among
// services by a request's host, for stubs and Go handlers alike.
package stub

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/expression"
)

// A Stub is one entry of a service's "stubs", or of "pods". What it leaves out matches anything.
type Stub struct {
	Node *yaml.Node `yaml:",self"`

	Method string            `yaml:"method"`
	Path   string            `yaml:"path"`
	Query  map[string]string `yaml:"query"`
	Header map[string]string `yaml:"header"`
	Body   json.RawMessage   `yaml:"body"`

	// These are for pods. Exec is a command line, or a list of its words.
	Namespace string          `yaml:"namespace"`
	Pod       string          `yaml:"pod"`
	Container string          `yaml:"container"`
	Log       bool            `yaml:"log"`
	Exec      json.RawMessage `yaml:"exec"`

	// Probe has it answer the kubelet's readiness probes.
	Probe bool `yaml:"probe"`

	Store   *Store        `yaml:"store"`
	Reply   Reply         `yaml:"reply"`
	Latency time.Duration `yaml:"latency"`
}

// TemplateFields are the fields of a Stub whose "${…}" wait for a request.
var TemplateFields = []string{"store", "reply"}

// Templates evaluates the "${…}" of stubs.
type Templates struct {
	*expression.Scope
	parameters expression.Variables
}

// NewTemplates gives templates that see a scenario's parameters as well as the request.
func NewTemplates(parameters expression.Variables) (*Templates, error) {
	all := expression.Variables{}
	maps.Copy(all, parameters)
	maps.Copy(all, expression.Variables{"request": nil, "thing": nil, "things": nil, "stores": nil, "fresh": nil, "now": ""})
	scope, err := expression.NewScope(all)
	return &Templates{scope, parameters}, err
}

// A Rule is a Stub that is ready to serve. Runs may share it.
type Rule struct {
	stub      Stub
	place     string
	templates *Templates
	matcher
}

// Compile checks a stub of a service, or of pods. place says where it was written.
func Compile(s Stub, forPods bool, place string, templates *Templates) (*Rule, error) {
	ways := 0
	for _, given := range []bool{s.Probe, s.Log, s.Exec != nil, s.Path != ""} {
		if given {
			ways++
		}
	}
	switch {
	case s.Probe && (ways != 1 || s.Store != nil || s.Method != "" || s.Body != nil || s.Query != nil || s.Header != nil):
		return nil, errors.New(`a stub for a "probe" takes only "namespace", "pod", "container" and "reply"`)
	case forPods && ways != 1:
		return nil, errors.New(`a stub for pods needs exactly one of "log", "exec", "path" and "probe"`)
	case !forPods && !s.Probe && (s.Log || s.Exec != nil || s.Namespace+s.Pod+s.Container != ""):
		return nil, errors.New(`"log", "exec", "namespace", "pod" and "container" belong under "pods", not in a service`)
	}
	replies := []Reply{s.Reply}
	if s.Store != nil {
		if err := s.Store.validate(s); err != nil {
			return nil, err
		}
		replies = append(replies, s.Store.Missing, s.Store.Conflict)
	}
	for _, reply := range replies {
		if err := reply.validate(s.Exec != nil); err != nil {
			return nil, err
		}
	}
	m, err := newMatcher(s)
	return &Rule{stub: s, place: place, templates: templates, matcher: m}, err
}

// A Run is what a Server needs of the run that it serves.
type Run struct {
	// Seed decides the generated IDs.
	Seed uint64
	// Hide removes Secret values from text.
	Hide func(string) string
	// GiveUp says why the run cannot be judged.
	GiveUp func(why string)
}

// A Courier is an http.ResponseWriter that takes more than the reply: how much later it is to
// arrive, and whether the request has left all as it was.
type Courier interface {
	Carry(delay time.Duration, unchanged bool)
}

// A Server is the http.Handler of one service, or of all pods, in one run.
type Server struct {
	// service is empty for pods.
	service string
	rules   []*Rule
	run     Run

	mu     sync.Mutex
	stores map[string][]*thing
	// drawn counts the values of "fresh" so far.
	drawn uint64
}

// NewService serves the named service.
func NewService(name string, rules []*Rule, run Run) *Server {
	s := &Server{service: name, rules: rules, run: run, stores: map[string][]*thing{}}
	for _, rule := range rules {
		if store := rule.stub.Store; store != nil {
			s.stores[store.Name] = nil
		}
	}
	return s
}

// NewPods serves the requests that an API server passes on for pods' log, exec and proxy.
func NewPods(rules []*Rule, run Run) *Server { return NewService("", rules, run) }

// State gives the things of each store that is not private, oldest first.
func (s *Server) State() any {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.state()
	for _, rule := range s.rules {
		if store := rule.stub.Store; store != nil && store.Private {
			delete(state, store.Name)
		}
	}
	return state
}

func (s *Server) state() map[string]any {
	state := map[string]any{}
	for name, things := range s.stores {
		shown := []any{}
		for _, t := range things {
			shown = append(shown, t.shown())
		}
		state[name] = shown
	}
	return state
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q, err := readRequest(r, s.service == "")
	if err == nil {
		err = s.serve(w, q)
	}
	if err != nil {
		s.run.GiveUp(err.Error())
		http.Error(w, "no stub answers this request", http.StatusNotImplemented)
	}
}

func (s *Server) serve(w http.ResponseWriter, q *request) error {
	if matched, err := s.serveFirst(w, q); matched {
		return err
	}
	return errors.New(s.unmatched(q))
}

// serveFirst has the first stub that matches answer, if there is one.
func (s *Server) serveFirst(w http.ResponseWriter, q *request) (matched bool, err error) {
	for _, rule := range s.rules {
		params, matches := rule.match(q)
		if !matches {
			continue
		}
		if err := s.answer(w, rule, q, params); err != nil {
			return true, fmt.Errorf("%s: the stub cannot answer %s: %w", rule.place, q, err)
		}
		if d, ok := w.(Courier); ok {
			d.Carry(rule.stub.Latency, rule.stub.Store == nil)
		}
		return true, nil
	}
	return false, nil
}

func (s *Server) answer(w http.ResponseWriter, rule *Rule, q *request, params map[string]string) error {
	s.drawn++
	e := evaluator{rule.templates.Scope, expression.Variables{}}
	maps.Copy(e.variables, rule.templates.parameters)
	maps.Copy(e.variables, expression.Variables{
		"request": q.variable(params), "thing": nil, "things": []any{}, "stores": func() any { return s.state() },
		"fresh": fresh(s.run.Seed, s.service, s.drawn), "now": time.Now().UTC().Format(time.RFC3339),
	})
	reply, usual := rule.stub.Reply, outcome{status: http.StatusOK}
	if store := rule.stub.Store; store != nil {
		var err error
		if usual, err = s.act(store, q, params, e); err != nil {
			return err
		}
		switch usual.status {
		case http.StatusNotFound:
			reply = store.Missing
		case http.StatusConflict:
			reply = store.Conflict
		}
	}
	if q.way == wayExec {
		return reply.writeExec(w, usual, e)
	}
	return reply.writeHTTP(w, usual, e)
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
