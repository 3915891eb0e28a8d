package guest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
)

// packageLine is what go build -v prints for each package that it compiles.
var packageLine = regexp.MustCompile(`^[\w./~+-]+$`)

// compile runs the build, and tells of its progress unless all is up to date.
func (b *builder) compile(ctx context.Context, executable string, packages int) error {
	const every = 100
	cmd := b.command(ctx, "build", "-v", "-ldflags=-checklinkname=0 "+b.LDFlags, "-o", executable, b.Package)
	// Compiling goes faster with fewer collections.
	cmd.Env = append(cmd.Env, "GOGC=400")
	compiled := 0
	return b.run(ctx, cmd, func(line string) bool {
		if !packageLine.MatchString(line) {
			return false
		}
		switch compiled++; {
		case compiled == 1:
			fmt.Fprintf(b.progress, "Building %s\n", b.Source)
		case compiled == every/10:
			fmt.Fprintf(b.progress, "  A first build compiles up to %d packages, which takes minutes. Go caches them.\n", packages)
		case compiled%every == 0:
			fmt.Fprintf(b.progress, "  %d of %d\n", compiled, packages)
		}
		return true
	})
}

// run runs the go command. The lines of its standard error that take does not want are its complaints.
func (b *builder) run(ctx context.Context, cmd *exec.Cmd, take func(line string) bool) error {
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	var complaints []string
	downloads := 0
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if line := lines.Text(); strings.HasPrefix(line, "go: downloading") {
			if downloads++; downloads == 1 {
				fmt.Fprintln(b.progress, "Downloading its modules")
			}
		} else if !take(line) {
			complaints = append(complaints, line)
		}
	}
	if err := cmd.Wait(); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("go %s: %w\n%s", cmd.Args[1], err, strings.Join(complaints, "\n")))
	}
	return nil
}
