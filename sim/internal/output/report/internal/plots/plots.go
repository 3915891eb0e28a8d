// Package plots makes the figures of a run, and those that lay a scenario's variants over
// each other.
package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// A Run is what the figures are made from.
type Run struct {
	// Result is the run's own, and never that of an exploration that it was part of.
	Result check.Result
	activity.Activity
	Billing course.Billing
	// Of follows the variant's name, and says which of an exploration's runs this is.
	Of string
}

// A Kind is one of the figures that every run has.
type Kind struct {
	// Name is the file's name without its extension.
	Name string
	// About stands in for the picture.
	About string
	// Compared is set if a comparison shows it.
	Compared bool
	make     func(Run) chart.Figure
}

// Kinds are in the order in which to read them.
var Kinds = []Kind{
	{"convergence", "Objects still unsettled, over time", true, convergence},
	{"rates", "Reconciles and writes a second", true, rates},
	{"requests", "API requests a second, by outcome", true, requests},
	{"lanes", "The reconciles of each object", false, lanes},
	Map,
}

// Map is the figure that a large operator's page leads with.
var Map = Kind{"map", "Which controller's writes wake which, with the loops marked", false, wakeMap}

// Figure draws the kind of figure for a run.
func (k Kind) Figure(r Run) chart.Figure {
	figure := k.make(r)
	figure.Name, figure.Title = k.Name, figure.Title+": "+verdict.Name(r.Result)+r.Of
	return figure
}

const timeLabel = course.TimeLabel

// A rate needs bins that hold several events. Other plots need only look smooth.
const (
	rateBins = 80
	fineBins = 400
)

// clock gives an axis that shows every mark of the runs, and all that is in the chosen groups.
func clock(runs []Run, bins int, groups func(Run) []activity.Group) *chart.Clock {
	var length time.Duration
	var busy []chart.Interval
	for _, r := range runs {
		length = max(length, r.Length)
		for _, mark := range r.Marks {
			busy = append(busy, stretches(&mark.Series)...)
		}
		for _, series := range slices.Concat(groups(r)...) {
			busy = append(busy, stretches(series)...)
		}
	}
	return chart.NewClock(chart.Interval{To: length}, busy, bins)
}

func stretches(series *activity.Series) (all []chart.Interval) {
	series.Each(func(from, to time.Duration, _ int) { all = append(all, chart.Interval{From: from, To: to}) })
	return all
}

func work(r Run) []activity.Group { return []activity.Group{r.Reconciles, r.Writes} }

// stormColour is no variant's.
var stormColour = chart.Yellow

var markLooks = []struct {
	kind   string
	colour color.NRGBA
	shape  chart.Shape
}{
	{activity.MarkStep, chart.Faint, chart.Dot},
	{activity.MarkUpgrade, chart.Purple, chart.Diamond},
	{activity.MarkFault, chart.Vermillion, chart.Triangle},
	{activity.MarkRestart, chart.Ink, chart.Cross},
}

// mark puts the runs' steps, upgrades, faults, restarts and storms above a panel. Among
// several runs, the legend says whose they are.
func mark(panel *chart.Panel, runs ...Run) {
	key := func(kind string, whose []string, n int) string {
		switch {
		case len(runs) == 1:
			return fmt.Sprintf("%s (%s)", kind, phrase.Int(n))
		case len(whose) == len(runs):
			return kind
		}
		return fmt.Sprintf("%s (%s)", kind, strings.Join(whose, ", "))
	}
	var whose []string
	storms := chart.Marks{Colour: stormColour, Shade: true}
	for _, r := range runs {
		for _, storm := range r.Storms {
			storms.Lasting = append(storms.Lasting, chart.Interval{From: storm.Start, To: storm.Start + storm.Length})
			whose = append(whose, r.Result.Variant)
		}
	}
	if len(whose) > 0 {
		slices.SortFunc(storms.Lasting, byStart)
		panel.Marks = append(panel.Marks, storms)
		panel.Keys = append(panel.Keys, chart.Key{Label: key("storm", slices.Compact(whose), len(storms.Lasting)), Colour: chart.Fade(stormColour, 0.55), Shape: chart.Stroke, Style: chart.Band})
	}
	for _, look := range markLooks {
		marks, n := chart.Marks{Colour: look.colour, Shape: look.shape}, 0
		var whose, actions []string
		for _, r := range runs {
			for _, m := range r.Marks {
				if m.Name != look.kind {
					continue
				}
				whose, n = append(whose, r.Result.Variant), n+m.Total()
				actions = append(actions, slices.DeleteFunc(slices.Clone(m.Actions), func(a string) bool { return slices.Contains(actions, a) })...)
				m.Each(func(from, _ time.Duration, _ int) { marks.At = append(marks.At, from.Seconds()) })
				for _, span := range m.Lasting {
					marks.Lasting = append(marks.Lasting, chart.Interval{From: span[0], To: span[1]})
				}
			}
		}
		if n > 0 {
			slices.Sort(marks.At)
			slices.SortFunc(marks.Lasting, byStart)
			panel.Marks = append(panel.Marks, marks)
			label := key(look.kind, whose, n)
			if look.kind == activity.MarkStep {
				label = "steps: " + strings.Join(actions, ", ")
			}
			panel.Keys = append(panel.Keys, chart.Key{Label: label, Colour: look.colour, Shape: look.shape})
		}
	}
}

func byStart(a, b chart.Interval) int { return cmp.Compare(a.From, b.From) }
