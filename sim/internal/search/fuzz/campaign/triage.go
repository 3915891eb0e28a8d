package campaign

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/base/tail"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// aloneName is the seed that holds an input while it is run alone.
	aloneName = "reconsim-input"
	// hangTime is how long a plain target may take over one input, and triageTime one of ours over a crash.
	hangTime, triageTime = time.Minute, 10 * time.Minute
	minimizeTime         = 5 * time.Second
)

// examine triages a new sighting, with the further means that it turns out to need.
func (h *targetRun) examine(ctx context.Context, s *session.Sighting, output string) (session.Triage, error) {
	triage, err := h.triage(ctx, *s)
	switch {
	case err != nil || triage.CannotJudge != nil:
	case h.plain && triage.Shown && !h.groups[h.code.Group(*triage.Finding)]:
		less := *s
		less.Corpus = h.minimize(ctx, s.Corpus)
		if again, err := h.triage(ctx, less); err == nil && again.Shown && h.code.Group(*again.Finding) == h.code.Group(*triage.Finding) {
			*s, triage = less, again
		}
	case h.plain && !triage.Shown && !strings.Contains(output, "hung or terminated"):
		f := h.findingIn(output)
		f.Unrepeatable = "the input passes when it is run alone"
		return h.plainTriage(*s, f, false)
	case triage.Finding == nil:
		h.note("a worker ended, on an input that passes when it is run alone; Go's fuzzer allows each input 10 s")
	case !h.plain && !triage.Steady:
		return h.triageExactly(ctx, *s, triage)
	}
	return triage, err
}

// triageExactly gives stock, the triage on stock Go, unless exact mode does better.
func (h *targetRun) triageExactly(ctx context.Context, s session.Sighting, stock session.Triage) (session.Triage, error) {
	if h.operator != nil {
		// A binary is always built in exact mode.
		return stock, nil
	}
	fmt.Fprintf(h.Notices, "A crash of %s does not repeat every time, so it is tried in exact mode\n", h.target)
	path, err := h.inExactMode(ctx, h.Notices)
	if err != nil || path == "" {
		return stock, err
	}
	triage, err := h.triageWith(ctx, path, s)
	if err != nil || !triage.Steady {
		return stock, err
	}
	h.needsExact[h.code.Group(*triage.Finding)] = true
	return triage, nil
}

func (h *targetRun) triage(ctx context.Context, s session.Sighting) (session.Triage, error) {
	return h.triageWith(ctx, h.path, s)
}

// triageWith runs the target on one input. One of ours shrinks it and answers in a file; a plain one passes or fails.
func (h *targetRun) triageWith(ctx context.Context, path string, s session.Sighting) (triage session.Triage, err error) {
	h.Progress(h.target + ": shrinking a crash")
	if op := h.operator; op != nil {
		return op.Target.Triage(ctx, op.Target.Runner, s, op.Origin)
	}
	question := filepath.Join(h.folder, "question")
	answer := question + session.TriageSuffix
	defer os.Remove(answer)
	if err := session.Write(question, s); err != nil {
		return triage, err
	}
	limit := triageTime
	if h.plain {
		limit = hangTime
	}
	output, passed, err := h.alone(ctx, path, h.target, s.Corpus, limit, session.SightingVariable+"="+question)
	if err != nil {
		return triage, err
	}
	switch err := outdir.ReadJSON(answer, session.Format, &triage); {
	case !errors.Is(err, fs.ErrNotExist):
		return triage, err
	case !strings.Contains(output, "=== RUN   "+h.target+"/"+aloneName) && !passed:
		return triage, fmt.Errorf("the target failed before any input ran:\n%s", strings.TrimSpace(output))
	}
	if h.plain = true; passed {
		return triage, nil
	}
	return h.plainTriage(s, h.findingIn(output), true)
}

// alone runs a target with one input, or with none if corpus is empty.
func (b *binary) alone(ctx context.Context, path, target, corpus string, limit time.Duration, env ...string) (output string, passed bool, err error) {
	if seed := filepath.Join(b.seeds(target), aloneName); corpus != "" {
		defer os.Remove(seed)
		if err := errors.Join(os.MkdirAll(b.seeds(target), 0o755), os.WriteFile(seed, []byte(corpus), 0o600)); err != nil {
			return "", false, err
		}
	}
	var log tail.Buffer
	cmd := b.command(ctx, path, "-test.v", "-test.run="+repro.RunPattern(target+"/"+aloneName), "-test.timeout="+limit.String())
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, env...), &log, &log
	if err := cmd.Start(); err != nil {
		return "", false, err
	}
	passed = cmd.Wait() == nil
	return log.String(), passed, ctx.Err()
}

