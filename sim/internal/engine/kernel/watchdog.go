package kernel

import (
	"fmt"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/trace"
)

// WatchdogVariable holds how long a run may compute with its clock stopped, or "off".
const WatchdogVariable = "RECONSIM_WATCHDOG"

const (
	defaultPatience = 20 * time.Second
	// The watchdog counts looks, not time, so that a pause in a debugger does not trip it.
	looks = 40
	// A run in which nothing computes will not recover, so it gets fewer.
	looksWhenBlocked = 4
	// A process that spins is a finding, which is run again and again to shrink it.
	looksAtAProcess = looks / 2
)

// vitals are what the watchdog sees of a run.
type vitals struct {
	pulse atomic.Uint64 // rises while the run makes progress
	owner atomic.Uint64 // a goroutine of its bubble
	// interrupt is set while the kernel waits for another OS process.
	interrupt atomic.Pointer[func()]
}

var unwatched atomic.Int32

// Unwatched calls do, which may take any real time, as a build within a script does.
func Unwatched(do func()) {
	unwatched.Add(1)
	defer unwatched.Add(-1)
	do()
}

// watch returns "" once finished is closed, or a report once pulse has stopped.
func watch(finished <-chan struct{}, v *vitals) string {
	setting := os.Getenv(WatchdogVariable)
	if setting == "off" {
		<-finished
		return ""
	}
	patience, err := time.ParseDuration(setting)
	if err != nil || patience < looks*time.Millisecond {
		patience = defaultPatience
	}
	ticker := time.NewTicker(patience / looks)
	defer ticker.Stop()
	var last uint64
	still, blocked := 0, 0
	for {
		select {
		case <-finished:
			return ""
		case <-ticker.C:
		}
		if now := v.pulse.Load(); now != last || unwatched.Load() > 0 {
			last, still, blocked = now, 0, 0
			continue
		}
		still++
		if interrupt := v.interrupt.Load(); interrupt != nil {
			if still%looksAtAProcess == 0 {
				(*interrupt)()
			}
			continue
		}
		guilty := suspect(allStacks(), v.owner.Load())
		if blocked++; guilty.computing() {
			blocked = 0
		}
		if still >= looks || blocked >= looksWhenBlocked {
			return guilty.report()
		}
	}
}

// GoroutineID is the number that stack dumps give the calling goroutine.
func GoroutineID() uint64 {
	var buffer [40]byte
	var id uint64
	for _, c := range buffer[len("goroutine "):runtime.Stack(buffer[:], false)] {
		if c < '0' || c > '9' {
			break
		}
		id = id*10 + uint64(c-'0')
	}
	return id
}

func allStacks() string {
	for size := 1 << 20; ; size *= 4 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, true); n < size {
			return string(buffer[:n])
		}
	}
}

type goroutine struct {
	state, stack string
	// mayHaveHolder is set if code of the same package is waiting for the clock on another goroutine.
	mayHaveHolder bool
}

// suspect finds the goroutine of owner's bubble that keeps its clock from moving.
func suspect(dump string, owner uint64) goroutine {
	bubbles, sleepers := map[string][]goroutine{}, map[string][]string{}
	ours := ""
	for _, g := range stacks.InBubbles(dump) {
		isOwner := g.ID == strconv.FormatUint(owner, 10)
		if isOwner {
			ours = g.Bubble
		}
		if !strings.Contains(g.State, "(durable)") && !strings.HasPrefix(g.State, "synctest") {
			bubbles[g.Bubble] = append(bubbles[g.Bubble], goroutine{state: g.State, stack: g.Text})
		} else if !isOwner && !strings.Contains(g.Text, "(*Kernel).RunUntil") {
			sleepers[g.Bubble] = append(sleepers[g.Bubble], g.Text)
		}
	}
	// With none to blame, timers are firing without end between the looks.
	guilty := goroutine{state: "running"}
	for i, g := range bubbles[ours] {
		if i == 0 || g.computing() {
			guilty = g
		}
	}
	if own := stacks.Own(stacks.Parse(guilty.stack)); len(own) > 0 {
		guilty.mayHaveHolder = slices.ContainsFunc(sleepers[ours], func(stack string) bool {
			stack, _, _ = strings.Cut(stack, "\ncreated by ")
			return slices.ContainsFunc(stacks.Parse(stack), func(f trace.Frame) bool { return path.Dir(f.File) == path.Dir(own[0].File) })
		})
	}
	return guilty
}

func (g goroutine) computing() bool {
	for _, state := range []string{"run", "syscall", "GC ", "preempted", "copystack"} {
		if strings.HasPrefix(g.state, state) {
			return true
		}
	}
	return false
}

func (g goroutine) report() string {
	cause := "waits for something outside the simulation"
	advice := "Make what it waits for inside the program's function."
	switch {
	case g.computing():
		cause = "computes without ever waiting"
		advice = "If it is slow but does end, raise " + WatchdogVariable + " (default " + defaultPatience.String() + ")."
	case strings.Contains(g.state, "Mutex") && !g.mayHaveHolder:
		cause = "waits for a mutex that may never have been released, since no other goroutine is within that package"
		advice = "Look for a path that returns without unlocking it."
	case strings.Contains(g.state, "Mutex"):
		cause = "waits for a mutex whose holder waits for the clock, as in a request or a sleep"
		advice = "Stock Go cannot move the clock past that. Use exact mode (`reconsim test`), or release the mutex first."
	case g.state == "IO wait" || strings.Contains(g.stack, "\nnet.(*"):
		cause = "waits on the real network"
		advice = "Send the call through Env.HTTP or Go's default transport, and give the run a service for that host."
	case strings.HasPrefix(g.state, "chan") || strings.HasPrefix(g.state, "select"):
		cause = "waits on a channel made outside the run, such as one at package level or a signal handler's"
		advice = "Make the channel inside the program's function, and stop on the context that it is given."
	}
	return strings.TrimSpace(fmt.Sprintf("the clock stopped: a goroutine%s %s. %s\n\n%s", g.place(), cause, advice, g.stack))
}

// place is the innermost line of the stack that is not in a library that all operators use.
func (g goroutine) place() string { return stacks.Place(stacks.Parse(g.stack)) }

// Dialler is the place of the goroutine that waits for a connection. Another one makes it.
func Dialler() string { return DiallerIn(allStacks()) }

// DiallerIn is Dialler for a dump of all goroutines.
func DiallerIn(dump string) string {
	for _, g := range stacks.InBubbles(dump) {
		stack := g.Text
		dials := strings.Contains(stack, "\nnet.(*") || strings.Contains(stack, "\nnet/http.(*Transport).getConn") || strings.Contains(stack, "world.outbound.RoundTrip")
		if place := (goroutine{stack: stack}).place(); dials && place != "" {
			return place
		}
	}
	return ""
}
