package process

import (
	"context"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/trace"
)

// A scope poses as the profiler's own labels, so this fails if Go changes their layout.
func TestScopeIsInheritedAndReadableByTheProfiler(t *testing.T) {
	own := &scope{instance: &Instance{Source: trace.Source{Process: "operator"}}}
	inherited := make(chan *scope)
	go func() {
		enter(own)
		go func() {
			inherited <- current()
			<-inherited
		}()
	}()
	defer close(inherited)
	if got := <-inherited; got != own {
		t.Errorf("a child goroutine has scope %v", got)
	}
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil || !strings.Contains(profile.String(), `{"reconsim.process":"operator"}`) {
		t.Errorf("the profile lacks the label (%v):\n%s", err, &profile)
	}
	pprof.Do(t.Context(), pprof.Labels("someone", "else"), func(context.Context) {
		if current() != nil {
			t.Error("took foreign labels for a scope")
		}
	})
}
