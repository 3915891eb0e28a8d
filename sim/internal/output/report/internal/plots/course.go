package plots

import (
	"maps"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// Course gives the run in outline.
func (r Run) Course() course.Course {
	return course.Course{
		Billing: r.Billing, Length: r.Length, AtRest: r.AtRest, RestSince: r.RestSince, Converged: r.Result.Converged,
		Unmet: r.Unmet, Found: verdict.Checks(r.Result.Findings), Quantities: r.Quantities,
		Totals: []course.Curve{
			total("reconciles", r.Reconciles), total("writes", r.Writes),
			total("conflicts", r.Requests.Only(activity.Conflict)), total("panics", r.Panics),
		},
	}
}

// Variants gives each run as a variant, in its look.
func Variants(runs ...Run) (variants []course.Variant) {
	for _, r := range runs {
		variants = append(variants, course.Variant{Name: r.Result.Variant + r.Of, Runs: []course.Course{r.Course()}})
	}
	course.Dress(variants)
	return variants
}

// moves sums a group by the times at which its bins begin.
func moves(group activity.Group) map[time.Duration]int {
	sums := map[time.Duration]int{}
	for _, series := range group {
		series.Each(func(from, _ time.Duration, n int) { sums[from] += n })
	}
	return sums
}

// running gives a group's sum so far.
func running(name string, group activity.Group) course.Curve {
	curve, sums, sum := course.Curve{Name: name}, moves(group), 0
	for _, at := range slices.Sorted(maps.Keys(sums)) {
		sum += sums[at]
		curve.Step(at, float64(sum))
	}
	return curve
}

func total(noun string, group activity.Group) course.Curve {
	curve := running(noun+" so far", group)
	curve.Smooth()
	return curve
}

// changes gives the times at which a run's quantities change, for an axis to keep in view.
func changes(r Run) activity.Group {
	var series activity.Series
	for _, curve := range r.Quantities {
		for _, p := range curve.Points {
			if at := time.Duration(p[0] * float64(time.Second)); at <= r.Length {
				series.Add(at, 1)
			}
		}
	}
	return activity.Group{&series}
}
