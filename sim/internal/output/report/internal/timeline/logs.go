package timeline

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// LogFile holds all that the processes logged.
const LogFile = "controllers.log"

// How many log lines stand beside a finding, from before its moment and from after it.
const (
	linesBefore = 8
	linesAfter  = 4
	lineLength  = 1000
)

// Logs writes the log file, and keeps the lines of each finding's moment.
type Logs struct {
	w        io.Writer
	findings []check.Finding
	after    []int
	// Moments holds the lines for each finding, in the order of the findings.
	Moments [][]string
}

// NewLogs returns Logs that write to w.
func NewLogs(w io.Writer, findings []check.Finding) *Logs {
	return &Logs{w: w, findings: findings, after: make([]int, len(findings)), Moments: make([][]string, len(findings))}
}

// Offer takes the next line of the trace.
func (l *Logs) Offer(line string) error {
	// A record's type is its third key, after two numbers.
	if start := line[:min(len(line), 64)]; !strings.Contains(start, `,"log":{`) && !strings.Contains(start, `,"panic":{`) {
		return nil
	}
	var r trace.Record
	if err := json.Unmarshal([]byte(line), &r); err != nil {
		return err
	}
	var source trace.Source
	var level, text string
	var in trace.ID
	switch {
	case r.Log != nil:
		source, in, level, text = r.Log.Source, r.Log.Pass, "INFO ", r.Log.Text
		if r.Log.IsError {
			level = "ERROR"
		}
	case r.Panic != nil:
		source, in, level, text = r.Panic.Source, r.Panic.Pass, "PANIC", r.Panic.Value
	default:
		return nil
	}
	entry := phrase.Line(fmt.Sprintf("%10.3fs %s %s#%d: %s", r.At.Seconds(), level, source.Process, source.Instance, strings.TrimRight(text, "\n")))
	l.note(r.At, source.Process, in, entry)
	if r.Panic != nil {
		for _, frame := range r.Panic.Stack {
			entry += "\n\t" + phrase.Line(fmt.Sprintf("%s %s:%d", frame.Function, frame.File, frame.Line))
		}
	}
	_, err := io.WriteString(l.w, entry+"\n")
	return err
}

func (l *Logs) note(at time.Duration, process string, reconcile trace.ID, entry string) {
	entry = phrase.Cut(entry, lineLength)
	for i, f := range l.findings {
		switch {
		case len(f.Story) > 0 && !slices.ContainsFunc(f.Story, func(b check.Beat) bool { return b.Record != 0 }):
			// It is another run's finding.
		case f.Process != "" && f.Process != process:
		case len(f.Read) > 0 && (reconcile == 0 || !slices.ContainsFunc(f.Story, func(b check.Beat) bool { return b.Record == reconcile })):
			// A condition's moment is the script's choice, and what else is logged then has nothing to do with it.
		case at <= moment(f):
			l.Moments[i] = append(slices.Delete(l.Moments[i], 0, max(0, len(l.Moments[i])-linesBefore+1)), entry)
		case l.after[i] < linesAfter:
			l.after[i]++
			l.Moments[i] = append(l.Moments[i], entry)
		}
	}
}

// moment is a finding's own time if its story tells of that, and otherwise the story's end.
func moment(f check.Finding) time.Duration {
	seconds := f.AtSeconds
	if len(f.Story) > 0 && !slices.ContainsFunc(f.Story, func(b check.Beat) bool { return b.AtSeconds == f.AtSeconds }) {
		seconds = 0
		for _, beat := range f.Story {
			seconds = max(seconds, beat.AtSeconds)
		}
	}
	return phrase.FromSeconds(seconds) + time.Microsecond
}
