package manifest

import (
	"fmt"
	"io"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// ReportProgress returns a function for Options.Progress that writes a line for each 10,000
// objects, or sooner if two seconds have passed.
func ReportProgress(w io.Writer) func(objects int) {
	last := time.Now()
	return func(objects int) {
		if objects%10_000 == 0 || time.Since(last) > 2*time.Second {
			last = time.Now()
			fmt.Fprintf(w, "loading: %s so far\n", phrase.Count(objects, "object"))
		}
	}
}
