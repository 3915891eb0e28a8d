// Package report turns runs into files: traces, logs, metrics, plots, an HTML report,
// JUnit and Markdown.
//
// For one output folder, call [Prepare], then for each run [Begin] and [Run.Finish], then
// [Index]. Runs may be written at once, and from different processes. A file appears whole
// or not at all, and files that this package did not write are never replaced or removed.
package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// Options configure what is written. The zero value is ready to use.
type Options struct {
	// Images are the formats in which to write each plot besides SVG: "png", "pdf".
	Images []string
	// Title and Description introduce a run's scenario in the HTML report.
	Title, Description string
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

// Prepare creates out and removes the summaries of earlier runs, so that an interrupted
// command leaves none that would pass for its own. It fails if someone else's file is in the way.
func Prepare(out string) error {
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	if err := folder.Free(outdir.Summaries...); err != nil {
		return err
	}
	ofSweep := slices.DeleteFunc(folder.Files(), func(name string) bool { return !strings.HasPrefix(name, outdir.SweepPrefix+".") })
	slices.Reverse(ofSweep)
	return folder.Remove(slices.Concat([]string{outdir.ShardFile}, outdir.Summaries, ofSweep)...)
}

// Await marks a run's folder as unfinished before its turn comes, so that a command that is
// interrupted or killed leaves neither a gap nor an earlier result to pass for its own.
func Await(dir string) error {
	folder, err := outdir.Open(dir)
	if err != nil {
		return err
	}
	if err := folder.Remove(outdir.ResultFile); err != nil {
		return err
	}
	return folder.Claim(outdir.ResultFile)
}

// Save writes a result that has no trace, such as the sum of many runs, in place of what an
// earlier run left in dir. Files go beside it, by name. They and res must hold no Secret value.
func Save(dir string, res check.Result, files map[string][]byte) error {
	folder, err := start(dir)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := folder.WriteBytes(name, files[name]); err != nil {
			return err
		}
	}
	return writeResult(folder, res)
}

func start(dir string) (*outdir.Folder, error) {
	folder, err := outdir.Open(dir)
	if err != nil {
		return nil, err
	}
	return folder, folder.Restart()
}

func writeResult(folder *outdir.Folder, res check.Result) error {
	res.Format = check.ResultFormat
	if res.Findings == nil {
		res.Findings = []check.Finding{}
	}
	return folder.WriteJSON(outdir.ResultFile, res)
}
