package guest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// packageLine is what go build -v prints for each package that it compiles.
var packageLine = regexp.MustCompile(`^[\w./~+-]+$`)

// compile runs the build, and tells progress of one that has more to do than the operator's own packages.
func (b *builder) compile(ctx context.Context, executable string, progress io.Writer) error {
	const every = 100
	cmd := b.command(ctx, "build", "-v", "-ldflags=-checklinkname=0 "+b.LDFlags, "-o", executable, b.Package)
	// Compiling goes faster with fewer collections.
	cmd.Env = append(cmd.Env, "GOGC=400")
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	var complaints []string
	compiled, total := 0, 0
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "go: downloading"):
			fmt.Fprintln(progress, line)
		case !packageLine.MatchString(line):
			complaints = append(complaints, line)
		default:
			if compiled++; compiled == 1 {
				fmt.Fprintf(progress, "Building %s\n", b.Source)
			}
			if compiled == every/10 {
				// If this fails, so does the build.
				all, _ := overlay.Output(b.command(ctx, "list", "-deps", b.Package))
				total = strings.Count(string(all), "\n")
				fmt.Fprintf(progress, "  A first build compiles up to %d packages, which takes minutes. Go caches them.\n", total)
			}
			if compiled%every == 0 {
				fmt.Fprintf(progress, "  %d of %d\n", compiled, total)
			}
		}
	}
	if err := cmd.Wait(); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("go build: %w\n%s", err, strings.Join(complaints, "\n")))
	}
	return nil
}
