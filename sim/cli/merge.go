package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/output/merge"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
)

func mergeCommand(a *app) *cobra.Command {
	var options report.Options
	cmd := &cobra.Command{
		Use:   "merge SHARD...",
		Short: "Join the output folders of a job that was run with --shard",
		Long: `Join the output folders of a sweep, explore or fuzz that was run with --shard, into --out.
It names any shard that is missing, cut off or from another job, and exits 2. Otherwise it
exits as the whole job would have.`,
		Example: `  reconsim merge shard-* --out all`,
		Args:    needs(1, math.MaxInt, "the folders of the shards"),
		RunE: func(cmd *cobra.Command, args []string) error {
			out := a.outFolder(cmd)
			if err := apart(out, args); err != nil {
				return err
			}
			if err := prepare(out, options); err != nil {
				return err
			}
			dirs, markers, err := outdir.ReadShards(args)
			if err != nil {
				return err
			}
			if markers[0].Command == "sweep" {
				whole, err := sweep.Join(dirs)
				if err != nil {
					return err
				}
				return a.concludeSweep(whole, out, options, shard{})
			}
			results, err := merge.Runs(dirs, markers, out)
			if err != nil {
				return err
			}
			for _, result := range results {
				if err := a.print(result); err != nil {
					return err
				}
			}
			return a.conclude(cmd.Context(), out, options, results)
		},
	}
	reportFlags(cmd, &options)
	return cmd
}

// apart refuses to write over a shard.
func apart(out string, shards []string) error {
	if out == "" {
		return errors.New("merge needs a folder in --out")
	}
	target, err := os.Stat(out)
	if err != nil {
		return nil // it is yet to be made, or making it will say what is wrong
	}
	for _, dir := range shards {
		if source, err := os.Stat(dir); err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s is both a shard and --out; merge into another folder", dir)
		}
	}
	return nil
}
