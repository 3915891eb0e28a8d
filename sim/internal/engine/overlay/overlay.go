// Package overlay builds Go programs in exact mode: with a few edits to the runtime, given to the
// go command through -overlay. The Go installation is only read. docs/determinism.md says what
// the edits promise.
package overlay

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Build says how to run the go command.
type Build struct {
	// File is the value for -overlay. It is empty if the build falls back to stock Go.
	File string
	// Fallback is why exact mode cannot be had, or nil.
	Fallback error
	dir      string
}

// Exact reports whether the build is in exact mode.
func (b Build) Exact() bool { return b.File != "" }

// Command returns "go VERB -overlay=FILE ARGS…", to be run in the folder given to Prepare.
func (b Build) Command(ctx context.Context, verb string, args ...string) *exec.Cmd {
	if b.Exact() {
		args = append([]string{"-overlay=" + b.File}, args...)
	}
	cmd := exec.CommandContext(ctx, "go", append([]string{verb}, args...)...)
	cmd.Dir = b.dir
	return cmd
}

// Prepare makes or finds the overlay for the Go that builds the module in dir ("" is the working
// directory). It tells notices of a slow first build, and of a fall back to stock Go. The error
// is for a go command that cannot be run at all.
func Prepare(ctx context.Context, dir string, notices io.Writer) (Build, error) {
	stock := Build{dir: dir}
	out, err := output(stock.Command(ctx, "env", "-json", "GOROOT", "GOVERSION", "GOMODCACHE", "GOFLAGS", "GOFIPS140"))
	if errors.Is(err, exec.ErrNotFound) {
		return stock, errors.New("this needs the go command, which is not on PATH")
	}
	var t toolchain
	if err == nil {
		err = json.Unmarshal(out, &t)
	}
	if err != nil {
		return stock, errors.Join(ctx.Err(), fmt.Errorf("go env: %w", err))
	}
	file, err := t.overlay(ctx, dir, notices)
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(notices, "Exact mode is not available, so this build uses stock Go: %v\n", err)
	}
	return Build{File: file, Fallback: err, dir: dir}, ctx.Err()
}

// toolchain is the output of go env.
type toolchain struct{ GOROOT, GOVERSION, GOMODCACHE, GOFLAGS, GOFIPS140 string }

func (t toolchain) supported() error {
	version, _, _ := strings.Cut(t.GOVERSION, " ")
	inModuleCache, err := filepath.Rel(t.GOMODCACHE, t.GOROOT)
	switch {
	case !strings.HasPrefix(version, goRelease+"."):
		return fmt.Errorf("it knows the runtime of %s, and this is %s", goRelease, t.GOVERSION)
	case err == nil && t.GOMODCACHE != "" && filepath.IsLocal(inModuleCache):
		return fmt.Errorf("the go command downloaded %s into its module cache, where it allows no overlay; install %s and put it on PATH", version, version)
	case strings.Contains(t.GOFLAGS, "-overlay"):
		return errors.New("GOFLAGS has an -overlay already, and the go command takes only one")
	case strings.HasPrefix(t.GOFIPS140, "v"):
		return errors.New("GOFIPS140 selects a frozen copy of crypto/rand, which cannot be seeded")
	}
	return nil
}

func (t toolchain) overlay(ctx context.Context, dir string, notices io.Writer) (string, error) {
	if err := t.supported(); err != nil {
		return "", err
	}
	sources, err := editedSources(t.GOROOT)
	if err != nil {
		return "", err
	}
	folder, err := t.cacheFolder(sources)
	if err != nil {
		return "", err
	}
	file, err := t.write(folder, sources)
	if err != nil {
		return "", err
	}
	compiled := filepath.Join(folder, "compiled")
	if _, err := os.Stat(compiled); err == nil {
		return file, nil
	}
	fmt.Fprintln(notices, "The first build in exact mode compiles every package again, which takes minutes. Go caches the result.")
	packages := map[string]bool{}
	for name := range sources {
		packages[filepath.ToSlash(filepath.Dir(name))] = true
	}
	if _, err := output(Build{File: file, dir: dir}.Command(ctx, "build", slices.Sorted(maps.Keys(packages))...)); err != nil {
		return "", fmt.Errorf("the edited runtime does not compile: %w", err)
	}
	if err := writeFile(compiled, nil); err != nil {
		return "", err
	}
	return file, nil
}

// cacheFolder is named by all that goes into it, so that versions never share one.
func (t toolchain) cacheFolder(sources map[string]string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder: %w", err)
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q\n", t.GOROOT, t.GOVERSION)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		fmt.Fprintf(sum, "%q %d\n%s", name, len(sources[name]), sources[name])
	}
	return filepath.Join(cache, "reconsim", fmt.Sprintf("exact-%x", sum.Sum(nil)[:8])), nil
}

func (t toolchain) write(folder string, sources map[string]string) (string, error) {
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for name, text := range sources {
		copied := filepath.Join(folder, "src", name)
		overlay.Replace[filepath.Join(t.GOROOT, "src", name)] = copied
		if err := writeFile(copied, []byte(text)); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	file := filepath.Join(folder, "overlay.json")
	return file, writeFile(file, data)
}

// writeFile repairs a damaged copy, and never shows half a file to a build that is under way.
func writeFile(name string, data []byte) error {
	if present, err := os.ReadFile(name); err == nil && bytes.Equal(present, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(data)
	if err := errors.Join(err, temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}
