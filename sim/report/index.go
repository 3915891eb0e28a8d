package report

import (
	"io"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/outdir"
	"github.com/reconsim/reconsim/sim/internal/verdict"
)

// Index writes the summaries of all the runs under out.
func Index(out string, o Options) error {
	entries, err := outdir.Results(out)
	if err != nil {
		return err
	}
	var results []check.Result
	for _, entry := range entries {
		if entry.Err != nil {
			entry.Result = check.Result{Scenario: entry.Dir, CannotJudge: []string{entry.Err.Error()}}
		}
		results = append(results, entry.Result)
	}
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	if err := folder.Write(outdir.JUnitFile, func(w io.Writer) error { return verdict.JUnit(w, results, false) }); err != nil {
		return err
	}
	return folder.Write(outdir.MarkdownFile, func(w io.Writer) error { return verdict.Markdown(w, results) })
}
