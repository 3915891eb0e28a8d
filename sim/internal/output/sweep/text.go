package sweep

import (
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// Text gives a sweep for a terminal: one run for each way in which runs went wrong, then
// if the sweep is complete, a table for each scenario.
func (s *Sweep) Text() string {
	var ways []string
	first, count := map[string]string{}, map[string]int{}
	for _, res := range s.Results() {
		if verdict.Of(res) == verdict.OK {
			continue
		}
		way := verdict.Name(res) + "\n" + verdict.Reason(res)
		if count[way]++; count[way] == 1 {
			ways, first[way] = append(ways, way), verdict.Text(res)
		}
	}
	var blocks []string
	for _, way := range ways {
		if more := count[way] - 1; more > 0 {
			first[way] += "     and " + phrase.Count(more, "more run") + " like it\n"
		}
		blocks = append(blocks, first[way])
	}
	if s.Complete() {
		for _, scenario := range s.Plan.Scenarios() {
			blocks = append(blocks, phrase.Line(scenario)+"\n"+phrase.Table(s.Table(scenario)))
		}
	}
	return strings.Join(blocks, "\n")
}
