// Package campaign is "reconsim fuzz": it builds a package's tests with only the code under
// test instrumented, has Go's fuzzer search, and turns what it finds into results.
// For an operator with no test, operator.go has the same fuzzer search its binary.
package campaign

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// unsteady marks the name of a kept crash that stock Go may fail to show although it is still there.
const unsteady = "-unsteady"

// Options describe a campaign.
type Options struct {
	// Time is for searching, and is shared by the targets. Building and shrinking come on top.
	// It may be 0 if Runs is not.
	Time time.Duration
	// Runs, if not 0, ends a target's search once it has tried that many inputs.
	Runs    int
	Workers int
	// Corpus is the folder that keeps inputs and crashes between runs. If it is empty none
	// are read or kept, and the seeds of testdata and f.Add are dropped too.
	Corpus string
	// KeepGoing uses all the time even after a new crash.
	KeepGoing bool
	// Canary names the targets that must crash. They start from no corpus.
	Canary []string
	// Notices gets a line for each stage, and Progress the state of the search.
	Notices  io.Writer
	Progress func(string)
}

// A Report is what came of one target.
type Report struct {
	Result check.Result
	// Files go beside the result. Each finding's Reproducer is a name among them.
	Files map[string][]byte
}

// Run fuzzes the targets in turn, and gives each one's report to done. When ctx ends, the
// target in hand is reported with what it has.
func Run(ctx context.Context, targets []Target, o Options, done func(Report) error) error {
	var b *binary
	defer func() {
		if b != nil {
			b.remove()
		}
	}()
	left := o.Time
	for i, target := range targets {
		if b == nil || b.Package != target.Package {
			if b != nil {
				b.remove()
			}
			var err error
			if b, err = newBinary(ctx, "", target.Package); err != nil {
				return err
			}
			fmt.Fprintf(o.Notices, "Building %s, with %s instrumented\n", b.ImportPath, phrase.Count(len(b.code), "package"))
			o.Progress("building " + b.Name())
			if err := b.build(ctx, o.Corpus == ""); err != nil {
				return err
			}
		}
		h := newTargetRun(o, b, target.Name)
		err := h.prepare()
		if err == nil {
			// A target that runs over leaves the others their even share.
			err = h.run(ctx, target.Name, max(left/time.Duration(len(targets)-i), o.Time/time.Duration(len(targets))))
		}
		h.readProfile()
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("%s: %w", target.Name, err)
		}
		if err := done(h.report(ctx.Err() != nil)); err != nil || ctx.Err() != nil {
			return err
		}
		left -= h.searched
	}
	return nil
}

// A targetRun is the fuzzing of one target.
type targetRun struct {
	Options
	*binary
	target string
	canary bool
	// operator and relay are nil for a Go test.
	operator *Operator
	relay    *relay
	// plain is set once the target has proved not to be one of ours.
	plain bool
	// folder is the session's. cache is Go's corpus, and crashes holds the sightings that are kept.
	folder, cache, crashes string

	// groups are those that have been reported.
	groups map[string]bool
	// needsExact holds the groups that only exact mode shows each time.
	needsExact map[string]bool
	result     check.Result
	fuzzed     check.Fuzzing
	files      map[string][]byte
	searched   time.Duration
}

func newTargetRun(o Options, b *binary, target string) *targetRun {
	return &targetRun{Options: o, binary: b, target: target, folder: filepath.Join(b.scratch, "sessions", target), canary: slices.Contains(o.Canary, target),
		groups: map[string]bool{}, needsExact: map[string]bool{}, files: map[string][]byte{}}
}

