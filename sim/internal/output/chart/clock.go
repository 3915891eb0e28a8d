package chart

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// A run is often seconds of work and an hour of waiting. A clock folds the waits that
// dwarf everything else, so that the work fills the axis.
const (
	mostFolds    = 3
	shortestFold = 5 * time.Second
	foldWidth    = 0.028 // of the axis
)

// An Interval is a stretch of virtual time.
type Interval struct{ From, To time.Duration }

func (i Interval) length() time.Duration { return i.To - i.From }

// A Clock is an axis of virtual time, in seconds, and its division into bins.
type Clock struct {
	// Bin is the width of every bin.
	Bin   time.Duration
	shown []Interval
	folds []Interval
	// knots are the times at which the scale changes, and places their positions from 0 to 1.
	knots, places []float64
}

// NewClock returns a clock over whole that folds nothing that is busy, with up to about that many bins.
func NewClock(whole Interval, busy []Interval, bins int) *Clock {
	whole.To = max(whole.To, whole.From+time.Millisecond)
	c := &Clock{}
	gaps, active := foldable(whole, busy)
	// Each stretch between folds gets some room on both sides.
	pad := min(active/16, shortest(gaps)/4)
	c.Bin = roundTime(active / time.Duration(bins))
	from := whole.From.Truncate(c.Bin)
	for _, gap := range gaps {
		f := Interval{From: (gap.From + pad).Truncate(c.Bin) + c.Bin, To: (gap.To - pad).Truncate(c.Bin)}
		if gap.To == whole.To {
			f.To = whole.To
		}
		if f.To > f.From {
			c.shown, c.folds, from = append(c.shown, Interval{from, f.From}), append(c.folds, f), f.To
		}
	}
	if from < whole.To {
		c.shown = append(c.shown, Interval{from, whole.To})
	}

	perSecond := (1 - foldWidth*float64(len(c.folds))) / c.active().Seconds()
	c.knots, c.places = []float64{c.shown[0].From.Seconds()}, []float64{0}
	extend := func(to time.Duration, by float64) {
		c.knots, c.places = append(c.knots, to.Seconds()), append(c.places, c.places[len(c.places)-1]+by)
	}
	for i, stretch := range c.shown {
		extend(stretch.To, stretch.length().Seconds()*perSecond)
		if i < len(c.folds) {
			extend(c.folds[i].To, foldWidth)
		}
	}
	return c
}

func shortest(gaps []Interval) time.Duration {
	least := time.Duration(math.MaxInt64)
	for _, gap := range gaps {
		least = min(least, gap.length())
	}
	return least
}

// foldable picks the longest gaps, as many as are each far longer than the time that is left.
func foldable(whole Interval, busy []Interval) (gaps []Interval, active time.Duration) {
	busy = slices.Clone(busy)
	slices.SortFunc(busy, func(a, b Interval) int { return cmp.Compare(a.From, b.From) })
	reached := whole.From
	for _, b := range append(busy, Interval{whole.To, whole.To}) {
		if gap := (Interval{reached, min(b.From, whole.To)}); gap.length() >= shortestFold {
			gaps = append(gaps, gap)
		}
		reached = max(reached, b.To)
	}
	slices.SortStableFunc(gaps, func(a, b Interval) int { return cmp.Compare(b.length(), a.length()) })
	chosen, left := 0, whole.length()
	active = left
	for i, gap := range gaps[:min(len(gaps), mostFolds)] {
		if left -= gap.length(); gap.length() >= 2*left {
			chosen, active = i+1, left
		}
	}
	gaps = gaps[:chosen]
	slices.SortFunc(gaps, func(a, b Interval) int { return cmp.Compare(a.From, b.From) })
	return gaps, max(active, 50*time.Millisecond)
}

func (c *Clock) active() (total time.Duration) {
	for _, stretch := range c.shown {
		total += stretch.length()
	}
	return total
}

