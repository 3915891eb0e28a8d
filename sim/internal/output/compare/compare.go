// Package compare sets the results in two output folders side by side, and finds what got worse.
package compare

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

const format = 1

// The least differences that count, so that small numbers raise no alarm.
const (
	leastSeconds = 0.1
	leastCount   = 2
)

// A Side is the results in one folder.
type Side struct {
	Results []check.Result
	// Variant is set when the folder is that of a single variant.
	Variant bool

	// These are set by [Read], and lead to the plots.
	dir     string
	entries []outdir.Entry
	sweeps  []sweep.Stored
}

// Read reads all the runs and sweeps in an output folder, or a variant's folder. It refuses one that is unfinished.
func Read(dir string) (Side, error) {
	entries, err := outdir.Results(dir)
	if err != nil {
		return Side{}, err
	}
	sweeps, err := sweep.ReadAll(dir)
	if err != nil {
		return Side{}, err
	}
	if len(entries)+len(sweeps) == 0 {
		return Side{}, fmt.Errorf("%s holds no results: want the --out folder of a finished command, or a variant's folder in it", dir)
	}
	side := Side{Variant: len(entries) == 1 && entries[0].Dir == ".", dir: dir, entries: entries, sweeps: sweeps}
	for _, run := range slices.Concat(sweep.Current(sweeps)...) {
		side.Results = append(side.Results, run.Result)
	}
	for _, s := range sweeps {
		if why := s.Unfinished(); why != "" {
			err = errors.Join(err, fmt.Errorf("%s: %s", dir, why))
		}
	}
	for _, entry := range entries {
		side.Results, err = append(side.Results, entry.Result), errors.Join(err, entry.Err)
	}
	return side, err
}

// A Row compares the runs of one variant with one set of parameters.
type Row struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	// BaseRuns and NewRuns count the seeds. Either may be 0.
	BaseRuns int `json:"baseRuns"`
	NewRuns  int `json:"newRuns"`
	// Regressions say what got worse, and are empty when nothing did.
	Regressions []string `json:"regressions"`
	// Resolved are the findings that only the base has.
	Resolved    []string `json:"resolved,omitempty"`
	CannotJudge []string `json:"cannotJudge,omitempty"`
	Measures    []Change `json:"measures,omitempty"`

	// results are the base's and the new ones, and appeared the findings among the regressions.
	results  [2][]check.Result
	appeared []check.Finding
}

// A Change is one measure on both sides, as medians. Nil means that the runs never converged.
type Change struct {
	Measure string   `json:"measure"`
	Base    *float64 `json:"base"`
	New     *float64 `json:"new"`
	// Limit is the most that New may be. It is nil when the measure is not judged.
	Limit *float64 `json:"limit"`
	Worse bool     `json:"worse"`
}

// Status gives the row's verdict.
func (r Row) Status() verdict.Status {
	switch {
	case len(r.Regressions) > 0:
		return verdict.Failed
	case len(r.CannotJudge) > 0:
		return verdict.Unjudged
	}
	return verdict.OK
}

// Sides pairs the runs of base and next by name and parameters, other than those named in across. Two
// variants' folders are paired whatever their names. Tolerance is the share by which a measure may always grow.
func Sides(base, next Side, tolerance float64, across ...string) ([]Row, error) {
	if base.Variant && next.Variant {
		return []Row{pair(base.Results, next.Results, tolerance)}, nil
	}
	var keys, set []string
	groups := map[string]*[2][]check.Result{}
	for i, side := range []Side{base, next} {
		for _, res := range side.Results {
			set = slices.AppendSeq(set, maps.Keys(res.Parameters))
			rest := res
			rest.Parameters = maps.Clone(res.Parameters)
			maps.DeleteFunc(rest.Parameters, func(parameter, _ string) bool { return slices.Contains(across, parameter) })
			key := name(rest)
			if groups[key] == nil {
				keys, groups[key] = append(keys, key), new([2][]check.Result)
			}
			if others := groups[key][i]; len(others) > 0 && name(others[0]) != name(res) {
				return nil, fmt.Errorf("--across: one folder has both %s and %s, so they cannot be paired", name(others[0]), name(res))
			}
			groups[key][i] = append(groups[key][i], res)
		}
	}
	for _, parameter := range across {
		if !slices.Contains(set, parameter) {
			return nil, fmt.Errorf("--across %s: no run in either folder sets that parameter", parameter)
		}
	}
	var rows []Row
	for _, key := range keys {
		rows = append(rows, pair(groups[key][0], groups[key][1], tolerance))
	}
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.BaseRuns > 0 && r.NewRuns > 0 }) {
		return nil, fmt.Errorf("the folders have no run in common: the first has %s, the second %s; to compare two variants, name their own folders, "+
			"and to pair runs whose --set differs, give --across", name(base.Results[0]), name(next.Results[0]))
	}
	return rows, nil
}

