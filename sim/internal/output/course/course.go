// Package course holds how a run went in outline, and draws variants side by side from that.
//
// A [Course] is a few curves over time (curve.go), and how the run ended. It is small enough for a sweep to
// keep one for each seed. A [Variant] has the courses of one or more seeds, and a look of its own
// (variant.go). [SideBySide] makes the figure for a slide (figure.go).
package course

import (
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

// A Billing is how a scenario presents one of its variants.
type Billing struct {
	// Title is the scenario's, and About is the variant's description.
	Title string `json:"title,omitempty"`
	About string `json:"about,omitempty"`
	// Rank is n for the scenario's nth variant that declares no finding, and -n for the nth that
	// declares some. It is 0 if there is no scenario.
	Rank int `json:"rank,omitempty"`
}

// A Course is one run. Its times are in nanoseconds.
type Course struct {
	Billing
	Length    time.Duration `json:"length"`
	AtRest    bool          `json:"atRest"`
	RestSince time.Duration `json:"restSince"`
	Converged bool          `json:"converged"`
	// Unmet names the goals that were not met, and Found the checks that had findings.
	Unmet []string `json:"unmet,omitempty"`
	Found []string `json:"found,omitempty"`
	// Quantities are those that the scenario names. Totals count the controllers' work so far.
	Quantities []Curve `json:"quantities,omitempty"`
	Totals     []Curve `json:"totals"`
}

// Shape marks the way in which the run ended.
func (c Course) Shape() chart.Shape {
	switch {
	case c.Converged:
		return chart.Ring
	case c.AtRest:
		return chart.Box
	}
	return chart.Arrow
}

// ending says whether and when the run came to rest, and which goal it missed.
func (c Course) ending(end time.Duration) string {
	text := "Never comes to rest"
	if c.AtRest && c.RestSince > end {
		text = "Comes to rest; the last change is beyond this plot, at " + phrase.Duration(c.RestSince)
	} else if c.AtRest {
		text = "At rest from " + phrase.Duration(c.RestSince)
	}
	switch {
	case len(c.Unmet) == 1:
		text += "; misses the goal “" + c.Unmet[0] + "”"
	case len(c.Unmet) > 1:
		text += "; misses " + phrase.Count(len(c.Unmet), "goal")
	case c.AtRest && !c.Converged:
		text += ", but does not converge"
	}
	return text
}

// Findings names the checks that had findings.
func (c Course) Findings() string {
	if len(c.Found) == 0 {
		return "no findings"
	}
	return "found " + strings.Join(c.Found, ", ")
}
