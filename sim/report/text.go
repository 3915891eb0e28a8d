package report

import (
	"io"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/verdict"
)

// Text writes a result for a terminal: the verdict, then each finding. Findings that the
// scenario does not declare come with their story. Control characters are escaped.
func Text(w io.Writer, res check.Result) {
	_, _ = io.WriteString(w, verdict.Text(res))
}
