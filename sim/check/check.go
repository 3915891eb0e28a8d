// Package check holds what a run is judged by and what comes of it: findings, waivers,
// budgets, and the interface for a check of your own. docs/checks.md defines the built-in checks.
package check

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// A Check is a fold over one run's trace.
type Check interface {
	trace.Sink
	// Findings is called once, after the last record.
	Findings() []Finding
}

// A Finding is one thing that went wrong.
type Finding struct {
	// Check is the name of the check, such as "hot-loop".
	Check string `json:"check"`
	// Subject, if set, tells this finding from others of its check: a condition's name, say, or
	// the words of an error that recurs. It is the same in every run that shows the same cause.
	Subject string `json:"subject,omitempty"`
	// Message says what happened, to which object and field, and who did it.
	Message    string    `json:"message"`
	Process    string    `json:"process,omitempty"`
	Controller string    `json:"controller,omitempty"`
	Object     trace.Ref `json:"object,omitzero"`
	Fields     []string  `json:"fields,omitempty"`
	AtSeconds  float64   `json:"atSeconds"`
	// Read are the objects that a failed "expect" read. One with no name stands for all of its kind.
	Read []trace.Ref `json:"read,omitempty"`
	// Story is the causal chain behind the finding, in the order in which to read it.
	Story []Beat        `json:"story,omitempty"`
	Stack []trace.Frame `json:"stack,omitempty"`
	// Expected is set when the scenario declares this finding.
	Expected bool `json:"expected,omitempty"`
	// Repeat is the command that shows the finding again.
	Repeat string `json:"repeat,omitempty"`
	// RepeatIn, in a stored result, is the folder from which Repeat works, if that matters.
	RepeatIn string `json:"repeatIn,omitempty"`
	// Reproducer is the file that Repeat runs, if it needs one.
	Reproducer string `json:"reproducer,omitempty"`
	// Unrepeatable is set when a replay went differently, and says where and why.
	Unrepeatable string `json:"unrepeatable,omitempty"`
	// Waived is the reason given by the waiver that covers the finding.
	Waived string `json:"waived,omitempty"`
	// Waiver is the narrowest that would cover it. It lacks a reason.
	Waiver Waiver `json:"waiver,omitzero"`
}

// A Beat is one line of a finding's story.
type Beat struct {
	Record    trace.ID      `json:"record,omitempty"`
	AtSeconds float64       `json:"atSeconds"`
	Text      string        `json:"text"`
	Fields    []trace.Field `json:"fields,omitempty"`
	// Suspicion is set on a line that names a cause which the trace does not prove.
	Suspicion bool `json:"suspicion,omitempty"`
}

// A Waiver sets aside the findings of one check. Empty fields match anything.
type Waiver struct {
	Check      string `json:"check" yaml:"check"`
	Controller string `json:"controller,omitempty" yaml:"controller,omitempty"`
	Kind       string `json:"kind,omitempty" yaml:"kind,omitempty"`
	// Name is the object's, as "name" or "namespace/name".
	Name string `json:"name,omitempty" yaml:"name,omitempty"`
	// Field is a path, or the start of one. For [Diverged], it may also be the field whose
	// edit leads elsewhere than a fresh install, with Kind as the edited kind.
	Field string `json:"field,omitempty" yaml:"field,omitempty"`
	// Subject is the finding's, or for a panic the function in which it happened.
	Subject string `json:"subject,omitempty" yaml:"subject,omitempty"`
	// Fault limits it to runs in which a fault of that type struck, such as "kill-after".
	Fault string `json:"fault,omitempty" yaml:"fault,omitempty"`
	// Edit limits it to runs in which an exploration made such an edit: "delete ConfigMap",
	// "create Secret" or "set Widget spec.image", or the start of one.
	Edit string `json:"edit,omitempty" yaml:"edit,omitempty"`
	// Reason is required.
	Reason string `json:"reason" yaml:"reason"`
}

// Validate reports a waiver that names no check or gives no reason. The check may be a
// user's own, so a name outside [Names] is not an error here.
func (w Waiver) Validate() error {
	if w.Check == "" {
		return errors.New("a waiver must name a check")
	}
	if strings.TrimSpace(w.Reason) == "" {
		return fmt.Errorf("the waiver of %q must give a reason", w.Check)
	}
	return nil
}

// String gives the waiver as a scenario has it, but for the reason.
func (w Waiver) String() string {
	var parts []string
	for _, part := range [][2]string{{"check", w.Check}, {"controller", w.Controller}, {"kind", w.Kind}, {"name", w.Name},
		{"field", w.Field}, {"subject", w.Subject}, {"fault", w.Fault}, {"edit", w.Edit}} {
		if plainWord.MatchString(part[1]) {
			parts = append(parts, part[0]+": "+part[1])
		} else if part[1] != "" {
			parts = append(parts, part[0]+": "+strconv.Quote(part[1]))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

var plainWord = regexp.MustCompile(`^[A-Za-z][\w./ -]*$`)

// A Budget limits what the controllers may spend. Zero means no limit.
type Budget struct {
	// ConvergeWithin is counted from the last step or fault that disturbed the world.
	ConvergeWithin time.Duration `json:"convergeWithin,omitempty" yaml:"convergeWithin,omitempty"`
	Reconciles     int           `json:"reconciles,omitempty" yaml:"reconciles,omitempty"`
	Requests       int           `json:"requests,omitempty" yaml:"requests,omitempty"`
	Writes         int           `json:"writes,omitempty" yaml:"writes,omitempty"`
}
