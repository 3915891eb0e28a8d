// Package health reads what an object's status says of it, going by convention.
package health

import (
	"slices"
	"strings"
)

// BadStatus gives the status that means trouble for a condition's type, going by convention.
func BadStatus(condition string) string {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(condition, word) })
	}
	switch {
	case has("Degraded", "Fail", "Error", "Stalled", "Invalid", "Unavailable", "NotReady"):
		return "True"
	case has("Ready", "Available", "Scheduled", "Synced", "Provisioned", "Healthy", "Valid", "Accepted", "Reconciled"):
		return "False"
	}
	return ""
}
