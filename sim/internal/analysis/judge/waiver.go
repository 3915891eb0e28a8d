package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
)

// Waivers set findings aside in one run.
type Waivers struct {
	All []check.Waiver
	// Faults are the types of those that struck. Edits are worded as [check.Waiver.Edit] has them.
	Faults, Edits []string
}

// InForce leaves out the waivers that are about another fault or edit than the run's.
func (ws Waivers) InForce() []check.Waiver {
	return slices.DeleteFunc(slices.Clone(ws.All), func(w check.Waiver) bool {
		edited := slices.ContainsFunc(ws.Edits, func(edit string) bool { return diff.Under(edit, w.Edit) || strings.HasPrefix(edit, w.Edit+" ") })
		return w.Fault != "" && !slices.Contains(ws.Faults, w.Fault) || w.Edit != "" && !edited
	})
}

// File adds findings to a result: under Waived if the waivers cover them.
func (ws Waivers) File(result *check.Result, findings ...check.Finding) {
	for _, f := range findings {
		if f.Waived, _ = waive(ws.InForce(), f); f.Waived != "" {
			result.Waived = append(result.Waived, f)
		} else {
			f.Waiver = ws.narrowest([]check.Finding{f})
			result.Findings = append(result.Findings, f)
		}
	}
}

// narrowest gives the waiver that covers these findings of one check, and as little else as it can.
func (ws Waivers) narrowest(findings []check.Finding) check.Waiver {
	shared := func(part func(check.Finding) string) string {
		if first := part(findings[0]); all(findings, func(f check.Finding) bool { return part(f) == first }) {
			return first
		}
		return ""
	}
	w := check.Waiver{
		Check:      findings[0].Check,
		Controller: shared(func(f check.Finding) string { return cmp.Or(f.Controller, f.Process) }),
		Kind:       shared(func(f check.Finding) string { return f.Object.Kind }),
		Name:       shared(func(f check.Finding) string { return f.Object.Name }),
		Fault:      cmp.Or(ws.Faults...),
		Edit:       cmp.Or(ws.Edits...),
	}
	w.Field = cmp.Or(findings[0].Fields...)
	for w.Field != "" && !all(findings, func(f check.Finding) bool {
		return len(f.Fields) > 0 && all(f.Fields, func(path string) bool { return diff.Under(path, w.Field) })
	}) {
		w.Field = w.Field[:max(0, strings.LastIndexAny(w.Field, ".["))]
	}
	return w
}

// Unused gives the waivers that have no part in any of the waived findings.
func Unused(waivers []check.Waiver, waived []check.Finding) []check.Waiver {
	return slices.DeleteFunc(slices.Clone(waivers), func(w check.Waiver) bool {
		return slices.ContainsFunc(waived, func(f check.Finding) bool {
			named := aimsAt(w, f) && (w.Field == "" || slices.ContainsFunc(f.Fields, func(path string) bool { return diff.Under(path, w.Field) }))
			// A waiver of diverged may name the edited field in place of the one that differs.
			return w.Check == f.Check && strings.Contains(f.Waived, w.Reason) && (named || f.Check == check.Diverged)
		})
	})
}

// Covers reports whether the waiver sets f aside, where it is in force. A waiver of a field
// covers a finding only if all the finding's fields lie under it.
func Covers(w check.Waiver, f check.Finding) bool {
	_, covered := waive([]check.Waiver{w}, f)
	return covered
}

// waive gives the reason to set f aside. Several waivers may share out its fields, but
// one field that none of them names keeps the finding.
func waive(waivers []check.Waiver, f check.Finding) (reason string, covered bool) {
	left := slices.Clone(f.Fields)
	var reasons []string
	for _, w := range waivers {
		if w.Validate() != nil || !aimsAt(w, f) {
			continue
		}
		if w.Field == "" {
			return w.Reason, true
		}
		before := len(left)
		left = slices.DeleteFunc(left, func(path string) bool { return diff.Under(path, w.Field) })
		if len(left) < before && !slices.Contains(reasons, w.Reason) {
			reasons = append(reasons, w.Reason)
		}
	}
	if len(reasons) == 0 || len(left) > 0 {
		return "", false
	}
	return strings.Join(reasons, "; "), true
}

func subject(f check.Finding) string { return cmp.Or(f.Subject, culprit(f.Stack).Function) }

// WaiverOfCause gives the waiver that covers a finding's cause, whichever object, fault or edit shows it.
func WaiverOfCause(f check.Finding, reason string) check.Waiver {
	w := f.Waiver
	w.Check, w.Subject, w.Name, w.Fault, w.Edit, w.Reason = f.Check, subject(f), "", "", "", reason
	return w
}

func aimsAt(w check.Waiver, f check.Finding) bool {
	return w.Check == f.Check && (w.Subject == "" || w.Subject == subject(f)) &&
		(w.Controller == "" || w.Controller == f.Controller || w.Controller == f.Process) &&
		(w.Name == "" || w.Name == f.Object.Name || w.Name == f.Object.Namespace+"/"+f.Object.Name) &&
		(w.Kind == "" || w.Kind == f.Object.Kind || w.Kind == f.Object.Kind+"."+f.Object.Group)
}