func name(res check.Result) string {
	return strings.TrimSpace(verdict.Name(res) + " " + verdict.Parameters(res.Parameters))
}

func pair(base, next []check.Result, tolerance float64) Row {
	all := slices.Concat(base, next)
	row := Row{Format: format, Name: name(all[0]), BaseRuns: len(base), NewRuns: len(next), Regressions: []string{}, results: [2][]check.Result{base, next}}
	if other := name(all[len(all)-1]); other != row.Name {
		row.Name += " → " + other
	}
	for _, res := range all {
		for _, why := range res.CannotJudge {
			if !slices.Contains(row.CannotJudge, why) {
				row.CannotJudge = append(row.CannotJudge, why)
			}
		}
	}
	if len(next) == 0 {
		row.Regressions = append(row.Regressions, "no longer run")
		return row
	}
	for _, f := range onlyIn(next, base) {
		// A new scenario may declare findings. Anywhere else, a new one is a regression.
		if len(base) > 0 || !f.Expected {
			row.Regressions = append(row.Regressions, "new "+f.Check+": "+f.Message)
			row.appeared = append(row.appeared, f)
		}
	}
	if len(base) == 0 {
		return row
	}
	for _, f := range onlyIn(base, next) {
		row.Resolved = append(row.Resolved, f.Check+": "+f.Message)
	}
	if slices.ContainsFunc(next, unconverged) && !slices.ContainsFunc(base, unconverged) {
		lost := "no longer converges"
		if len(next) > 1 {
			lost += " with every seed"
		}
		row.Regressions = append(row.Regressions, lost)
	}
	// A controller that was stuck or crashing does more once it is fixed.
	judged := len(row.CannotJudge) == 0 && (len(row.Resolved) == 0 || !slices.ContainsFunc(base, unconverged))
	for _, m := range sweep.Measures {
		before, after := m.Quantile(base, 0.5), m.Quantile(next, 0.5)
		change := Change{Measure: m.Name, Base: finite(before), New: finite(after)}
		if judged {
			change.Limit = finite(limit(m, base, tolerance))
		}
		if change.Limit != nil && after > *change.Limit {
			change.Worse = true
			if change.New != nil {
				row.Regressions = append(row.Regressions, fmt.Sprintf("%s rose from %s to %s, beyond the limit of %s",
					m.Label, m.Text(before), m.Text(after), m.Text(*change.Limit)))
			}
		}
		row.Measures = append(row.Measures, change)
	}
	return row
}

func unconverged(res check.Result) bool { return !res.Converged }

// limit is the base's median, plus its spread between seeds or the tolerance, whichever is more.
func limit(m sweep.Measure, base []check.Result, tolerance float64) float64 {
	median, most := m.Quantile(base, 0.5), m.Quantile(base, 1)
	if math.IsInf(most, 1) {
		return most
	}
	least := float64(leastCount)
	if m.Unit == "s" {
		least = leastSeconds
	}
	return median + max(most-m.Quantile(base, 0), tolerance*median, least)
}

func finite(v float64) *float64 {
	if math.IsInf(v, 0) {
		return nil
	}
	return &v
}

// onlyIn gives one finding for each cause that these results have and the others lack.
func onlyIn(these, others []check.Result) (findings []check.Finding) {
	var seen []judge.Identity
	for i, res := range slices.Concat(others, these) {
		for _, f := range res.Findings {
			id := judge.Identify(f)
			// A panic's line moves when the code above it is edited.
			if id.Line = 0; slices.ContainsFunc(seen, id.Matches) {
				continue
			}
			if seen = append(seen, id); i >= len(others) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}