// minimize has Go's fuzzer cut a plain target's failing input, by giving it that as its whole corpus.
func (h *targetRun) minimize(ctx context.Context, corpus string) string {
	cache := filepath.Join(h.folder, "minimize")
	defer os.RemoveAll(cache)
	if os.MkdirAll(filepath.Join(cache, h.target), 0o755) != nil || os.WriteFile(filepath.Join(cache, h.target, aloneName), []byte(corpus), 0o600) != nil {
		return corpus
	}
	// It is meant to fail.
	output, _ := h.command(ctx, h.path, "-test.run=^$", "-test.fuzz=^"+h.target+"$", "-test.parallel=1", "-test.fuzzcachedir="+cache,
		"-test.fuzztime="+(3*minimizeTime).String(), "-test.fuzzminimizetime="+minimizeTime.String()).CombinedOutput()
	if less, found := h.failingInput(string(output)); found && len(less) < len(corpus) {
		return less
	}
	return corpus
}

func (h *targetRun) plainTriage(s session.Sighting, f check.Finding, shown bool) (session.Triage, error) {
	file := repro.New(repro.Origin{Package: h.ImportPath, Test: h.target, Directory: h.Dir}, plan.Plan{}, nil, check.Result{}, f)
	file.Corpus = s.Corpus
	text, err := file.Bytes()
	return session.Triage{Shown: shown, Steady: shown, Finding: &f, Reproducer: string(text)}, err
}

var complaint = regexp.MustCompile(`(?m)^\s+(\S+\.go):(\d+): (.*)$`)

// findingIn reads a plain target's failure from its output.
func (b *binary) findingIn(output string) check.Finding {
	if crash, crashed := stacks.ReadCrash(output); crashed {
		value, _, _ := strings.Cut(crash.Value, "\n")
		stack := crash.Stack
		top := b.code.Top(stack)
		message := fmt.Sprintf("it panics at %s:%d: %s", filepath.Base(top.File), top.Line, phrase.Cut(value, 500))
		return check.Finding{Check: check.Panic, Message: message, Stack: stack}
	}
	if all := complaint.FindAllStringSubmatch(output, -1); all != nil {
		m := all[len(all)-1]
		line, _ := strconv.Atoi(m[2])
		return check.Finding{Check: check.Expect, Message: fmt.Sprintf("the test fails at %s:%d: %s", m[1], line, phrase.Cut(m[3], 500)),
			Stack: []trace.Frame{{Function: "the test", File: m[1], Line: line}}}
	}
	return check.Finding{Check: check.Panic, Message: "the process ends with no stack, as by os.Exit"}
}

// Replay runs the reproducer of a plain target. dir is a folder in which the go command knows its package.
func Replay(ctx context.Context, dir string, file *repro.File) (result check.Result, err error) {
	origin := file.Origin
	targets, err := Find(ctx, dir, origin.Package)
	if err != nil {
		return result, err
	}
	targets, err = Named(targets, origin.Test)
	if err != nil {
		return result, err
	}
	b, err := newBinary(ctx, dir, targets[0].Package)
	if err != nil {
		return result, err
	}
	defer b.remove()
	if err := b.build(ctx, false); err != nil {
		return result, err
	}
	output, passed, err := b.alone(ctx, b.path, origin.Test, file.Corpus, hangTime)
	if err == nil && !strings.Contains(output, "=== RUN   "+origin.Test+"/"+aloneName) {
		err = fmt.Errorf("%s did not take the input:\n%s", origin.Test, strings.TrimSpace(output))
	}
	result = check.Result{Format: check.ResultFormat, Scenario: b.Name(), Variant: origin.Test, AsExpected: passed,
		Findings: []check.Finding{}, Fuzzed: &check.Fuzzing{Inputs: 1}, Notes: []string{"the bug is gone: the input passes"}}
	if !passed {
		result.Findings, result.Notes = []check.Finding{b.findingIn(output)}, []string{"the input still fails"}
	}
	return result, err
}
