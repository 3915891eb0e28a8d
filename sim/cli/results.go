package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

const defaultOut = "reconsim-out"

// outFolder gives --out, or else the default. It is empty only if the user said so.
func (a *app) outFolder(cmd *cobra.Command) string {
	if cmd.Flags().Changed("out") {
		return a.out
	}
	return defaultOut
}

// reportFlags adds the flags that shape a report.
func reportFlags(cmd *cobra.Command, o *report.Options) {
	cmd.Flags().StringSliceVar(&o.Images, "images", nil, "also write each plot in these `formats`: png, pdf")
}

// prepare checks the report's options and readies its folder, if there is one.
func prepare(out string, o report.Options) error {
	if err := o.Validate(); err != nil || out == "" {
		return err
	}
	return report.Prepare(out)
}

// await marks the jobs' folders as unfinished, if there are any.
func (a *app) await(out string, jobs []runner.Job) error {
	for _, job := range jobs {
		s, err := a.scripts(job.Subject)
		if err == nil && out != "" {
			err = report.Await(report.Dir(out, s.World.Scenario, job.Variant))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// print writes a result to standard output.
func (a *app) print(result check.Result) error {
	if a.format == formatJSON {
		return json.NewEncoder(a.stdout).Encode(result)
	}
	return a.write(verdict.Text(result))
}

// tell prints a result with the stories of its expected findings too.
func (a *app) tell(result check.Result) error {
	if a.format == formatJSON {
		return a.print(result)
	}
	return a.write(verdict.TextInFull(result))
}

// conclude writes the summaries, says how it all went, and gives the command's error.
func (a *app) conclude(ctx context.Context, out string, o report.Options, results []check.Result) error {
	if ctx.Err() != nil && len(results) == 0 {
		return ctx.Err()
	}
	status, sentence := verdict.Overall(results)
	if ctx.Err() != nil {
		status, sentence = max(status, verdict.Unjudged), "Interrupted after "+phrase.Count(len(results), "run")+". So far: "+sentence
	}
	if declared := verdict.Declared(results); declared != "" {
		sentence += ". " + declared
	}
	if out != "" {
		if err := report.Index(out, o); err != nil {
			return err
		}
		sentence += ". Report: " + filepath.Join(out, outdir.PageFile)
	}
	fmt.Fprintln(a.stderr, sentence)
	return exitFor(status).orNil()
}
