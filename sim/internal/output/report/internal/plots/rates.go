package plots

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
)

func rates(r Run) chart.Figure {
	c := clock([]Run{r}, rateBins, work)
	top := ratePanel(c, "By controller", "reconciles", largest(r.Reconciles, (*activity.Series).Total))
	mark(&top, r)
	bottom := ratePanel(c, "By kind", "writes", largest(r.Writes, (*activity.Series).Total))
	bottom.X.Label = binnedLabel(c)
	notes := []string{fmt.Sprintf("%s and %s in %s.", phrase.Count(r.Reconciles.Total(), "reconcile"),
		phrase.Count(r.Writes.Total(), "write"), phrase.Duration(r.Length))}
	if storm := worstStorm(r); storm != nil {
		notes = append(notes, describe(*storm))
	}
	return chart.Figure{Title: "Reconciles and writes", Notes: notes, Columns: chart.Stacked(top, bottom)}
}

// worstStorm goes by writes, since a loop also wakes controllers that only watch it.
func worstStorm(r Run) *activity.Storm {
	if len(r.Storms) == 0 {
		return nil
	}
	return new(slices.MaxFunc(r.Storms, func(a, b activity.Storm) int { return cmp.Or(a.Writes-b.Writes, a.Reconciles-b.Reconciles) }))
}

func describe(s activity.Storm) string {
	length := "for " + phrase.Duration(s.Length)
	if s.Unending {
		length = "to the end"
	}
	text := fmt.Sprintf("Storm in %s from %s %s: %s reconciles a second over %s", s.Controller, phrase.Duration(s.Start), length,
		phrase.Number(s.MeanRate()), phrase.Count(s.ObjectCount, "object"))
	if len(s.Fields) > 0 {
		text += ", rewriting " + phrase.Cut(s.Fields[0].Name, 80)
	}
	return text + "."
}
