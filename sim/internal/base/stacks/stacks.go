// Package stacks reads the stacks that Go prints, and tells an operator's own frames from those
// of the libraries that every operator uses.
package stacks

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/trace"
)

// standard holds the roots of the standard library that lie above a wait or a panic. A
// name without a dot proves nothing, since a user's module can have one.
var standard = map[string]bool{
	"bufio": true, "context": true, "crypto": true, "database": true, "encoding": true, "fmt": true,
	"internal": true, "io": true, "log": true, "net": true, "os": true, "panic": true, "reflect": true,
	"runtime": true, "sync": true, "syscall": true, "testing": true, "time": true,
}

const engine = "github.com/reconsim/reconsim/sim/internal/engine/"

var libraries = []string{
	"k8s.io/", "golang.org/", "sigs.k8s.io/controller-runtime", "github.com/go-logr/", "go.uber.org/zap", "reconsim/agent.",
	engine + "process.", engine + "world.", engine + "kernel.Dialler", engine + "kernel.allStacks",
}

// Library reports whether a function is Go's, Kubernetes' or the simulator's own.
func Library(function string) bool {
	root, _, nested := strings.Cut(function, "/")
	if !nested {
		root, _, _ = strings.Cut(root, ".")
	}
	return standard[root] || slices.ContainsFunc(libraries, func(prefix string) bool { return strings.HasPrefix(function, prefix) })
}

// Own drops the libraries' frames from the top of a stack, unless there are no others.
func Own(stack []trace.Frame) []trace.Frame {
	return stack[max(0, slices.IndexFunc(stack, func(f trace.Frame) bool { return !Library(f.Function) })):]
}

// BelowRuntime drops the frames from the top of a stack that only raise a panic.
func BelowRuntime(stack []trace.Frame) []trace.Frame {
	return stack[max(0, slices.IndexFunc(stack, func(f trace.Frame) bool {
		return !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "internal/runtime/")
	})):]
}

// Place is " at FILE:LINE" for the innermost code of the operator's own, or else of a dependency's, or empty.
func Place(stack []trace.Frame) string {
	stack = stack[max(0, slices.IndexFunc(stack, func(f trace.Frame) bool {
		return !Library(f.Function) && !strings.Contains(f.File, "/vendor/") && !strings.Contains(f.File, "@v") && !strings.HasPrefix(f.Function, "google.golang.org/grpc")
	})):]
	if own := Own(stack); len(own) > 0 && !Library(own[0].Function) {
		return fmt.Sprintf(" at %s:%d", own[0].File, own[0].Line)
	}
	return ""
}

var frameText = regexp.MustCompile(`(?m)^ *(?:created by (\S+).*|(\S+)\([^()\n]*\))\n\s+(.+):(\d+)`)

// Parse reads one goroutine's stack. If it is panicking, the stack starts where it first did.
func Parse(text string) []trace.Frame {
	const most = 50
	var stack []trace.Frame
	for _, m := range frameText.FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(m[4])
		if m[2] == "panic" {
			stack = nil
		} else if len(stack) < most {
			stack = append(stack, trace.Frame{Function: m[1] + m[2], File: m[3], Line: line})
		}
	}
	return stack
}

// A Crash is the panic, fatal error or data race with which a process ended.
type Crash struct {
	Value string
	Stack []trace.Frame
	// StackText is the stack as it was printed.
	StackText string
}

var (
	crashLine = regexp.MustCompile(`(?m)^(panic: |fatal error: |WARNING: DATA RACE)`)
	stackHead = regexp.MustCompile(`(?m)^(goroutine \d+ .*\[.*\]|(Read|Write) at .*):$`)
	repanic   = regexp.MustCompile(`(?s) \[recovered(, repanicked\]$|\]\n\tpanic: .*)`)
)

// ReadCrash finds the last crash in what a process printed.
func ReadCrash(output string) (crash Crash, found bool) {
	starts := crashLine.FindAllStringIndex(output, -1)
	if len(starts) == 0 {
		return crash, false
	}
	value := output[starts[len(starts)-1][0]:]
	if head := stackHead.FindStringIndex(value); head != nil {
		crash.StackText, _, _ = strings.Cut(value[head[1]:], "\n\n")
		value = value[:head[0]]
	}
	value, _, _ = strings.Cut(value, "\n[signal ")
	value, _, _ = strings.Cut(value, "\nruntime stack:")
	crash.Value = repanic.ReplaceAllString(strings.TrimSpace(strings.TrimPrefix(value, "panic: ")), "")
	if strings.HasPrefix(value, "WARNING: DATA RACE") {
		crash.Value = "a data race"
	}
	crash.Stack = Parse(crash.StackText)
	return crash, true
}

// A Goroutine is one entry of a dump of all goroutines, which runs in virtual time.
type Goroutine struct {
	// State is what it waits for, such as "IO wait". Text is the whole entry.
	ID, State, Bubble, Text string
}

var header = regexp.MustCompile(`^goroutine (\d+) [^\[\n]*\[([^,\]]+)[^\n]*?synctest bubble (\d+)`)

// InBubbles gives the goroutines of a dump that run in virtual time.
func InBubbles(dump string) (all []Goroutine) {
	for text := range strings.SplitSeq(dump, "\n\n") {
		if m := header.FindStringSubmatch(text); m != nil {
			all = append(all, Goroutine{ID: m[1], State: m[2], Bubble: m[3], Text: text})
		}
	}
	return all
}
