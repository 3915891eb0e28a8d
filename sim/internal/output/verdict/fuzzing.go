package verdict

import (
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// fuzzing says how far a fuzz target got. res.Fuzzed must be set.
func fuzzing(res check.Result) string {
	z := res.Fuzzed
	parts := []string{phrase.Count(z.Inputs, "input")}
	if res.WallSeconds > 0 {
		parts[0] += " in " + phrase.Seconds(res.WallSeconds)
	}
	if z.Refused > 0 {
		parts = append(parts, fmt.Sprintf("%d%% valid in full", 100*(z.Inputs-z.Refused)/max(z.Inputs, 1)))
	}
	if z.Corpus > 0 {
		parts = append(parts, phrase.Int(z.Corpus)+" in the corpus")
	}
	if z.Statements > 0 {
		parts = append(parts, fmt.Sprintf("%s of %s covered", phrase.Int(z.Covered), phrase.Count(z.Statements, "statement")))
	}
	if z.FoundAfterSeconds > 0 {
		parts = append(parts, "first crash after "+phrase.Seconds(z.FoundAfterSeconds))
	}
	return strings.Join(parts, ", ")
}
