package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/engine/exact"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

func exactFlag(cmd *cobra.Command, wanted *bool) {
	cmd.Flags().BoolVar(wanted, "exact", false, "build this program again in exact mode, from its source in the current module, and use that")
}

// inExactMode does the whole command in an exact build of this program, if that is wanted
// and this is not one. When no such build can be had, it says why and leaves the command to go on.
func (a *app) inExactMode(ctx context.Context, wanted bool) (done bool, err error) {
	info, known := debug.ReadBuildInfo()
	if !wanted || exact.Enabled() || !known {
		return false, nil
	}
	dir, err := os.MkdirTemp("", "reconsim-exact-")
	if err != nil {
		return true, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, filepath.Base(os.Args[0]))
	if err := a.buildExact(ctx, info.Path, program); err != nil {
		if ctx.Err() == nil {
			fmt.Fprintf(a.stderr, "reconsim: going on with stock Go, because %s cannot be built in exact mode here: %v\n", info.Path, err)
		}
		return ctx.Err() != nil, ctx.Err()
	}
	again := exec.CommandContext(ctx, program, os.Args[1:]...)
	// A terminal has sent it the interrupt already, and a second would end it at once.
	again.Cancel = func() error { return nil }
	again.Stdout, again.Stderr = a.stdout, a.stderr
	err = again.Run()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && failure.Exited() {
		return true, exit(failure.ExitCode())
	}
	return true, err
}

func (a *app) buildExact(ctx context.Context, mainPackage, program string) error {
	if output, err := exec.CommandContext(ctx, "go", "list", mainPackage).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, oneLine(string(output)))
	}
	build, err := overlay.Prepare(ctx, "", a.stderr)
	if err != nil {
		return err
	}
	if !build.Exact() {
		return build.Fallback
	}
	if output, err := build.Command(ctx, "build", "-o", program, mainPackage).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}
