package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

func testCommand(a *app) *cobra.Command {
	var printOverlay bool
	cmd := &cobra.Command{
		Use:   "test [PACKAGES] [go test flags]",
		Short: "Run go test in exact mode, where one seed gives one run",
		Long: `Run go test in exact mode, where goroutine order, map order, select, mutex waits and random
numbers follow the seed. Flags with one dash go to go test.

The first build compiles every package again, which takes minutes; Go caches it. The Go
installation is not changed. With a Go that exact mode does not know, the tests run on stock Go,
after a message that says so.`,
		Example: `  reconsim test ./...
  reconsim test ./internal/controller -run TestWidget -v
  go build -overlay "$(reconsim test --print-overlay)" ./cmd/simulate`,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			args, err := takeOwnFlags(cmd, args)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("help") {
				return cmd.Help()
			}
			if slices.ContainsFunc(args, func(arg string) bool {
				return strings.HasPrefix(strings.TrimLeft(arg, "-"), "overlay") && arg[0] == '-'
			}) {
				return errors.New("exact mode is an -overlay, and the go command takes only one")
			}
			build, err := overlay.Prepare(cmd.Context(), "", a.stderr)
			switch {
			case err != nil:
				return err
			case printOverlay && !build.Exact():
				return exitCannotJudge
			case printOverlay:
				if build.Linked {
					fmt.Fprintf(a.stderr, "Go is in the module cache, where it allows no overlay. Use it through its link:\n  export GOROOT=%s GOTOOLCHAIN=local; export PATH=\"$GOROOT/bin:$PATH\"\n", phrase.ShellWord(build.GOROOT))
				}
				_, err := fmt.Fprintln(a.stdout, build.File)
				return err
			}
			return a.goTest(cmd, build, args)
		},
	}
	cmd.Flags().BoolVar(&printOverlay, "print-overlay", false, "run nothing; print the file for the go command's -overlay flag")
	return cmd
}

// takeOwnFlags parses this program's flags, and returns the rest for go test. Cobra would read -run as -r -u -n.
func takeOwnFlags(cmd *cobra.Command, args []string) (rest []string, err error) {
	cmd.InheritedFlags() // merges the shared flags into cmd.Flags
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "-h" {
			arg = "--help"
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		flag := cmd.Flags().Lookup(name)
		switch {
		case arg == "--":
			return append(rest, args[i+1:]...), nil
		case arg == "-args":
			return append(rest, args[i:]...), nil
		case flag == nil || !strings.HasPrefix(arg, "--"):
			rest = append(rest, arg)
			continue
		case hasValue:
		case flag.NoOptDefVal != "":
			value = flag.NoOptDefVal
		case i+1 == len(args):
			return nil, fmt.Errorf("flag needs an argument: %s", arg)
		default:
			i++
			value = args[i]
		}
		if err := cmd.Flags().Set(name, value); err != nil {
			return nil, err
		}
	}
	return rest, nil
}

func (a *app) goTest(cmd *cobra.Command, build overlay.Build, args []string) error {
	if a.format == formatJSON {
		args = append([]string{"-json"}, args...)
	}
	test := build.Command(cmd.Context(), "test", args...)
	var seen testOutput
	test.Stdout, test.Stderr = io.MultiWriter(a.stdout, &seen), a.stderr
	test.Cancel = func() error { return test.Process.Signal(os.Interrupt) }
	test.WaitDelay = 5 * time.Second
	err := test.Run()
	failure, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case !failed:
		return err
	case failure.ExitCode() != 1 || seen.notBuilt || !seen.any:
		return exitBadInput
	}
	return exitFindings
}

// testOutput tells code that did not build from tests that failed: go test exits with 1 for both.
type testOutput struct {
	tail          []byte
	any, notBuilt bool
}

var notBuilt = regexp.MustCompile(`\[(build|setup) failed\]`)

func (o *testOutput) Write(p []byte) (int, error) {
	const overlap = 32
	o.tail = append(o.tail[max(len(o.tail)-overlap, 0):], p...)
	o.any, o.notBuilt = true, o.notBuilt || notBuilt.Match(o.tail)
	return len(p), nil
}