// prepare makes the folders, with the seeds in place.
func (h *targetRun) prepare() (err error) {
	h.cache = filepath.Join(h.folder, "corpus")
	kept := h.Corpus != "" && !h.canary
	if kept {
		if h.cache, err = filepath.Abs(filepath.Join(h.Corpus, filepath.FromSlash(h.ImportPath))); err != nil {
			return err
		}
		if err := copyFolder(h.seeds(h.target), filepath.Join(h.Dir, "testdata", "fuzz", h.target)); err != nil {
			return err
		}
	}
	h.crashes = filepath.Join(h.cache, h.target+".crashes")
	for _, folder := range []string{h.folder, h.crashes, h.seeds(h.target), h.counters()} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (h *targetRun) run(ctx context.Context, name string, budget time.Duration) error {
	if err := h.retryKnown(ctx); err != nil {
		return err
	}
	limit := phrase.Duration(budget)
	if h.Time == 0 {
		budget, limit = endless, phrase.Count(h.Runs, "input")
	}
	fmt.Fprintf(h.Notices, "Fuzzing %s for up to %s\n", name, limit)
	return h.searchAll(ctx, budget)
}

func copyFolder(to, from string) error {
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.CopyFS(to, os.DirFS(from))
}

// retryKnown reports the crashes of earlier runs that are still there, and forgets the others.
func (h *targetRun) retryKnown(ctx context.Context) error {
	for _, path := range filesIn(h.crashes, session.SightingSuffix) {
		var s session.Sighting
		if err := outdir.ReadJSON(path, session.Format, &s); err != nil {
			return fmt.Errorf("%w; remove the file", err)
		}
		triage, err := h.triage(ctx, s)
		if err == nil && !triage.Steady && strings.HasSuffix(path, unsteady+session.SightingSuffix) {
			triage, err = h.triageExactly(ctx, s, triage)
		}
		if err == nil {
			err = os.Remove(path)
		}
		if err != nil {
			return err
		}
		if !triage.Shown {
			h.note("a crash of an earlier run is gone, and has been forgotten")
			continue
		}
		triage.Finding.Message += "; known from an earlier run"
		if _, err := h.take(s, triage); err != nil {
			return err
		}
	}
	return nil
}

func filesIn(folder, suffix string) (paths []string) {
	// A folder that cannot be read has none.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if suffix == "" || filepath.Ext(entry.Name()) == suffix {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// take adds a triage to the result, and reports whether it is a failure of a new group.
func (h *targetRun) take(s session.Sighting, triage session.Triage) (isNew bool, err error) {
	if triage.Finding == nil {
		for _, reason := range triage.CannotJudge {
			if !h.groups[reason] {
				name := fmt.Sprintf("unjudged-%d.yaml", len(h.result.CannotJudge)+1)
				h.groups[reason], h.files[name] = true, []byte(triage.Reproducer)
				h.result.CannotJudge = append(h.result.CannotJudge, reason+"\n(replay "+name+", beside the result)")
			}
		}
		return false, nil
	}
	f := *triage.Finding
	group := h.code.Group(f)
	if h.groups[group] {
		return false, nil
	}
	if h.groups[group] = true; f.Waived != "" {
		h.result.Waived = append(h.result.Waived, f)
		return false, nil
	}
	if triage.Reproducer != "" {
		f.Reproducer = repro.Name(len(h.result.Findings)+1, f)
		h.files[f.Reproducer] = []byte(triage.Reproducer)
	}
	if triage.Manifest != "" {
		name := strings.Replace(f.Reproducer, "repro", "manifest", 1)
		h.files[name] = []byte(triage.Manifest)
		h.note(name + ", beside its reproducer, is the smallest valid manifest that was found for the " + f.Check)
	}
	f.Expected = h.canary && f.Check == check.Panic && triage.Steady
	h.result.Findings = append(h.result.Findings, f)
	if !triage.Shown {
		return true, nil
	}
	if !triage.Steady || h.needsExact[group] {
		group += unsteady
	}
	return true, session.Write(filepath.Join(h.crashes, group+session.SightingSuffix), s)
}

func (h *targetRun) note(text string) {
	if !slices.Contains(h.result.Notes, text) {
		h.result.Notes = append(h.result.Notes, text)
	}
}

func (h *targetRun) report(interrupted bool) Report {
	h.count()
	r := h.result
	r.Format, r.Scenario, r.Variant, r.WallSeconds, r.Fuzzed = check.ResultFormat, h.Name(), h.target, h.searched.Seconds(), &h.fuzzed
	if r.Findings == nil {
		r.Findings = []check.Finding{}
	}
	switch {
	case interrupted:
		r.CannotJudge = append(r.CannotJudge, "the search was interrupted")
	case h.canary && len(r.Findings) == 0:
		r.Missing = []string{"a panic: this target is a canary, and the search did not find its crash"}
	case h.fuzzed.Inputs == 0 && len(r.Findings) == 0:
		r.CannotJudge = append(r.CannotJudge, "no input ran: the target skipped itself, or the time was too short")
	}
	r.AsExpected = len(r.Missing)+len(r.CannotJudge) == 0 && !slices.ContainsFunc(r.Findings, func(f check.Finding) bool { return !f.Expected })
	return Report{r, h.files}
}
