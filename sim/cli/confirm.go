package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/cluster/controlplane"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/confirm"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
)

func confirmCommand(a *app) *cobra.Command {
	var variant string
	options := confirm.Options{Assets: os.Getenv(controlplane.AssetsVariable)}
	cmd := &cobra.Command{
		Use:   "confirm REPRODUCER",
		Short: "Put a finding to a real API server",
		Long: `Play a reproducer against a real etcd, kube-apiserver and kube-controller-manager, in real time.
They come from the folder that ` + controlplane.AssetsVariable + ` names, and are started on loopback for this
command alone. No existing cluster is ever used, and the operator reaches nothing but them.

The answer is "confirmed" (exit 1), "not confirmed" (exit 0) or "cannot be tried" (exit 3), with the reason.`,
		Example: `  reconsim confirm reconsim-out/widgets/buggy/repro-1-diverged.yaml
  reconsim confirm reconsim-out/widgets/buggy/repro-1-diverged.yaml --variant fixed`,
		Args:              needs(1, 1, "one reproducer"),
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, path, out := cmd.Context(), args[0], ""
			file, err := repro.Read(path)
			switch {
			case err != nil:
				return err
			case options.Idle <= 0:
				return fmt.Errorf("--idle %v: want a duration above 0", options.Idle)
			case file.Origin.Test != "" && (variant != "" || len(a.set) > 0):
				return fmt.Errorf("%s: a test's reproducer takes no --variant or --set; edit the file", path)
			case file.Corpus != "":
				return a.tellAnswer(confirm.Answer{Format: confirm.Format, Verdict: confirm.CannotBeTried, Reason: "the finding comes from a fuzz target that calls the code itself, with no API server"})
			case len(file.Findings) == 0:
				return fmt.Errorf("%s names no finding to confirm", path)
			}
			if cmd.Flags().Changed("out") && a.out != "" {
				out = filepath.Join(a.out, "confirm")
			}
			if file.TraceHash = ""; cmd.Flags().Changed("seed") {
				file.Seed = a.seed
			}
			if done, err := a.inExactMode(ctx, file.Exact && file.Origin.Test == ""); done {
				return err
			}
			answer, err := confirm.Try(ctx, options, file.Findings, func(socket string) (check.Result, error) {
				reports := ""
				if a.real = socket; socket != "" {
					reports = out
				}
				if file.Origin.Test != "" {
					return a.replayTest(ctx, path, file, file.Exact, reports)
				}
				return a.replayScenario(ctx, path, file, variant, reports, report.Options{})
			})
			if err != nil {
				return err
			}
			return a.tellAnswer(answer)
		},
	}
	cmd.Flags().StringVar(&variant, "variant", "", "play the same plan on the variant of this `name`")
	cmd.Flags().DurationVar(&options.Idle, "idle", confirm.DefaultIdle, "skip the rest of a wait once nothing has changed for this `time`")
	return cmd
}

func (a *app) tellAnswer(answer confirm.Answer) (err error) {
	if a.format == formatJSON {
		err = json.NewEncoder(a.stdout).Encode(answer)
	} else {
		text := fmt.Sprintf("%s: %s\n", answer.Verdict, answer.Reason)
		if answer.Result != nil {
			text = verdict.TextInFull(*answer.Result) + "\n" + text
		}
		err = a.write(text)
	}
	if err != nil {
		return err
	}
	return map[confirm.Verdict]exit{confirm.Confirmed: exitFindings, confirm.CannotBeTried: exitCannotJudge}[answer.Verdict].orNil()
}
