package timeline

import (
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
)

func TestAFindingsMomentLiesInItsStory(t *testing.T) {
	story := []check.Beat{{AtSeconds: 5}, {AtSeconds: 6}, {AtSeconds: 90}}
	for began, want := range map[float64]time.Duration{6: 6 * time.Second, 1: 90 * time.Second} {
		if got := moment(check.Finding{AtSeconds: began, Story: story}).Round(time.Second); got != want {
			t.Errorf("a finding at %v s has the log of %v, want %v", began, got, want)
		}
	}
}
