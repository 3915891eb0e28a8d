package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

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

// Covers reports whether the waiver sets f aside. A waiver of a field covers a finding
// only if all the finding's fields lie under it.
func (w Waiver) Covers(f Finding) bool {
	_, covered := waive([]Waiver{w}, f)
	return covered
}

// waive gives the reason to set f aside. Several waivers may share out its fields, but
// one field that none of them names keeps the finding.
func waive(waivers []Waiver, f Finding) (reason string, covered bool) {
	left := slices.Clone(f.Fields)
	var reasons []string
	for _, w := range waivers {
		if w.Validate() != nil || !w.aimsAt(f) {
			continue
		}
		if w.Field == "" {
			return w.Reason, true
		}
		before := len(left)
		left = slices.DeleteFunc(left, func(path string) bool { return under(path, w.Field) })
		if len(left) < before && !slices.Contains(reasons, w.Reason) {
			reasons = append(reasons, w.Reason)
		}
	}
	if len(reasons) == 0 || len(left) > 0 {
		return "", false
	}
	return strings.Join(reasons, "; "), true
}

func (w Waiver) aimsAt(f Finding) bool {
	return w.Check == f.Check &&
		(w.Controller == "" || w.Controller == f.Controller || w.Controller == f.Process) &&
		(w.Kind == "" || w.Kind == f.Object.Kind || w.Kind == f.Object.Kind+"."+f.Object.Group)
}
