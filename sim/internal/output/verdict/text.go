package verdict

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/trace"
)

// How much of a finding a terminal shows. result.json and the HTML report have it all.
const (
	textFields = 6
	textFrames = 4
	textValue  = 100
)

type lines struct{ strings.Builder }

func (l *lines) add(indent int, format string, args ...any) {
	l.WriteString(strings.Repeat(" ", indent) + phrase.Line(fmt.Sprintf(format, args...)) + "\n")
}

// Text gives a result as lines for a terminal.
func Text(res check.Result) string { return text(res, false) }

// TextInFull is [Text] with the stories of expected findings too.
func TextInFull(res check.Result) string { return text(res, true) }

func text(res check.Result, inFull bool) string {
	var l lines
	setting := fmt.Sprintf("seed %d", res.Seed)
	if len(res.Parameters) > 0 {
		setting += ", " + Parameters(res.Parameters)
	}
	if res.Fuzzed != nil {
		l.add(0, "%-4s %s: %s", Of(res), Name(res), fuzzing(res))
	} else {
		l.add(0, "%-4s %s (%s): %s; %s", Of(res), Name(res), setting, Convergence(res), Load(res.Totals))
	}
	for _, f := range res.Findings {
		switch {
		case !f.Expected:
			l.finding("", f)
		case inFull:
			l.finding("expected ", f)
		default:
			l.add(5, "expected %s: %s", f.Check, f.Message)
		}
	}
	for _, missing := range res.Missing {
		l.add(5, "did not appear: %s", missing)
	}
	for _, why := range res.CannotJudge {
		// A stall's report is a goroutine's stack.
		label := "cannot judge: "
		for line := range strings.Lines(why) {
			l.add(5, "%s%s", label, strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  "))
			label = "  "
		}
	}
	for _, f := range res.Waived {
		l.add(5, "waived %s (%s): %s", f.Check, f.Waived, f.Message)
	}
	for _, w := range res.UnusedWaivers {
		l.add(5, "this waiver matched nothing: %s", w)
	}
	if x := res.Explored; x != nil {
		for _, name := range x.Unwoken {
			l.add(5, "not checked: no sample woke the controller %s", name)
		}
		for _, sample := range x.Samples {
			l.add(5, "without faults: %s", sample)
		}
	}
	l.code(res)
	for _, note := range res.Notes {
		l.add(5, "note: %s", note)
	}
	return l.String()
}

func (l *lines) finding(label string, f check.Finding) {
	l.add(5, "%s at %s: %s", label+f.Check, Moment(f.AtSeconds), f.Message)
	width := 0
	for _, beat := range f.Story {
		width = max(width, len(Moment(beat.AtSeconds)))
	}
	for _, beat := range f.Story {
		l.add(7, "%*s  %s", width, Moment(beat.AtSeconds), beat.Text)
		for _, field := range beat.Fields[:min(len(beat.Fields), textFields)] {
			l.add(11+width, "%s", difference(field))
		}
		if more := len(beat.Fields) - textFields; more > 0 {
			l.add(11+width, "and %s", phrase.Count(more, "more field"))
		}
	}
	for _, frame := range ownFrames(f.Stack) {
		l.add(7, "at %s:%d (%s)", frame.File, frame.Line, path.Base(frame.Function))
	}
	if advice := judge.Lookup(f.Check).Fix; advice != "" {
		l.add(7, "usual fix: %s", advice)
	}
	if f.Unrepeatable != "" {
		l.add(7, "does not repeat exactly: %s", f.Unrepeatable)
	}
	if f.Waiver.Check != "" && !f.Expected {
		l.add(7, "if it is meant, waive it with a reason: %s", f.Waiver)
	}
	if f.Repeat != "" {
		l.add(7, "repeat: %s", f.Repeat)
	}
}

// ownFrames gives the first few frames that are not a library's, or failing those the first few.
func ownFrames(stack []trace.Frame) []trace.Frame {
	own := slices.DeleteFunc(slices.Clone(stack), func(f trace.Frame) bool { return stacks.Library(f.Function) })
	if len(own) == 0 {
		own = stack
	}
	return own[:min(len(own), textFrames)]
}

// Moment gives a time in a story, to the millisecond.
func Moment(seconds float64) string { return fmt.Sprintf("%.3fs", seconds) }

func difference(f trace.Field) string {
	if f.Reordered {
		return f.Path + ": the same items in another order"
	}
	before, after := Contrast(cmp.Or(f.OldPart, f.Old), cmp.Or(f.NewPart, f.New), textValue)
	return f.Path + ": " + cmp.Or(before, "(absent)") + " → " + cmp.Or(after, "(absent)")
}

// Contrast shortens two values to about limit characters each, keeping the place where
// they first differ.
func Contrast(before, after string, limit int) (string, string) {
	a, b := []rune(before), []rune(after)
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	from := 0
	if max(len(a), len(b)) > limit && same > limit/2 {
		from = same - limit/3
	}
	window := func(text []rune) string {
		part := string(text[from:min(len(text), from+limit)])
		if from > 0 {
			part = "…" + part
		}
		if from+limit < len(text) {
			part += "…"
		}
		return part
	}
	return window(a), window(b)
}
