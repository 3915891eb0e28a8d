package pool

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Test is the Go test that a worker is a copy of.
type Test interface {
	Failed() bool
	Fail()
	Log(...any)
}

// failureMark goes into the test's log just after it has failed.
const failureMark = "reconsim: the test has failed in this run"

var errTestFailed = errors.New(failureMark)

// ServeTest is [Serve] for a copy of a test, whose own assertions may fail in a run. It then returns
// without an answer. Once the test has ended and printed its log, the pool finds the failure there.
func ServeTest(t Test, scripts runner.Scripts) {
	local, before, marked := runner.NewLocal(scripts), failures(t), false
	failed := func() bool {
		if !marked && failures(t) > before {
			marked = true
			// Only a failed test prints its log.
			t.Log(failureMark)
			t.Fail()
		}
		return marked
	}
	serve(func(o order) (runner.Answer, error) {
		answer, _, err := local.Run(o.Job, func(live func() *world.World) trace.Sink {
			return trace.SinkFunc(func(r *trace.Record) {
				if failed() && live() != nil {
					live().CutShort()
				} else if o.Stream {
					send(message{Record: r})
				}
			})
		})
		if failed() {
			return answer, errTestFailed
		}
		return answer, err
	})
}

// failures counts the failed ones among t and the tests that it is part of, since a fake may have been
// made with any of them. Package testing has no call that gives a test's parent.
func failures(t Test) (n int) {
	if t.Failed() {
		n++
	}
	for test := reflect.Indirect(reflect.ValueOf(t)); test.Kind() == reflect.Struct; {
		if test = reflect.Indirect(test.FieldByName("parent")); test.Kind() == reflect.Struct {
			if failed := test.FieldByName("failed"); failed.Kind() == reflect.Bool && failed.Bool() {
				n++
			}
		}
	}
	return n
}

var logEntry = regexp.MustCompile(`(?m)^ +\S+\.go:\d+: |^ *(--- |FAIL$)`)

// failedAssertion gives the last entries of the test's log before its failure was noticed.
func failedAssertion(output string) (text string, found bool) {
	const shown = 3
	if !strings.Contains(output, failureMark) {
		return "", false
	}
	var entries []string
	starts := logEntry.FindAllStringIndex(output, -1)
	for i, start := range starts[:max(0, len(starts)-1)] {
		entry := strings.Join(strings.Fields(output[start[0]:starts[i+1][0]]), " ")
		if strings.Contains(entry, failureMark) {
			break
		}
		entries = append(entries, entry)
	}
	entries = slices.Compact(slices.DeleteFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, "--- ") }))
	return strings.Join(entries[max(0, len(entries)-shown):], "; "), true
}
