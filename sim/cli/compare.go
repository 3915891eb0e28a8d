package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/output/compare"
	outcome "github.com/reconsim/reconsim/sim/internal/output/verdict"
)

func compareCommand(a *app) *cobra.Command {
	var tolerance float64
	var across []string
	cmd := &cobra.Command{
		Use:   "compare BASE NEW",
		Short: "Set two output folders side by side, and fail on a regression",
		Long: `Set two output folders, or two variants' folders, side by side.

A regression is a new finding, a run that is gone or no longer converges, or a median time to
converge or load that has grown by more than the base's spread between seeds and the tolerance.
The folders of two sweeps have that spread; those of single runs have only the tolerance.
With --out, the comparison is also written as compare.html, with plots, and as compare.md.`,
		Example: `  reconsim compare before after --out changes
  reconsim compare three-replicas nine-replicas --across replicas
  reconsim compare out/ovirt-status-loop/buggy out/ovirt-status-loop/fixed`,
		Args: needs(2, 2, "two folders, BASE and NEW"),
		RunE: func(_ *cobra.Command, args []string) error { return a.compare(args[0], args[1], tolerance, across) },
	}
	cmd.Flags().Float64Var(&tolerance, "tolerance", 0.2, "the `share` by which time and load may always grow")
	cmd.Flags().StringSliceVar(&across, "across", nil, "pair runs even if they differ in these `parameters`")
	return cmd
}

func (a *app) compare(baseDir, newDir string, tolerance float64, across []string) error {
	if !(tolerance >= 0) {
		return fmt.Errorf("--tolerance %v: want a share from 0 up, such as 0.2", tolerance)
	}
	base, baseErr := compare.Read(baseDir)
	next, nextErr := compare.Read(newDir)
	if err := errors.Join(baseErr, nextErr); err != nil {
		return err
	}
	rows, err := compare.Sides(base, next, tolerance, across...)
	if err != nil {
		return err
	}
	if a.format == formatJSON {
		err = writeLines(a.stdout, rows)
	} else {
		_, err = io.WriteString(a.stdout, compare.Text(rows))
	}
	if err != nil {
		return err
	}
	if a.out != "" {
		if err := compare.Save(a.out, base, next, rows); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, "Report:", filepath.Join(a.out, compare.PageFile))
	}
	status, _ := compare.Overall(rows)
	return exitFor(status).orNil()
}

func exitFor(status outcome.Status) exit {
	return map[outcome.Status]exit{outcome.OK: exitOK, outcome.Unjudged: exitCannotJudge, outcome.Failed: exitFindings}[status]
}

func writeLines[T any](w io.Writer, values []T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}
