package plots

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// outcomes are stacked from the bottom, where trouble is easiest to read off.
var outcomes = []band{
	{name: activity.Conflict, colour: chart.Vermillion},
	{name: activity.Failed, colour: chart.Purple},
	{name: activity.Refused, colour: chart.Orange},
	{name: activity.Noop, colour: chart.Green},
	{name: activity.Changed, colour: chart.Blue},
	{name: activity.Read, colour: chart.Sky},
	{name: activity.Chatter, colour: chart.Grey},
}

func requests(r Run) chart.Figure {
	c := clock([]Run{r}, rateBins, func(r Run) []activity.Group { return []activity.Group{r.Requests} })
	var bands []band
	for _, b := range outcomes {
		if series := r.Requests.Find(b.name); series != nil {
			b.series = activity.Group{series}
			bands = append(bands, b)
		}
	}
	panel := ratePanel(c, "", "requests", bands)
	panel.Height, panel.X.Label = 180, binnedLabel(c)
	mark(&panel, r)
	total := func(outcome string) int {
		if series := r.Requests.Find(outcome); series != nil {
			return series.Total()
		}
		return 0
	}
	return chart.Figure{
		Title: "Requests by outcome: " + verdict.Name(r.Result),
		Notes: []string{fmt.Sprintf("%s. Of %s, %s conflicted and %s changed nothing.", phrase.Count(r.Requests.Total(), "request"),
			phrase.Count(r.Writes.Total(), "write"), phrase.Int(total(activity.Conflict)), phrase.Int(total(activity.Noop)))},
		Panels: []chart.Panel{panel},
	}
}
