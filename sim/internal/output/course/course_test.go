package course

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

func variant(name string, rank int, found ...string) Variant {
	return Variant{Name: name, Runs: []Course{{Billing: Billing{Rank: rank}, Found: found}}}
}

func TestAVariantKeepsItsLookInAnyCompany(t *testing.T) {
	all := []Variant{variant("buggy", -1, "panic"), variant("before", 2), variant("fixed", 1), variant("latent", -2),
		variant("late", 3), variant("fourth", 4), variant("fifth", 5), variant("unranked", 0, "fight")}
	Dress(all)
	seen := map[Look]bool{}
	for _, v := range all {
		alone := []Variant{v}
		if Dress(alone); alone[0].Look != v.Look && v.Name != "unranked" || seen[v.Look] {
			t.Errorf("%s looks %v alone and %v among others; that look is taken: %v", v.Name, alone[0].Look, v.Look, seen[v.Look])
		}
		seen[v.Look] = true
	}
	revisions := []Variant{variant("after", 1, "panic"), variant("before", 1)}
	if Dress(revisions); revisions[0].Look != looks[-1] || revisions[1].Look != looks[1] {
		t.Errorf("two revisions of one variant: %+v", revisions)
	}
	styles := map[chart.LineStyle]bool{}
	for _, look := range looks {
		styles[look.Style] = true
	}
	if len(styles) != len(looks) {
		t.Error("two looks differ only in colour")
	}
	if pair := Pair([]Variant{all[3], all[1], all[7], all[2]}); pair[0].Name != "unranked" || pair[1].Name != "fixed" {
		t.Errorf("the slide has %s and %s", pair[0].Name, pair[1].Name)
	}
}

func TestASmoothedTotalStaysCloseAndSmall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		var exact Curve
		var now time.Duration
		for n := range random.IntN(3000) {
			now += []time.Duration{0, time.Millisecond, time.Second, time.Hour}[random.IntN(4)*random.IntN(2)]
			exact.Step(now, float64(n+1))
		}
		smooth := exact
		smooth.Smooth()
		for _, p := range exact.Points {
			if want, got := exact.At(p[0]), smooth.At(p[0]); math.Abs(got-want) > max(want/50, 0.1) {
				t.Fatalf("at %v s: %v, want %v", p[0], got, want)
			}
		}
		if end := now.Seconds(); len(smooth.Points) > 500 || smooth.At(end) != exact.At(end) {
			t.Fatalf("%d points that end at %v, want %v", len(smooth.Points), smooth.At(end), exact.At(end))
		}
	}
}

func TestAGaugeIsBoundedAndLosesNoSpike(t *testing.T) {
	g := Gauge{Name: "pods"}
	for i := range 20_000 {
		values := map[string]float64{"up": float64(i % 2), fmt.Sprint("z", i): 1}
		if i == 777 {
			values["up"] = 9
		}
		g.Read(time.Duration(i)*time.Second, values, nil)
	}
	curves, peak := g.Curves(), 0.0
	for _, p := range curves[0].Points {
		peak = max(peak, p[1])
	}
	if len(curves) != mostKeys || len(curves[0].Points) > mostPoints || peak != 9 || curves[0].At(20_000) != 1 || curves[1].At(5) != 0 {
		t.Errorf("%d curves, the first with %d points, a peak of %v and an end of %v", len(curves), len(curves[0].Points), peak, curves[0].At(20_000))
	}
}

func TestSeedsGiveAMedianAndABand(t *testing.T) {
	v := Variant{Name: "fixed"}
	for seed := range 20 {
		workers := Curve{Name: "workers"}
		workers.Step(0, float64(seed+1))
		v.Runs = append(v.Runs, Course{Length: time.Minute, AtRest: seed > 0, Converged: seed > 0, RestSince: time.Duration(seed) * time.Second, Quantities: []Curve{workers}})
	}
	median, low, high := v.lines(Curve{Name: "workers"}, time.Minute)
	if got := fmt.Sprint(low[9].Y, median[9].Y, high[9].Y, v.Ending(time.Minute).Label); got != "1 10 19At rest from 10s (19 of 20 seeds end so)" {
		t.Errorf("got %s", got)
	}
}

func TestASlideShowsTheGoalsQuantityOrElseWhatDiffers(t *testing.T) {
	curve := func(name string, end float64) Curve {
		return Curve{Name: name, Points: [][2]float64{{0, 0}, {30, end}}}
	}
	buggy := Course{Billing: Billing{Title: "It loses a zone"}, Length: time.Minute, AtRest: true, RestSince: 30 * time.Second, Unmet: []string{"spread"},
		Totals: []Curve{curve("reconciles", 12), curve("writes", 5), curve("conflicts", 0), curve("panics", 9)}}
	fixed := Course{Length: time.Minute, Totals: []Curve{curve("reconciles", 4), curve("writes", 4)}}
	draw := func(wants ...string) {
		t.Helper()
		variants := []Variant{{Name: "buggy", Runs: []Course{buggy}}, {Name: "fixed", Runs: []Course{fixed}}}
		Dress(variants)
		svg := string(SideBySide("", variants).SVG())
		for _, want := range wants {
			if text, absent := strings.CutPrefix(want, "no "); strings.Contains(svg, ">"+text+"<") == absent {
				t.Errorf("want %s", want)
			}
		}
	}
	draw("It loses a zone", "reconciles", "panics", "no writes", "At rest from 30s; misses the goal “spread”", "Never comes to rest")

	for i, run := range []*Course{&buggy, &fixed} {
		masters, broken := Gauge{Name: "masters", Goal: new(1.0)}, Gauge{Name: "broken"}
		masters.Read(time.Second, []map[string]float64{{"a": 2}, {"a": 1, "b": 1}}[i], nil)
		broken.Read(0, nil, errors.New("it has no value"))
		run.Quantities = append(masters.Curves(), broken.Curves()...)
	}
	draw("masters: a", "masters: b", "2, should be 1", "0, should be 1", "1, the goal", "it has no value", "no panics")
}
