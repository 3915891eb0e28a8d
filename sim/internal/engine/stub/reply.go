package stub

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/load/expression"
)

// A Reply is what a stub answers. Each value is a template.
type Reply struct {
	Status  string            `yaml:"status"`
	Headers map[string]string `yaml:"headers"`
	// Body is sent as it is if it is text, and otherwise as JSON.
	Body json.RawMessage `yaml:"body"`

	// These answer an exec.
	Stdout   json.RawMessage `yaml:"stdout"`
	Stderr   string          `yaml:"stderr"`
	ExitCode string          `yaml:"exitCode"`
}

// An outcome is what is sent where a Reply says nothing.
type outcome struct {
	status int
	body   any
}

func (r Reply) validate(forExec bool) error {
	switch {
	case forExec && (r.Status != "" || r.Headers != nil || r.Body != nil):
		return errors.New(`the reply to an exec has "stdout", "stderr" and "exitCode", not "status", "headers" or "body"`)
	case !forExec && (r.Stdout != nil || r.Stderr != "" || r.ExitCode != ""):
		return errors.New(`only the reply to an exec has "stdout", "stderr" and "exitCode"; this one has "status", "headers" and "body"`)
	case expression.IsTemplate(r.Status + r.ExitCode):
		return nil
	}
	_, badStatus := evaluator{}.status(r, outcome{status: http.StatusOK})
	_, badCode := evaluator{}.exitCode(r, 0)
	return errors.Join(badStatus, badCode)
}

func (r Reply) writeHTTP(w http.ResponseWriter, usual outcome, e evaluator) error {
	status, err := e.status(r, usual)
	if err != nil {
		return err
	}
	body, err := e.json(r.Body, usual.body)
	if err != nil {
		return err
	}
	switch body.(type) {
	case nil:
		body = ""
	case string:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	default:
		w.Header().Set("Content-Type", "application/json")
		if status == http.StatusNoContent && r.Status == "" {
			status = http.StatusOK
		}
	}
	for _, name := range sortedKeys(r.Headers) {
		value, err := e.text(r.Headers[name])
		if err != nil {
			return err
		}
		w.Header().Set(name, value)
	}
	w.WriteHeader(status)
	_, _ = w.Write([]byte(expression.Text(body))) // It fails only if the status allows no body.
	return nil
}

// ExecResult is the body of the answer to an exec.
type ExecResult struct {
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exitCode"`
}

func (r Reply) writeExec(w http.ResponseWriter, usual outcome, e evaluator) error {
	usualCode := 0
	if usual.status >= http.StatusBadRequest {
		usualCode = 1
	}
	stdout, badStdout := e.json(r.Stdout, "")
	stderr, badStderr := e.text(r.Stderr)
	code, badCode := e.exitCode(r, usualCode)
	if err := errors.Join(badStdout, badStderr, badCode); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(ExecResult{expression.Text(stdout), stderr, code})
}

// An evaluator fills in templates for one request.
type evaluator struct {
	scope     *expression.Scope
	variables expression.Variables
}

func (e evaluator) status(r Reply, usual outcome) (int, error) {
	return e.number("status", r.Status, usual.status, 200, 599)
}

func (e evaluator) exitCode(r Reply, usual int) (int, error) {
	return e.number("exitCode", r.ExitCode, usual, 0, 255)
}

func (e evaluator) number(name, template string, usual, least, most int) (int, error) {
	text, err := e.text(template)
	if err != nil || template == "" {
		return usual, err
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a number from %d to %d, not %q", name, least, most, text)
	}
	return n, nil
}

func (e evaluator) text(template string) (string, error) {
	value, err := e.value(template)
	return expression.Text(value), err
}

// json gives usual if there is no template.
func (e evaluator) json(template json.RawMessage, usual any) (any, error) {
	if template == nil {
		return usual, nil
	}
	var value any
	if err := utiljson.Unmarshal(template, &value); err != nil {
		return nil, err
	}
	return e.value(value)
}

// value fills in the texts and keys of a value in JSON shape.
func (e evaluator) value(template any) (any, error) {
	switch t := template.(type) {
	case string:
		if expression.IsTemplate(t) {
			return e.scope.Expand(t, e.variables)
		}
	case []any:
		items := make([]any, len(t))
		for i, item := range t {
			var err error
			if items[i], err = e.value(item); err != nil {
				return nil, err
			}
		}
		return items, nil
	case map[string]any:
		fields := map[string]any{}
		for _, key := range sortedKeys(t) {
			name, err := e.text(key)
			if err == nil {
				fields[name], err = e.value(t[key])
			}
			if err != nil {
				return nil, err
			}
		}
		return fields, nil
	}
	return template, nil
}
