package campaign

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/tail"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

const (
	// afterCrash is how long a search goes on after its latest new crash, to find that one's neighbours.
	afterCrash = 3 * time.Second
	// trimTime is what Go may spend on cutting each input that reaches new code. Its default is a minute.
	trimTime = 50 * time.Millisecond
	// endless is the time of a search that ends by its number of inputs.
	endless = 365 * 24 * time.Hour
	// mostRepeats is how often the search starts again after failures that teach nothing new.
	mostRepeats = 5
)

var (
	executions   = regexp.MustCompile(`execs: (\d+)`)
	failingInput = regexp.MustCompile(`(?m)Failing input written to (.+)$`)
	failingSeed  = regexp.MustCompile(`(?m)failure while testing seed corpus entry: [^/]+/(.+)$`)
)

// searchAll runs Go's fuzzer until the budget is spent. One of our targets goes on past a
// crash by itself; the fuzzer must be started again after any other, and after a worker's death.
func (h *targetRun) searchAll(ctx context.Context, budget time.Duration) error {
	for repeats := 0; budget-h.searched > trimTime && ctx.Err() == nil; {
		began, before := time.Now(), h.searched
		output, stopped, failure := h.search(ctx, budget-h.searched)
		h.searched += time.Since(began)
		h.fuzzed.Inputs = h.inputs(output)
		if h.relay != nil {
			if err := h.relay.drain(); err != nil {
				return err
			}
		}

		sightings, err := h.collect()
		if err != nil {
			return err
		}
		corpus, failed := h.failingInput(output)
		if failed {
			sightings = append(sightings, session.Sighting{Format: session.Format, Corpus: corpus, At: began.Add(h.searched - before)})
		} else if failure != nil && !stopped && !strings.Contains(output, context.DeadlineExceeded.Error()) {
			return h.failedAtStart(ctx, output)
		}
		found, err := h.judge(ctx, sightings, output)
		if err != nil {
			return err
		}
		if !found.IsZero() && h.fuzzed.FoundAfterSeconds == 0 {
			h.fuzzed.FoundAfterSeconds = (before + found.Sub(began)).Seconds()
		}
		if found.IsZero() {
			repeats++
		}
		if !failed && !stopped && h.fuzzed.Inputs > 0 && strings.Contains(output, "gathering baseline") && !strings.Contains(output, "now fuzzing") {
			h.note("the time went on the seeds and the corpus, so Go's fuzzer made no input of its own; give it more")
		}
		switch {
		case !failed && !stopped && found.IsZero() && h.fuzzed.Inputs == 0 && strings.Contains(output, "fuzz: elapsed") && repeats < mostRepeats:
			// On a busy machine a short budget can go in starting the workers.
			budget = 3 * h.searched
		case !failed, !found.IsZero() && (!h.KeepGoing || h.canary):
			return nil
		case repeats == mostRepeats:
			h.note("the search ended early: Go's fuzzer stops at each failure of this sort, and met nothing new in " + phrase.Count(mostRepeats, "start"))
			return nil
		}
	}
	return ctx.Err()
}

// search runs the fuzzer once. stopped is set if it was told to end early.
func (h *targetRun) search(ctx context.Context, budget time.Duration) (output string, stopped bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := h.command(ctx, h.path, "-test.run=^$", "-test.fuzz=^"+h.target+"$", "-test.fuzztime="+budget.String(),
		"-test.fuzzminimizetime="+trimTime.String(), "-test.fuzzcachedir="+h.cache, fmt.Sprint("-test.parallel=", h.Workers))
	if h.relay == nil {
		cmd.Args = append(cmd.Args, "-test.gocoverdir="+h.counters(), "-test.coverprofile="+filepath.Join(h.folder, cover.ProfileFile))
	}
	var log tail.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, session.FolderVariable+"="+h.folder), &log, &log
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 30*time.Second
	ended := make(chan error)
	go func() { ended <- cmd.Run() }()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	seen, crashes, latest := map[string]bool{}, 0, time.Time{}
	for {
		select {
		case err := <-ended:
			return log.String(), ctx.Err() != nil, err
		case <-ticker.C:
		}
		for _, path := range filesIn(h.folder, session.SightingSuffix) {
			var s session.Sighting
			if !seen[path] && outdir.ReadJSON(path, session.Format, &s) == nil && s.Finding != nil && s.Finding.Waived == "" && !h.groups[h.code.Group(*s.Finding)] {
				crashes, latest = crashes+1, time.Now()
			}
			seen[path] = true
		}
		inputs := h.inputs(log.String())
		if crashes > 0 && (!h.KeepGoing || h.canary) && time.Since(latest) > afterCrash || h.Runs > 0 && inputs >= h.Runs {
			stop()
		}
		h.Progress(fmt.Sprintf("%s: %s, %s in the corpus; new crashes: %d", h.target,
			phrase.Count(inputs, "input"), phrase.Int(h.corpusSize()), crashes))
	}
}

