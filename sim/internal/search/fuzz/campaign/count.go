package campaign

import (
	"context"
	"os"
	"path/filepath"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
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
	if code := h.result.Code; code != nil {
		h.fuzzed.Statements, h.fuzzed.Covered = code.Statements, code.Covered
	}
}

// readProfile takes the coverage that a test binary has left.
func (h *targetRun) readProfile() {
	profile, err := os.ReadFile(filepath.Join(h.folder, cover.ProfileFile))
	// The last process to end gathers the counts of all. If it had only its own, no worker lived to leave any.
	if ended := len(filesIn(h.counters(), "")) - 1; err != nil || ended < 2 {
		h.note("coverage was not measured, because no worker ended in good order")
		return
	}
	h.files[cover.ProfileFile] = profile
	// A search that is interrupted still tells what it has covered.
	if h.result.Code, err = cover.Read(context.Background(), h.from, profile); err != nil {
		h.note("coverage was not measured: " + err.Error())
	}
}
