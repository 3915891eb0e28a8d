package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// An operator is large if at least largeOperator of its controllers wake or are woken.
	largeOperator = 5
	mappedParties = 40
)

// Large reports whether a run has so many controllers under test that a reader needs its map first.
func Large(r Run) bool {
	return len(slices.DeleteFunc(parties(r.Wakes), func(p activity.Party) bool { return p.Role != trace.RoleController })) >= largeOperator
}

// parties are in the order in which they first took part, so that most arrows point down.
func parties(wakes []activity.Wake) (all []activity.Party) {
	for _, w := range wakes {
		for _, p := range []activity.Party{w.From, w.To} {
			if !slices.Contains(all, p) {
				all = append(all, p)
			}
		}
	}
	return all
}

func wakeMap(r Run) chart.Figure {
	// Loops are drawn last, and are the last to be left out.
	weight := func(w activity.Wake) int {
		if w.Loop {
			return math.MaxInt32 + w.Count
		}
		return w.Count
	}
	wakes := slices.SortedStableFunc(slices.Values(r.Wakes), func(a, b activity.Wake) int { return cmp.Compare(weight(b), weight(a)) })
	all := parties(wakes)
	shown := slices.DeleteFunc(parties(r.Wakes), func(p activity.Party) bool { return slices.Index(all, p) >= mappedParties })
	var names, loops []string
	for _, p := range shown {
		if p.Role == trace.RoleController {
			names = append(names, p.Name)
		} else {
			names = append(names, "("+p.Name+")")
		}
	}
	panel := chart.Panel{Height: max(20*float64(len(shown)), 80), X: chart.Axis{}.Bare(), Y: chart.Rows(names),
		Keys: []chart.Key{{Label: "wakes", Colour: chart.Grey, Shape: chart.Stroke}}}
	for _, w := range slices.Backward(wakes) {
		arc := chart.Arc{Colour: chart.Grey, From: slices.Index(shown, w.From), To: slices.Index(shown, w.To), Width: min(0.6+0.5*math.Log10(float64(w.Count)), 2)}
		if arc.From < 0 || arc.To < 0 {
			continue
		}
		// An arrow that points up swings further than one that points down between the same rows.
		arc.Reach = max(float64(arc.To-arc.From), 1.25*float64(arc.From-arc.To)) / (1.25 * float64(max(len(shown), 10)))
		if w.Loop {
			arc.Colour, arc.Width = chart.Vermillion, 3.2
			whom := w.To.Name
			if w.To == w.From {
				whom = "itself"
			}
			loops = slices.Insert(loops, 0, fmt.Sprintf("%s wakes %s %s", w.From.Name, whom, phrase.Count(w.Count, "time")))
		}
		panel.Layers = append(panel.Layers, arc)
	}
	notes := []string{"An arrow leads from a writer to a controller that its writes woke, and is thicker the more often they did. Names in brackets are not under test."}
	if len(all) > len(shown) {
		notes = append(notes, fmt.Sprintf("These are the %d busiest of %d.", len(shown), len(all)))
	}
	if len(loops) > 0 {
		notes = append(notes, "In a loop: "+strings.Join(loops, "; ")+".")
		panel.Keys = append(panel.Keys, chart.Key{Label: "wakes, in a loop that does not end", Colour: chart.Vermillion, Shape: chart.Stroke, Style: chart.Band})
	}
	if len(shown) == 0 {
		panel.Empty = "No write woke a controller"
	}
	return chart.Figure{Title: "Who wakes whom", Notes: notes, Columns: chart.Stacked(panel)}
}
