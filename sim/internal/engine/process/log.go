package process

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/go-logr/logr"

	"github.com/reconsim/reconsim/sim/trace"
)

// A logSink turns log calls into records. With no instance it is a global logger, and
// takes the instance from the calling goroutine.
type logSink struct {
	instance *Instance
	name     string
	values   []any
	// outside takes the lines of goroutines that are not simulated.
	outside func(line string)
}

func (l *logSink) Init(logr.RuntimeInfo)                     {}
func (l *logSink) Enabled(level int) bool                    { return level <= 0 }
func (l *logSink) Info(_ int, message string, values ...any) { l.write(false, nil, message, values) }
func (l *logSink) Error(err error, message string, values ...any) {
	l.write(true, err, message, values)
}

func (l *logSink) WithValues(values ...any) logr.LogSink {
	child := *l
	child.values = slices.Concat(l.values, values)
	return &child
}

func (l *logSink) WithName(name string) logr.LogSink {
	child := *l
	child.name = strings.TrimPrefix(l.name+"."+name, ".")
	return &child
}

func (l *logSink) write(isError bool, err error, message string, values []any) {
	i := l.instance
	var reconciling *Reconcile
	if s := current(); s != nil && (i == nil || i == s.instance) {
		i, reconciling = s.instance, s.reconciling
	}
	if i == nil && l.outside == nil || i != nil && i.Dead() {
		return
	}
	text := l.format(err, message, values)
	if i == nil {
		l.outside(text)
		return
	}
	i.log(reconciling, isError, text)
}

// ErrorLogged, if set, is told of each error as a linked program logs it. The record is made only
// once the program waits, which is too late if it calls os.Exit.
var ErrorLogged atomic.Pointer[func(line string)]

func (i *Instance) log(reconciling *Reconcile, isError bool, text string) {
	if tell := ErrorLogged.Load(); tell != nil && isError {
		(*tell)(text)
	}
	i.lastLine.Store(&text)
	record := &trace.Log{Source: i.Source, Pass: reconciling.Record(), IsError: isError, Text: text}
	i.post(reconciling.lane(), func() { i.host.Emit(&trace.Record{Log: record}) })
}

func (l *logSink) format(err error, message string, values []any) string {
	line := make([]byte, 0, 256)
	if l.name != "" {
		line = append(append(line, l.name...), ": "...)
	}
	line = append(line, strings.TrimSuffix(message, "\n")...)
	if err != nil {
		line = appendPairs(line, []any{"error", err})
	}
	return string(appendPairs(appendPairs(line, l.values), values))
}

// implied are the keys that controller-runtime adds to every line and the record already holds.
var implied = map[any]bool{"reconcileID": true, "controllerGroup": true, "controllerKind": true}

func appendPairs(line []byte, pairs []any) []byte {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		key, ok := pairs[0].(string)
		if !ok {
			key = fmt.Sprint(pairs[0])
		}
		if !implied[key] {
			line = appendValue(append(append(append(line, ' '), key...), '='), pairs[1])
		}
	}
	return line
}

func appendValue(line []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return strconv.AppendQuote(line, value)
	case error, fmt.Stringer:
		// Sprint survives a method on a nil pointer.
		return strconv.AppendQuote(line, fmt.Sprint(value))
	}
	if encoded, err := json.Marshal(value); err == nil {
		return append(line, encoded...)
	}
	return fmt.Appendf(line, "%T", value)
}
