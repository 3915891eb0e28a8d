package direct

import (
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// callSafely calls the code under test, unless the run is over. It does so on a goroutine of its
// own, which the client may end.
func (r *run) callSafely(who string, object trace.Ref, call func()) {
	if r.over() {
		return
	}
	r.mu.Lock()
	r.lastCall = min(r.calls+mostCallsInReconcile, mostCallsInRun)
	r.mu.Unlock()
	r.storyMu.Lock()
	if r.doing = (check.Finding{Controller: who, Object: object}); object.Name != "" {
		r.reconciles++
	}
	r.storyMu.Unlock()
	if r.job.Explain && object.Name != "" {
		r.tell("%s is called for %s", who, object)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if value := recover(); value != nil {
				r.panicked(value)
			}
		}()
		call()
	}()
	<-done
}

func (r *run) over() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.storyMu.Lock()
	defer r.storyMu.Unlock()
	return r.finding != nil || r.calls > r.lastCall
}

// tell adds a line to the story, if the job asks for one.
func (r *run) tell(format string, args ...any) {
	if r.job.Explain {
		r.storyMu.Lock()
		defer r.storyMu.Unlock()
		r.story = append(r.story, check.Beat{AtSeconds: time.Since(r.began).Seconds(), Text: fmt.Sprintf(format, args...)})
	}
}

// panicked runs on the goroutine that panicked, while its stack is still there.
func (r *run) panicked(value any) {
	stack := process.PanicStack()
	for i, frame := range stack {
		if strings.Contains(frame.Function, "/fuzz/direct.(*run).") {
			stack = stack[:max(i, 1)]
			break
		}
	}
	at := fmt.Sprintf("%s:%d", path.Base(stack[0].File), stack[0].Line)
	r.tell("it panics at %s", at)
	r.storyMu.Lock()
	defer r.storyMu.Unlock()
	if r.finding != nil {
		return
	}
	const mostBeats = 24
	f := r.doing
	f.Check, f.Stack, f.AtSeconds, f.Story = check.Panic, stack, time.Since(r.began).Seconds(), r.story[max(0, len(r.story)-mostBeats):]
	if f.Object.Name != "" {
		at += " on " + f.Object.String()
	}
	f.Message = fmt.Sprintf("%s panics at %s: %s", f.Controller, at, phrase.Cut(r.secrets.Hide(fmt.Sprint(value)), 500))
	r.finding = &f
}
