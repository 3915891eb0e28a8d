package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// The stored form of a [Sweep].
const (
	File   = outdir.SweepPrefix + ".json"
	format = 1
)

// A Sweep is a plan and the results that are in: all of them, or a shard's.
type Sweep struct {
	Format int  `json:"format"`
	Plan   Plan `json:"plan"`
	// Runs are in the order of their jobs.
	Runs []Run `json:"runs"`
}

// A Run is the result of one job.
type Run struct {
	Job int `json:"job"`
	check.Result
	// Course is kept for the runs that [Plan.Plots].
	Course *course.Course `json:"course,omitempty"`
}

// New returns a sweep with no results yet.
func New(plan Plan) *Sweep { return &Sweep{Format: format, Plan: plan, Runs: []Run{}} }

// Add takes a job's result, in any order. It keeps no wall time, so that the same plan
// gives the same files, and the stories of unexpected findings only.
func (s *Sweep) Add(job int, res check.Result, outline *course.Course) {
	res.WallSeconds = 0
	res.Findings = slices.Clone(res.Findings)
	for i, f := range res.Findings {
		if f.Expected {
			res.Findings[i].Story = nil
		}
	}
	res.Parameters = maps.Clone(res.Parameters)
	for i, value := range s.Plan.Job(job).Values {
		if res.Parameters == nil {
			res.Parameters = map[string]string{}
		}
		res.Parameters[s.Plan.Axes[i].Name] = value
	}
	at, _ := slices.BinarySearchFunc(s.Runs, job, func(r Run, job int) int { return cmp.Compare(r.Job, job) })
	s.Runs = slices.Insert(s.Runs, at, Run{job, res, outline})
}

// Results gives the results, in the order of their jobs.
func (s *Sweep) Results() []check.Result {
	results := make([]check.Result, len(s.Runs))
	for i, run := range s.Runs {
		results[i] = run.Result
	}
	return results
}

// Complete reports whether every job of the plan has one result.
func (s *Sweep) Complete() bool {
	for i, run := range s.Runs {
		if run.Job != i {
			return false
		}
	}
	return len(s.Runs) == s.Plan.Size()
}

func read(path string) (*Sweep, error) {
	var s Sweep
	if err := outdir.ReadJSON(path, format, &s); err != nil {
		return nil, err
	}
	if err := s.Plan.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &s, nil
}

// Join reads all the shards of a sweep, and gives the whole.
func Join(dirs []string) (*Sweep, error) {
	var whole *Sweep
	for _, dir := range dirs {
		if _, err := os.Lstat(filepath.Join(dir, UnfinishedFile)); err == nil {
			return nil, fmt.Errorf("%s: the latest sweep there did not finish", dir)
		}
		shard, err := read(filepath.Join(dir, File))
		if err != nil {
			return nil, err
		}
		if whole == nil {
			whole = New(shard.Plan)
		}
		whole.Runs = append(whole.Runs, shard.Runs...)
	}
	slices.SortFunc(whole.Runs, func(a, b Run) int { return cmp.Compare(a.Job, b.Job) })
	if !whole.Complete() {
		return nil, fmt.Errorf("the shards hold %d results, and not one for each of the sweep's %d runs", len(whole.Runs), whole.Plan.Size())
	}
	return whole, nil
}
