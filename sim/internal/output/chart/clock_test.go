package chart

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestAClockFoldsOnlyWaitsThatDwarfTheWork(t *testing.T) {
	instants := func(times ...time.Duration) (busy []Interval) {
		for _, at := range times {
			busy = append(busy, Interval{at, at + time.Millisecond})
		}
		return busy
	}
	var backOff, periodic []time.Duration
	for i := range 19 {
		backOff, periodic = append(backOff, 10*time.Millisecond<<i), append(periodic, time.Duration(i)*3*time.Minute)
	}
	for name, c := range map[string]struct {
		busy  []Interval
		folds int
	}{
		"work, then rest":           {instants(0, time.Second, 2*time.Second), 1},
		"work, rest, upgrade, rest": {instants(0, time.Second, 30*time.Minute), 2},
		"busy throughout":           {[]Interval{{0, time.Hour}}, 0},
		"a back-off":                {instants(backOff...), 0},
		"a timer":                   {instants(periodic...), 0},
	} {
		if got := NewClock(Interval{To: time.Hour}, c.busy, 100).folds; len(got) != c.folds {
			t.Errorf("%s: folds %v, want %d", name, got, c.folds)
		}
	}
}

func TestAClockHidesAndLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	duration := func() time.Duration {
		return time.Duration(random.IntN(1000)) * []time.Duration{0, 1, time.Millisecond, time.Second, time.Hour}[random.IntN(5)]
	}
	for range 2000 {
		var busy []Interval
		var now time.Duration
		for range random.IntN(12) {
			now += duration()
			busy = append(busy, Interval{now, now + time.Millisecond})
		}
		c := NewClock(Interval{To: now + duration()}, busy, 100)
		bins := c.Bins()
		counts := make([]float64, len(bins))
		last := 0.0
		for _, b := range busy {
			Spread(bins, counts, b, 1)
			place := c.Normalize(0, 0, b.From.Seconds())
			if !(place >= last && place <= 1) {
				t.Fatalf("%v is at %v, after something at %v", b, place, last)
			}
			last = place
			if slices.ContainsFunc(c.folds, func(f Interval) bool { return f.From < b.From && b.To < f.To }) {
				t.Fatalf("%v is within a fold of %v", b, c.folds)
			}
		}
		sum := 0.0
		for _, n := range counts {
			sum += n
		}
		if !(math.Abs(sum-float64(len(busy))) < 1e-6) || len(bins) > 200 || len(c.Axis("").across(200).ticks) == 0 {
			t.Fatalf("%d bins hold %v of %d events; ticks %v", len(bins), sum, len(busy), c.Axis("").across(200).ticks)
		}
	}
}
