package repro

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// The variables through which "reconsim replay" talks to a test.
const (
	// ReplayVariable names a reproducer for its test to run, in place of exploring.
	ReplayVariable = "RECONSIM_REPLAY"
	// ResultVariable names a file that the test then writes the result to, as JSON.
	ResultVariable = "RECONSIM_RESULT"
	// RealVariable names the socket of the real control planes to replay it on.
	RealVariable = "RECONSIM_REAL"
	// OutVariable names the folder for a test's reports and reproducers.
	OutVariable = "RECONSIM_OUT"
)

// Replay runs the reproducer as job, whose plan it supplies. files are the script's inputs
// as they are now. The result's first note says whether the finding repeats or is gone; if
// the script no longer applies, the result cannot be judged.
func (f *File) Replay(ctx context.Context, r runner.Runner, job runner.Job, files []manifest.FileHash) (check.Result, error) {
	job.Plan, job.Explain = f.Clone(), true
	for _, faults := range [][]fault.Fault{job.Faults, job.Lasting} {
		for i := range faults {
			faults[i].Optional = true
		}
	}
	job.Recorded = &runner.Recorded{TraceHash: f.TraceHash, Exact: f.Exact, Changed: f.changed(files), Findings: f.Findings}
	answer, err := r.Do(ctx, job)
	if err == nil && answer.CutShort && !job.Recorded.ShownBy(answer.Result) {
		// The limit was chosen to show a loop. Code without the loop may need more.
		job.WriteLimit = 0
		answer, err = r.Do(ctx, job)
	}
	return answer.Result, err
}

// changed names the inputs whose content is not what the reproducer was made with.
func (f *File) changed(files []manifest.FileHash) []string {
	var changed []string
	for _, input := range f.Files {
		if !slices.ContainsFunc(files, func(now manifest.FileHash) bool { return now.SHA256 == input.SHA256 }) {
			changed = append(changed, input.Path)
		}
	}
	return changed
}

// Name gives the file name of the nth reproducer of a folder, from 1.
func Name(n int, f check.Finding) string {
	safe := func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}
	return fmt.Sprintf("repro-%d-%s.yaml", n, strings.Map(safe, strings.ToLower(f.Check)))
}
