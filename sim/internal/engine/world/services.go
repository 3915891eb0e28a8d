package world

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/engine/stub"
	"github.com/reconsim/reconsim/sim/program"
)

// DefaultServiceLatency is the round trip to a service that no one declared.
const DefaultServiceLatency = 20 * time.Millisecond

// A Service is something outside the cluster. It answers to its name and its hosts, of
// which each is a pattern for [stub.Route]. One reached only through wrapped calls has no Handler.
type Service struct {
	Name    string
	Hosts   []string
	Handler http.Handler
	// State shows the service's state. The default is the Handler's, if it is a program.Stateful.
	State func() any
	// Latency is a call's whole round trip, which varies by up to Jitter of itself.
	Latency time.Duration
	Jitter  float64
	// Down refuses every connection. It stands for what cannot be stubbed, such as a database.
	Down bool
}

type service struct {
	Service
	outages int
}

func (s *service) state() any {
	if s.State != nil {
		return s.State()
	}
	if stateful, ok := s.Handler.(program.Stateful); ok {
		return stateful.State()
	}
	return nil
}

// Serve adds a service.
func (w *World) Serve(s Service) error {
	if _, err := w.service(s.Name); err == nil || s.Name == "" {
		return fmt.Errorf("a service needs a name of its own, and %q is not one", s.Name)
	}
	if s.Latency < 0 || !(s.Jitter >= 0 && s.Jitter <= 1) {
		return errors.New("a latency cannot be negative, and jitter lies between 0 and 1")
	}
	w.services = append(w.services, &service{Service: s})
	return nil
}

func (w *World) service(name string) (*service, error) {
	var names []string
	for _, s := range w.services {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return nil, spelling.Unknown("service", name, names)
}

// State returns what a service shows of itself, in JSON shape.
func (w *World) State(name string) (any, error) {
	s, err := w.service(name)
	if err != nil {
		return nil, err
	}
	state := s.state()
	if state == nil {
		return nil, fmt.Errorf("service %q shows no state", name)
	}
	var shaped map[string]any
	data, err := json.Marshal(state)
	if err == nil {
		err = json.Unmarshal(data, &shaped)
	}
	if err != nil {
		return nil, fmt.Errorf("the state of service %q is not a JSON object: %w", name, err)
	}
	return shaped, nil
}

// Call calls a service as the script, which changes the outside world with no Kubernetes event.
func (w *World) Call(name, method, path string, body []byte) error {
	s, err := w.service(name)
	if err != nil {
		return err
	}
	if s.Handler == nil {
		return fmt.Errorf("service %q has no handler", name)
	}
	request, err := http.NewRequest(cmp.Or(method, http.MethodPost), "http://service.invalid/"+strings.TrimPrefix(path, "/"), nil)
	if err != nil || !w.step("call", name+" "+request.Method+" "+path) {
		return err
	}
	request.Host = name
	answer := newReply()
	w.serveCall(s, answer, request, body)
	if answer.code >= 400 {
		return fmt.Errorf("%s %s on %s: %s", request.Method, path, name, w.complaint(answer))
	}
	w.rest.change(w.Now(), process.Lineage{})
	w.CheckAlways()
	return nil
}

// complaint is the status and the start of the body.
func (w *World) complaint(r *reply) string {
	text := w.trace.secrets.Hide(string(r.body))
	text = strings.Join(strings.Fields(text[:min(len(text), 400)]), " ")
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", r.code, http.StatusText(r.code), strings.ToValidUTF8(text, "")), ": ")
}

// ForStubs is what stubs need of this run.
func (w *World) ForStubs() stub.Run {
	return stub.Run{Seed: w.kernel.Seeded(kernel.Key("stubs")), Hide: w.trace.secrets.Hide, GiveUp: func(why string) {
		w.Note(why, true)
		w.gaveUp = true
		w.kernel.Halt()
	}}
}

// Carry makes a reply a [stub.Courier].
func (r *reply) Carry(delay time.Duration, unchanged bool) {
	r.delay, r.unchanged = r.delay+delay, unchanged
}

// ServeOperands has handler answer for pods' logs, commands and proxies, by the path of the API request.
func (w *World) ServeOperands(handler http.Handler) { w.operands = handler }

func (w *World) serveOperand(out http.ResponseWriter, request *http.Request) {
	if w.operands == nil {
		w.operands = stub.NewPods(nil, w.ForStubs())
	}
	w.operands.ServeHTTP(out, request)
	w.probeAgain(w.operands)
}
