package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

func overlap(a, b string) bool { return diff.Under(a, b) || diff.Under(b, a) }

// shared gives the fields of a that b touches too.
func shared(a, b []trace.Field) []trace.Field {
	var both []trace.Field
	for _, f := range a {
		if slices.ContainsFunc(b, func(g trace.Field) bool { return overlap(f.Path, g.Path) }) {
			both = append(both, f)
		}
	}
	return both
}

func paths(fields []trace.Field) []string {
	var all []string
	for _, f := range fields {
		all = append(all, f.Path)
	}
	return all
}

func describeFields(fields []trace.Field) string {
	all := paths(fields)
	for i, f := range fields {
		if f.Reordered {
			all[i] += " (only reordered)"
		}
	}
	return series(all)
}

func value(text string) string { return cmp.Or(text, "nothing") }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func inStatus(f trace.Field) bool { return diff.Under(f.Path, "status") }

var timestamp = regexp.MustCompile(`^"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d`)

// restamped reports whether one time replaced another.
func restamped(f trace.Field) bool {
	return timestamp.MatchString(f.Old) && timestamp.MatchString(f.New)
}

// step gives the direction in which a number moved, or 0 if the field is not a number.
func step(f trace.Field) int {
	before, err := strconv.ParseFloat(strings.Trim(cmp.Or(f.Old, "0"), `"`), 64)
	if err != nil {
		return 0
	}
	after, err := strconv.ParseFloat(strings.Trim(cmp.Or(f.New, "0"), `"`), 64)
	if err != nil {
		return 0
	}
	return cmp.Compare(after, before)
}
