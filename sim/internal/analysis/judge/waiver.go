package judge

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
)

// Covers reports whether the waiver sets f aside. A waiver of a field covers a finding
// only if all the finding's fields lie under it.
func Covers(w check.Waiver, f check.Finding) bool {
	_, covered := waive([]check.Waiver{w}, f)
	return covered
}

// File adds findings to a result: under Waived if the waivers cover them.
func File(result *check.Result, waivers []check.Waiver, findings ...check.Finding) {
	for _, f := range findings {
		if f.Waived, _ = waive(waivers, f); f.Waived != "" {
			result.Waived = append(result.Waived, f)
		} else {
			result.Findings = append(result.Findings, f)
		}
	}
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

func aimsAt(w check.Waiver, f check.Finding) bool {
	return w.Check == f.Check &&
		(w.Controller == "" || w.Controller == f.Controller || w.Controller == f.Process) &&
		(w.Kind == "" || w.Kind == f.Object.Kind || w.Kind == f.Object.Kind+"."+f.Object.Group)
}
