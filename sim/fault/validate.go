package fault

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

var (
	requestVerbs  = []string{Write, "get", "list", "watch", "create", "update", "patch", "apply", "delete", "deletecollection", Discovery}
	writeVerbs    = []string{Write, "update", "patch", "apply", "delete"}
	deliveryVerbs = []string{"ADDED", "MODIFIED", "DELETED"}
)

func typeNames() (names []string) {
	for _, t := range Types() {
		names = append(names, string(t))
	}
	return names
}

// Validate says what is wrong with f, if anything is.
func (f Fault) Validate() error {
	d := f.Type.Definition()
	switch {
	case !slices.Contains(Types(), f.Type):
		return spelling.Unknown("fault type", string(f.Type), typeNames())
	case f.From < 0 || f.Until < 0 || f.Delay < 0 || f.Nth < 0 || f.Times < 0:
		return errors.New("from, until, delay, nth and times cannot be negative")
	case f.Until != 0 && f.Until <= f.From:
		return errors.New("until must be later than from")
	case !(f.Probability >= 0 && f.Probability <= 1):
		return errors.New("probability must lie between 0 and 1")
	case d.Timed() && (f.Nth != 0 || f.Probability != 0 || f.Verb != ""):
		return fmt.Errorf("%s begins at a time, so it takes no verb, nth or probability", f.Type)
	case d.NeedsReact != (f.React != nil):
		return errors.New("a reactor fault needs React, which only Go code can set, and no other fault takes it")
	case d.NeedsKind && f.Kind == "":
		return fmt.Errorf("%s needs a kind", f.Type)
	case f.Service != "" && !d.Services:
		return fmt.Errorf("%s cannot strike a service", f.Type)
	case f.Code != 0 && !d.TakesCode:
		return fmt.Errorf("%s takes no code", f.Type)
	case f.Code != 0 && f.Service == "" && !slices.Contains([]int{429, 500, 503}, f.Code):
		return fmt.Errorf("code %d is not one that a healthy request gets from a troubled API server: use 429, 500 or 503", f.Code)
	case f.Code != 0 && (f.Code < 400 || f.Code > 599):
		return fmt.Errorf("code %d is not an HTTP error", f.Code)
	case f.Patch != "" && !d.TakesPatch:
		return fmt.Errorf("%s takes no patch", f.Type)
	case f.Patch != "" && json.Unmarshal([]byte(f.Patch), new(map[string]json.RawMessage)) != nil:
		return errors.New("patch must be a JSON object")
	}
	if f.Verb == Discovery && f.Type != Error && f.Type != Timeout && f.Type != LostReply {
		return fmt.Errorf("only %s, %s and %s can strike discovery, which takes no time", Error, Timeout, LostReply)
	}
	verbs := requestVerbs
	if d.BeforeWrite != nil {
		verbs = writeVerbs
	} else if d.OnDelivery != nil {
		verbs = deliveryVerbs
	}
	if f.Verb != "" && f.Service == "" && !slices.Contains(verbs, f.Verb) {
		return fmt.Errorf("%s cannot strike the verb %q: use one of %s", f.Type, f.Verb, strings.Join(verbs, ", "))
	}
	return nil
}

// String gives the type and the fields that are set, as in "error verb=update kind=Pod nth=2".
func (f Fault) String() string {
	var text strings.Builder
	text.WriteString(string(f.Type))
	describe(&text, "process", f.Process)
	describe(&text, "cluster", f.Cluster)
	describe(&text, "service", f.Service)
	describe(&text, "verb", f.Verb)
	describe(&text, "kind", f.Kind)
	describe(&text, "subresource", f.Subresource)
	describe(&text, "namespace", f.Namespace)
	describe(&text, "name", f.Name)
	describe(&text, "from", f.From)
	describe(&text, "until", f.Until)
	describe(&text, "nth", f.Nth)
	describe(&text, "probability", f.Probability)
	describe(&text, "times", f.Times)
	describe(&text, "code", f.Code)
	describe(&text, "delay", f.Delay)
	return text.String()
}

func describe[T comparable](text *strings.Builder, name string, value T) {
	var unset T
	if value != unset {
		fmt.Fprintf(text, " %s=%v", name, value)
	}
}
