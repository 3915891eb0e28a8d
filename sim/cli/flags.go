package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

func (a *app) sharedFlags(root *cobra.Command) {
	a.format, a.set = formatText, settings{}
	flags := root.PersistentFlags()
	flags.Uint64Var(&a.seed, "seed", 1, "the seed of every random choice")
	flags.Var(a.set, "set", "give a scenario's parameter a value (repeatable)")
	flags.StringVar(&a.out, "out", "", "the `folder` for reports, traces and reproducers")
	flags.Var(&a.format, "format", "text, or json for one result a line")
	// These fail only for a flag that does not exist.
	_ = root.MarkPersistentFlagDirname("out")
	_ = root.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(
		[]string{string(formatText), string(formatJSON)}, cobra.ShellCompDirectiveNoFileComp))
}

// format is the value of --format.
type format string

const (
	formatText format = "text"
	formatJSON format = "json"
)

func (f *format) String() string { return string(*f) }
func (f *format) Type() string   { return "format" }

func (f *format) Set(s string) error {
	if format(s) != formatText && format(s) != formatJSON {
		return errors.New("want text or json")
	}
	*f = format(s)
	return nil
}

// settings is the value of --set. A later value replaces an earlier one.
type settings map[string]string

func (s settings) String() string { return "" }
func (s settings) Type() string   { return "key=value" }

func (s settings) Set(pair string) error {
	key, value, ok := strings.Cut(pair, "=")
	if !ok || key == "" {
		return errors.New("want key=value")
	}
	s[key] = value
	return nil
}

// shard is the value of --shard: part index of count, from 1. The zero value is the whole.
type shard struct{ index, count int }

func (s *shard) Type() string { return "i/n" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (s *shard) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("want i/n with i from 1 to n, such as 2/4")
	}
	*s = shard{index, count}
	return nil
}

// flagError adds the nearest name to the error for a flag that does not exist.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if nearest, near := spelling.Nearest(unknown.GetSpecifiedName(), names); near {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}

// needs accepts from least to most arguments, and otherwise says what they should be.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s needs %s; see '%s --help'", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}
