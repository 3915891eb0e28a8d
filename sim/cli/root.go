// Package cli is the reconsim command as a library, so that a project's own main
// gets every command with its own programs in it:
//
//	func main() {
//		cli.Main(scenario.Registry{Programs: map[string]program.Program{
//			"widgets": sim.Manager(scheme, setup),
//		}})
//	}
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/scenario"
)

// commands is in the order in which --help lists them.
var commands = []func(*app) *cobra.Command{
	checkCommand,
	initCommand,
	bisectCommand,

	listCommand,
	runCommand,
	exploreCommand,
	replayCommand,
	confirmCommand,

	testCommand,

	fuzzCommand,

	sweepCommand,
	mergeCommand,
	compareCommand,

	inspectCommand,

	// serve
	serveCommand,

	versionCommand,

	checksTopic,
	faultsTopic,
	stepsTopic,
}

// app is what every command is given.
type app struct {
	registry scenario.Registry
	scripts  runner.Scripts
	// Results go to stdout; progress and diagnostics to stderr.
	stdout, stderr io.Writer

	// debugging keeps a replay in this process, which has the terminal.
	debugging bool
	// real, if set, is the socket of the real control planes that a replay is played on.
	real string

	// The shared flags.
	seed   uint64
	set    settings
	out    string
	format format
}

// Main runs the command named by the arguments, and exits. Call it first in main:
// runs take place in copies of this process, which come through here too.
func Main(registry scenario.Registry) {
	scripts := runner.Scenarios(registry)
	if pool.Role() == workerRole {
		pool.Serve(scripts)
		os.Exit(0)
	}

	// The first signal lets a command keep what it has. The second ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	a := &app{registry: registry, scripts: scripts, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.execute(ctx, os.Args[1:]))
}

func (a *app) execute(ctx context.Context, args []string) int {
	root := a.root()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return int(exitOK)
	}
	code := exitBadInput
	if errors.Is(err, context.Canceled) {
		code, err = exitCannotJudge, errors.New("interrupted")
	}
	errors.As(err, &code)
	if _, silent := err.(exit); !silent {
		fmt.Fprintln(a.stderr, "reconsim:", err)
	}
	return int(code)
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "reconsim",
		Short: "Run real Kubernetes controllers against a simulated cluster, in virtual time",
		Long: `Run real Kubernetes controllers against a simulated cluster, in virtual time.

Exit codes: 0 as expected; 1 an unexpected or missing finding; 2 bad input;
3 cannot judge (something is not simulated, or the run stalled).`,
		Example: `  reconsim check
  reconsim list
  reconsim run --out results
  reconsim explore my-scenario.yaml --time 1m`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	a.sharedFlags(root)
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(reconsim completion bash)\n  reconsim completion fish | source"
	}
	return root
}
