package runner

import (
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// editNames words a plan's edits as a waiver names them.
func editNames(p plan.Plan) (names []string) {
	for _, e := range p.Edits {
		names = append(names, strings.TrimSpace(fmt.Sprint(e.Action, " ", e.Object().Kind, " ", editedPath(e))))
	}
	return names
}

func editedPath(e plan.Edit) (path string) {
	for _, key := range e.Path() {
		path = diff.Child(path, key)
	}
	return path
}

// hiddenByWaiver reports whether only a waiver stands between a run that never came to rest and a failure.
func (r *run) hiddenByWaiver(result check.Result) bool {
	return len(result.Waived) > 0 && !r.atRest && !r.periodic && !r.upsets().Severe()
}
