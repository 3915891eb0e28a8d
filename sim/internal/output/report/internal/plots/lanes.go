package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/trace"
)

// effects differ in height too. Where they coincide, a shorter one lies over a taller.
var effects = []struct {
	name   string
	colour color.NRGBA
	reach  float64
}{
	{activity.Erred, chart.Vermillion, 0.42},
	{activity.Wrote, chart.Blue, 0.3},
	{activity.Idle, chart.Grey, 0.16},
}

func rowsHeight(rows int) float64 { return max(14*float64(rows), 72) }

func lanes(r Run) chart.Figure {
	c := clock([]Run{r}, fineBins, func(r Run) []activity.Group { return []activity.Group{r.Reconciles} })
	panel := chart.Panel{Height: rowsHeight(len(r.Lanes)), X: c.Axis(timeLabel)}
	var objects []trace.Ref
	for _, lane := range r.Lanes {
		if !lane.Shared {
			objects = append(objects, lane.Object)
		}
	}
	names := append(laneNames(objects), "all other objects")[:len(r.Lanes)]
	for i, lane := range r.Lanes {
		names[i] += " (" + phrase.Int(lane.Passes.Total()) + ")"
	}
	panel.Y = chart.Rows(names)
	for _, effect := range effects {
		total := 0
		for row, lane := range r.Lanes {
			if series := lane.Passes.Find(effect.name); series != nil {
				total += series.Total()
				panel.Layers = append(panel.Layers, chart.Bars{Colour: effect.colour,
					From: float64(row) - effect.reach, To: float64(row) + effect.reach, Stretches: stretches(series)})
			}
		}
		if total > 0 {
			panel.Keys = append(panel.Keys, chart.Key{Label: fmt.Sprintf("%s (%s)", effect.name, phrase.Int(total)), Colour: effect.colour})
		}
	}
	if len(r.Lanes) == 0 {
		panel.Empty = "No reconciles"
	}
	mark(&panel, r)
	panels := []chart.Panel{panel}
	if storm := worstStorm(r); storm != nil && len(storm.Last) > 0 {
		panels = append(panels, closeUp(storm.Last))
	}
	notes := []string{phrase.Count(r.Reconciles.Total(), "reconcile") + ", each marked where it began."}
	return chart.Figure{Title: "Reconciles by object", Notes: append(notes, found(r)...), Columns: chart.Stacked(panels...)}
}

// closeUp shows a storm's last reconciles at their true length, and so its rhythm.
func closeUp(spans []activity.Span) chart.Panel {
	whole := chart.Interval{From: spans[0].From}
	var objects []trace.Ref
	for _, span := range spans {
		whole = chart.Interval{From: min(whole.From, span.From), To: max(whole.To, span.To)}
		if !slices.Contains(objects, span.Object) {
			objects = append(objects, span.Object)
		}
	}
	// Rows stay in the order of their turns, so that a fixed rotation shows as a staircase.
	panel := chart.Panel{
		Heading: fmt.Sprintf("Close-up: the storm's last %s, each at its true length", phrase.Count(len(spans), "reconcile")),
		Height:  rowsHeight(len(objects)),
		X:       chart.NewClock(whole, []chart.Interval{whole}, fineBins).Axis(timeLabel),
		Y:       chart.Rows(laneNames(objects)),
	}
	for _, effect := range effects {
		for _, span := range spans {
			if span.Effect != effect.name {
				continue
			}
			row := float64(slices.Index(objects, span.Object))
			// A small gap keeps reconciles apart that follow each other at once.
			to := span.To - min((whole.To-whole.From)/400, span.To-span.From)
			panel.Layers = append(panel.Layers, chart.Bars{Colour: effect.colour, From: row - effect.reach, To: row + effect.reach,
				Stretches: []chart.Interval{{From: span.From, To: to}}})
		}
	}
	return panel
}

// laneNames leaves out the namespace and the cluster, except where they tell objects apart.
func laneNames(objects []trace.Ref) []string {
	var names []string
	for _, object := range objects {
		short, cluster := trace.Ref{Kind: object.Kind, Name: object.Name}, ""
		for _, other := range objects {
			if other.Kind != object.Kind || other.Name != object.Name {
				continue
			}
			if other.Namespace != object.Namespace {
				short.Namespace = object.Namespace
			}
			if other.Cluster != object.Cluster {
				cluster = object.Cluster + ": "
			}
		}
		names = append(names, cmp.Or(cluster+short.String(), "no key"))
	}
	return names
}
