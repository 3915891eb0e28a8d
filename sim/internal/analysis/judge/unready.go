package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/health"
	"github.com/reconsim/reconsim/sim/trace"
)

// tellUnready names the objects whose last status speaks of trouble, one for each kind and reason.
func (c *convergence) tellUnready(s *explanation) {
	type group struct {
		first *object
		text  string
		count int
	}
	var groups []*group
	byReason := map[string]*group{}
	for _, o := range c.objectsWhere(func(o *object) bool { return !o.gone }) {
		text := o.trouble()
		if text == "" {
			continue
		}
		reason := o.ref.Kind + shape(strings.ReplaceAll(text, o.ref.Name, "#"))
		if byReason[reason] == nil {
			byReason[reason] = &group{first: o, text: text}
			groups = append(groups, byReason[reason])
		}
		byReason[reason].count++
	}
	const told = 8
	for _, g := range groups[:min(len(groups), told)] {
		what := g.first.ref.String()
		if g.count > 1 {
			what += fmt.Sprintf(" (and %d more)", g.count-1)
		}
		s.add(g.first.latest().id, g.first.latest().at, "%s reports %s", what, brief(g.text))
	}
}

// Troubled reports whether a controller's last reconcile failed, or an object's status says that all is not well.
// That object is one that a controller writes, or that was edited. Another, such as the operator's own
// Deployment while it waits for a certificate, says nothing of the edit.
func (j *Judge) Troubled(edited func(trace.Ref) bool) bool {
	h := j.history
	return len(h.failingWorkers()) > 0 || len(h.objectsWhere(func(o *object) bool {
		concerned := edited(o.ref) || slices.ContainsFunc(o.recent, func(w *write) bool { return w.Role == trace.RoleController })
		return !o.gone && o.created.Role == trace.RoleScenario && concerned && (o.trouble() != "" || o.inBadPhase() || o.undecided())
	})) > 0
}

// undecided reports whether the last that was written of a condition such as Ready is Unknown.
func (o *object) undecided() bool {
	for _, w := range slices.Backward(o.recent) {
		for _, f := range w.fields {
			rest, ok := strings.CutPrefix(f.Path, "status.conditions[type=")
			if name, member, _ := strings.Cut(rest, "]"); ok && health.BadStatus(name) == "False" && (member == "" || member == ".status") {
				status, _ := conditionValues(w, f, member == "")
				return status == "Unknown"
			}
		}
	}
	return false
}

func (o *object) inBadPhase() bool {
	for _, w := range slices.Backward(o.recent) {
		for _, f := range w.fields {
			if f.Path == "status.phase" || f.Path == "status.state" {
				return health.BadPhase(f.New)
			}
		}
	}
	return false
}

// trouble gives the newest condition in the object's recent writes that says it is not well.
func (o *object) trouble() string {
	settled := map[string]bool{}
	for _, w := range slices.Backward(o.recent) {
		for _, f := range w.fields {
			rest, ok := strings.CutPrefix(f.Path, "status.conditions[type=")
			name, member, _ := strings.Cut(rest, "]")
			if !ok || settled[name] || member != "" && member != ".status" {
				continue
			}
			settled[name] = true
			status, message := conditionValues(w, f, member == "")
			if bad := health.BadStatus(name); bad != "" && status == bad {
				return name + "=" + status + detail(message)
			}
		}
		if w.typ == trace.Added {
			break
		}
	}
	return ""
}

// conditionValues reads a condition from its field, which holds all of it or only its status.
func conditionValues(w *write, f trace.Field, whole bool) (status, message string) {
	if !whole {
		for _, other := range w.fields {
			if other.Path == strings.TrimSuffix(f.Path, "status")+"message" {
				message = strings.Trim(other.New, `"`)
			}
		}
		return strings.Trim(f.New, `"`), message
	}
	// A long value is cut short, so it is read for as far as it goes. Keys are sorted: if
	// the status is cut off, a long message came before it, and those speak of trouble.
	values := map[string]string{}
	decoder := json.NewDecoder(strings.NewReader(f.New))
	if _, err := decoder.Token(); err != nil {
		return "", ""
	}
	for decoder.More() {
		key, err := decoder.Token()
		var value any
		if err != nil || decoder.Decode(&value) != nil {
			_, rest, _ := strings.Cut(f.New, `"message":"`)
			name := f.Path[strings.LastIndexByte(f.Path, '=')+1 : len(f.Path)-1]
			return cmp.Or(values["status"], health.BadStatus(name)), cmp.Or(values["message"], rest)
		}
		values[fmt.Sprint(key)] = fmt.Sprint(value)
	}
	return values["status"], cmp.Or(values["message"], values["reason"])
}
