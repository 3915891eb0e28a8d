package endstate

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/health"
)

// WithoutLeftovers gives s without the objects that the reference lacks. A service that
// holds more than it does in the reference is taken to be the same.
func (r *Reference) WithoutLeftovers(s *State) *State {
	trimmed := *s
	trimmed.things = map[class][]thing{}
	for c, got := range s.things {
		want := r.states[0].things[c]
		if c.service != "" && len(want) > 0 && got[0].size() > want[0].size() {
			got = want
		}
		extra, _ := identities(want, got)
		trimmed.things[c] = slices.DeleteFunc(slices.Clone(got), func(t thing) bool { return slices.Contains(extra, t) })
	}
	return &trimmed
}

func (f *flat) size() (leaves int) {
	for _, values := range f.leaves {
		leaves += len(values)
	}
	return leaves
}

// TellsHealth reports whether a path is that of a phase, or of the status of a condition that is good or bad.
func TellsHealth(path string) bool {
	if m := conditionPath.FindStringSubmatch(path); m != nil {
		return health.BadStatus(m[1]) != "" && strings.HasSuffix(path, ".status")
	}
	return path == "status.phase" || path == "status.state" || path == "status.ready"
}
