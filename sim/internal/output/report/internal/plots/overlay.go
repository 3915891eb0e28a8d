package plots

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
)

// The names of a scenario's figures, without their extension.
const (
	OverlayName = "overlay"
	SlideName   = "slide"
)

// Slide sets the variant that shows a scenario's symptom beside the one that shows its fix.
func Slide(runs []Run) chart.Figure {
	figure := course.SideBySide(runs[0].Result.Scenario, course.Pair(Variants(runs...)))
	figure.Name = SlideName
	return figure
}

// Overlay lays the variants of one scenario on shared axes.
func Overlay(runs []Run) chart.Figure {
	variants := Variants(runs...)
	var head []chart.Key
	for i, r := range runs {
		name := variants[i].Look.Key(fmt.Sprintf("%s: %s; %s and %s in %s", variants[i].Name, variants[i].Runs[0].Findings(),
			phrase.Count(r.Reconciles.Total(), "reconcile"), phrase.Count(r.Writes.Total(), "write"), phrase.Duration(r.Length)))
		name.Bold = true
		head = append(head, name, variants[i].Ending(r.Length))
	}
	label := timeLabel
	end, cut := horizon(runs)
	if cut {
		runs, label = until(runs, end), label+", until the longer runs are at rest for good"
	} else {
		end = slices.MaxFunc(runs, func(a, b Run) int { return cmp.Compare(a.Length, b.Length) }).Length
	}

	kind := ""
	if len(course.Quantities(variants)) == 0 {
		kind = mostUnlike(runs)
	}
	c := clock(runs, fineBins, func(r Run) []activity.Group { return append(work(r), r.Unsettled, r.Objects.Only(kind), changes(r)) })
	panels := quantities(variants, c, end)
	for i, r := range runs {
		outline := &variants[i].Runs[0]
		outline.Totals = append([]course.Curve{running("unsettled objects", r.Unsettled)}, outline.Totals[:2]...)
		if kind != "" {
			outline.Totals = slices.Insert(outline.Totals, 1, running(kind+" objects", r.Objects.Only(kind)))
		}
	}
	for _, curve := range variants[0].Runs[0].Totals {
		panels = append(panels, course.Panel(curve, variants, c.Axis(""), end))
	}
	mark(&panels[0], runs...)
	panels[len(panels)-1].X.Label = label
	return chart.Figure{Name: OverlayName, Title: "Variants compared: " + runs[0].Result.Scenario, Columns: []chart.Column{{Head: head, Panels: panels}}}
}

// mostUnlike gives the kind whose greatest number differs most between runs, if any differs.
func mostUnlike(runs []Run) (kind string) {
	widest := 0.0
	for _, owner := range runs {
		for _, series := range owner.Objects {
			var peaks []float64
			for _, r := range runs {
				peaks = append(peaks, peakOf(running("", r.Objects.Only(series.Name)).Until(r.Length.Seconds())))
			}
			if spread := slices.Max(peaks) - slices.Min(peaks); spread > widest {
				kind, widest = series.Name, spread
			}
		}
	}
	return kind
}

// horizon gives the time by which every run is over or at rest for good, and whether some
// run goes on so far beyond it that the others would be lost from sight.
func horizon(runs []Run) (end time.Duration, cut bool) {
	var longest time.Duration
	for _, r := range runs {
		longest = max(longest, r.Length)
		if r.AtRest && r.Unsettled.Total() == 0 {
			end = max(end, min(r.RestSince*5/4+time.Second, r.Length))
		} else {
			end = max(end, r.Length)
		}
	}
	return end, longest > 3*end
}

func until(runs []Run, end time.Duration) (cut []Run) {
	for _, r := range runs {
		r.Length, r.Marks = min(r.Length, end), slices.Clone(r.Marks)
		for _, group := range []*activity.Group{&r.Reconciles, &r.Writes, &r.Unsettled, &r.Objects} {
			*group = slices.Clone(*group)
			for i, series := range *group {
				(*group)[i] = series.Until(end)
			}
		}
		for i := range r.Marks {
			r.Marks[i].Series = *r.Marks[i].Until(end)
		}
		cut = append(cut, r)
	}
	return cut
}
