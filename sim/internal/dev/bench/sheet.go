package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

const (
	jsonFile  = "bench.json"
	tableFile = "bench.md"
	// format is the version of bench.json.
	format = 1
)

// A figure is one key of bench.json, as one run measured it, and what that comes from.
type figure struct {
	key    string
	value  float64
	target target
	basis  string
}

// A target is a bound on a figure. The zero value is none.
type target struct {
	bound float64
	upper bool
}

func atLeast(bound float64) target { return target{bound: bound} }
func atMost(bound float64) target  { return target{bound: bound, upper: true} }

func (t target) judge(value float64) string {
	sign, met := "≥", value >= t.bound
	if t.upper {
		sign, met = "≤", value <= t.bound
	}
	switch {
	case t == target{}:
		return ""
	case met:
		return fmt.Sprintf("%s %g, met", sign, t.bound)
	}
	return fmt.Sprintf("%s %g, missed", sign, t.bound)
}

// A sheet is what the runs of the benchmark found.
type sheet struct {
	machine string
	runs    int
	figures []figure
}

// byKey gives the figures of each key, from the least to the greatest.
func (s sheet) byKey() (all [][]figure) {
	for i, first := range s.figures {
		if slices.IndexFunc(s.figures, func(f figure) bool { return f.key == first.key }) == i {
			own := slices.DeleteFunc(slices.Clone(s.figures), func(f figure) bool { return f.key != first.key })
			slices.SortFunc(own, func(a, b figure) int { return cmp.Compare(a.value, b.value) })
			all = append(all, own)
		}
	}
	return all
}

func middle(sorted []figure) figure { return sorted[len(sorted)/2] }

func (s sheet) rows() [][]string {
	rows := [][]string{{"Key", "Figure", "Range", "Target", "From"}}
	for _, own := range s.byKey() {
		f, spread := middle(own), ""
		if len(own) > 1 {
			spread = threeDigits(own[0].value) + " to " + threeDigits(own[len(own)-1].value)
		}
		rows = append(rows, []string{f.key, threeDigits(f.value), spread, f.target.judge(f.value), f.basis})
	}
	return rows
}

func (s sheet) setting() string {
	return fmt.Sprintf("\nThe median and the range of %s, on %s.\n", phrase.Count(s.runs, "whole run"), s.machine)
}

func (s sheet) text() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range s.rows() {
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	_ = columns.Flush() // A Builder takes all.
	return text.String() + s.setting()
}

func (s sheet) save(folder *outdir.Folder) error {
	values := map[string]float64{"format": format}
	for _, own := range s.byKey() {
		values[own[0].key] = middle(own).value
	}
	if err := folder.WriteJSON(jsonFile, values); err != nil {
		return err
	}
	return folder.WriteBytes(tableFile, []byte(phrase.MarkdownTable(s.rows())+s.setting()))
}

func threeDigits(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64)
	if rounded >= 1000 {
		return phrase.Int(int(rounded))
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func span(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return threeDigits(seconds*1e6) + " µs"
	case seconds < 1:
		return threeDigits(seconds*1e3) + " ms"
	}
	return threeDigits(seconds) + " s"
}

func megabytes(bytes float64) string { return fmt.Sprintf("%.0f MB", math.Round(bytes/1e6)) }
