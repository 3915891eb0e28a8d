package overlay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Toolchain is the Go that builds one module. Its exported fields are those of go env.
type Toolchain struct {
	GOROOT, GOVERSION, GOMODCACHE, GOFLAGS, GOFIPS140, GOMOD, GOWORK string
	// Linked is set when GOROOT is a [Link] to a toolchain in the module cache.
	Linked bool
	dir    string
}

// Find asks the go command which Go it would use in dir.
func Find(ctx context.Context, dir string) (Toolchain, error) {
	t := Toolchain{dir: dir}
	out, err := Output(t.Go(ctx, "env", "-json", "GOROOT", "GOVERSION", "GOMODCACHE", "GOFLAGS", "GOFIPS140", "GOMOD", "GOWORK"))
	if errors.Is(err, exec.ErrNotFound) {
		return t, errors.New("this needs the go command, which is not on PATH")
	}
	if err == nil {
		err = json.Unmarshal(out, &t)
	}
	if err != nil {
		return t, errors.Join(ctx.Err(), fmt.Errorf("go env: %w", err))
	}
	if t.Linked = t.InModuleCache(t.GOROOT); t.Linked {
		t.GOROOT, err = Link(t.GOROOT)
	}
	return t, err
}

// InModuleCache reports whether the go command downloaded what is at path.
func (t Toolchain) InModuleCache(path string) bool {
	relative, err := filepath.Rel(t.GOMODCACHE, path)
	return err == nil && t.GOMODCACHE != "" && filepath.IsLocal(relative)
}

// Source gives the path of a file or a package of the standard library.
func (t Toolchain) Source(name string) string { return filepath.Join(t.GOROOT, "src", name) }

// Go returns the go command with args.
func (t Toolchain) Go(ctx context.Context, args ...string) *exec.Cmd {
	program, settings := "go", []string(nil)
	if t.Linked {
		program, settings = filepath.Join(t.GOROOT, "bin", "go"), []string{"GOROOT=" + t.GOROOT, "GOTOOLCHAIN=local"}
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = t.dir
	cmd.Env = append(cmd.Environ(), settings...)
	return cmd
}

func (t Toolchain) version() string {
	name, _, _ := strings.Cut(t.GOVERSION, " ")
	return name
}

func (t Toolchain) supported() error {
	switch {
	case releases[version.Lang(t.version())] == nil:
		return fmt.Errorf("it knows the runtimes of %s, and this is %s", strings.Join(slices.Sorted(maps.Keys(releases)), " and "), t.GOVERSION)
	case strings.Contains(t.GOFLAGS, "-overlay"):
		return errors.New("GOFLAGS has an -overlay already, and the go command takes only one")
	case strings.HasPrefix(t.GOFIPS140, "v"):
		return errors.New("GOFIPS140 selects a frozen copy of crypto/rand, which cannot be seeded")
	}
	return nil
}

// Output runs a command. Its error is what the command complained of.
func Output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}
