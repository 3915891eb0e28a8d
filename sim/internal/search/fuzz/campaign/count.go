package campaign

import (
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// counters is where each of the fuzzer's processes leaves its coverage as it ends.
func (h *targetRun) counters() string { return filepath.Join(h.folder, "counters") }

func (h *targetRun) corpusSize() int { return len(filesIn(filepath.Join(h.cache, h.target), "")) }

// count adds up the workers' tallies and the coverage.
func (h *targetRun) count() {
	h.fuzzed.Corpus = h.corpusSize()
	inputs := 0
	for _, file := range filesIn(h.folder, session.TallySuffix) {
		var tally session.Tally
		if outdir.ReadJSON(file, session.Format, &tally) == nil {
			inputs, h.fuzzed.Refused = inputs+tally.Inputs, h.fuzzed.Refused+tally.Inputs-tally.Valid
			for _, note := range tally.Notes {
				h.note(note)
			}
		}
	}
	if inputs > 0 {
		h.fuzzed.Inputs = inputs
	}
	profile, err := os.ReadFile(filepath.Join(h.folder, CoverageFile))
	// The last process to end gathers the counts of all. If it had only its own, no worker lived to leave any.
	if ended := len(filesIn(h.counters(), "")) - 1; err != nil || ended < 2 {
		h.note("coverage was not measured, because no worker ended in good order")
		return
	}
	h.files[CoverageFile] = profile
	h.fuzzed.Statements, h.fuzzed.Covered = statements(string(profile))
}

// statements counts those of a coverage profile. It leaves out generated deep-copy code, and the
// packages in which nothing ran: they are there for the sake of other targets.
func statements(profile string) (all, covered int) {
	type block struct {
		statements int
		ran        bool
	}
	blocks, reached := map[string]block{}, map[string]bool{}
	for line := range strings.Lines(profile) {
		fields := strings.Fields(line)
		if len(fields) < 3 || strings.Contains(line, "/zz_generated") {
			continue
		}
		place := strings.Join(fields[:len(fields)-2], " ")
		n, _ := strconv.Atoi(fields[len(fields)-2])
		ran := blocks[place].ran || fields[len(fields)-1] != "0"
		blocks[place], reached[path.Dir(place)] = block{n, ran}, reached[path.Dir(place)] || ran
	}
	for place, b := range blocks {
		if reached[path.Dir(place)] {
			all += b.statements
		}
		if b.ran {
			covered += b.statements
		}
	}
	return all, covered
}
