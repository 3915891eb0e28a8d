package binary

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/trace"
)

var (
	// errorLevel is how klog, zap, logrus, slog and go-kit mark an error.
	errorLevel = regexp.MustCompile(`^[EF]\d{4} |^\S+\t(?i:error|fatal|d?panic)\t|"(level|severity)":"(?i:error|fatal|d?panic)"|\blevel=(?i:error|fatal|panic)\b`)
	// stamp is the time with which klog, zap and package log start a line. The record has its own.
	stamp = regexp.MustCompile(`^([IWEF]\d{4} [\d:.]+ +\d+ |\d{4}-\d\d-\d\dT\S+\t|\d{4}/\d\d/\d\d [\d:.]+ )`)
	// logStack is the stack that zap and klog put under an error.
	logStack = regexp.MustCompile(`(?s)\n(goroutine \d+ \[|\S+\n\t\S+\.go:\d+).*`)
)

func (d *driver) log(m *wire.Log) {
	r, isError := d.reconciles[m.Reconcile], errorLevel.MatchString(m.Text[:min(len(m.Text), 200)])
	text := strings.TrimSpace(stamp.ReplaceAllString(m.Text, ""))
	if isError {
		text = logStack.ReplaceAllString(text, "")
	}
	if fields := (struct{ Msg, Message, Error, Err string }{}); isError && json.Unmarshal([]byte(text), &fields) == nil && fields.Msg+fields.Message != "" {
		// The rest of a structured line holds its time, IDs and stack, which would hide that an error repeats.
		text = strings.TrimSuffix(fields.Msg+fields.Message+": "+cmp.Or(fields.Error, fields.Err), ": ")
	}
	if text == "" {
		return
	}
	d.emit(trace.Record{Log: &trace.Log{Source: d.instance.Source, Pass: r.record(), IsError: isError, Text: text}})
	if d.lastLine = text; isError {
		d.lastError = text
	}
	if r != nil {
		if r.lastLine = text; isError {
			r.lastError = text
		}
	}
}