// inputs counts those that have run, with the ones in the output of the latest start.
func (h *targetRun) inputs(output string) int {
	if h.relay != nil {
		return h.relay.inputs()
	}
	return h.fuzzed.Inputs + lastCount(output)
}

func lastCount(output string) int {
	at := strings.LastIndex(output, "execs: ")
	if m := executions.FindStringSubmatch(output[max(at, 0):]); m != nil {
		n, _ := strconv.Atoi(m[1])
		return n
	}
	return 0
}

// collect takes the workers' sightings, the earliest first.
func (h *targetRun) collect() (sightings []session.Sighting, err error) {
	for _, path := range filesIn(h.folder, session.SightingSuffix) {
		var s session.Sighting
		if err := errors.Join(outdir.ReadJSON(path, session.Format, &s), os.Remove(path)); err != nil {
			return nil, err
		}
		sightings = append(sightings, s)
	}
	slices.SortFunc(sightings, func(a, b session.Sighting) int { return a.At.Compare(b.At) })
	return sightings, nil
}

// failingInput takes the input at which the fuzzer stopped out of the seeds.
func (h *targetRun) failingInput(output string) (corpus string, found bool) {
	var path string
	if m := failingInput.FindStringSubmatch(output); m != nil {
		if path = strings.TrimSpace(m[1]); !filepath.IsAbs(path) {
			// This Go has not let its folder be moved.
			path = filepath.Join(h.Dir, path)
		}
	} else if m := failingSeed.FindStringSubmatch(output); m != nil {
		path = filepath.Join(h.seeds(h.target), strings.TrimSpace(m[1]))
	}
	text, err := os.ReadFile(path)
	return string(text), err == nil && os.Remove(path) == nil
}

// judge triages the sightings, and gives the time of the first that is new, or zero.
func (h *targetRun) judge(ctx context.Context, sightings []session.Sighting, output string) (first time.Time, err error) {
	for _, s := range sightings {
		if s.Finding != nil && h.groups[h.code.Group(*s.Finding)] {
			continue
		}
		triage := session.Triage{Finding: s.Finding}
		switch {
		case s.Finding != nil && s.Finding.Waived != "":
		case ctx.Err() != nil && s.Finding != nil:
			// It is kept as it is, and the next run shrinks it.
			s.Finding.Unrepeatable, triage.Shown = "it was neither shrunk nor replayed, because the search was interrupted", true
		case ctx.Err() != nil:
			continue
		default:
			if triage, err = h.examine(ctx, &s, output); err != nil {
				return first, err
			}
		}
		isNew, err := h.take(s, triage)
		if err != nil {
			return first, err
		}
		if isNew && first.IsZero() {
			first = s.At
		}
	}
	return first, nil
}

// failedAtStart answers for a fuzzer that failed with no input to blame.
func (h *targetRun) failedAtStart(ctx context.Context, output string) error {
	s := session.Sighting{Format: session.Format}
	triage, err := h.triage(ctx, s)
	if err != nil {
		return err
	}
	if triage.Finding == nil && triage.CannotJudge == nil {
		if !failingSeed.MatchString(output) {
			return fmt.Errorf("the target failed before any input ran:\n%s", strings.TrimSpace(output))
		}
		f := h.findingIn(output)
		f.Message += "; the input is one of the seeds of f.Add"
		triage.Finding = &f
	}
	_, err = h.take(s, triage)
	return err
}
