// Package health reads what an object's status says of it, going by convention.
package health

import (
	"regexp"
	"slices"
	"strings"
)

var (
	word = regexp.MustCompile(`[A-Z][a-z]+|[a-z]+`)

	good = strings.Fields(`ready available scheduled synced provisioned healthy valid accepted reconciled
		reachable schedulable supported authorized succeeded success successful`)
	bad = strings.Fields(`degraded fail fails failed failing failure failures error errors errored stalled stuck
		blocked broken rejected refused denied misconfigured`)
)

// BadStatus gives the status that means trouble for a condition's type, or "" if the type
// does not say. The last word that is good or bad decides, as in ValidationFailed, unless it is
// turned round, as in Unhealthy, NotAvailable and ErrorFree.
func BadStatus(condition string) string {
	known, troubled, negated := false, false, false
	for _, w := range word.FindAllString(condition[strings.LastIndexByte(condition, '/')+1:], -1) {
		w = strings.ToLower(w)
		stem, opposite := w, false
		for _, prefix := range []string{"un", "in", "not"} {
			if rest, ok := strings.CutPrefix(w, prefix); ok {
				stem, opposite = rest, true
			}
		}
		switch {
		case w == "not" || w == "no" || w == "non" || w == "without":
			negated = true
		case w == "free":
			troubled = !troubled
		case slices.Contains(good, stem) || slices.Contains(bad, stem):
			known, troubled, negated = true, slices.Contains(bad, stem) != opposite != negated, false
		}
	}
	switch {
	case !known:
		return ""
	case troubled:
		return "True"
	}
	return "False"
}

var alarm = regexp.MustCompile(`(Degraded|Fail(ed|ing|ure)|Error(ed)?|Stalled|Broken)$`)

// Alarm reports whether a condition of this type calls for someone's attention when it is True. One
// that only says that something is not ready yet does not.
func Alarm(condition string) bool {
	return alarm.MatchString(condition) && BadStatus(condition) == "True"
}
