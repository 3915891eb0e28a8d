// Package report turns runs into files: traces, logs, metrics, plots, HTML pages,
// JUnit and Markdown.
//
// For one output folder, call [Prepare], then for each run [Begin] and [Run.Finish], then
// [Index]. Runs may be written at once, and from different processes. A run's files replace
// those of an earlier run all at once. Reproducers, and files that reconsim did not write, are never removed.
package report

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// Options configure what is written. The zero value is ready to use.
type Options struct {
	// Images are the formats in which to write each plot besides SVG: "png", "pdf".
	Images []string
	// Billing and Description introduce a run's scenario and variant.
	Billing     course.Billing
	Description string
	// Files go beside the result, by name. They must hold no Secret value.
	Files map[string][]byte
}

// Validate reports an option that cannot be met.
func (o Options) Validate() error {
	for _, format := range o.Images {
		if format != "svg" && format != "png" && format != "pdf" {
			return fmt.Errorf("cannot write plots as %q: want png or pdf", format)
		}
	}
	return nil
}

// Dir gives the folder of a run under out. Characters that a file name cannot hold
// everywhere are percent-encoded.
func Dir(out, scenario, variant string) string {
	if variant == "" {
		variant = "default"
	}
	return filepath.Join(out, outdir.Segment(scenario), outdir.Segment(variant))
}

// Prepare creates out, and fails if someone else's file is in the way of the summaries.
func Prepare(out string) error {
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	return folder.Free(outdir.Summaries...)
}

// Await marks a run's folder as unfinished before its turn comes, so that a command that is
// interrupted or killed leaves no gap, and no earlier result is taken for its own.
func Await(dir string) error {
	folder, err := outdir.Open(dir)
	if err != nil {
		return err
	}
	return folder.Await()
}

// Save writes a result that has no trace, such as the sum of many runs, in place of an earlier
// one in dir. Files go beside it, by name. They and res must hold no Secret value.
func Save(dir string, res check.Result, files map[string][]byte) error {
	draft, err := start(dir)
	if err != nil {
		return err
	}
	defer draft.Discard()
	return commit(dir, draft, res, files)
}

// start marks dir as unfinished, and begins what is to replace its result. It fails at once
// if someone else has a file of one of the names.
func start(dir string, names ...string) (*outdir.Draft, error) {
	folder, err := outdir.Open(dir)
	if err == nil {
		err = folder.Free(names...)
	}
	if err == nil {
		err = folder.Await()
	}
	if err != nil {
		return nil, err
	}
	return folder.Draft()
}

// commit adds the files and the result to a draft, and puts it in place.
func commit(dir string, draft *outdir.Draft, res check.Result, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := draft.WriteBytes(name, files[name]); err != nil {
			return err
		}
	}
	var earlier check.Result
	if res.Explored == nil && outdir.ReadJSON(filepath.Join(dir, outdir.ResultFile), check.ResultFormat, &earlier) == nil && earlier.Explored != nil {
		if err := draft.WriteJSON(outdir.ExploredFile, earlier); err != nil {
			return err
		}
	}
	res.Format = check.ResultFormat
	res.Findings = append([]check.Finding{}, res.Findings...)
	for i, f := range res.Findings {
		if f.Repeat != "" && f.RepeatIn == "" {
			// Without it, the page only fails to say where.
			res.Findings[i].RepeatIn, _ = os.Getwd()
		}
	}
	if err := draft.WriteJSON(outdir.ResultFile, res); err != nil {
		return err
	}
	return draft.Commit(func(name string) bool {
		return outdir.GoesWithResult(name) || name == outdir.ExploredFile && res.Explored != nil
	})
}
