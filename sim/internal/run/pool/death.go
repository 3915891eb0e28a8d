package pool

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// A death is the end of a worker in the middle of a job.
type death struct {
	state *os.ProcessState
	// output still holds the values in secrets.
	output  string
	secrets [][]byte
}

func (d *death) Error() string { return "the worker ended with " + d.state.String() }

// A diagnosis is a program's panic or exit, or else the reason why its run cannot be judged.
type diagnosis struct {
	isFinding bool
	// assertion is set when it is the test that failed, and no program.
	assertion bool
	text      string
	stack     []trace.Frame
}

func (d *death) signalled() bool { return !d.state.Exited() }

// leftOver reports whether the run touched a channel or timer that an earlier run made.
func (d *death) leftOver() bool {
	return strings.Contains(d.output, "synctest") && strings.Contains(d.diagnose().text, "bubble")
}

func (d *death) diagnose() diagnosis {
	if _, dump, trapped := strings.Cut(d.output, "SIGSYS: bad system call"); trapped {
		return diagnosis{text: "a program" + kernel.DiallerIn(dump) + " was about to connect to a real address, and was stopped before it did" + process.NetworkAdvice}
	}
	if text, failed := failedAssertion(d.output); failed {
		return diagnosis{isFinding: true, assertion: true, text: text}
	}
	crash, crashed := stacks.ReadCrash(d.output)
	if !crashed && d.signalled() {
		return diagnosis{text: fmt.Sprintf("the process running the simulation was ended from outside (%s), as when memory runs out", d.state)}
	}
	if !crashed {
		text := fmt.Sprintf("os.Exit(%d), which leaves no stack", d.state.ExitCode())
		if lines := strings.Split(strings.TrimSpace(d.output), "\n"); lines[0] != "" {
			text += "; it last printed: " + lines[len(lines)-1]
		}
		return diagnosis{isFinding: true, text: text}
	}

	value, stack := crash.Value, crash.StackText
	found := diagnosis{isFinding: true, text: value, stack: crash.Stack}

	var place trace.Frame
	if i := slices.IndexFunc(found.stack, func(f trace.Frame) bool { return !stacks.Library(f.Function) }); i >= 0 {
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
	case isOurs(place.Function) && !stacks.Library(place.Function):
		return diagnosis{text: fmt.Sprintf("the simulator itself failed; please report this: %s\n%s", value, stack)}
	}
	return found
}

func isOurs(function string) bool {
	return strings.HasPrefix(function, "github.com/reconsim/reconsim/sim/") && !strings.Contains(function, "_test.")
}
