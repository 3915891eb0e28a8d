package verdict

import (
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// Declared says how many runs went as expected by failing, so that a pass is not read as
// "nothing is wrong". It is empty if none did.
func Declared(results []check.Result) string {
	n := 0
	for _, res := range results {
		if Of(res) == OK && len(res.Findings) > 0 {
			n++
		}
	}
	switch {
	case n == 0:
		return ""
	case len(results) == 1:
		return "It shows the failure that its scenario declares"
	case n == 1:
		return "1 shows the failure that its scenario declares"
	}
	return phrase.Int(n) + " show the failures that their scenarios declare"
}
