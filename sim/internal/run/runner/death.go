package runner

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// A death is the end of a worker in the middle of a job.
type death struct {
	state  *os.ProcessState
	output string
}

func (d *death) Error() string { return "the worker ended with " + d.state.String() }

// A diagnosis is a program's panic or exit, or else the reason why its run cannot be judged.
type diagnosis struct {
	isFinding bool
	text      string
	stack     []trace.Frame
}

var (
	crashLine = regexp.MustCompile(`(?m)^(panic: |fatal error: |WARNING: DATA RACE)`)
	stackHead = regexp.MustCompile(`(?m)^(goroutine \d+ .*\[.*\]|(Read|Write) at .*):$`)
	frameText = regexp.MustCompile(`(?m)^ *(?:created by (\S+).*|(\S+)\([^()\n]*\))\n\s+(.+):(\d+)`)
)

func (d *death) signalled() bool { return !d.state.Exited() }

// leftOver reports whether the run touched a channel or timer that an earlier run made.
func (d *death) leftOver() bool {
	return strings.Contains(d.output, "synctest") && strings.Contains(d.diagnose().text, "bubble")
}

func (d *death) diagnose() diagnosis {
	starts := crashLine.FindAllStringIndex(d.output, -1)
	if len(starts) == 0 && d.signalled() {
		return diagnosis{text: fmt.Sprintf("the process running the simulation was ended from outside (%s), as when memory runs out", d.state)}
	}
	if len(starts) == 0 {
		text := fmt.Sprintf("os.Exit(%d), which leaves no stack", d.state.ExitCode())
		if lines := strings.Split(strings.TrimSpace(d.output), "\n"); lines[0] != "" {
			text += "; it last printed: " + lines[len(lines)-1]
		}
		return diagnosis{isFinding: true, text: text}
	}

	crash := d.output[starts[len(starts)-1][0]:]
	value, stack := crash, ""
	if head := stackHead.FindStringIndex(crash); head != nil {
		value = crash[:head[0]]
		stack, _, _ = strings.Cut(crash[head[1]:], "\n\n")
	}
	value, _, _ = strings.Cut(value, "\n[signal ")
	value, _, _ = strings.Cut(value, "\nruntime stack:")
	value = strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(value, "panic: ")), " [recovered, repanicked]")
	found := diagnosis{isFinding: true, text: value, stack: parseStack(stack)}
	if strings.HasPrefix(value, "WARNING: DATA RACE") {
		found.text = "a data race"
	}

	var place trace.Frame
	if i := slices.IndexFunc(found.stack, func(f trace.Frame) bool { return !kernel.Library(f.Function) }); i >= 0 {
		place = found.stack[i]
	} else if len(found.stack) > 0 {
		place = found.stack[len(found.stack)-1]
	}
	switch {
	case strings.Contains(value, "synctest") && strings.Contains(value, "bubble"):
		return diagnosis{text: fmt.Sprintf("%s:%d uses a channel, timer or context that an earlier run made (%s).\n"+
			"Each run has a clock of its own, so these cannot be kept in a package variable or made in a sync.Once. "+
			"Make it in the program's set-up function, or reset the variable there.", place.File, place.Line, phrase.Line(value))}
	case strings.Contains(value, "out of memory"):
		return diagnosis{text: "the run used all the memory: " + phrase.Line(value)}
	case isOurs(place.Function) && !kernel.Library(place.Function):
		return diagnosis{text: fmt.Sprintf("the simulator itself failed; please report this: %s\n%s", value, stack)}
	}
	return found
}

func isOurs(function string) bool {
	return strings.HasPrefix(function, "github.com/reconsim/reconsim/sim/") && !strings.Contains(function, "_test.")
}

// parseStack reads a goroutine's stack as the runtime prints it, from the frame that panicked.
func parseStack(text string) []trace.Frame {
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
