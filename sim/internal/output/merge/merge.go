// Package merge joins the run folders of a job's shards into one output folder.
package merge

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
)

// A part is what one shard has in one folder.
type part struct {
	shard  outdir.Shard
	dir    string
	result *check.Result
	// files are relative to dir.
	files []string
}

// Runs copies the shards' files to out, and returns the results. Where shards ran the same
// variant, their results become one. Markers are those of dirs, in order.
func Runs(dirs []string, markers []outdir.Marker, out string) ([]check.Result, error) {
	parts := map[string][]part{}
	for i, dir := range dirs {
		if err := collect(dir, markers[i], parts); err != nil {
			return nil, err
		}
	}
	for name, all := range parts {
		if slices.ContainsFunc(all, func(p part) bool { return p.result != nil }) {
			if err := report.Await(filepath.Join(out, name)); err != nil {
				return nil, err
			}
		}
	}
	var results []check.Result
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		res, err := join(parts[name], filepath.Join(out, name))
		if err != nil {
			return nil, err
		}
		if res != nil {
			results = append(results, *res)
		}
	}
	return results, nil
}

// collect gives each of a shard's files to the innermost run that holds it, or to the top.
func collect(dir string, marker outdir.Marker, parts map[string][]part) error {
	entries, err := outdir.Results(dir)
	if err != nil {
		return err
	}
	own := map[string]*part{".": {shard: marker.Shard, dir: dir}}
	for _, entry := range entries {
		if _, listed := marker.Files[path.Join(entry.Dir, outdir.ResultFile)]; !listed {
			continue
		}
		if entry.Err != nil {
			return entry.Err
		}
		own[entry.Dir] = &part{shard: marker.Shard, dir: filepath.Join(dir, entry.Dir), result: &entry.Result}
	}
	for _, file := range slices.Sorted(maps.Keys(marker.Files)) {
		home := path.Dir(file)
		for own[home] == nil {
			home = path.Dir(home)
		}
		if name := strings.TrimPrefix(file, home+"/"); name != outdir.ResultFile && !slices.Contains(outdir.Summaries, file) {
			own[home].files = append(own[home].files, name)
		}
	}
	for name, p := range own {
		parts[name] = append(parts[name], *p)
	}
	return nil
}

func join(parts []part, dir string) (*check.Result, error) {
	folder, err := outdir.Open(dir)
	if err != nil {
		return nil, err
	}
	draft, err := folder.Draft()
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	var results []check.Result
	taken := map[string]bool{}
	for _, p := range parts {
		moved := map[string]string{}
		for _, file := range p.files {
			name := file
			for extension := path.Ext(file); taken[name]; {
				name = fmt.Sprintf("%s-shard%d%s", strings.TrimSuffix(name, extension), p.shard.Index, extension)
			}
			taken[name], moved[path.Base(file)] = true, filepath.Join(dir, name)
			if err := draft.Write(name, func(w io.Writer) error { return copyFile(w, filepath.Join(p.dir, file)) }); err != nil {
				return nil, err
			}
		}
		if p.result != nil {
			results = append(results, relocate(*p.result, moved))
		}
	}
	if len(results) == 0 {
		return nil, draft.Commit(func(string) bool { return false })
	}
	res := combine(results)
	if err := draft.WriteJSON(outdir.ResultFile, res); err != nil {
		return nil, err
	}
	return &res, draft.Commit(outdir.GoesWithResult)
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// relocate points findings at the copies of their reproducers.
func relocate(res check.Result, moved map[string]string) check.Result {
	for i, f := range res.Findings {
		if to, ok := moved[filepath.Base(f.Reproducer)]; ok {
			program, _, found := strings.Cut(f.Repeat, " replay ")
			if !found {
				program = "reconsim"
			}
			res.Findings[i].Reproducer, res.Findings[i].Repeat = to, program+" replay "+phrase.ShellWord(to)
			res.Findings[i].RepeatIn, _ = os.Getwd() // without it, the page only fails to say where
		}
	}
	return res
}

// combine sums the results that shards have for one variant. A declared finding is missing
// only if no shard found it.
func combine(results []check.Result) check.Result {
	sum := results[0]
	if len(results) == 1 {
		return sum
	}
	unexplained := func(r check.Result) bool { return !r.AsExpected && len(r.Missing) == 0 }
	for _, next := range results[1:] {
		// The trace that keeps its name is the first shard's, and these stories are not in it.
		for _, f := range next.Findings {
			for i := range f.Story {
				f.Story[i].Record = 0
			}
		}
		sum.Findings, sum.Waived = union(sum.Findings, next.Findings, judge.Same), union(sum.Waived, next.Waived, judge.Same)
		sum.CannotJudge, sum.Notes = union(sum.CannotJudge, next.CannotJudge, equal), union(sum.Notes, next.Notes, equal)
		sum.UnusedWaivers = slices.DeleteFunc(slices.Clone(sum.UnusedWaivers), func(w check.Waiver) bool { return !slices.Contains(next.UnusedWaivers, w) })
		sum.Missing = slices.DeleteFunc(slices.Clone(sum.Missing), func(m string) bool { return !slices.Contains(next.Missing, m) })
		sum.Exact, sum.Converged = sum.Exact && next.Exact, sum.Converged && next.Converged
		if !sum.Converged || next.ConvergedAfterSeconds == nil {
			sum.ConvergedAfterSeconds = nil
		} else if sum.ConvergedAfterSeconds != nil {
			sum.ConvergedAfterSeconds = new(max(*sum.ConvergedAfterSeconds, *next.ConvergedAfterSeconds))
		}
		sum.WallSeconds += next.WallSeconds
		if sum.Explored != nil && next.Explored != nil {
			// The times and totals are those of the run without faults, which each shard made.
			sum.Explored.Runs += next.Explored.Runs
			continue
		}
		sum.VirtualSeconds += next.VirtualSeconds
		if sum.Code = combineCode(sum.Code, next.Code); sum.Fuzzed != nil && next.Fuzzed != nil {
			a, b := *sum.Fuzzed, next.Fuzzed
			// The shards' corpora overlap, so the greater stands for both.
			a.Inputs, a.Refused, a.Corpus = a.Inputs+b.Inputs, a.Refused+b.Refused, max(a.Corpus, b.Corpus)
			a.Statements, a.Covered = max(a.Statements, b.Statements), max(a.Covered, b.Covered)
			if sum.Fuzzed = &a; sum.Code != nil {
				a.Statements, a.Covered = sum.Code.Statements, sum.Code.Covered
			}
		}
		sum.Totals.Reconciles += next.Totals.Reconciles
		sum.Totals.Requests += next.Totals.Requests
		sum.Totals.Writes += next.Totals.Writes
		sum.Totals.NoopWrites += next.Totals.NoopWrites
		sum.Totals.Conflicts += next.Totals.Conflicts
		sum.Totals.Panics += next.Totals.Panics
	}
	sum.TraceHash = ""
	sum.AsExpected = len(sum.Missing) == 0 && len(sum.CannotJudge) == 0 && !slices.ContainsFunc(results, unexplained) &&
		!slices.ContainsFunc(sum.Findings, func(f check.Finding) bool { return !f.Expected })
	return sum
}

func equal(a, b string) bool { return a == b }

func union[T any](these, others []T, same func(a, b T) bool) []T {
	for _, other := range others {
		if !slices.ContainsFunc(these, func(this T) bool { return same(this, other) }) {
			these = append(these, other)
		}
	}
	return these
}