// roundTime gives the least round time that is not below d.
func roundTime(d time.Duration) time.Duration {
	if d <= time.Second {
		return phrase.FromSeconds(roundUp(max(d, time.Millisecond).Seconds()))
	}
	for _, unit := range []time.Duration{time.Second, time.Minute} {
		for _, n := range []time.Duration{1, 2, 5, 10, 15, 30} {
			if n*unit >= d {
				return n * unit
			}
		}
	}
	for _, n := range []time.Duration{1, 2, 3, 6, 12} {
		if n*time.Hour >= d {
			return n * time.Hour
		}
	}
	return time.Duration(roundUp(d.Hours()/24)) * 24 * time.Hour
}

// Normalize gives the position of a time in seconds. It is for gonum/plot to call.
func (c *Clock) Normalize(_, _, t float64) float64 {
	i := min(max(sort.SearchFloat64s(c.knots, t), 1), len(c.knots)-1)
	part := (t - c.knots[i-1]) / (c.knots[i] - c.knots[i-1])
	return min(1, c.places[i-1]+max(0, min(1, part))*(c.places[i]-c.places[i-1]))
}

// Axis gives the clock as a horizontal axis.
func (c *Clock) Axis(label string) Axis {
	return Axis{Label: label, min: c.knots[0], max: c.knots[len(c.knots)-1], scale: c, folds: c.folds, ticksFor: c.ticks}
}

func (c *Clock) ticks(length vg.Length) (ticks []plot.Tick) {
	offer := func(at time.Duration) {
		ticks = append(ticks, plot.Tick{Value: at.Seconds(), Label: phrase.Instant(at)})
	}
	step := roundTime(c.active() / time.Duration(min(max(length/34, 1), 9)))
	// First, a tick for each stretch, as round as it can be, to say when it is.
	for _, stretch := range c.shown {
		unit := step
		for unit > time.Millisecond && (stretch.From+unit-1).Truncate(unit) > stretch.To {
			unit = roundTime(unit / 3)
		}
		offer((stretch.From + unit - 1).Truncate(unit))
	}
	for _, stretch := range c.shown {
		for at := (stretch.From + step - 1).Truncate(step); at <= stretch.To; at += step {
			offer(at)
		}
	}
	return ticks
}

// Bins gives every bin outside the folds, in order. The last takes in what is left over, since a
// sliver would show as a spike or a cliff.
func (c *Clock) Bins() []Interval {
	var bins []Interval
	for _, stretch := range c.shown {
		at := stretch.From
		for ; at+2*c.Bin <= stretch.To; at += c.Bin {
			bins = append(bins, Interval{at, at + c.Bin})
		}
		bins = append(bins, Interval{at, stretch.To})
	}
	return bins
}

// Spread shares n among the bins that an interval overlaps. None of it is lost: what lies
// outside them all goes to the nearest.
func Spread(bins []Interval, counts []float64, over Interval, n float64) {
	i := min(sort.Search(len(bins), func(i int) bool { return bins[i].To > over.From }), len(bins)-1)
	for ; i < len(bins)-1 && bins[i+1].From < over.To && bins[i].To < over.To; i++ {
		share := n * float64(bins[i].To-over.From) / float64(over.length())
		counts[i] += share
		n, over.From = n-share, bins[i].To
	}
	counts[i] += n
}

// drawFolds gives each fold a band that says how long it is.
func (a Axis) drawFolds(s surface) {
	for _, f := range a.folds {
		from, to := s.x(f.From.Seconds()), s.x(f.To.Seconds())
		style := aligned(tickStyle, draw.XCenter, draw.YCenter)
		style.Rotation = math.Pi / 2
		label := phrase.Duration(f.length()) + " skipped"
		s.fillAll(shade, []vg.Rectangle{box(from+1, s.Min.Y+0.3, to-1, s.Max.Y)})
		if style.Width(label) <= s.Size().Y && to-from >= style.Font.Size {
			s.FillText(style, vg.Point{X: (from+to)/2 - 1, Y: s.Center().Y}, label)
		}
	}
}
