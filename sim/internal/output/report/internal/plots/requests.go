package plots

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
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
		if b.series = r.Requests.Only(b.name); b.series != nil {
			bands = append(bands, b)
		}
	}
	panel := ratePanel(c, "", "requests", bands)
	panel.Height, panel.X.Label = 180, binnedLabel(c)
	mark(&panel, r)
	total := func(outcome string) int { return r.Requests.Only(outcome).Total() }
	return chart.Figure{
		Title: "Requests by outcome",
		Notes: []string{fmt.Sprintf("%s. Of %s, %s conflicted and %s changed nothing.", phrase.Count(r.Requests.Total(), "request"),
			phrase.Count(r.Writes.Total(), "write"), phrase.Int(total(activity.Conflict)), phrase.Int(total(activity.Noop)))},
		Columns: chart.Stacked(panel),
	}
}
