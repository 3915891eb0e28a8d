package sim

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// progressInterval is longer than a default exploration that does not stretch.
const progressInterval = 15 * time.Second

// narrate has an exploration tell each finding at once, and now and then how far it has come.
// It does not use the test's log, which without -v is held back until the test ends.
func narrate(t testing.TB, o *explore.Options) {
	said := time.Now()
	say := func(text string) {
		said = time.Now()
		fmt.Fprintf(os.Stderr, "%s: %s\n", t.Name(), text)
	}
	o.Announce = func(f check.Finding) { say(explore.Announcement(f)) }
	o.Progress = func(runs, findings int, doing string) {
		if time.Since(said) >= progressInterval {
			say(fmt.Sprintf("%s, %s; %s", phrase.Count(runs, "run"), phrase.Count(findings, "finding"), doing))
		}
	}
}
